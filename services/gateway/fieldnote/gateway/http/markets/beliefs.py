"""The analyst's signals and beliefs, in the flat form in which the API shows them."""

from datetime import date, datetime
from uuid import UUID

from pydantic import BaseModel, Field

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.sources import Citation, Measure, Movement, Signal, SourceCard
from fieldnote.common.vocabulary.markets import named


class PublicSignal(Signal):
    id: UUID
    source_id: UUID


class PublicCitation(PublicSignal):
    source: SourceCard


class PublicBelief(BaseModel):
    id: UUID
    topic: str = Field(description="Its key in words, which can be sent back as a topic.")
    subject: str
    measure: Measure
    place: str | None
    period: str | None
    direction: Movement
    confidence: float
    held_from: date
    held_until: date | None
    confirmed_on: date
    learned_at: datetime
    run_id: UUID
    source_ids: tuple[UUID, ...]
    citations: list[PublicCitation]


def publish_citation(citation: Citation) -> PublicCitation:
    source = citation.source
    return PublicCitation(
        **dict(citation.signal), id=citation.id, source_id=source.id, source=source
    )


def publish_belief(belief: Belief) -> PublicBelief:
    citations = [publish_citation(citation) for citation in belief.citations]
    derived = {"topic": named(belief.about), "citations": citations}
    return PublicBelief.model_validate(dict(belief) | dict(belief.about) | derived)
