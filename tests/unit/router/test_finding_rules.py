from datetime import date, timedelta
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.common.contracts.catalogue import Scene, Sight
from fieldnote.common.contracts.requests import Period
from fieldnote.common.vocabulary.seasons import season_gap_days
from fieldnote.router import blending, footprints, timing
from fieldnote.router.candidates import Candidate

DAYS = st.dates(date(1990, 1, 1), date(2030, 1, 1))


def july(day):
    return date(2023, 7, day)


def seen(day=15, west=10, covered=1.0, clear=None, **fields):
    described = {"name": "", "date_precision": "day", "level": "surface", "resolution_m": 10}
    bounds = west, 50, west + 1, 51
    scene = Scene(id=uuid4(), acquired=july(day), bands=(), bounds=bounds, **described | fields)
    clear = covered if clear is None else clear
    return Candidate(scene, Sight(scene_id=scene.id, covered=covered, clear=clear))


@settings(derandomize=True, max_examples=100)
@given(DAYS, DAYS, DAYS)
def test_same_seasons_lie_in_the_period_and_in_other_years(day, one, other):
    period = Period(first=min(one, other), last=max(one, other))
    for part, near in timing.same_seasons(day, period):
        assert period.first <= part.first <= near <= part.last <= period.last
        assert max(season_gap_days(day, edge) for edge in (part.first, part.last)) < 46
        assert abs(near - day) > timedelta(days=300)


@pytest.mark.parametrize(
    ("first", "last", "latitude", "day"),
    [
        (date(2023, 1, 1), date(2023, 12, 31), 47, july(20)),
        (date(2023, 1, 1), date(2023, 12, 31), -33, date(2023, 1, 20)),
        (date(2023, 3, 1), date(2023, 3, 31), 47, date(2023, 3, 16)),
    ],
)
def test_a_long_period_is_searched_from_its_summer(first, last, latitude, day):
    assert timing.typical_day(Period(first=first, last=last), latitude) == day


def test_tiles_of_a_day_are_credited_with_their_mosaic():
    tiles = [seen(covered=0.4), seen(west=11, covered=0.6, clear=0.5), seen(day=16, covered=0.4)]
    assert [each.sight.clear for each in blending.pooled(tiles)] == [0.9, 0.9, 0.4]


@pytest.mark.parametrize(
    "other",
    [
        seen(west=11, covered=1),
        seen(covered=0.4),
        seen(west=11, covered=0.5, level="top_of_atmosphere"),
        seen(west=11, covered=0.5, sensor="Landsat 9"),
    ],
)
def test_a_whole_view_a_second_copy_or_another_product_is_no_part_of_a_mosaic(other):
    lead = seen(covered=0.4)
    assert blending.mates(lead, [lead, other]) == []


def test_of_a_day_s_fetched_windows_only_the_best_stays():
    sliver, whole = seen(covered=0.2, origin="catalogue"), seen(origin="catalogue")
    assert blending.pooled([sliver, whole]) == [whole]


def test_gaps_are_never_filled_from_outside_the_period_or_from_the_other_date_s_side():
    lead, after = seen(10, clear=0.5), seen(24)
    others = [seen(day, clear=0.6) for day in (1, 7, 12, 17, 20)]
    period = Period(first=july(5), last=july(31))
    fillers = blending.fillers(lead, [lead, after, *others], period, [lead.scene, after.scene])
    assert [each.day for each in fillers] == [july(12), july(7)]


def test_a_fetched_scene_is_no_sign_of_swapped_axes():
    mirrored = 50.2, 10.2, 50.4, 10.4
    assert footprints.scenes_over(mirrored, [seen(origin="catalogue").scene]) == []
    assert footprints.are_mirrored(mirrored, footprints.scenes_over(mirrored, [seen().scene]))
