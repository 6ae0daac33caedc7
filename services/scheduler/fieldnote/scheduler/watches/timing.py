"""When a watch is checked: on its own schedule, when a scene is added, and when its owner asks."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

import httpx
from sqlalchemy import (
    ColumnElement,
    Executable,
    Uuid,
    cast,
    exists,
    func,
    literal,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import SceneAdded
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.watches import (
    CheckWatch,
    FireWatch,
    StopWatch,
    WatchChecked,
    WatchFired,
    WatchWoken,
)
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.bounds import overlap
from fieldnote.scheduler.tables import watches
from fieldnote.scheduler.watches.checking import Check
from fieldnote.scheduler.watches.keeping import load_watch
from fieldnote.scheduler.watches.lookout import Lookout

_CHECKS_AT_ONCE = 2
"""After downtime every watch is due, and people's questions and the webhook must get a turn."""
_LONGEST_CHECK = timedelta(minutes=10)
"""A replayed log may show a check as running for ever."""
_RETRY = timedelta(hours=1)

_IS_BUSY = func.coalesce(watches.c.checking_since > func.now() - _LONGEST_CHECK, False)
_REGION_ID = cast(watches.c.watch["request", "region", "id"].astext, Uuid)
_HAS_REGION = exists().where(views.regions.c.id == _REGION_ID)

part: Service[httpx.AsyncClient] = Service("scheduler")


@part.handles(SceneAdded)
async def wake(event: SceneAdded, db: AsyncConnection, _: Settings) -> list[Event]:
    every = await db.scalars(select(watches.c.watch))
    return [WatchWoken(watch_id=w.id) for w in every if overlap(w.bounds, event.scene.bounds)]


@part.every(seconds=1)
async def fire_due_watches(context: Context[httpx.AsyncClient]) -> None:
    async with context.database.connect() as db:
        orphans = (await db.scalars(select(watches.c.id).where(~_HAS_REGION))).all()
        busy = await db.scalar(select(func.count()).where(_IS_BUSY)) or 0
        due = select(watches.c.id).where(_is_due(), _HAS_REGION).order_by(watches.c.checked_at)
        due_ids = (await db.scalars(due.limit(max(_CHECKS_AT_ONCE - busy, 0)))).all()
    for watch_id in orphans:
        with unless("not_found"):
            await context.bus.send(StopWatch(watch_id=watch_id, region_removed=True))
    for watch_id in due_ids:
        with unless("conflict"):
            await context.bus.send(FireWatch(watch_id=watch_id))


@part.handles(FireWatch)
async def fire(command: FireWatch, db: AsyncConnection, _: Settings) -> list[Event]:
    due = (
        select(watches).filter_by(id=command.watch_id).where(or_(_is_due(), literal(command.asked)))
    )
    row, now = (await db.execute(due)).first(), datetime.now(UTC)
    if row is None:
        raise Refusal("This watch has been stopped, or another replica has fired it.", "conflict")
    polls = command.asked or row.due_at <= now
    due_at = now + timedelta(hours=row.watch.every_hours) if polls else row.due_at
    return [WatchFired(watch_id=row.id, polls=polls, next_due_at=due_at, asked=command.asked)]


@part.works(WatchFired)
async def check_when_due(event: WatchFired, context: Context[httpx.AsyncClient]) -> list[Event]:
    with unless("not_found"):
        return [] if event.asked else [await _check(event.watch_id, context, polls=event.polls)]
    return []


@part.works(CheckWatch)
async def check_now(command: CheckWatch, context: Context[httpx.AsyncClient]) -> list[Event]:
    """Firing marks it busy, so the scenes that it fetches start no second check beside it."""
    watch_id = command.watch_id
    with unless("conflict"):
        await context.bus.send(FireWatch(watch_id=watch_id, asked=True))
    return [await _check(watch_id, context, polls=True, patient=False)]


@part.applies(WatchWoken)
def _(event: WatchWoken, time: datetime) -> list[Executable]:
    return [update(watches).filter_by(id=event.watch_id).values(woken=True)]


@part.applies(WatchFired)
def _(event: WatchFired, time: datetime) -> list[Executable]:
    fired = update(watches).filter_by(id=event.watch_id)
    return [fired.values(woken=False, checking_since=time, due_at=event.next_due_at)]


@part.applies(WatchChecked)
def _(event: WatchChecked, time: datetime) -> list[Executable]:
    checked = update(watches).filter_by(id=event.watch_id)
    checked = checked.values(checking_since=None, checked_at=time)
    if event.trouble:
        sooner = func.least(watches.c.due_at, time + _RETRY)
        return [checked.values(trouble=event.trouble, due_at=sooner)]
    return [checked.values(trouble="") if event.polled else checked]


def _is_due() -> ColumnElement[bool]:
    return ((watches.c.due_at <= datetime.now(UTC)) | watches.c.woken) & ~_IS_BUSY


async def _check(
    watch_id: UUID, platform: Platform, *, polls: bool, patient: bool = True
) -> WatchChecked:
    """If another check records a look first, this one goes on from there.

    A `patient` one is tried again after an outage.
    """
    while True:
        async with platform.database.connect() as db:
            watch, state = await load_watch(db, watch_id)
        try:
            trouble = await Check(Lookout(watch, platform), state).run(polls=polls)
        except Refusal as refusal:
            if refusal.kind == "conflict":
                continue
            if refusal.kind == "unavailable" and patient:
                raise
            trouble = refusal.detail
        return WatchChecked(watch_id=watch_id, trouble=trouble, polled=polls)
