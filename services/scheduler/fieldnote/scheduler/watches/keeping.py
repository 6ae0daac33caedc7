"""Starts and stops watches, and keeps what they have seen."""

from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

import httpx
from sqlalchemy import Executable, delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.errand_views import load_watches
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.notices import Notice, NoticesRaised
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.watches import (
    RecordLook,
    SetWatch,
    StopWatch,
    Watch,
    WatchLooked,
    WatchNews,
    WatchSet,
    WatchState,
    WatchStopped,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.scheduler.tables import watches
from fieldnote.scheduler.watches.checking import open_watch
from fieldnote.scheduler.watches.lookout import Lookout
from fieldnote.scheduler.watches.terms import make_watch

part: Service[httpx.AsyncClient] = Service("scheduler")


@part.works(SetWatch)
async def set_watch(command: SetWatch, context: Context[httpx.AsyncClient]) -> list[Event]:
    named = command.request.region
    if named is None:
        raise Refusal("A watch needs a region. Add one with `fieldnote regions add`.")
    async with context.database.connect() as db:
        region = await db.scalar(select(views.regions.c.region).filter_by(id=named.id))
        own = await load_watches(db, command.user_id)
    if region is None:
        raise Refusal(f"The region {named.name} has been removed.", "not_found")
    watch = make_watch(command, region, [status.watch for status in own])
    state = next((status.state for status in own if status.watch.id == watch.id), None)
    state = state or await open_watch(Lookout(watch, context))
    due_at = datetime.now(UTC) + timedelta(hours=1 if state.unopened else watch.every_hours)
    return [WatchSet(watch=watch, state=state, due_at=due_at)]


@part.handles(StopWatch)
async def stop_watch(command: StopWatch, db: AsyncConnection, _: Settings) -> list[Event]:
    watch, _state = await load_watch(db, command.watch_id)
    stopped = WatchStopped(watch_id=watch.id)
    return [stopped, _raising(WatchNews(watch=watch))] if command.region_removed else [stopped]


@part.handles(RecordLook)
async def record_look(command: RecordLook, db: AsyncConnection, _: Settings) -> list[Event]:
    watch, stored = await load_watch(db, command.watch_id)
    if stored != command.was:
        raise Refusal("Another check has looked at this scene.", "conflict")
    looked, state = WatchLooked(watch_id=watch.id, state=command.state), command.state
    news = WatchNews(watch=watch, look=state.last, seen_on=state.seen_on)
    return [looked, _raising(news)] if command.tell else [looked]


@part.applies(WatchSet)
def _(event: WatchSet, time: datetime) -> list[Executable]:
    """New terms keep what has been seen. It starts woken, as a scene may have come meanwhile."""
    watch, state = event.watch, event.state
    terms = {"watch": watch, "due_at": event.due_at, "woken": True}
    new = insert(watches).values(
        id=watch.id,
        user_id=watch.user_id,
        added_at=time,
        state=state,
        trouble=state.unopened,
        **terms,
    )
    return [new.on_conflict_do_update(index_elements=watches.primary_key, set_=terms)]


@part.applies(WatchLooked)
def _(event: WatchLooked, time: datetime) -> list[Executable]:
    return [update(watches).filter_by(id=event.watch_id).values(state=event.state)]


@part.applies(WatchStopped)
def _(event: WatchStopped, time: datetime) -> list[Executable]:
    return [delete(watches).filter_by(id=event.watch_id)]


async def load_watch(db: AsyncConnection, watch_id: UUID) -> tuple[Watch, WatchState]:
    row = (await db.execute(select(watches).filter_by(id=watch_id))).first()
    if row is None:
        raise Refusal(f"There is no watch {watch_id}.", "not_found")
    return row.watch, row.state


def _raising(news: WatchNews) -> NoticesRaised:
    notice = Notice(id=uuid4(), user_id=news.watch.user_id, watch=news)
    return NoticesRaised(subject_id=news.watch.id, notices=(notice,))
