"""Answers about evidence that was really measured."""

from operator import attrgetter

import pytest

from fieldnote.common.contracts.inquiries import Plan, PlannedScene
from fieldnote.common.contracts.requests import ImageryRequest, Suggestion
from fieldnote.common.vocabulary.analyses import ANALYSES
from fieldnote.explainer.findings import describe
from tests.unit.imagery.land import Land
from tests.unit.imagery.test_forest import FELLED, countryside
from tests.unit.imagery.test_indices import BANDS, CHAR, SILT, meadow


@pytest.fixture
def answer(tmp_path):
    def answer(target, *pictures, bands=BANDS, **asked):
        land, analysis = Land(tmp_path), "change" if pictures[1:] else "state"
        scenes = [land.scene(p, f"202{n}-07-01", bands=bands) for n, p in enumerate(pictures)]
        plan = Plan(
            request=ImageryRequest(analysis=analysis, target=target, **asked),
            scenes=[PlannedScene.model_validate(each, from_attributes=True) for each in scenes],
            scenes_chosen=False,
        )
        return describe(plan, [land.analyse(analysis, target, *scenes)])

    return answer


@pytest.mark.parametrize(
    "row", [r for r in ANALYSES.values() if r.method == "index"], ids=attrgetter("target")
)
def test_every_index_has_words_and_checks_a_figure(answer, row):
    pictures = [meadow(SILT), meadow(CHAR)][: row.dates]
    said = answer(row.target, *pictures, suggested=Suggestion(value=777, unit="hectares"))
    assert said.startswith("The evidence does not bear your figure out")
    assert f"Mean {row.index}" in said


def test_a_flood_is_told_first_with_the_water_of_each_date(answer):
    said = answer("water", meadow(), meadow(SILT))
    assert "1 ha is flooded land that had been dry" in said.split("\n")[0]
    assert "Open water covered 0 ha before and 1 ha after" in said


def test_a_fire_is_told_with_its_severity(answer):
    assert "1 ha is of high severity" in answer("burn", meadow(), meadow(CHAR))


@pytest.mark.parametrize(
    ("later", "said"),
    [
        ([FELLED], "provisional until a later clear scene"),
        ([FELLED, FELLED], "The scene of 1 July 2022 confirms all of it"),
        ([FELLED, countryside()], "I left out 1 ha where the canopy was back"),
    ],
)
def test_forest_loss_says_how_sure_it_is(answer, later, said):
    assert said in answer("forest", countryside(), *later, bands=("blue", "red", "nir"))
