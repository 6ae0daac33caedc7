"""Villages, farmers and plots as values, and what happens in a plot's record."""

from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Language, Money, Product, Target
from fieldnote.common.contracts.messages import (
    PERSONAL,
    Command,
    Event,
    Message,
    Personal,
    Query,
    ServiceName,
    Value,
)
from fieldnote.common.contracts.users import Role

Outcome = Literal["worked", "partly", "failed"]
Cause = Literal["rain", "under_dose", "expired", "fake", "wrong_pest"]
"""Explains a failure, which then says nothing about resistance."""


class Viewer(Value):
    """Whose rights apply."""

    user_id: UUID
    role: Role


class Point(Value):
    longitude: float
    latitude: float


class Village(Value):
    id: UUID
    name: str
    aliases: tuple[str, ...] = ()
    location: Point | None = None


class Farmer(Value):
    """Enrolled by an officer. Once given a key, they are the user with this id."""

    id: UUID
    name: Personal
    village_id: UUID
    phone: Personal = ""
    language: Language | None = None


class Season(Value):
    id: UUID
    crop: Personal
    """The canonical name, or as it was said if the catalogue does not know it."""
    sown_on: date | None = None
    harvest_on: date | None = None
    """Expected, or past."""


class Plot(Value):
    id: UUID
    name: Personal
    village_id: UUID
    owner_id: UUID
    seasons: tuple[Season, ...]
    """Oldest first. The last is the current one."""
    area_acres: float | None = None
    location: Annotated[Point | None, PERSONAL] = None
    outline: Personal = ""
    """GeoJSON text, in longitude and latitude."""


class Treatment(Value):
    id: UUID
    plot_id: UUID
    product: Product
    target: Target
    applied_on: date
    cost: Money | None = None
    dose: Personal = ""
    outcome: Outcome | None = None
    cause: Cause | None = None
    cause_said: Personal = ""
    ask_on: date | None = None
    """When to ask whether it worked. None once it has an outcome."""


class Purchase(Value):
    """One product that was bought for a plot, and may never be sprayed."""

    id: UUID
    plot_id: UUID
    product: Product
    bought_on: date
    quantity: Decimal | None = None
    pack: Personal = ""
    """The size of one, such as `250 ml`."""
    price: Money | None = None
    """Of them all."""
    photo: Personal = ""
    """The object key of the bill or pack."""


class PlotNote(Value):
    """An observation is private to its plot. An elder's tip is lore for the whole village."""

    id: UUID
    plot_id: UUID
    kind: Literal["observation", "tip"]
    text: Personal
    noted_on: date
    pests: tuple[str, ...] = ()
    actives: tuple[str, ...] = ()


Did = Literal["sprayed_it", "something_else", "nothing"]
"""What a farmer did after the guard's advice."""


ChangeKind = Literal[
    "plot_added", "plot_changed", "treatment_recorded", "treatment_corrected", "outcome_reported",
    "treatment_withdrawn", "noted", "advice_answered", "note_withdrawn", "purchase_recorded",
    "purchase_withdrawn",
]  # fmt: skip


class Change(Value):
    """An entry of a plot's timeline, with its subject as it then stood."""

    kind: ChangeKind
    plot: Plot | None = None
    treatment: Treatment | None = None
    note: PlotNote | None = None
    judgement_id: UUID | None = None
    did: Did | None = None
    made_at: datetime | None = None
    """Of an outcome that waited on a phone."""
    purchase: Purchase | None = None


class LedgerEntry(Value):
    kind: Literal["spent", "wasted", "saved"]
    """A wasted amount is also spent, and is entered once."""
    day: date
    amount: Money
    product: Personal
    target: Personal
    treatment_id: UUID | None = None
    judgement_id: UUID | None = None
    provisional: bool = False


