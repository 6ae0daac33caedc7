"""Where India's mandis are, by the names of their towns and districts.

`towns.csv` is an extract of GeoNames' `cities1000` (geonames.org, CC BY 4.0), to two decimals.
"""

import csv
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from statistics import fmean
from typing import NamedTuple

from pyproj import Geod

from fieldnote.analyst.naming.places import canonical_place
from fieldnote.analyst.prices.words import BRACKETED
from fieldnote.common.contracts.plots import Point
from fieldnote.common.contracts.prices import PriceSeries

_EARTH = Geod(ellps="WGS84")
_ONE_CITY_KM = 30
_MOST_KM_FROM_DISTRICT = 120
"""A town that is further from the mandi's district only shares the mandi's name."""


class _Town(NamedTuple):
    state: str
    point: Point


class _Atlas(NamedTuple):
    towns: dict[str, list[_Town]]
    districts: dict[str, list[_Town]]
    """The towns of each."""
    states: set[str]


@lru_cache(maxsize=2**14)
def place_key(name: str) -> str:
    """ "Nasik", "Nashik APMC" and "Nashik (Main)" have one key."""
    return canonical_place(BRACKETED.sub(" ", name))


@cache
def _atlas() -> _Atlas:
    atlas = _Atlas(defaultdict(list), defaultdict(list), set())
    with files(__package__).joinpath("towns.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            point = Point(longitude=float(row["longitude"]), latitude=float(row["latitude"]))
            town = _Town(place_key(row["state"]), point)
            atlas.towns[place_key(row["town"])].append(town)
            atlas.districts[place_key(row["district"])].append(town)
            atlas.states.add(town.state)
    return atlas


def kilometres(one: Point, other: Point) -> float:
    _, _, metres = _EARTH.inv(one.longitude, one.latitude, other.longitude, other.latitude)
    return float(metres) / 1000


@lru_cache(maxsize=2**14)
def locate(series: PriceSeries) -> Point | None:
    """Its town or else its district. Namesakes that nothing tells apart are nowhere."""
    atlas, places = _atlas(), list(map(place_key, series.places))
    states = atlas.states.intersection(places)

    def named(index: dict[str, list[_Town]], name: str) -> list[_Town]:
        return [town for town in index.get(name, ()) if not states or town.state in states]

    districts = (
        _only(named(atlas.towns, name)) or _middle(named(atlas.districts, name))
        for name in places
        if name not in states
    )
    district = next(filter(None, districts), None)
    market = place_key(series.market or "")
    towns = [
        town
        for town in named(atlas.towns, market)
        if not district or kilometres(town.point, district) <= _MOST_KM_FROM_DISTRICT
    ]
    return _only(towns) or district or (market and _middle(named(atlas.districts, market))) or None


def _only(towns: Sequence[_Town]) -> Point | None:
    """A city and its suburbs, such as Navi Mumbai, share a key."""
    alike = all(kilometres(town.point, towns[0].point) <= _ONE_CITY_KM for town in towns)
    return towns[0].point if towns and alike else None


def _middle(towns: Sequence[_Town]) -> Point | None:
    if len({town.state for town in towns}) != 1:
        return None
    return Point(
        longitude=fmean(town.point.longitude for town in towns),
        latitude=fmean(town.point.latitude for town in towns),
    )
