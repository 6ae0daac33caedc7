"""Imagery from a catalogue."""

from datetime import date
from typing import Literal, Self
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field, model_validator
from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import REFLECTIVE
from fieldnote.common.contracts.finding import FIRST_IMAGERY, MOST_DATES, FindScenes, Shortfall
from fieldnote.common.contracts.requests import Period
from fieldnote.gateway.http.bodies import Body, Day
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.routes.scenes import PublicScene, publish

router = APIRouter(prefix="/scenes", tags=["scenes"])


class SceneSearch(Body):
    region_id: UUID
    first: Day = Field(None, alias="from")
    last: Day = Field(None, alias="to")
    limit: int = Field(1, ge=1, le=MOST_DATES)
    """One gives the latest clear scene. More are spread over the period."""
    bands: tuple[Literal[REFLECTIVE], ...] = Field(("red", "nir"), min_length=1)  # type: ignore[valid-type]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first and self.last and self.first > self.last:
            raise ValueError("`from` is later than `to`")
        if self.limit > 1 and not self.first:
            raise ValueError("several scenes need `from`")
        return self


class FoundScenes(BaseModel):
    scenes: list[PublicScene]
    cloudy: tuple[date, ...]
    """Days that were looked at and passed over."""
    shortfall: Shortfall | None


@router.post("/find")
async def find_scenes(body: SceneSearch, caller: Staff) -> FoundScenes:
    """Search the catalogue, and store the region's window of each clear scene."""
    region = select(views.regions).filter_by(id=body.region_id, listed=True)
    await caller.find(region, f"region {body.region_id}")
    today = caller.platform.settings.today()
    command = FindScenes(
        region_id=body.region_id,
        period=Period(first=body.first or FIRST_IMAGERY, last=body.last or today),
        bands=tuple(dict.fromkeys(body.bands)),
        most=body.limit,
        fresh=True,
    )
    found = await caller.send(command, body)
    stored = select(views.scenes.c.scene).where(views.scenes.c.id.in_(found.scene_ids))
    async with caller.platform.database.connect() as db:
        scenes = await db.scalars(stored.order_by(views.scenes.c.acquired))
    return FoundScenes(
        scenes=[*map(publish, scenes)], cloudy=found.cloudy, shortfall=found.shortfall
    )
