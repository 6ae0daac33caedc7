from datetime import date
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.catalogue import Scene, Sight
from fieldnote.common.contracts.requests import ImageryRequest, Period
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.router.candidates import Candidate, falls_in
from fieldnote.router.choice import choose, choose_one, choose_pair, chosen_for, is_timely, usable
from fieldnote.router.needs import Needs


def seen(day, clear=1.0, mean=0.7, covered=1.0, precision="day", bounds=(0, 0, 1, 1)):
    scene = Scene(
        id=uuid4(),
        name="",
        acquired=day,
        date_precision=precision,
        sensor="Sentinel-2",
        level="surface",
        bands=(),
        cloud_band=None,
        bounds=bounds,
        resolution_m=10,
    )
    return Candidate(scene, Sight(scene_id=scene.id, covered=covered, clear=clear, mean=mean))


def year(number):
    return Period(first=date(number, 1, 1), last=date(number, 12, 31))


def request(**fields):
    return ImageryRequest(analysis="change", target="vegetation", **fields)


def days(scenes):
    return [scene.acquired.isoformat() for scene in scenes]


SUMMERS = [seen(f"{number}-07-01") for number in range(2016, 2021)]


@pytest.mark.parametrize(
    ("asked", "chosen"),
    [
        ({}, ["2019-07-01", "2020-07-01"]),
        ({"start": year(2017)}, ["2017-07-01", "2020-07-01"]),
        ({"end": year(2018)}, ["2017-07-01", "2018-07-01"]),
        ({"oldest": True}, ["2016-07-01", "2020-07-01"]),
        ({"start": year(2016), "end": year(2019)}, ["2016-07-01", "2019-07-01"]),
        ({"start": year(2010), "end": year(2019)}, []),
        ({"start": year(2020)}, []),
    ],
)
def test_an_open_end_is_the_latest_and_an_open_start_a_year_before_it(asked, chosen):
    assert days(choose_pair(request(**asked), SUMMERS)) == chosen


def test_the_same_season_beats_a_later_scene():
    scenes = [seen("2022-02-09"), seen("2023-02-19"), seen("2023-05-25")]
    assert days(choose_pair(request(), scenes)) == ["2022-02-09", "2023-02-19"]


def test_a_clear_scene_beats_a_cloudy_one_of_the_very_day():
    scenes = [seen("2018-07-01"), seen("2019-07-01", clear=0.7), seen("2019-07-21")]
    assert days(choose_pair(request(), scenes)) == ["2018-07-01", "2019-07-21"]


def test_the_growing_season_beats_an_equally_clear_winter():
    scenes = [
        seen("2018-01-10", mean=0.2),
        seen("2019-01-10", mean=0.2),
        seen("2018-07-01"),
        seen("2019-07-08"),
    ]
    asked = request(start=year(2018), end=year(2019))
    assert days(choose_pair(asked, scenes)) == ["2018-07-01", "2019-07-08"]


def test_one_period_for_both_ends_is_measured_from_its_start_to_its_end():
    scenes = [seen(f"2019-{month:02}-01") for month in (3, 4, 5, 9)]
    asked = request(start=year(2019), end=year(2019))
    assert days(choose_pair(asked, scenes)) == ["2019-03-01", "2019-09-01"]


@pytest.mark.parametrize(
    ("asked", "chosen", "reason"),
    [
        ({}, ["2019-07-01"], "time"),
        ({}, ["2018-07-01", "2019-07-01"], "season"),
        ({}, ["2019-05-01", "2019-07-01"], "span"),
        ({"start": year(2019), "end": year(2019)}, ["2019-01-01", "2019-12-01"], "span"),
    ],
)
def test_a_choice_gives_the_reason_that_decided_it(asked, chosen, reason):
    assert chosen_for(request(**asked), [seen(day).scene for day in chosen]) == reason


def test_a_state_passes_over_a_clouded_scene_however_much_newer():
    scenes = [seen("2005-07-01"), seen("2020-09-03", clear=0)]
    assert days(choose_one(request(), scenes)) == ["2005-07-01"]


def test_of_two_uploads_of_one_date_the_first_candidate_wins():
    corrected, original = seen("2020-07-01"), seen("2020-07-01")
    assert choose_one(request(), [corrected, original]) == [corrected.scene]
    assert choose_pair(request(), [corrected, original, SUMMERS[0]])[1] == corrected.scene


