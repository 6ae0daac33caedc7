"""Research that recurs."""

from datetime import datetime
from typing import Any
from uuid import UUID

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Row, Select, select

from fieldnote.common.contracts.beliefs import ListBeliefs
from fieldnote.common.contracts.research import Budget, Side
from fieldnote.common.contracts.schedule_views import schedules
from fieldnote.common.contracts.schedules import MOST_HOURS, RemoveSchedule, Schedule, SetSchedule
from fieldnote.gateway.http.bodies import Body, Moment, Name
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/schedules", tags=["markets"])


class NewSchedule(Body):
    topic: Name
    every_hours: int = Field(24, ge=1, le=MOST_HOURS)
    budget: Budget = "low"
    side: Side | None = None
    starts_at: Moment | None = Field(None, description="Default: at once.")


class PublicSchedule(Schedule):
    due_at: datetime = Field(description="When it runs next.")
    last_run_id: UUID | None = None


def _publish(row: Row[*tuple[Any, ...]]) -> PublicSchedule:
    return PublicSchedule(**dict(row.schedule), due_at=row.due_at, last_run_id=row.last_run_id)


def _visible(caller: Caller) -> Select[*tuple[Any, ...]]:
    """An admin sees all, so that the schedules of someone who has left can be stopped."""
    every = select(schedules)
    return every if caller.user.role == "admin" else every.filter_by(user_id=caller.user.id)


@router.post("", status_code=201)
async def set_schedule(body: NewSchedule, caller: Staff) -> PublicSchedule:
    """It takes the place of the caller's schedule for the same topic, if there is one."""
    # A topic that the analyst cannot read is refused now, rather than at every run.
    await caller.platform.bus.ask(ListBeliefs(topic=body.topic))
    done = await caller.send(SetSchedule(user_id=caller.user.id, **dict(body)), body)
    return PublicSchedule(**dict(done.schedule), due_at=done.due_at)


@router.get("")
async def list_schedules(caller: Staff, pager: Pager) -> Page[PublicSchedule]:
    rows, cursor = await pager.read(_visible(caller), schedules.c.added_at)
    return Page(items=[_publish(row) for row in rows], next=cursor)


@router.get("/{schedule_id}")
async def get_schedule(schedule_id: UUID, caller: Staff) -> PublicSchedule:
    one = _visible(caller).filter_by(id=schedule_id)
    return _publish(await caller.find(one, f"schedule {schedule_id}"))


@router.delete("/{schedule_id}", status_code=204)
async def remove_schedule(schedule_id: UUID, caller: Staff) -> None:
    """Its runs and notices stay."""
    await get_schedule(schedule_id, caller)
    await caller.send(RemoveSchedule(schedule_id=schedule_id))
