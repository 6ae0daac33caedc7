"""What the reading of a turn can be corrected to."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator
from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.common.vocabulary.analyses import ANALYSES
from fieldnote.common.vocabulary.bounds import overlap
from fieldnote.common.vocabulary.classes import countable
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.routes.regions import find_region
from fieldnote.gateway.tables import inquiries

_SPANS = ("change", "trend")


class NewCorrection(Body):
    turn_id: UUID
    region_id: UUID | None = None
    dates: Annotated[tuple[date, ...], Field(max_length=2)] = ()
    target: Name | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.region_id or self.dates or self.target):
            raise ValueError("give `region_id`, `dates` or `target`")
        if self.dates[1:] and self.dates[0] >= self.dates[1]:
            raise ValueError("the first of `dates` must be before the second")
        return self


class Choices(BaseModel):
    targets: list[str]
    dates: list[date] = Field(description="Of the scenes that reach its place, oldest first.")
    date_count: int = Field(description="How many dates a correction gives.")


async def choices_for(turn_id: UUID, caller: Caller) -> Choices:
    reading = await _reading_of(turn_id, caller)
    region = reading.region and await find_region(reading.region.id, caller)
    async with caller.platform.database.connect() as db:
        added = await views.load_added_models(db)
        scenes = (await db.scalars(select(views.scenes.c.scene))).all()
    near = (scene for scene in scenes if not region or overlap(scene.bounds, region.bounds))
    return Choices(
        targets=_targets(reading, added),
        dates=sorted({scene.acquired for scene in near}),
        date_count=_date_count(reading),
    )


async def check_correction(asked: NewCorrection, conversation_id: UUID, caller: Caller) -> None:
    reading = await _reading_of(asked.turn_id, caller, conversation_id=conversation_id)
    if asked.region_id:
        await find_region(asked.region_id, caller)
    if asked.dates and len(asked.dates) != _date_count(reading):
        raise Refusal(f"correction.dates: a `{reading.analysis}` takes {_date_count(reading)}.")
    if asked.target:
        async with caller.platform.database.connect() as db:
            targets = _targets(reading, await views.load_added_models(db))
        if asked.target not in targets:
            raise Refusal(f"correction.target: give one of {', '.join(targets)}.")


async def _reading_of(turn_id: UUID, caller: Caller, **within: UUID) -> Interpretation:
    own = select(inquiries.c.answer).filter_by(id=turn_id, user_id=caller.user.id, **within)
    answer: Answer | None = (await caller.find(own, f"turn {turn_id}")).answer
    reading = answer.interpretation if answer else None
    if not (reading and reading.origins.target) or reading.task:
        raise Refusal("Only a turn that asked for one measurement can be corrected.", "conflict")
    return reading


def _date_count(reading: Interpretation) -> int:
    return 2 if reading.analysis in _SPANS else 1


def _targets(reading: Interpretation, added: Sequence[ModelCard]) -> list[str]:
    """Those that can be measured over the same dates."""
    if reading.analysis in _SPANS:
        return [target for analysis, target in ANALYSES if analysis == reading.analysis]
    states = [target for analysis, target in ANALYSES if analysis == "state"]
    return list(dict.fromkeys([*states, "landcover", *countable(added)]))
