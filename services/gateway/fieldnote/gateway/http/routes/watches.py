"""Regions under watch."""

from datetime import date, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import Row, Select, select

from fieldnote.common.contracts.errand_talk import WatchStatus
from fieldnote.common.contracts.errand_views import watches
from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, RegionName, Unit
from fieldnote.common.contracts.schedules import MOST_HOURS
from fieldnote.common.contracts.watches import CheckWatch, Finding, Look, SetWatch, StopWatch
from fieldnote.common.vocabulary.watching import status_text, subject
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.regions import find_region

router = APIRouter(prefix="/watches", tags=["watches"])
_TERMS = {"limit_ha", "limit_percent", "every_hours"}


class NewWatch(Body):
    region_id: UUID
    target: Name = "vegetation"
    direction: Direction | None = Field(None, description="Default: either, or loss of forest.")
    limit_ha: Annotated[float, Field(ge=0)] | None = None
    limit_percent: Annotated[float, Field(ge=0, lt=100)] | None = None
    every_hours: Annotated[int, Field(ge=1, le=MOST_HOURS)] | None = None
    unit: Unit = Field("hectares", description="Of the areas in its notices.")
    threshold: Annotated[float, Field(gt=0, le=2)] | None = None
    min_patch_ha: Annotated[float, Field(ge=0)] | None = None


class PublicWatch(BaseModel):
    id: UUID
    user_id: UUID
    name: str
    region: RegionName
    target: str
    direction: Direction | None
    limit_ha: float
    every_hours: int
    status: Literal[Finding, "waiting"]
    text: str
    seen_on: date | None = Field(description="The latest day on which the region could be judged.")
    last: Look | None
    checked_at: datetime | None
    due_at: datetime = Field(description="When the catalogue is searched next.")


def _publish(row: Row[*tuple[Any, ...]]) -> PublicWatch:
    watch, state = row.watch, row.state
    text = status_text(WatchStatus.model_validate(row._asdict()))
    derived = {
        "name": subject(watch),
        "status": state.last.finding if state.last else "waiting",
        "text": text[0].upper() + text[1:],
    }
    return PublicWatch.model_validate(
        row._asdict() | dict(watch.request) | dict(watch) | dict(state) | derived
    )


def _visible(caller: Caller) -> Select[*tuple[Any, ...]]:
    """An admin sees all, so that the watches of someone who has left can be stopped."""
    every = select(watches)
    return every if caller.user.role == "admin" else every.filter_by(user_id=caller.user.id)


@router.post("", status_code=201)
async def set_watch(body: NewWatch, caller: Staff) -> PublicWatch:
    """The caller's watch on the same change in the same region takes the new terms."""
    if body.limit_ha is not None and body.limit_percent is not None:
        raise Refusal("Give limit_ha or limit_percent, not both.")
    region = await find_region(body.region_id, caller)
    request = ImageryRequest(
        **body.model_dump(exclude={"region_id", "target", *_TERMS}),
        analysis="change",
        target=body.target.lower().replace("-", "_"),
        region=RegionName(id=region.id, name=region.name),
    )
    command = SetWatch(user_id=caller.user.id, request=request, **body.model_dump(include=_TERMS))
    return await get_watch((await caller.send(command, body)).watch.id, caller)


@router.get("")
async def list_watches(caller: Staff, pager: Pager) -> Page[PublicWatch]:
    rows, cursor = await pager.read(_visible(caller), watches.c.added_at)
    return Page(items=[_publish(row) for row in rows], next=cursor)


@router.get("/{watch_id}")
async def get_watch(watch_id: UUID, caller: Staff) -> PublicWatch:
    return _publish(await caller.find(_visible(caller).filter_by(id=watch_id), f"watch {watch_id}"))


@router.post("/{watch_id}/check")
async def check_watch(watch_id: UUID, caller: Staff) -> PublicWatch:
    """Searches the catalogue now, and answers once every new scene has been looked at."""
    await get_watch(watch_id, caller)
    await caller.send(CheckWatch(watch_id=watch_id))
    return await get_watch(watch_id, caller)


@router.delete("/{watch_id}", status_code=204)
async def stop_watch(watch_id: UUID, caller: Staff) -> None:
    """Its notices and evidence stay."""
    await get_watch(watch_id, caller)
    await caller.send(StopWatch(watch_id=watch_id))
