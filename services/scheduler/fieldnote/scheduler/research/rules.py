"""When a schedule runs, and what is news to its owner. It does no I/O."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from uuid import uuid4, uuid5

from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.schedules import (
    MOST_HOURS,
    MOST_SCHEDULES,
    BeliefNews,
    Schedule,
    ScheduleFired,
    ScheduleSet,
    SetSchedule,
)
from fieldnote.common.contracts.sources import Movement


def set_schedule(command: SetSchedule, own: Sequence[Schedule], now: datetime) -> ScheduleSet:
    if not 1 <= command.every_hours <= MOST_HOURS:
        raise Refusal(f"Research can recur from once an hour to once in {MOST_HOURS // 24} days.")
    if command.starts_at and abs(command.starts_at - now) > timedelta(days=366):
        raise Refusal("A schedule must start within a year of today.")
    words = command.topic.casefold().split()
    same = next((each.id for each in own if each.topic.casefold().split() == words), None)
    if not same and len(own) >= MOST_SCHEDULES:
        raise Refusal(
            f"You have {MOST_SCHEDULES} schedules, which is the limit. Delete one first.",
            "conflict",
        )
    schedule = Schedule(id=same or uuid4(), **command.model_dump(exclude={"starts_at"}))
    return ScheduleSet(schedule=schedule, due_at=command.starts_at or now)


def fire(schedule: Schedule, due_at: datetime, now: datetime) -> ScheduleFired:
    """However many times were missed, there is one run, and the next keeps its time of day."""
    interval = timedelta(hours=schedule.every_hours)
    latest = (due_at + (now - due_at) // interval * interval).astimezone(UTC)
    return ScheduleFired(
        schedule_id=schedule.id,
        inquiry=Inquiry(id=uuid5(schedule.id, latest.isoformat()), user_id=schedule.user_id),
        next_due_at=latest + interval,
    )


def find_news(
    standing: Iterable[MarketCall], known: Mapping[BeliefKey, Movement]
) -> tuple[BeliefNews, ...]:
    """A belief that is new or has turned. More confidence in the same one is no news."""
    return tuple(
        BeliefNews(
            belief_id=call.id,
            about=call.about,
            direction=call.direction,
            confidence=call.confidence,
            before=known.get(call.about),
        )
        for call in standing
        if known.get(call.about) != call.direction
    )