def test_a_scene_dated_by_year_fits_any_month_of_it():
    march = Period(first=date(2016, 3, 1), last=date(2016, 3, 31))
    assert falls_in(seen("2016-07-01", precision="year").scene, march)
    assert not falls_in(seen("2016-07-01").scene, march)


def test_only_scenes_that_show_the_place_are_offered():
    scenes = [seen("2020-01-01"), seen("2019-01-01", clear=0.2), seen("2018-01-01", 0, covered=0)]
    assert usable(scenes) == scenes[:1]


dates = st.dates(date(2016, 1, 1), date(2020, 12, 31))
periods = st.none() | st.integers(2016, 2020).map(year)


@given(st.lists(st.builds(seen, dates, st.floats(0, 1)), max_size=8), periods, periods)
def test_a_pair_is_found_whenever_one_fits_and_never_outside_the_periods(scenes, start, end):
    fitting = [
        [a.scene, b.scene]
        for a in scenes
        for b in scenes
        if a.day < b.day and falls_in(a.scene, start) and falls_in(b.scene, end)
    ]
    assert choose_pair(request(start=start, end=end), scenes) in (fitting or [[]])


@pytest.mark.parametrize("asked", [{}, {"start": year(2018), "end": year(2019)}])
def test_scenes_a_few_days_apart_are_no_match_of_season(asked):
    scenes = [seen(day) for day in ("2018-07-01", "2018-12-28", "2019-01-04", "2019-07-16")]
    assert days(choose_pair(request(**asked), scenes)) == ["2018-07-01", "2019-07-16"]


def test_of_a_region_on_two_tiles_both_dates_show_the_same_part():
    west, east = (0, 0, 1.05, 1), (0.95, 0, 2, 1)
    tiles = [("2018-07-01", west), ("2018-07-01", east), ("2019-07-01", east), ("2019-07-01", west)]
    scenes = [seen(day, clear=0.55, covered=0.55, bounds=bounds) for day, bounds in tiles]
    before, after = choose_pair(request(), scenes)
    assert before.bounds == after.bounds


def chosen(target, candidates, **asked):
    wanted = ImageryRequest(analysis="change", target=target, **asked)
    analysis = analysis_of("change", target)
    timely = [c for c in candidates if is_timely(c.scene, wanted, analysis)]
    return days(choose(wanted, Needs(analysis, [()]), timely))


def wet(day, share):
    dry = seen(day)
    return Candidate(dry.scene, dry.sight.model_copy(update={"positive": share}))


FLOOD = [
    wet("2016-09-03", 0.02),
    wet("2017-08-15", 0.02),
    wet("2017-08-29", 0.2),
    wet("2017-09-01", 0.3),
    wet("2017-09-25", 0.05),
]


@pytest.mark.parametrize("asked", [{"end": year(2017)}, {"start": year(2017), "end": year(2017)}])
def test_a_flood_is_seen_at_its_peak_against_the_last_dry_scene(asked):
    assert chosen("water", FLOOD, direction="increase", **asked) == ["2017-08-15", "2017-09-01"]


def test_a_flood_with_no_date_is_that_of_the_latest_scene():
    assert chosen("water", FLOOD, direction="increase") == ["2017-08-15", "2017-09-25"]


def test_a_shrinking_lake_is_compared_with_the_same_season():
    assert chosen("water", FLOOD, direction="decrease")[0] == "2016-09-03"


def test_forest_loss_takes_the_next_clear_scene_in_leaf_to_confirm_it():
    later = [seen("2018-07-10", clear=0.3), seen("2018-12-01")]
    found = chosen("forest", [*SUMMERS, *later], end=Period(first="2018-07-01", last="2018-07-01"))
    assert found == ["2017-07-01", "2018-07-01", "2019-07-01"]


def test_the_latest_forest_loss_has_nothing_to_confirm_it():
    assert chosen("forest", SUMMERS) == ["2019-07-01", "2020-07-01"]


def test_forest_loss_prefers_a_few_weeks_in_one_season_to_months_across_two():
    scenes = [seen("2020-03-01"), seen("2020-07-01"), seen("2020-07-20")]
    assert chosen("forest", scenes) == ["2020-07-01", "2020-07-20"]