class Totals(Value):
    spent: Decimal
    wasted: Decimal
    saved: Decimal
    provisional: Decimal
    """The part of `saved` for which the farmer has yet to say what they did instead."""
    bought: Decimal = Decimal(0)
    """What purchases cost, less what has become the cost of a spray. It is no part of `spent`."""


class Ledger(Value):
    totals: Totals
    entries: tuple[LedgerEntry, ...] = ()
    """Newest first."""
    more: bool = False
    """Whether further entries follow these. The totals count them all."""


class AboutPlot(Message):
    plot_id: UUID

    @property
    def key(self) -> UUID:
        return self.plot_id


class TreatmentsChanged(AboutPlot, Event):
    treatments: tuple[Treatment, ...]
    """As they now stand."""


_FOLLOWERS: tuple[ServiceName, ...] = ("guard", "scheduler")


class TreatmentsRecorded(
    TreatmentsChanged, type="treatments.recorded", owner="plots", to=_FOLLOWERS
):
    pass


class TreatmentsCorrected(
    TreatmentsChanged, type="treatments.corrected", owner="plots", to=_FOLLOWERS
):
    pass


class OutcomesReported(TreatmentsChanged, type="outcomes.reported", owner="plots", to=_FOLLOWERS):
    """After "too early", a treatment has no outcome and a later `ask_on`."""

    made_at: datetime | None = None
    """If it waited on a phone."""


class TreatmentsWithdrawn(
    TreatmentsChanged, type="treatments.withdrawn", owner="plots", to=("guard",)
):
    """They were entered by mistake. Only the timeline still shows them."""


class PlotNoted(AboutPlot, Event, type="plot.noted", owner="plots"):
    note: PlotNote


class NoteWithdrawn(AboutPlot, Event, type="note.withdrawn", owner="plots"):
    """Only its own plot's timeline still shows it."""

    note: PlotNote


class AdviceAnswered(AboutPlot, Event, type="advice.answered", owner="plots"):
    judgement_id: UUID
    did: Did


class RecordTreatment(
    AboutPlot, Command[TreatmentsRecorded], type="treatment.record", owner="plots"
):
    product: Personal
    target: Personal
    applied_on: date
    cost: Money | None = None
    dose: Personal = ""
    outcome: Outcome | None = None
    cause: Personal = ""


class CorrectTreatment(
    AboutPlot, Command[TreatmentsCorrected], type="treatment.correct", owner="plots"
):
    treatment_id: UUID
    product: Personal = ""
    target: Personal = ""
    applied_on: date | None = None
    cost: Money | None = None
    dose: Personal = ""


class IdentifyAgain(
    AboutPlot, Command[TreatmentsCorrected], type="treatments.identify", owner="plots"
):
    """Read the plot's unknown products and pests with today's catalogue."""


class ReportOutcome(AboutPlot, Command[OutcomesReported], type="outcome.report", owner="plots"):
    treatment_id: UUID
    outcome: Literal[Outcome, "too_early"]
    cause: Personal = ""
    """A `Cause`, or the user's words for one."""
    made_at: datetime | None = None


class WithdrawTreatment(
    AboutPlot, Command[TreatmentsWithdrawn], type="treatment.withdraw", owner="plots"
):
    treatment_id: UUID


class AddNote(AboutPlot, Command[PlotNoted], type="note.add", owner="plots"):
    kind: Literal["observation", "tip"]
    text: Personal
    noted_on: date | None = None


class WithdrawNote(AboutPlot, Command[NoteWithdrawn], type="note.withdraw", owner="plots"):
    note_id: UUID


class AnswerAdvice(AboutPlot, Command[AdviceAnswered], type="advice.answer", owner="plots"):
    judgement_id: UUID
    did: Did


class ReadLedger(Query[Ledger], type="ledger.read", owner="plots"):
    plot_id: UUID
    first: date | None = None
    last: date | None = None
    totals_only: bool = False
    skip: int = 0
    """How many entries earlier pages held."""
