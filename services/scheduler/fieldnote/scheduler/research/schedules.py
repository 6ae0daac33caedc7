"""Keeps schedules, and starts their runs."""

from datetime import UTC, datetime

import httpx
from sqlalchemy import Executable, delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.research import RequestResearch, ResearchRequest
from fieldnote.common.contracts.schedules import (
    FireSchedule,
    RemoveSchedule,
    ScheduleFired,
    ScheduleRemoved,
    ScheduleSet,
    SetSchedule,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.scheduler.research import rules
from fieldnote.scheduler.tables import schedules

_RUNS_A_TICK = 5
"""After downtime every schedule is due, and people's own questions must still get a turn."""

part: Service[httpx.AsyncClient] = Service("scheduler")


@part.handles(SetSchedule)
async def set_schedule(command: SetSchedule, db: AsyncConnection, _: Settings) -> list[Event]:
    own = await db.scalars(select(schedules.c.schedule).filter_by(user_id=command.user_id))
    return [rules.set_schedule(command, own.all(), datetime.now(UTC))]


@part.handles(RemoveSchedule)
async def remove_schedule(command: RemoveSchedule, db: AsyncConnection, _: Settings) -> list[Event]:
    if not await db.scalar(select(schedules.c.id).filter_by(id=command.schedule_id)):
        raise Refusal(f"There is no schedule {command.schedule_id}.", "not_found")
    return [ScheduleRemoved(schedule_id=command.schedule_id)]


@part.every(seconds=1)
async def fire_due_schedules(context: Context[httpx.AsyncClient]) -> None:
    due = select(schedules.c.id).where(schedules.c.due_at <= datetime.now(UTC))
    async with context.database.connect() as db:
        ids = (await db.scalars(due.order_by(schedules.c.due_at).limit(_RUNS_A_TICK))).all()
    for schedule_id in ids:
        with unless("conflict"):
            await context.bus.send(FireSchedule(schedule_id=schedule_id))


@part.handles(FireSchedule)
async def fire(command: FireSchedule, db: AsyncConnection, _: Settings) -> list[Event]:
    now = datetime.now(UTC)
    due = select(schedules).filter_by(id=command.schedule_id).where(schedules.c.due_at <= now)
    row = (await db.execute(due)).first()
    if row is None:
        raise Refusal("Another replica has fired this schedule.", "conflict")
    return [rules.fire(row.schedule, row.due_at, now)]


@part.works(ScheduleFired)
async def start_run(event: ScheduleFired, context: Context[httpx.AsyncClient]) -> list[Event]:
    """Of the firings that waited for the gateway, only the latest runs."""
    latest = select(schedules.c.schedule).filter_by(
        id=event.schedule_id, last_run_id=event.inquiry.id
    )
    async with context.database.connect() as db:
        schedule = await db.scalar(latest)
    if schedule:
        request = ResearchRequest(
            topic=schedule.topic,
            budget=schedule.budget,
            side=schedule.side,
            schedule_id=schedule.id,
        )
        with unless("conflict"):  # An earlier try of this job got through.
            command = RequestResearch(inquiry=event.inquiry, request=request)
            await context.bus.send(command, schedule.user_id)
    return []


@part.applies(ScheduleSet)
def _(event: ScheduleSet, time: datetime) -> list[Executable]:
    schedule = event.schedule
    terms = {"schedule": schedule, "due_at": event.due_at}
    new = insert(schedules).values(id=schedule.id, user_id=schedule.user_id, added_at=time, **terms)
    return [new.on_conflict_do_update(index_elements=schedules.primary_key, set_=terms)]


@part.applies(ScheduleFired)
def _(event: ScheduleFired, time: datetime) -> list[Executable]:
    fired = update(schedules).filter_by(id=event.schedule_id)
    return [fired.values(due_at=event.next_due_at, last_run_id=event.inquiry.id)]


@part.applies(ScheduleRemoved)
def _(event: ScheduleRemoved, time: datetime) -> list[Executable]:
    return [delete(schedules).filter_by(id=event.schedule_id)]
