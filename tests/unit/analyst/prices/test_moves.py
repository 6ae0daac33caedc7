from datetime import date, timedelta
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.prices.moves import measure_move
from fieldnote.common.contracts.prices import PriceRun, PriceSeries

FIRST = date(2021, 6, 1)
LAST = FIRST + timedelta(days=14)
DAYS = range(-10, 15)

quoted = st.dictionaries(st.integers(-40, 40), st.floats(1, 10_000), max_size=40)


def run(prices, market=None, variety=None):
    """`prices` is keyed by days after FIRST."""
    series = PriceSeries(id=uuid4(), subject="leek", market=market or str(uuid4()), variety=variety)
    days = [FIRST + timedelta(days=day) for day in prices]
    return PriceRun(series=series, days=days, prices=list(prices.values()))


def step(before, after, days=DAYS):
    return {day: before if day <= 0 else after for day in days}


def move(*runs):
    return measure_move(runs, FIRST, LAST)


@pytest.mark.parametrize(
    ("after", "direction", "percent"),
    [(125, "up", 25), (80, "down", -20), (101, "flat", 1), (98, "down", -2), (700, "up", 600)],
)
def test_a_move_is_the_change_between_the_two_days(after, direction, percent):
    found = move(run(step(100, after)))
    assert (found.direction, found.percent) == (direction, percent)
    assert (found.first, found.last, found.markets) == (FIRST, LAST, 1)


def test_a_dear_market_that_starts_to_report_is_no_rise():
    found = move(run(step(100, 100)), run(step(900, 900, range(9, 15))))
    assert (found.direction, found.markets) == ("flat", 1)


@pytest.mark.parametrize("day", [-1, 0, 13, 14])
@pytest.mark.parametrize("slip", [0.1, 0.5, 2, 10])
def test_one_odd_day_changes_nothing(day, slip):
    prices = step(100, 110)
    assert move(run(prices | {day: prices[day] * slip})).percent == 10


def test_a_slipped_digit_in_a_weekly_series_is_left_out():
    assert move(run({-14: 100, -7: 100, 0: 1000, 7: 110, 14: 120})).percent == 20


def test_the_median_market_speaks_however_many_varieties_another_has():
    varieties = [run(step(100, 50), "Hill", kind) for kind in "abcde"]
    found = move(*varieties, run(step(10, 11)), run(step(5000, 6000)))
    assert (found.percent, found.markets) == (10, 3)


def test_days_without_trade_are_bridged():
    found = move(run(step(100, 130, [-5, -4, -3, 3, 4, 9, 10, 11])))
    assert (found.percent, found.first, found.last) == (30, date(2021, 5, 29), date(2021, 6, 12))


def test_a_series_that_begins_just_after_the_first_day_still_tells():
    assert move(run({day: 100 if day < 7 else 90 for day in range(1, 15)})).percent == -10


@pytest.mark.parametrize("days", [range(-10, 4), range(10, 15), [0], [*range(-30, -20), 13, 14]])
def test_a_series_with_no_price_near_one_end_says_nothing(days):
    assert move(run(step(100, 200, days))) is None


@given(st.lists(quoted, max_size=4))
def test_prices_after_the_last_day_change_nothing(markets):
    known = [{day: price for day, price in each.items() if day <= 14} for each in markets]
    assert move(*map(run, markets)) == move(*map(run, known))


@given(st.lists(st.tuples(quoted, st.sampled_from([0.25, 1, 64])), max_size=4))
def test_a_markets_level_changes_nothing(markets):
    scaled = [{day: price * by for day, price in each.items()} for each, by in markets]
    assert move(*map(run, scaled)) == move(*(run(each) for each, _ in markets))
