"""Follow-ups, the timers behind them, and what people are told unasked."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Product, Target
from fieldnote.common.contracts.messages import Command, Event, Value
from fieldnote.common.contracts.plots import AboutPlot
from fieldnote.common.contracts.schedules import MarketNews
from fieldnote.common.contracts.watches import WatchNews

FollowUpKind = Literal["outcome", "advice"]
Stage = Literal["due", "reminder"]

ADVICE_DAYS = 3
"""From advice to its follow-up, as the view of follow-ups has it."""
REMINDER_DAYS = 3
"""From the first notice to the only reminder."""
OVERDUE_DAYS = 2 * REMINDER_DAYS
"""From falling due to the officer's list."""


class FollowUp(Value):
    """An open question: did this spray work, or what came of this advice?"""

    id: UUID
    """The treatment's, or the judgement's."""
    kind: FollowUpKind
    plot_id: UUID
    day: date
    """Of the spray, or of the advice."""
    due_on: date
    target: Target
    product: Product | None = None


class VillageAlert(Value):
    village_id: UUID
    group: str
    pest: str
    owners: int
    actives: tuple[str, ...] = ()


class Notice(Value):
    """It holds a follow-up, an alert, or news of a market or of a watch."""

    id: UUID
    user_id: UUID
    """The owner of the plot, the schedule or the watch."""
    follow_up: FollowUp | None = None
    stage: Stage | None = None
    alert: VillageAlert | None = None
    market: MarketNews | None = None
    watch: WatchNews | None = None


class TimerSet(AboutPlot, Event, type="timer.set", owner="scheduler"):
    """A plot has one timer, for the next day on which it may have a follow-up to raise."""

    day: date | None = None
    """None clears it."""


class NoticesRaised(Event, type="notices.raised", owner="scheduler", to=("scheduler",)):
    outlives_inquiry = True

    subject_id: UUID
    """The plot of a follow-up, the village of an alert, or the schedule or watch with news."""
    notices: tuple[Notice, ...]

    @property
    def key(self) -> UUID:
        return self.subject_id


class FireTimer(AboutPlot, Command[TimerSet], type="timer.fire", owner="scheduler"):
    pass
