from datetime import date, timedelta

import numpy as np
import pytest
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from fieldnote.imagery.legend import DECREASE
from fieldnote.imagery.products import render
from fieldnote.imagery.trends import stack
from fieldnote.imagery.trends.breaks import classify_pixels, first_break
from fieldnote.imagery.trends.levels import whole_means
from fieldnote.imagery.trends.peers import calendar_of
from fieldnote.imagery.trends.verdict import judge
from tests.unit.imagery.land import (
    FOREST,
    MUDDY_WATER,
    SOIL,
    TEN_METRES,
    ground,
    pixel_box,
    with_patch,
)
from tests.unit.imagery.seasons import made_series

SUMMERS = [f"{year}-07-01" for year in range(2016, 2022)]
WEEKS = [str(date(2020, 6, 1) + timedelta(weeks=n)) for n in range(5)]
MONTHS = [date(2018 + n // 12, 1 + n % 12, 15) for n in range(48)]
seeded = settings(derandomize=True, max_examples=25, deadline=None)


def trend_of(land, pictures, days=SUMMERS, **rules):
    scenes = [land.scene(picture, day) for picture, day in zip(pictures, days, strict=False)]
    return land.analyse("trend", "vegetation", *scenes, **rules)


def season(days, late_days=0):
    return np.array([0.45 + 0.3 * np.sin((day.toordinal() - late_days) / 58.13) for day in days])


@seeded
@given(st.integers(0, 365), st.integers(-25, 25))
def test_a_late_or_early_season_is_no_break(phase, late):
    values = np.r_[season(MONTHS[:36], phase), season(MONTHS[36:], phase + late)]
    assert judge(MONTHS, values, 0.1).verdict == "season"


@seeded
@given(st.integers(14, 40), st.sampled_from([-0.3, 0.3]))
def test_a_step_is_found_between_its_two_dates(at, size):
    values = np.full(len(MONTHS), 0.5) + size * (np.arange(len(MONTHS)) >= at)
    (found,) = judge(MONTHS, values, 0.1).breaks
    assert (found.after, found.by, found.size) == (MONTHS[at - 1], MONTHS[at], size)


@seeded
@given(st.integers(0, 1000))
def test_under_a_year_nothing_can_be_told(seed):
    days, values, _ = made_series("crop", 5, seed)
    count = sum((day - days[0]).days < 320 for day in days)
    assert judge(days[:count], values[:count], 0.1).verdict == "unknown"


def test_a_slow_fall_is_a_drift_and_one_odd_date_is_only_unusual():
    falling = judge(MONTHS, season(MONTHS) - 0.05 * np.arange(48) / 12, 0.1)
    assert (falling.verdict, falling.slope) == ("drift", pytest.approx(-0.05, abs=0.003))
    odd = judge(MONTHS, 0.8 - 0.4 * (np.arange(48) == 30), 0.1)
    assert (odd.verdict, odd.unusual) == ("steady", (MONTHS[30],))


def test_a_break_that_was_made_good_says_by_when():
    values = np.full(48, 0.8)
    values[18:24] = 0.4
    (found,) = judge(MONTHS, values, 0.1).breaks
    assert found.by == MONTHS[18]
    assert MONTHS[24] <= found.recovered_by <= MONTHS[31]


def test_a_poor_second_season_is_a_break_only_if_the_next_is_poor_too():
    good = 0.15 + 0.4 * np.isin(np.arange(48) % 12, range(3, 9))
    once, ever_after = good.copy(), good.copy()
    once[15:21], ever_after[15:] = 0.2, good[15:].clip(max=0.2)
    assert judge(MONTHS, once, 0.1).verdict == "season"
    assert MONTHS[17] in judge(MONTHS, once, 0.1).unusual
    assert judge(MONTHS, ever_after, 0.1).verdict == "break"


@pytest.mark.parametrize("side", [-1, 1])
def test_a_short_season_that_never_comes_back_is_a_break(side):
    values = 0.5 - side * 0.4 * np.isin(np.arange(48), (4, 5, 6, 16, 17, 18))
    (found,) = judge(MONTHS, values, 0.1).breaks
    assert (found.after, found.by, found.size) == (MONTHS[18], MONTHS[29], side * 0.4)


@seeded
@given(st.integers(0, 1000))
def test_a_mean_does_not_depend_on_which_part_was_seen(seed):
    chance = np.random.default_rng(seed)
    values = chance.uniform(0, 0.5, (8, 1)) + chance.uniform(0, 0.5, 100)
    hidden = np.array([np.roll(np.arange(100) < 45, 13 * at) for at in range(8)])
    (means,) = whole_means(np.where(hidden, np.nan, [values]), np.arange(8))
    assert means == pytest.approx(values.mean(axis=1))


@seeded
@given(st.integers(0, 1000))
def test_the_quick_test_of_a_row_passes_over_no_break(seed):
    chance, calendar = np.random.default_rng(seed), calendar_of(MONTHS)
    steps = chance.uniform(-0.4, 0.4, 50) * (np.arange(48)[:, None] > chance.integers(12, 48, 50))
    cube = (stack.UNIT * (0.5 + steps + chance.normal(0, 0.03, (48, 50)))).astype(np.int16)
    cube[chance.random(cube.shape) < 0.3] = stack.HIDDEN
    cube.flags.writeable = False
    classes, notes = np.zeros((1, 50), np.uint8), np.zeros((1, 50, 3), np.int16)
    classify_pixels(cube[:, None], np.arange(48), calendar, 0.2, -1.0, True, classes, notes)
    series = np.where(cube > stack.HIDDEN, cube / stack.UNIT, np.nan).T.copy()
    broke = [first_break(values, calendar, 0.2, -1.0).size != 0 for values in series]
    assert list(classes[0] >= DECREASE) == broke


def test_cloud_over_the_greener_part_does_not_lower_the_mean(land):
    picture, flags = with_patch(SOIL, np.s_[:30]), np.full((60, 60), 4)
    clear = [land.scene(picture, day, flags=flags) for day in SUMMERS[:2]]
    flags[36:] = 9
    cloudy = land.scene(picture, SUMMERS[2], flags=flags)
    first, _, last = land.analyse("trend", "vegetation", *clear, cloudy).trend.points
    assert last.mean == pytest.approx(first.mean, abs=1e-4)
    assert last.seen_mean < first.mean - 0.2


def test_a_clearing_is_mapped_and_dated_though_the_mean_hardly_moves(land):
    evidence = trend_of(land, [ground()] * 3 + [with_patch(SOIL)] * 3)
    (found,) = evidence.trend.breaks
    assert (evidence.trend.verdict, found.area_ha) == ("local_break", 1)
    assert [str(found.after), str(found.by)] == SUMMERS[2:4]
    assert (land.classes(evidence)[10:20, 10:20] == DECREASE).all()


def test_a_clearing_on_the_last_date_waits_for_another(land):
    evidence = trend_of(land, [ground()] * 3 + [with_patch(SOIL)])
    assert evidence.trend.verdict == "possible_break"
    measures = evidence.measures
    assert (measures["decrease_ha"], measures["unconfirmed_decrease_ha"]) == (0, 1)


def test_a_clearing_that_greens_again_before_next_years_date_is_not_lost(land):
    (found,) = trend_of(land, [ground()] * 3 + [with_patch(SOIL), ground()]).trend.breaks
    assert (str(found.by), found.area_ha, found.confirmed) == (SUMMERS[3], 1, False)


def test_two_dates_give_a_series_and_no_verdict(land):
    evidence = trend_of(land, [ground(), with_patch(SOIL)])
    assert (evidence.trend.verdict, evidence.measures["decrease_ha"]) == ("unknown", 1)


@pytest.mark.parametrize(
    ("odd", "reasons"),
    [(np.divide(FOREST, 3), ["dark"]), ((690, 450, 4100), ["haze"]), (MUDDY_WATER, [])],
)
def test_a_dark_or_hazy_date_is_skipped_and_a_flood_is_not(land, odd, reasons):
    evidence = trend_of(land, [ground(), ground(), ground(odd), ground(), ground()], WEEKS)
    assert [each.reason for each in evidence.trend.skipped] == reasons


@pytest.mark.parametrize("has_region", [True, False])
def test_tiles_of_one_date_are_merged(land, has_region):
    east = TEN_METRES @ Affine.translation(20, 0)
    scenes = [
        land.scene(ground(size=(60, 30)), SUMMERS[0]),
        land.scene(ground(size=(60, 40)), SUMMERS[0], transform=east),
        land.scene(ground(), SUMMERS[1]),
    ]
    region = land.region(pixel_box(0, 0, 60, 60)) if has_region else None
    points = land.analyse("trend", "vegetation", *scenes, region=region).trend.points
    assert [point.valid_ha for point in points] == [36, 36]


def test_a_series_with_one_clear_date_is_refused_with_the_cause(land):
    cloudy = land.scene(ground(), SUMMERS[1], flags=np.full((60, 60), 9))
    obstacle = land.analyse("trend", "vegetation", land.scene(ground(), SUMMERS[0]), cloudy)
    assert obstacle.kind == "cloud"
    assert SUMMERS[1] in obstacle.detail


def test_too_many_readings_are_refused(land, monkeypatch):
    monkeypatch.setattr(stack, "MOST_READINGS", 10_000)
    assert trend_of(land, [ground()] * 3).kind == "too_large"


def test_the_chart_has_a_mark_for_each_date_and_shows_a_name_as_text(land):
    region = land.region(pixel_box(0, 0, 60, 60)).model_copy(update={"name": "<a>&\x01"})
    evidence = trend_of(land, [ground()] * 3 + [ground(SOIL)] * 3, region=region)
    chart = etree.parse(land.store.path(render(evidence, "chart.svg", [], region, land.store)))
    assert chart.findtext("{*}title") == "Vegetation trend: <a>&"
    assert len(chart.findall("{*}circle")) == 6
