from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.market_talk import MarketRequest, Times
from fieldnote.common.contracts.requests import Period
from fieldnote.common.contracts.schedules import Schedule
from fieldnote.router.market.record import between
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


def change(*day):
    learned = datetime(2026, 9, 15, tzinfo=UTC)
    return SimpleNamespace(after=SimpleNamespace(held_from=date(*day), learned_at=learned))


def test_a_month_is_compared_by_the_belief_that_it_ended_with():
    within, later = change(2017, 8, 3), change(2017, 9, 14)
    times = Times(start=month(2017, 8), end=month(2017, 10))
    assert between([change(2017, 5, 1), within, later], times) == [later]
    assert between([within], times) == [within]


@pytest.mark.parametrize(("since", "found"), [(date(2026, 9, 9), 1), (date(2026, 9, 16), 0)])
def test_what_was_learned_lately_from_an_old_archive_has_changed_lately(since, found):
    times = Times(start=Period(first=since, last=since))
    assert len(between([change(2017, 9, 14)], times)) == found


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
