from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.common.contracts.requests import Period
from fieldnote.imagery.finding import picking
from tests.integration.tiles import Tile

TILE = Tile.at(22.1, 45.2, size=128)
FIELD = TILE.box(20, 20, 60, 60)
OVER_FIELD = TILE.patch(16, 16, 68, 68)
WEST, EAST = TILE.patch(0, 0, 50, 128), TILE.patch(50, 0, 78, 128)
VEIL = np.linspace(1100, 1700, 128, dtype="uint16") * np.ones((128, 1), "uint16")
HAZE = {"blue": VEIL, "red": VEIL, "nir": VEIL + 2500}


def test_the_latest_clear_day_is_found_and_cloudy_ones_are_named(stac, seeker):
    stac.add(TILE, "2023-11-01")
    stac.add(TILE, "2023-12-01")
    stac.add(TILE, "2023-12-20", cloud=True)
    found = seeker.find(FIELD)
    assert [scene.acquired for scene in found.scenes] == [date(2023, 12, 1)]
    assert (found.cloudy, found.shortfall) == ((date(2023, 12, 20),), None)


def test_cloud_is_judged_over_the_region_and_not_over_the_tile(stac, seeker):
    passed_over = stac.add(TILE, "2023-07-20", cloud=OVER_FIELD, cloud_cover=3)
    stac.add(TILE, "2023-07-10", cloud=~OVER_FIELD, cloud_cover=90)
    assert seeker.days(FIELD, near=date(2023, 7, 20)) == ["2023-07-10"]
    assert [path[-7:] for path in stac.sent if passed_over["id"] in path] == ["SCL.tif"]


def test_with_no_mask_the_cloud_of_the_tile_decides(stac, seeker):
    for day, cover in (("2023-07-20", 40), ("2023-07-05", 1)):
        del stac.add(TILE, day, cloud_cover=cover)["assets"]["scl"]
    assert seeker.days(FIELD, near=date(2023, 7, 20)) == ["2023-07-05"]


def test_haze_that_the_mask_calls_clear_is_passed_over(stac, seeker):
    stac.add(TILE, "2023-12-20", bands=HAZE)
    stac.add(TILE, "2023-12-01")
    assert seeker.days(FIELD) == ["2023-12-01"]


def test_of_partly_cloudy_days_a_hazy_one_gives_way_and_is_credited_with_nothing(stac, seeker):
    stac.add(TILE, "2023-12-20", cloud=TILE.patch(0, 0, 36, 128), bands=HAZE)
    assert "shows 0% of it" in seeker.find(FIELD).shortfall.detail
    stac.add(TILE, "2023-12-01", cloud=TILE.patch(0, 0, 44, 128))
    assert seeker.days(FIELD) == ["2023-12-01"]


def test_a_search_stops_at_the_first_clear_season(stac, seeker):
    for year in range(2016, 2024):
        stac.add(TILE, f"{year}-12-01")
    assert seeker.days(FIELD, first="1900-01-01") == ["2023-12-01"]
    assert len(stac.searches) == 1


def test_a_collection_that_is_too_coarse_is_not_searched_year_by_year(stac, seeker):
    stac.add(TILE, "2023-12-01")
    assert seeker.find(FIELD, first="1900-01-01", coarsest_m=1).shortfall.kind == "unsuitable"
    assert len(stac.searches) == 1


def test_a_cloudy_day_comes_with_the_nearby_days_that_fill_its_gaps(stac, seeker):
    stac.add(TILE, "2023-07-20", cloud=WEST)
    stac.add(TILE, "2023-07-15", cloud=EAST)
    stac.add(TILE, "2023-01-15")
    near = date(2023, 7, 20)
    assert seeker.days(FIELD, near=near, with_fillers=True) == ["2023-07-15", "2023-07-20"]
    assert seeker.days(FIELD, near=near) == ["2023-01-15"]


def test_a_series_is_spread_over_the_period_through_every_page(stac, seeker):
    for week in range(26):
        stac.add(TILE, date(2023, 1, 1) + timedelta(weeks=2 * week), cloud=week % 2 == 0)
    days = [scene.acquired for scene in seeker.find(FIELD, most=6).scenes]
    assert len(days) == 6
    assert all(30 < (later - earlier).days < 90 for earlier, later in pairwise(days))
    assert [search.get("next") for search in stac.searches] == [None, 10, 20]


def test_a_series_does_not_fetch_the_days_that_the_caller_holds(stac, seeker):
    for month in (3, 6, 9):
        stac.add(TILE, f"2023-0{month}-01")
    assert seeker.days(FIELD, most=9, held=(date(2023, 6, 1),)) == ["2023-03-01", "2023-09-01"]


def test_of_a_reprocessed_item_only_the_newest_is_read(stac, seeker):
    old = stac.add(TILE, "2023-07-04", ndvi=0.5)
    stac.items.append(stac.add(TILE, "2023-07-04", ndvi=0.8, sequence=1))
    (scene,) = seeker.find(FIELD, most=5).scenes
    assert seeker.ndvi(scene) == pytest.approx(0.8, abs=0.001)
    assert not any(old["id"] in path for path in stac.asked)


@pytest.mark.parametrize(
    ("cloud", "wishes", "kind", "words"),
    [
        (None, {"last": "2023-06-30"}, "none", "no imagery of Glebe from 2023-01-01 to 2023-06-30"),
        (True, {}, "cloud", "shows 0% of it"),
        (None, {"coarsest_m": 1}, "unsuitable", "at 1 m or finer"),
        (None, {"bands": ("yellow",)}, "unsuitable", "yellow band"),
    ],
)
def test_a_shortfall_says_what_was_missing(stac, seeker, cloud, wishes, kind, words):
    stac.add(TILE, "2023-07-04", cloud=cloud)
    found = seeker.find(FIELD, **wishes)
    assert (found.scenes, found.shortfall.kind) == ((), kind)
    assert words in found.shortfall.detail


def test_too_large_a_region_is_refused_before_any_search(stac, seeker):
    found = seeker.find(TILE.box(0, 0, 6000, 6000))
    assert "at most 3,000 km²" in found.shortfall.detail
    assert stac.asked == []


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.dates(date(1982, 1, 1), date(2030, 1, 1)), min_size=3, max_size=3))
def test_rings_and_years_cover_a_period_exactly_once(days):
    first, near, last = sorted(days)
    period = Period(first=first, last=last)
    rings = [part for ring in picking.rings(period, near) for part in ring]
    assert rings[0].first <= near <= rings[0].last
    for parts in (sorted(rings, key=lambda part: part.first), picking.years(period)):
        assert (parts[0].first, parts[-1].last) == (first, last)
        assert all((b.first - a.last).days == 1 for a, b in pairwise(parts))
