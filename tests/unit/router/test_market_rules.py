from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.market_talk import MarketRequest, Times
from fieldnote.common.contracts.requests import Period
from fieldnote.common.contracts.schedules import Schedule
from fieldnote.router.market.reversals import between, shown
from fieldnote.router.market.watches import meant
from fieldnote.router.market.years import settle_year


def month(year, number):
    return Period(first=date(year, number, 1), last=date(year, number + 1, 1) - timedelta(days=1))


@pytest.mark.parametrize(("record", "year"), [
    ([month(2017, 8)], 2017),
    ([month(2017, 8), month(2021, 8)], 2021),
    ([month(2017, 8), month(2026, 11)], 2017),
    ([month(2017, 10)], 2017),
    ([], 2026),
])  # fmt: skip
def test_a_month_with_no_year_is_the_latest_that_the_record_speaks_of(record, year):
    assert settle_year(Times(end=month(2026, 8), yearless=True), record).end == month(year, 8)


def test_a_stated_year_is_kept():
    times = Times(end=month(2026, 8))
    assert settle_year(times, [month(2017, 8)]) == times


@given(st.integers(1990, 2026), st.integers(1, 10))
def test_two_months_move_together_and_stay_whole(year, number):
    times = Times(start=month(2026, number), end=month(2026, number + 1), yearless=True)
    settled = settle_year(times, [month(year, number + 1)])
    assert (settled.start, settled.end) == (month(year, number), month(year, number + 1))


def test_the_market_in_mind_settles_the_year_if_it_has_those_months():
    times, record = Times(end=month(2026, 8), yearless=True), [month(2021, 8)]
    assert settle_year(times, record, [month(2017, 8)]).end == month(2017, 8)
    assert settle_year(times, record, [month(2025, 3)]).end == month(2021, 8)


TODAY = date(2026, 9, 16)


def change(*day, subject="tin", believed_from=date(2017, 1, 1)):
    after = SimpleNamespace(
        about=BeliefKey(subject=subject, measure="price"),
        held_from=date(*day),
        learned_at=datetime(2026, 9, 15, tzinfo=UTC),
    )
    return SimpleNamespace(before=SimpleNamespace(held_from=believed_from), after=after)


def since(*day):
    return Times(start=Period(first=date(*day), last=date(*day)))


def test_a_month_is_compared_by_the_belief_that_it_ended_with():
    within, later = change(2017, 8, 3), change(2017, 9, 14)
    times = Times(start=month(2017, 8), end=month(2017, 10))
    assert between([change(2017, 5, 1), within, later], times, TODAY) == [later]
    assert between([within], times, TODAY) == [within]


def test_what_was_believed_then_leaves_out_markets_first_researched_later():
    old, new = (
        change(2017, 9, 14),
        change(2025, 6, 1, subject="zinc", believed_from=date(2025, 3, 1)),
    )
    assert between([old, new], Times(start=month(2017, 8), believed_then=True), TODAY) == [old]
    assert between([old, new], Times(start=month(2017, 8)), TODAY) == [old, new]


@pytest.mark.parametrize(
    ("day", "found"), [((2026, 9, 9), 1), ((2026, 9, 16), 0), ((2017, 11, 1), 0)]
)
def test_what_was_learned_from_an_old_archive_is_news_only_since_a_recent_day(day, found):
    assert len(between([change(2017, 9, 14)], since(*day), TODAY)) == found


def test_one_markets_news_hides_no_other_markets():
    changes = [change(2017, 9, 14), change(2026, 9, 14, subject="zinc")]
    assert between(changes, since(2026, 9, 9), TODAY) == changes


def test_a_long_history_keeps_the_end_that_was_asked_about_and_the_market_in_mind():
    tin, zinc = (
        [change(2017, number, 1) for number in range(1, 7)],
        change(2016, 1, 1, subject="zinc"),
    )
    assert shown(tin, "", earliest=True) == tin[:4]
    assert shown([zinc, *tin], "zinc", earliest=False) == [*tin[-3:], zinc]


@pytest.mark.parametrize(("topic", "stopped"), [
    ("Onions", ["onion prices"]), ("copper supply", ["copper supply"]), ("copper", []), ("", []),
])  # fmt: skip
def test_a_watch_is_stopped_only_if_no_other_could_be_meant(topic, stopped):
    running = [
        Schedule(id=uuid4(), user_id=uuid4(), topic=words, every_hours=24)
        for words in ("onion prices", "copper supply", "copper prices")
    ]
    request = MarketRequest(task="unwatch", topic=topic)
    assert [one.topic for one in meant(request, running)] == stopped
