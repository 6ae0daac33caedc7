from datetime import date, timedelta
from uuid import uuid4

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.prices.scoring import calls_to_score, tally, window_ends
from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall

DAY = date(2021, 6, 1)
LATER = date(2022, 1, 1)


def call(direction="up", as_of=DAY, held_on=None, place=None):
    return MarketCall(
        id=uuid4(),
        run_id=uuid4(),
        about=BeliefKey(subject="leek", measure="price", place=place),
        direction=direction,
        confidence=0.5,
        held_on=held_on or as_of,
        as_of=as_of,
        supporting=(),
    )


def test_the_last_call_of_a_day_stands_for_all_about_its_key():
    calls = [call("up"), call("up"), call("down"), call("up", place="Kent")]
    scored = {each.about.place: each for each in calls_to_score(calls, LATER)}
    assert {place: each.direction for place, each in scored.items()} == {None: "down", "Kent": "up"}
    assert scored[None].same_day_ids == (calls[0].id, calls[1].id)


def test_a_call_is_scored_from_the_day_on_which_it_was_made():
    made = call(held_on=DAY - timedelta(days=5))
    assert calls_to_score([made], LATER)[0].called_on == DAY
    assert calls_to_score([made], DAY - timedelta(days=1)) == []


def test_a_call_on_an_old_archive_is_scored_from_its_newest_source():
    assert calls_to_score([call(as_of=LATER, held_on=DAY)], LATER)[0].called_on == DAY


@given(st.dates(), st.dates())
def test_a_window_lies_after_the_call_and_never_after_the_day_asked_about(day, as_of):
    ends = window_ends(day, as_of)
    assert all(day < end <= as_of for end in ends)
    assert bool(ends) == (day < as_of)


def test_the_tally_counts_only_calls_with_an_outcome():
    pairs = [("up", "up"), ("up", "flat"), ("flat", "flat"), ("down", "up"), ("up", None)]
    calls = [
        calls_to_score([call(direction)], LATER)[0].model_copy(update={"outcome": outcome})
        for direction, outcome in pairs
    ]
    record = tally(calls, "leeks", LATER)
    assert (record.scored, record.right, record.no_change_right, record.pending) == (4, 2, 2, 1)
    assert record.id == tally(calls, "leeks", LATER).id != tally(calls[1:], "leeks", LATER).id
