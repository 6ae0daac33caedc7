"""A research run, as the API shows it."""

from datetime import date, datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field

from fieldnote.common.contracts.inquiries import Status
from fieldnote.common.contracts.research import (
    Budget,
    Challenge,
    Critique,
    Extraction,
    Finding,
    Gathering,
    Insight,
    ProviderReport,
    ResearchRun,
    Side,
)
from fieldnote.common.contracts.sources import SourceCard
from fieldnote.gateway.http.markets.beliefs import (
    PublicBelief,
    PublicCitation,
    publish_belief,
    publish_citation,
)
from fieldnote.gateway.http.waiting import PENDING, InquiryRow, Outcome


class ListedResearch(BaseModel):
    id: UUID
    status: Status
    asked_at: datetime
    topic: str
    as_of: date | None
    budget: Budget
    side: Side | None
    schedule_id: UUID | None
    finding: Finding | None


class Steps(BaseModel):
    """Each is null until it has happened."""

    gather: Gathering | None = None
    signals: Extraction | None = None
    insight: Insight | None = None
    critic: Critique | None = None


class Research(ListedResearch, Outcome):
    recommendation: str | None = None
    critique: str = ""
    confidence: float | None = Field(None, description="Of the first belief.")
    citations: list[PublicCitation] = Field([], description="Of the first belief.")
    beliefs: list[PublicBelief] = Field([], description="What stands after it, the main one first.")
    overturned: PublicBelief | None = None
    signals: list[PublicCitation] = []
    sources: tuple[SourceCard, ...] = ()
    providers: tuple[ProviderReport, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    warnings: list[str] = []
    steps: Steps = Steps()


def list_run(row: InquiryRow, run: ResearchRun | InquiryRow | None) -> ListedResearch:
    """`run` has the `brief` and the `conclusion`, once there are any."""
    brief, conclusion = (run.brief, run.conclusion) if run else (None, None)
    request = brief.request if brief else row.research
    return ListedResearch(
        **dict(request) | {"as_of": brief.as_of if brief else request.as_of},
        id=row.id,
        status=(row.answer or PENDING).status,
        asked_at=row.asked_at,
        finding=conclusion and conclusion.finding,
    )


def publish_results(run: ResearchRun) -> dict[str, Any]:
    beliefs = [publish_belief(belief) for belief in run.beliefs]
    warned = (run.extraction, run.insight, run.critique)
    return {
        "recommendation": run.recommendation,
        "critique": run.criticism,
        "confidence": beliefs[0].confidence if beliefs else None,
        "citations": beliefs[0].citations if beliefs else [],
        "beliefs": beliefs,
        "overturned": run.overturned and publish_belief(run.overturned),
        "signals": [publish_citation(citation) for citation in run.citations],
        "sources": run.sources,
        "providers": run.gathering.providers,
        "challenges": run.critique.challenges if run.critique else (),
        "warnings": [warning for step in warned if step for warning in step.warnings],
        "steps": Steps(
            gather=run.gathering, signals=run.extraction, insight=run.insight, critic=run.critique
        ),
    }
