"""A research run: gather, signals, insight, critic. Its id is its inquiry's."""

from datetime import date, datetime
from typing import Literal
from uuid import UUID, uuid5

from fieldnote.common.contracts.beliefs import Belief, MarketCall, Topic
from fieldnote.common.contracts.inquiries import AboutInquiry, InquiryEvent
from fieldnote.common.contracts.messages import Command, Personal, Query, Value
from fieldnote.common.contracts.sources import Citation, SourceCard

Budget = Literal["low", "mid", "high"]
Finding = Literal["new", "reinforced", "duplicate", "contradicted", "insufficient"]
Side = Literal["buyer", "seller"]

_SUBJECTS = UUID("7c1d5a0e-62b8-4f3d-9a47-e0b3c8f25d91")


class ResearchRequest(Value):
    topic: Personal
    as_of: date | None = None
    budget: Budget = "low"
    side: Side | None = None
    """Whom to advise. None: both."""
    urls: tuple[Personal, ...] = ()
    """Pages to read besides those that are found."""
    schedule_id: UUID | None = None
    stored_only: bool = False
    """Ask no search, feed or price provider."""


class Brief(Value):
    """A request as the analyst read it. Every step hands it on."""

    request: ResearchRequest
    topic: Topic
    as_of: date


class ProviderReport(Value):
    name: str
    found: int = 0
    problem: Personal | None = None
    """Why it failed or was not asked, in a sentence for the user."""


class Gathering(Value):
    source_ids: tuple[UUID, ...]
    providers: tuple[ProviderReport, ...]


class Extraction(Value):
    signal_ids: tuple[UUID, ...]
    """Those that bear on the topic."""
    warnings: tuple[Personal, ...] = ()


class Insight(Value):
    """A draft, until the critic has passed it."""

    calls: tuple[MarketCall, ...]
    """One for each measure, the main one first. None, if there is too little to say."""
    recommendation: Personal | None = None
    recalled: tuple[UUID, ...] = ()
    """Earlier calls that memory recalled and Postgres holds."""
    writer: str = "rules"
    warnings: tuple[Personal, ...] = ()
    remark: Personal | None = None
    """What the language model added to the recommendation."""
    memory_answered: bool = True


class Challenge(Value):
    call_id: UUID
    rule: str
    text: Personal
    factor: float
    """What the confidence is multiplied by. Zero rejects the call."""
    signal_ids: tuple[UUID, ...] = ()
    earlier_call_ids: tuple[UUID, ...] = ()


class Critique(Value):
    challenges: tuple[Challenge, ...]
    reflection: Literal["hindsight", "recalled", "unavailable"]
    """What looked across the retained insights."""
    warnings: tuple[Personal, ...] = ()


class ResearchRequested(InquiryEvent, type="research.requested", owner="gateway", to=("router",)):
    request: ResearchRequest


class RequestResearch(
    AboutInquiry, Command[ResearchRequested], type="research.request", owner="gateway"
):
    request: ResearchRequest


class ResearchPlanned(InquiryEvent, type="research.planned", owner="router", to=("analyst",)):
    request: ResearchRequest


class RunStep(InquiryEvent):
    brief: Brief

    @property
    def key(self) -> UUID:
        """Runs about one subject conclude one at a time, so each sees the calls before it."""
        return uuid5(_SUBJECTS, self.brief.topic.subject)


class SourcesGathered(RunStep, type="sources.gathered", owner="analyst", to=("analyst",)):
    gathering: Gathering


class SignalsExtracted(RunStep, type="signals.extracted", owner="analyst", to=("analyst",)):
    extraction: Extraction


class InsightDrafted(RunStep, type="insight.drafted", owner="analyst", to=("analyst",)):
    insight: Insight


class InsightCriticised(RunStep, type="insight.criticised", owner="analyst", to=("analyst",)):
    insight: Insight
    critique: Critique


class Conclusion(Value):
    finding: Finding
    belief_ids: tuple[UUID, ...] = ()
    """What stands after the run, the main one first. An `insufficient` run may have some: it
    found too little to turn them."""
    overturned_id: UUID | None = None
    changed: bool = False
    """Whether any belief is new or has turned."""


class ResearchConcluded(
    RunStep, type="research.concluded", owner="analyst", to=("router", "scheduler")
):
    conclusion: Conclusion


class ResearchRun(Value):
    """A run as far as it has come. Whatever rests on a removed source is left out."""

    id: UUID
    started_at: datetime
    brief: Brief
    gathering: Gathering
    extraction: Extraction | None = None
    insight: Insight | None = None
    critique: Critique | None = None
    conclusion: Conclusion | None = None
    sources: tuple[SourceCard, ...] = ()
    citations: tuple[Citation, ...] = ()
    beliefs: tuple[Belief, ...] = ()
    overturned: Belief | None = None
    recommendation: Personal | None = None
    """What is left of the insight's after the critic. None, if there is too little to say."""
    criticism: Personal = ""
    """The critique, in sentences."""


class DescribeRun(Query[ResearchRun], type="run.describe", owner="analyst"):
    """Refused as `not_found` until it has gathered."""

    run_id: UUID
