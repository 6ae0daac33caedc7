from datetime import UTC, date, datetime
from uuid import uuid4

import pytest

from fieldnote.common.contracts.beliefs import Belief, BeliefKey
from fieldnote.common.contracts.market_talk import MarketRequest, MarketResult, Times
from fieldnote.common.contracts.prices import PriceMove, ScoredCall, TrackRecord
from fieldnote.common.contracts.requests import Period
from fieldnote.explainer.market.answers import Cited, answer

DAY = date(2015, 8, 8)
CALL = Belief(
    id=uuid4(), run_id=uuid4(), about=BeliefKey(subject="nutmeg", measure="price"), direction="up",
    confidence=0.52, held_from=DAY, confirmed_on=DAY, learned_at=datetime(2026, 1, 1, tzinfo=UTC),
    source_ids=(uuid4(),), citations=(),
)  # fmt: skip
FELL = PriceMove(first=DAY, last=date(2015, 8, 22), direction="down", percent=-12.34, markets=3)


def held_up(**scoring):
    scored = ScoredCall(
        call_id=CALL.id, about=CALL.about, direction="up", confidence=0.52, called_on=DAY, **scoring
    )
    record = TrackRecord(
        id=uuid4(), topic="nutmeg", as_of=DAY, horizon_days=14, scored=7, right=5,
        no_change_right=2, pending=1, calls=(scored,),
    )  # fmt: skip
    result = MarketResult(record_id=record.id, belief_ids=(CALL.id,))
    cited = Cited({CALL.id: CALL}, record=record)
    found = answer(MarketRequest(task="track_record", topic="nutmeg"), result, cited)
    assert found.evidence_ids == (record.id, CALL.id)
    return found.text


@pytest.mark.parametrize(("scoring", "opening"), [
    ({"outcome": "up"}, "Yes."), ({"outcome": "down"}, "No."), ({"so_far": "up"}, "So far, yes."),
    ({}, "I cannot tell yet."),
])  # fmt: skip
def test_a_call_is_judged_only_as_far_as_it_has_been_scored(scoring, opening):
    assert held_up(**scoring).startswith(opening)


def test_a_track_record_gives_the_move_the_sample_and_the_baseline():
    text = held_up(outcome="down", move=FELL)
    assert "From 8 August 2015 to 22 August 2015, prices fell 12.3% in 3 markets." in text
    assert "5 of 7 scored calls" in text
    assert "“no change” would have got 2" in text
    assert "too small a sample" in text


def test_no_belief_in_a_past_month_offers_research_and_names_the_assumed_year():
    june = Times(end=Period(first=date(2016, 6, 1), last=date(2016, 6, 30)), yearless=True)
    request = MarketRequest(task="beliefs", topic="barley", times=june)
    found = answer(request, MarketResult(), Cited({}))
    assert "no belief about barley in June 2016" in found.text
    assert "I took 2016" in found.text
    assert (found.options, found.evidence_ids) == (("Research barley as of 30 June 2016",), ())


@pytest.mark.parametrize("task", ["why", "sources", "certainty"])
def test_a_belief_whose_sources_are_gone_claims_no_confidence(task):
    gone = CALL.model_copy(update={"source_ids": (), "confidence": 0.0})
    result = MarketResult(belief_ids=(gone.id,))
    text = answer(MarketRequest(task=task), result, Cited({gone.id: gone})).text
    assert "withdrawn" in text
    assert "%" not in text


def test_several_watches_that_could_be_meant_are_offered():
    result = MarketResult(still_watched=("tin prices", "tin supply"))
    found = answer(MarketRequest(task="unwatch", topic="tin"), result, Cited({}))
    assert found.status == "needs_clarification"
    assert found.options == ("Stop watching tin prices", "Stop watching tin supply")
