"""The way of a question: gateway, understanding, router, imagery, explainer, gateway."""

from datetime import date, datetime
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.evidence import Evidence, Measurement, Obstacle
from fieldnote.common.contracts.messages import Command, Event, Personal, Value
from fieldnote.common.contracts.requests import (
    Clarification,
    ImageryRequest,
    Interpretation,
    Unit,
)

Status = Literal[
    "pending", "answered", "needs_clarification", "unsupported", "no_imagery", "failed"
]


class Inquiry(Value):
    """A turn, or an analysis asked for outside any conversation. Its id is the correlation id."""

    id: UUID
    user_id: UUID
    conversation_id: UUID | None = None

    @property
    def key(self) -> UUID:
        return self.conversation_id or self.id


class InquiryEvent(Event):
    inquiry: Inquiry

    @property
    def key(self) -> UUID:
        return self.inquiry.key


class Utterance(Value):
    text: Personal
    region_id: UUID | None = None
    """What is selected on screen."""
    language: str | None = None


class Answer(Value):
    status: Status
    text: Personal
    options: tuple[str, ...] = ()
    interpretation: Interpretation | None = None
    evidence_ids: tuple[UUID, ...] = ()
    """The main one first."""


class Progress(Value):
    """Broadcast while an inquiry runs, and never logged."""

    stage: str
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
    """Every earlier turn of the conversation has ended."""

    utterance: Utterance
    deadline: datetime


class AnalysisRequested(InquiryEvent, type="analysis.requested", owner="gateway", to=("router",)):
    request: ImageryRequest
    deadline: datetime


class TurnUnderstood(InquiryEvent, type="turn.understood", owner="understanding", to=("router",)):
    request: ImageryRequest


class TurnQuestioned(
    InquiryEvent, type="turn.questioned", owner="understanding", to=("explainer",)
):
    clarification: Clarification


class TurnSetAside(InquiryEvent, type="turn.set_aside", owner="understanding", to=("explainer",)):
    """The turn asks for no measurement."""

    reason: Literal["greeting", "thanks", "help", "unsupported"]


class PreferenceStated(
    InquiryEvent, type="preference.stated", owner="understanding", to=("explainer", "memory")
):
    """The turn sets a lasting preference, and asks nothing else."""

    unit: Unit | None = None
    major_ha: float | None = None

    @property
    def key(self) -> UUID:
        return self.inquiry.user_id


class Plan(Value):
    request: ImageryRequest
    scene_ids: tuple[UUID, ...]
    dates: tuple[date, ...]
    scenes_chosen: bool
    """The router picked among scenes, so the answer must say so."""


class PlanMade(InquiryEvent, type="plan.made", owner="router"):
    plan: Plan


class StepPlanned(InquiryEvent, type="step.planned", owner="router", to=("imagery",)):
    evidence_id: UUID
    measurement: Measurement


class EvidenceMeasured(Event, type="evidence.measured", owner="imagery", to=("router",)):
    inquiry: Inquiry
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
    reason: Literal["unsupported", "no_scenes", "no_scenes_then", "one_date", "obstacle"]
    obstacle: Obstacle | None = None
    usable_dates: tuple[date, ...] = ()
    """Dates on which the region can be seen."""


class AnswerWritten(InquiryEvent, type="answer.written", owner="explainer", to=("gateway",)):
    answer: Answer


class InquiryEnded(InquiryEvent, type="inquiry.ended", owner="gateway", to=("memory",)):
    """Exactly one for each inquiry: by result, failure, cancellation or deadline."""

    answer: Answer


class DeliveryParked(Event, type="delivery.parked", owner="gateway", to=("gateway",)):
    """A message kept failing, and waits for an operator. Any service's wrapper may emit it."""

    correlation_id: UUID
    service: str
    message_type: str

    @property
    def key(self) -> UUID:
        return self.correlation_id


class OpenConversation(Command[ConversationOpened], type="conversation.open", owner="gateway"):
    user_id: UUID


class InquiryCommand(Value):
    inquiry: Inquiry

    @property
    def key(self) -> UUID:
        return self.inquiry.key


class AskTurn(InquiryCommand, Command[TurnAsked], type="turn.ask", owner="gateway"):
    utterance: Utterance


class RequestAnalysis(
    InquiryCommand, Command[AnalysisRequested], type="analysis.request", owner="gateway"
):
    request: ImageryRequest


class FailInquiry(InquiryCommand, Command[InquiryEnded], type="inquiry.fail", owner="gateway"):
    """End it without a result: the user cancelled it, or its deadline passed."""

    cause: str
