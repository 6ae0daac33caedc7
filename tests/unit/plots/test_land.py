import json
from datetime import date
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.plots.geometry import read_site
from fieldnote.plots.land import crop_on, new_plot, new_season, with_season

TODAY = date(2026, 12, 1)
JUNE, NOVEMBER = date(2026, 6, 10), date(2026, 11, 20)
# A thousandth of a degree each way at the equator: 111.32 m by 110.57 m.
SQUARE = [[78, 0], [78.001, 0], [78.001, 0.001], [78, 0.001], [78, 0]]


def polygon(*rings):
    return {"type": "Polygon", "coordinates": rings}


def season(crop="cotton", *dates):
    return new_season(load_catalogue(), crop, *dates)


def plot(first=None, area_acres=None, geometry=None):
    geojson = json.dumps(geometry) if geometry else ""
    return new_plot("A", uuid4(), uuid4(), first or season(), area_acres, geojson)


FEATURE = {"type": "Feature", "properties": {}, "geometry": polygon(SQUARE)}


@pytest.mark.parametrize(
    "geometry",
    [
        polygon(SQUARE),
        polygon(SQUARE[::-1]),
        polygon([[*corner, 540] for corner in SQUARE]),
        FEATURE,
        {"type": "FeatureCollection", "features": [FEATURE]},
    ],
)
def test_an_outline_gives_the_area_however_it_was_saved(geometry):
    assert plot(geometry=geometry).area_acres == pytest.approx(111.32 * 110.57 / 4046.86, 1e-3)


def test_a_stated_area_is_believed_over_the_outline():
    assert plot(area_acres=2.5, geometry=polygon(SQUARE)).area_acres == 2.5


@pytest.mark.parametrize(
    ("geometry", "cause"),
    [
        ({"type": "Point", "coordinates": [17.46, 78.36]}, "longitude first"),
        ({"type": "Point", "coordinates": [219000, 1932000]}, "cannot be degrees"),
        ({"type": "LineString", "coordinates": SQUARE}, "one Point, Polygon"),
        ({"type": "Polygon", "coordinates": []}, "not empty"),
        (polygon(SQUARE[:-1]), "closed"),
        (polygon([SQUARE[n] for n in (0, 2, 1, 3, 0)]), "Self-intersection"),
        (polygon([[78, 0], [78.1, 0], [78.1, 0.1], [78, 0]]), "at most 10,000 acres"),
        (polygon([[78, 0], [79, 0], [79, 0.001], [78, 0]]), "over 20 km across"),
        (polygon(SQUARE * 2001), "vertices"),
        ({"kind": "field"}, "not valid GeoJSON"),
    ],
)
def test_a_bad_geometry_is_refused_with_the_cause(geometry, cause):
    with pytest.raises(Refusal, match=cause):
        plot(geometry=geometry)


@given(
    st.sampled_from(["Point", "Polygon", "MultiPolygon", "GeometryCollection", "Feature"]),
    st.recursive(st.floats() | st.none() | st.integers(0, 9), lambda inner: st.lists(inner)),
)
def test_any_coordinates_are_read_or_refused(kind, coordinates):
    try:
        site = read_site(json.dumps({"type": kind, "coordinates": coordinates}))
    except Refusal:
        return
    assert abs(site.location.latitude) <= 90


def test_a_crop_is_known_by_its_canonical_name_or_kept_as_said():
    assert [season(crop).crop for crop in ("कपास", "Zorb  herb")] == ["cotton", "Zorb herb"]


def test_a_harvest_cannot_precede_the_sowing():
    with pytest.raises(Refusal, match="before the sowing"):
        season("cotton", NOVEMBER, JUNE)


@pytest.mark.parametrize(
    ("current", "said", "seasons"),
    [
        (("cotton",), ("cotton", JUNE), [("cotton", JUNE)]),
        (("cotton", JUNE), ("cotton",), [("cotton", JUNE)]),
        (("cotton", JUNE, NOVEMBER), ("cotton",), [("cotton", JUNE), ("cotton", None)]),
        (("rice", JUNE), ("rice", NOVEMBER), [("rice", JUNE), ("rice", NOVEMBER)]),
        (("wheat", NOVEMBER), ("rice", JUNE), [("rice", JUNE), ("wheat", NOVEMBER)]),
    ],
)
def test_a_season_completes_follows_or_precedes_the_current_one(current, said, seasons):
    after = with_season(plot(season(*current)), season(*said), TODAY)
    assert [(each.crop, each.sown_on) for each in after.seasons] == seasons


def test_the_crop_of_a_day_is_the_one_last_sown():
    both = with_season(plot(season("rice", JUNE)), season("wheat", NOVEMBER), TODAY)
    days = (date(2026, 1, 1), date(2026, 8, 1), NOVEMBER)
    assert [crop_on(both, day) for day in days] == ["rice", "rice", "wheat"]
