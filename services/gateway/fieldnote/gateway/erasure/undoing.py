"""Ends, by ordinary commands, whatever of a person's is still standing or running."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from sqlalchemy import select

from fieldnote.common.contracts.catalogue import RegionAdded, RegionRemoved, RemoveRegion
from fieldnote.common.contracts.erasure import RemoveFarmer
from fieldnote.common.contracts.inquiries import FailInquiry, PreferenceStated
from fieldnote.common.contracts.memory import ContextForgotten, ContextNoted, ForgetContext
from fieldnote.common.contracts.messages import Command
from fieldnote.common.contracts.prices import DecisionNoted, DecisionRemoved, RemoveDecision
from fieldnote.common.contracts.refusals import unless
from fieldnote.common.contracts.schedules import RemoveSchedule, ScheduleRemoved, ScheduleSet
from fieldnote.common.contracts.sources import RemoveSource, SourceAdded, SourceRemoved
from fieldnote.common.contracts.speech import RemoveVoiceNote, VoiceNoteLeft, VoiceNoteRemoved
from fieldnote.common.contracts.watches import StopWatch, WatchSet, WatchStopped
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.erasure.blanking import Scope
from fieldnote.common.runtime.tables import events
from fieldnote.gateway.erasure.survey import among, of_type
from fieldnote.gateway.queries import open_inquiries
from fieldnote.gateway.tables import inquiries

_UNDO: dict[str, Callable[[UUID], Command[Any]]] = {
    WatchSet.type: lambda key: StopWatch(watch_id=key),
    ScheduleSet.type: lambda key: RemoveSchedule(schedule_id=key),
    DecisionNoted.type: lambda key: RemoveDecision(decision_id=key),
    SourceAdded.type: lambda key: RemoveSource(source_id=key),
    VoiceNoteLeft.type: lambda key: RemoveVoiceNote(note_id=key),
    RegionAdded.type: lambda key: RemoveRegion(region_id=key),
    ContextNoted.type: lambda key: ForgetContext(user_id=key, everything=True),
    PreferenceStated.type: lambda key: ForgetContext(user_id=key, everything=True),
}
_UNDONE = of_type(
    WatchStopped, ScheduleRemoved, DecisionRemoved, SourceRemoved, VoiceNoteRemoved, RegionRemoved
) | (of_type(ContextForgotten) & events.c.data["everything"].as_boolean())
_CAUSE = "This was stopped, because the person whom it concerns is being erased."


async def undo(user_id: UUID, scope: Scope, platform: Platform) -> None:
    history = (
        select(events.c.key, events.c.type)
        .where(among(events.c.key, scope.theirs), events.c.type.in_(_UNDO) | _UNDONE)
        .order_by(events.c.position)
    )
    async with platform.database.connect() as db:
        latest = dict((await db.execute(history)).tuples().all())
        running = await open_inquiries(db, among(inquiries.c.id, scope.theirs))
    # The last first, since the end of a turn starts the one behind it.
    commands: list[Command[Any]] = [
        *(FailInquiry(inquiry=each.inquiry, cause=_CAUSE) for each in reversed(running)),
        *(_UNDO[kind](key) for key, kind in latest.items() if kind in _UNDO),
        RemoveFarmer(user_id=user_id),
    ]
    for command in commands:
        with unless("not_found"), unless("conflict"):
            await platform.bus.send(command)
