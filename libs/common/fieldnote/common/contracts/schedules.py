"""Research that recurs, and what its owner has been told."""

from datetime import datetime
from uuid import UUID

from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.messages import Command, Event, Personal, Value
from fieldnote.common.contracts.research import Budget, Side
from fieldnote.common.contracts.sources import Movement

MOST_HOURS = 24 * 92
MOST_SCHEDULES = 25
"""Of one user."""


class Schedule(Value):
    id: UUID
    user_id: UUID
    topic: Personal
    every_hours: int
    budget: Budget = "low"
    side: Side | None = None


class AboutSchedule(Value):
    schedule_id: UUID

    @property
    def key(self) -> UUID:
        return self.schedule_id


class ScheduleSet(Event, type="schedule.set", owner="scheduler"):
    schedule: Schedule
    due_at: datetime

    @property
    def key(self) -> UUID:
        return self.schedule.id


class ScheduleRemoved(AboutSchedule, Event, type="schedule.removed", owner="scheduler"):
    pass


class ScheduleFired(
    AboutSchedule, Event, type="schedule.fired", owner="scheduler", to=("scheduler",)
):
    inquiry: Inquiry
    """Its id derives from the schedule and the time that fell due."""
    next_due_at: datetime


class SetSchedule(Command[ScheduleSet], type="schedule.put", owner="scheduler"):
    """It takes the place of the user's schedule for the same topic, if there is one."""

    user_id: UUID
    topic: Personal
    every_hours: int = 24
    budget: Budget = "low"
    side: Side | None = None
    starts_at: datetime | None = None
    """Default: at once."""

    @property
    def key(self) -> UUID:
        return self.user_id


class RemoveSchedule(
    AboutSchedule, Command[ScheduleRemoved], type="schedule.remove", owner="scheduler"
):
    pass


class FireSchedule(AboutSchedule, Command[ScheduleFired], type="schedule.fire", owner="scheduler"):
    pass


class BeliefNews(Value):
    belief_id: UUID
    about: BeliefKey
    direction: Movement
    confidence: float
    before: Movement | None = None
    """What the user last knew. None: there was no belief."""


class MarketNews(Value):
    """What a scheduled run has to tell."""

    schedule_id: UUID
    run_id: UUID
    topic: Personal
    changes: tuple[BeliefNews, ...]


class BeliefsTold(Event, type="beliefs.told", owner="scheduler"):
    """By a notice, or by a run that the user asked for."""

    user_id: UUID
    news: tuple[BeliefNews, ...]

    @property
    def key(self) -> UUID:
        return self.user_id
