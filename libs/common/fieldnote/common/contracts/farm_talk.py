"""The way of a turn about a plot: understanding, router, plots or guard, explainer."""

from datetime import date
from typing import Annotated, Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Language, Money, Product, Target
from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.crops import Unseen
from fieldnote.common.contracts.guard import Review, SprayWindow
from fieldnote.common.contracts.inquiries import AboutInquiry, InquiryEvent, Plan
from fieldnote.common.contracts.messages import ANONYMOUS, Command, Personal, Value
from fieldnote.common.contracts.notices import FollowUp, VillageAlert
from fieldnote.common.contracts.plots import Did, Outcome, Plot, Totals, Treatment
from fieldnote.common.contracts.prices import TrackRecord
from fieldnote.common.contracts.requests import Origin, Period, PlotName

FarmTask = Literal[
    "check",
    "advise",
    "window",
    "history",
    "ledger",
    "record_spray",
    "correct_spray",
    "withdraw_spray",
    "report_outcome",
    "answer_advice",
    "observation",
    "tip",
    "add_plot",
    "set_season",
    "prices",
    "crop_trend",
    "village_view",
]

AsideReason = Literal[
    "greeting",
    "thanks",
    "noted",
    "help",
    "plots",
    "follow_ups",
    "unsupported",
    "staff_only",
    "discarded",
]

EmergencyKind = Literal["exposure", "eyes", "swallowed", "self_harm"]


class FarmRequest(Value):
    """A draft while understanding holds it. The router gets only one that is whole."""

    task: FarmTask
    plot: PlotName | None = None
    product: Product | None = None
    target: Target | None = None
    amount: Money | None = None
    """The price in a check, or the cost of a spray."""
    day: date | None = None
    """Of a spray, a note or a sowing."""
    dose: Personal = ""
    subject: FollowUp | None = None
    """The spray or the advice that a correction, a reply or a `crop_trend` is about."""
    outcome: Literal[Outcome, "too_early"] | None = None
    """In `history`, what to list."""
    cause: Personal = ""
    """A `Cause`, or `none` once the user has ruled them out."""
    did: Did | None = None
    text: Personal = ""
    """Of a note, or a new plot's name."""
    period: Period | None = None
    crop: Personal = ""
    village: Personal = ""
    area_acres: float | None = None
    harvest_on: date | None = None
    others: tuple[PlotName, ...] = ()
    """Further plots that a `ledger` adds up."""
    place: Personal = ""
    """The mandi that `prices` asks for, or the village of a `village_view`."""
    plot_origin: Origin | None = None


class FarmQuestion(Value):
    about: Literal[
        "confirm",
        "plot",
        "unknown_plot",
        "no_plot",
        "product",
        "pest",
        "symptoms",
        "day",
        "amount",
        "spray",
        "no_spray",
        "outcome",
        "cause",
        "crop",
        "village",
        "intent",
    ]
    draft: FarmRequest | None = None
    mention: Personal = ""
    plots: tuple[PlotName, ...] = ()
    pests: tuple[str, ...] = ()
    """To choose from, likeliest first."""
    check: str = ""
    """The catalogue's question that tells those pests apart."""
    sprays: tuple[FollowUp, ...] = ()


class Greeting(Value):
    """What the user has yet to hear, whatever they asked."""

    follow_up: FollowUp | None = None
    plot: PlotName | None = None
    """Of the follow-up."""
    alerts: tuple[VillageAlert, ...] = ()
    question: FarmQuestion | None = None
    """About the rest of a turn whose first part has been carried out."""
    helplines: bool = False
    """The turn may be a call for help, in words that no list holds."""


class ListedPlot(Value):
    name: Personal
    village: Personal
    crop: Personal
    due: tuple[FollowUp, ...] = ()
    id: UUID | None = None


class FarmTurnEvent(InquiryEvent):
    language: Language
    greeting: Greeting | None = None


class FarmTurnUnderstood(
    FarmTurnEvent, type="farm_turn.understood", owner="understanding", to=("router",)
):
    request: FarmRequest
    first: FarmRequest | None = None
    """A record to make before the request, as in "it failed, so is this one OK?"."""


class SprayViewRequested(
    FarmTurnEvent, type="spray_view.requested", owner="gateway", to=("router",)
):
    """Outside any conversation, what satellites saw of a plot before and after a spray."""

    plot: PlotName
    treatment: Treatment


class RequestSprayView(
    AboutInquiry, Command[SprayViewRequested], type="spray_view.request", owner="gateway"
):
    language: Language
    plot: PlotName
    treatment: Treatment


class FarmTurnQuestioned(
    FarmTurnEvent, type="farm_turn.questioned", owner="understanding", to=("explainer",)
):
    question: FarmQuestion


class FarmTurnSetAside(
    FarmTurnEvent, type="farm_turn.set_aside", owner="understanding", to=("explainer",)
):
    reason: AsideReason
    plots: tuple[ListedPlot, ...] = ()
    """The first few, where the user asked for their `plots` or their `follow_ups`."""
    unlisted: int = 0


class EmergencyHeard(
    FarmTurnEvent, type="emergency.heard", owner="understanding", to=("explainer",)
):
    kind: EmergencyKind


class FarmResult(Value):
    """What the steps of a request came to. Only those that ran are set."""

    judgement_id: UUID | None = None
    totals: Totals | None = None
    treatment: Treatment | None = None
    plot: Plot | None = None
    review: Review | None = None
    window: SprayWindow | None = None
    refusal: Personal = ""
    """Why the owner of the record would not take it, in English."""
    saving: Money | None = None
    """What the ledger counts as saved by this judgement."""
    cross_id: UUID | None = None
    """Of a price board, a village view or a crop report."""
    unseen: Unseen | None = None
    belief: Belief | None = None
    """The analyst's, about the price of the crop."""
    track_record: TrackRecord | None = None


class FarmPlanFinished(FarmTurnEvent, type="farm_plan.finished", owner="router", to=("explainer",)):
    request: FarmRequest
    result: FarmResult
    first: FarmRequest | None = None
    """A record made before the request. If it was refused, it is `request` too."""


class Neighbours(Value):
    """The outlined plots of other owners in a village, measured as one region."""

    plan: Plan | None = None
    """None: no scene shows them."""
    owners: int
    largest_ha: float
    """The most that one of them owns of it."""
    same_crop: bool


class CropPlan(Value):
    """The measurements for which the answer to a turn about a plot waits."""

    request: FarmRequest
    language: Language
    greeting: Greeting | None = None
    first: FarmRequest | None = None
    result: FarmResult
    """Of the steps that have been taken."""
    plot: Plot
    area_ha: float
    """Within its outline."""
    own: Plan
    neighbours: Annotated[Neighbours | None, ANONYMOUS] = None
    showing_id: UUID | None = None
    """Under which the neighbours are kept. It derives from the crop, which erasure blanks."""


class CropPlanMade(InquiryEvent, type="crop_plan.made", owner="router"):
    plan: CropPlan
