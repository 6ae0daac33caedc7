"""The way of a question: gateway, understanding, router, imagery, explainer, gateway."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.catalogue import DatePrecision
from fieldnote.common.contracts.evidence import Evidence, Measurement, Obstacle
from fieldnote.common.contracts.messages import Command, Event, Message, Personal, Value
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import (
    Clarification,
    Correction,
    ImageryRequest,
    Interpretation,
    RegionName,
    Unit,
)
from fieldnote.common.contracts.users import Role

Status = Literal[
    "pending", "answered", "needs_clarification", "unsupported", "no_imagery", "failed"
]


class Inquiry(Value):
    """A turn, or an analysis asked for outside any conversation. Its id is the correlation id."""

    id: UUID
    user_id: UUID
    conversation_id: UUID | None = None
    role: Role = "staff"

    @property
    def key(self) -> UUID:
        return self.conversation_id or self.id


class AboutInquiry(Message):
    inquiry: Inquiry

    @property
    def key(self) -> UUID:
        return self.inquiry.key

    @property
    def correlation(self) -> UUID:
        return self.inquiry.id


class InquiryEvent(AboutInquiry, Event):
    pass


class Utterance(Value):
    text: Personal
    region_id: UUID | None = None
    """What is selected on screen."""
    language: str | None = None
    plot_id: UUID | None = None
    """What is selected on screen."""
    just_selected: bool = False
    """The selection was made since the last turn, even if that turn had the same one."""
    correction: Correction | None = None
    """It decides the turn, whose text is then only its caption."""


class Answer(Value):
    status: Status
    text: Personal
    options: tuple[Personal, ...] = ()
    interpretation: Interpretation | None = None
    evidence_ids: tuple[UUID, ...] = ()
    """The main one first."""


class Progress(Value):
    """Broadcast while an inquiry runs, and never logged."""

    stage: str
    """The type of an event that just committed, or what a job is doing."""
    fraction: float | None = None


class ConversationOpened(Event, type="conversation.opened", owner="gateway"):
    conversation_id: UUID
    user_id: UUID

    @property
    def key(self) -> UUID:
        return self.conversation_id


class TurnAsked(InquiryEvent, type="turn.asked", owner="gateway"):
    utterance: Utterance


class TurnStarted(InquiryEvent, type="turn.started", owner="gateway", to=("understanding",)):
    """Every earlier turn of the conversation has ended, unless this one is an emergency."""

    utterance: Utterance


class AnalysisRequested(InquiryEvent, type="analysis.requested", owner="gateway", to=("router",)):
    request: ImageryRequest


class TurnUnderstood(InquiryEvent, type="turn.understood", owner="understanding", to=("router",)):
    request: ImageryRequest


class TurnQuestioned(
    InquiryEvent, type="turn.questioned", owner="understanding", to=("explainer",)
):
    clarification: Clarification


class TurnSetAside(InquiryEvent, type="turn.set_aside", owner="understanding", to=("explainer",)):
    """The turn asks for no measurement."""

    reason: Literal[
        "greeting", "thanks", "help", "unsupported", "staff_only", "no_model", "declined"
    ]


class PreferenceStated(
    InquiryEvent, type="preference.stated", owner="understanding", to=("explainer", "memory")
):
    """The turn sets a lasting preference."""

    unit: Unit | None = None
    major_ha: float | None = None
    in_passing: bool = False
    """The turn also asks a question, whose answer is the turn's."""
    usual_place: RegionName | None = None
    """The place of a question that has no other."""

    @property
    def key(self) -> UUID:
        return self.inquiry.user_id


class PlannedScene(Value):
    id: UUID
    acquired: date
    date_precision: DatePrecision


class LeftOut(Value):
    """A side that could not be measured, and that a ranking goes without."""

    request: ImageryRequest
    obstacle: Obstacle | None = None
    """None if it has no scenes."""


class Plan(Value):
    request: ImageryRequest
    scenes: tuple[PlannedScene, ...]
    """Oldest first."""
    scenes_chosen: bool
    """The router picked among scenes, so the answer must say so."""
    passed_over: tuple[UUID, ...] = ()
    """Scenes that were chosen first, and turned out to be unusable."""
    models: tuple[ModelCard, ...] = ()
    chosen_for: Literal["time", "season", "span"] = "time"
    """Besides a clear sky: one scene's date, or a pair's like season or length of time."""
    sides: tuple["Plan", ...] = ()
    """Of a comparison, whose own scenes are all of theirs."""
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[Personal, ...] = ()
    """What the catalogue could not supply, in sentences for the user."""


class PlanMade(InquiryEvent, type="plan.made", owner="router"):
    plan: Plan


class StepPlanned(InquiryEvent, type="step.planned", owner="router", to=("imagery",)):
    evidence_id: UUID
    measurement: Measurement


class EvidenceMeasured(InquiryEvent, type="evidence.measured", owner="imagery", to=("router",)):
    evidence: Evidence

    @property
    def key(self) -> UUID:
        return self.evidence.id


class MeasurementRefused(InquiryEvent, type="measurement.refused", owner="imagery", to=("router",)):
    obstacle: Obstacle


class PlanFinished(InquiryEvent, type="plan.finished", owner="router", to=("explainer",)):
    plan: Plan
    evidence_ids: tuple[UUID, ...]
    """The main one first."""


class PlanAbandoned(InquiryEvent, type="plan.abandoned", owner="router", to=("explainer",)):
    request: ImageryRequest
    reason: Literal[
        "unsupported",
        "no_scenes",
        "no_scenes_then",
        "one_date",
        "several_places",
        "scene_removed",
        "obstacle",
    ]
    obstacle: Obstacle | None = None
    usable: tuple[PlannedScene, ...] = ()
    """Scenes that do show the region, one a date, oldest first."""
    notes: tuple[Personal, ...] = ()
    """What the catalogue could not supply, in sentences for the user."""


class AnswerWritten(InquiryEvent, type="answer.written", owner="explainer", to=("gateway",)):
    answer: Answer


class InquiryEnded(InquiryEvent, type="inquiry.ended", owner="gateway", to=("memory",)):
    """Exactly one for each inquiry: by result, failure, cancellation or deadline."""

    answer: Answer


class DeliveryParked(Event, type="delivery.parked", owner="gateway", to=("gateway",)):
    """A message kept failing, and waits for an operator. Any service's wrapper may emit it."""

    correlation_id: UUID
    cause: Personal
    """A sentence for the user."""

    @property
    def key(self) -> UUID:
        return self.correlation_id


class OpenConversation(Command[ConversationOpened], type="conversation.open", owner="gateway"):
    user_id: UUID


class AskTurn(AboutInquiry, Command[TurnAsked], type="turn.ask", owner="gateway"):
    utterance: Utterance


class RequestAnalysis(
    AboutInquiry, Command[AnalysisRequested], type="analysis.request", owner="gateway"
):
    request: ImageryRequest


class FailInquiry(AboutInquiry, Command[InquiryEnded], type="inquiry.fail", owner="gateway"):
    """End it without a result: the user cancelled it, or its deadline passed."""

    cause: str
