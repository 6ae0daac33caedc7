from datetime import date, timedelta
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.prices.nearby import MOST_MANDIS, board_of
from fieldnote.analyst.prices.towns import kilometres, locate
from fieldnote.common.contracts.plots import Point
from fieldnote.common.contracts.price_boards import NEAR_KM, DatedPrice, KeepPriceBoard, MandiPrice
from fieldnote.common.contracts.prices import PriceSeries

TODAY = date(2026, 9, 16)
GUNTUR = Point(longitude=80.44, latitude=16.31)
TOWNS = ("Guntur", "Sattenapalle", "Vinukonda", "Khammam", "Warangal", "Rajkot", "Nowhereabad")


def price(market, *places, days_ago=1, variety=None):
    series = PriceSeries(
        id=uuid4(), subject="cotton", market=market, places=places, variety=variety
    )
    return MandiPrice(series=series, latest=DatedPrice(day=TODAY - timedelta(days_ago), price=7000))


def shown(prices, **asked):
    board = board_of(KeepPriceBoard(crop="cotton", **asked), prices, TODAY)
    return board.nearness, [one.series.market for one in board.prices]


def test_fresh_prices_come_first_and_of_those_the_nearest():
    prices = [price("Guntur", days_ago=60), price("Vinukonda"), price("Sattenapalle", days_ago=5)]
    assert shown(prices, location=GUNTUR) == ("near", ["Sattenapalle", "Vinukonda", "Guntur"])


def test_with_none_near_the_nearest_are_called_far():
    assert shown([price("Rajkot"), price("Warangal")], location=GUNTUR) == (
        "far",
        ["Warangal", "Rajkot"],
    )


def test_with_no_location_only_the_villages_name_can_tell():
    prices = [price("Rajkot"), price("Enumamula", "Warangal", days_ago=3)]
    assert shown(prices, village_names=["warangal"]) == ("namesake", ["Enumamula"])
    assert shown(prices, village_names=["Kondapur"]) == ("unknown", ["Rajkot", "Enumamula"])


def test_a_place_that_is_asked_for_beats_distance_if_it_has_prices():
    prices = [price("Guntur"), price("Rajkot", "Gujarat")]
    assert shown(prices, location=GUNTUR, mandi="gujarat") == ("asked", ["Rajkot"])
    assert shown(prices, location=GUNTUR, mandi="Adoni") == ("near", ["Guntur"])


@pytest.mark.parametrize(("names", "longitude", "latitude"), [
    (("Lasalgaon(Niphad)", "Nasik", "Maharashtra"), 74.24, 20.14),
    (("Enumamula", "Warangal", "Telangana"), 79.58, 18.0),
    (("Aurangabad", "Bihar"), 84.37, 24.75),
    (("Rajkot", "Guntur"), 80.44, 16.31),
])  # fmt: skip
def test_a_mandi_lies_at_its_town_or_else_at_its_district(names, longitude, latitude):
    point = Point(longitude=longitude, latitude=latitude)
    assert kilometres(locate(price(*names).series), point) < 10


def test_namesakes_that_nothing_tells_apart_are_nowhere():
    assert locate(price("Aurangabad").series) is None


@given(st.lists(st.tuples(st.sampled_from(TOWNS), st.integers(0, 400))))
def test_a_mandi_is_shown_once_with_its_latest_price_and_near_means_near(quotes):
    prices = [price(town, days_ago=age) for town, age in quotes]
    board = board_of(KeepPriceBoard(crop="cotton", location=GUNTUR), prices, TODAY)
    ages = {one.series.market: (TODAY - one.latest.day).days for one in board.prices}
    assert bool(quotes) <= len(ages) == len(board.prices) <= MOST_MANDIS
    assert all(age >= ages.get(town, 0) for town, age in quotes)
    assert board.nearness != "near" or max(one.distance_km for one in board.prices) <= NEAR_KM


@pytest.mark.parametrize("mandi", ["गुंटूर", "గుంటూరు"])
def test_a_mandi_may_be_asked_for_in_the_farmers_own_script(mandi):
    assert shown([price("Guntur"), price("Rajkot")], mandi=mandi) == ("asked", ["Guntur"])
