"""Beliefs and track records as Evidence."""

from collections.abc import Sequence
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel

from fieldnote.common.contracts.beliefs import Belief, DescribeBeliefs
from fieldnote.common.contracts.prices import DescribeTrackRecords, ScoredCall, TrackRecord
from fieldnote.common.runtime.bus import Bus
from fieldnote.gateway.http.markets.beliefs import PublicBelief, publish_belief
from fieldnote.gateway.http.paging import MOST_ASKED

_BELIEF_METHOD = "Quoted signals, weighed by independence and age, then challenged by a critic."
_WITHDRAWN = "Every source of this belief has been removed, so it is withdrawn."
_RECORD_METHOD = "Each call against later prices, or later signals where there is no series."


class BeliefEvidence(PublicBelief):
    kind: Literal["belief"] = "belief"
    measures: dict[str, int | float]
    method: str = _BELIEF_METHOD
    inputs: dict[str, Any]
    warnings: tuple[str, ...]


class TrackRecordEvidence(BaseModel):
    id: UUID
    kind: Literal["track_record"] = "track_record"
    measures: dict[str, int | float]
    method: str = _RECORD_METHOD
    inputs: dict[str, Any]
    warnings: tuple[str, ...] = ()
    calls: tuple[ScoredCall, ...]


MarketEvidence = BeliefEvidence | TrackRecordEvidence


async def load_market_evidence(
    ids: Sequence[UUID], bus: Bus, *, quoted: bool = True
) -> dict[UUID, MarketEvidence]:
    """Those that exist. Unless `quoted`, without the sources' words, which may urge a sale."""
    found: dict[UUID, MarketEvidence] = {}
    for start in range(0, len(ids), MOST_ASKED):
        some = tuple(ids[start : start + MOST_ASKED])
        beliefs = await bus.ask(DescribeBeliefs(ids=some))
        found |= {belief.id: _of_belief(belief, quoted) for belief in beliefs.items}
        if others := tuple(id_ for id_ in some if id_ not in found):
            records = await bus.ask(DescribeTrackRecords(ids=others))
            found |= {record.id: _of_record(record) for record in records.items}
    return found


def _of_belief(belief: Belief, quoted: bool) -> BeliefEvidence:
    shown = belief if quoted else belief.model_copy(update={"citations": ()})
    return BeliefEvidence(
        **dict(publish_belief(shown)),
        measures={"confidence": belief.confidence, "sources": len(belief.source_ids)},
        inputs=belief.model_dump(include={"run_id", "source_ids"}),
        warnings=() if belief.source_ids else (_WITHDRAWN,),
    )


def _of_record(record: TrackRecord) -> TrackRecordEvidence:
    return TrackRecordEvidence(
        id=record.id,
        measures=record.model_dump(include={"scored", "right", "no_change_right", "pending"}),
        inputs=record.model_dump(include={"topic", "as_of", "horizon_days"}),
        calls=record.calls,
    )
