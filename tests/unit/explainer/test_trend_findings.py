import pytest

from fieldnote.common.contracts.inquiries import Plan, PlannedScene
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.explainer.findings import describe
from tests.unit.imagery.land import FOREST, SOIL, Land, ground, with_patch

HALF_YEARS = [f"{2018 + n // 2}-{1 + 6 * (n % 2):02}-01" for n in range(6)]


@pytest.fixture
def answer(tmp_path):
    def answer(pictures, days=HALF_YEARS, date_precision="day", **asked):
        land = Land(tmp_path)
        scenes = [
            land.scene(each, day, date_precision=date_precision)
            for each, day in zip(pictures, days, strict=False)
        ]
        plan = Plan(
            request=ImageryRequest(analysis="trend", target="vegetation", **asked),
            scenes=[PlannedScene.model_validate(each, from_attributes=True) for each in scenes],
            scenes_chosen=True,
        )
        return describe(plan, [land.analyse("trend", "vegetation", *scenes)])

    return answer


def test_a_season_is_not_called_a_loss(answer):
    text = answer([ground(FOREST), ground(SOIL)] * 3)
    assert "from 1 January 2018 to 1 July 2020, vegetation (NDVI) follows a season" in text
    assert "fell" not in text


def test_a_break_is_told_with_its_area_and_dates_in_the_users_unit(answer):
    text = answer([ground()] * 3 + [with_patch(SOIL)] * 3, unit="acres")
    assert "On 2.47 acres it fell by 0.67, mostly between 1 January 2019 and 1 July 2019." in text


def test_a_scene_dated_by_its_year_is_given_no_day(answer):
    pictures = [with_patch(SOIL), ground(), ground(SOIL), with_patch(SOIL, slice(50))]
    text = answer(pictures, [f"{year}-07-01" for year in range(2016, 2020)], "year")
    assert "between 2017 and 2018" in text
    assert "highest in 2017" in text
    assert "July" not in text


def test_under_a_year_the_answer_says_that_it_cannot_tell(answer):
    text = answer([ground(FOREST), ground(SOIL)])
    assert "cannot tell a break in vegetation (NDVI) from the season" in text
    assert "0.88 on the first date and 0.21 on the last" in text
