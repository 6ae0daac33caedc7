import re
from typing import get_args
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.evidence import Compass, Evidence, Grid, Inputs, Measurement, Patch
from fieldnote.common.contracts.inquiries import Plan, PlanAbandoned, PlannedScene
from fieldnote.common.contracts.requests import (
    Aspect,
    Clarification,
    ImageryRequest,
    Period,
    RegionName,
    Unit,
)
from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.explainer import apologies, figures, replies
from fieldnote.explainer.findings import describe

WOOD = RegionName(id=uuid4(), name="Oak Wood")


def scene(day, precision="day"):
    return PlannedScene(id=uuid4(), acquired=day, date_precision=precision)


def evidence(lost=4.0, seen=80.0, count=7, unseen=0.0, min_patch_ha=0.0):
    measures = {"valid_ha": seen, "unseen_percent": unseen, "mean_before": 0.8, "mean_after": 0.7}
    for direction, hectares in (("decrease", lost), ("increase", 0)):
        measures |= {f"{direction}_{s.replace('-', '_')}_ha": 0 for s in get_args(Compass)}
        measures |= {
            f"{direction}_ha": hectares,
            f"{direction}_south_west_ha": hectares,
            f"{direction}_percent": 100 * hectares / seen,
            f"{direction}_patches": count if hectares else 0,
        }
    measurement = Measurement(
        analysis="change",
        target="vegetation",
        scene_ids=(),
        region_id=None,
        threshold=0.2,
        min_index=0.3,
        min_patch_ha=min_patch_ha,
        method_version=1,
    )
    grid = Grid(crs="", transform=(1, 0, 0, 0, 1, 0), width=1, height=1, resolution_m=10)
    patch = Patch(
        direction="decrease",
        area_ha=lost / 2,
        longitude=-3.5,
        latitude=51.25,
        position="south-west",
    )
    return Evidence(
        id=uuid4(),
        kind="change",
        measures=measures,
        method="",
        inputs=Inputs(measurement=measurement, dates=(), grid=grid),
        warnings=("Clouds were not checked.",),
        bounds=(0, 0, 1, 1),
        patches=(patch,) if lost else (),
        raster="",
    )


def text(*found, precision="day", **asked):
    asked = {"direction": "decrease", "region": WOOD} | asked
    request = ImageryRequest(analysis="change", target="vegetation", **asked)
    scenes = (scene("2018-07-01", precision), scene("2019-07-01", precision))
    return describe(Plan(request=request, scenes=scenes, scenes_chosen=True), found or [evidence()])


@pytest.mark.parametrize("aspect", get_args(Aspect))
def test_every_answer_says_what_it_assumed_and_could_not_see(aspect):
    answer = text(evidence(unseen=21), aspect=aspect)
    for said in ("Oak Wood", "1 July 2018", "1 July 2019", "0.2 or more", "not see 21%", "Clouds"):
        assert said in answer


@given(
    st.floats(0.001, 1000),
    st.floats(1000, 1e6),
    st.integers(1, 10**5),
    st.sampled_from(get_args(Aspect)),
    st.sampled_from(get_args(Unit)),
    st.sampled_from(["decrease", "increase", None]),
)
def test_every_figure_comes_from_the_evidence(lost, seen, count, aspect, unit, direction):
    found = evidence(lost, seen, count)
    answer = text(found, aspect=aspect, unit=unit, direction=direction)
    answer = re.sub(r"1 July 201[89]", "", answer)
    areas = [hectares / HECTARES_IN[unit] for hectares in (lost, lost / 2, seen)]
    allowed = [*areas, lost / 2 * 10_000, 100 * lost / seen, count, 0.8, 0.7, 0.2, 0.3, 3.5, 51.25]
    written = [float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", answer)]
    assert written
    for figure in written:
        assert any(figure == pytest.approx(value, rel=0.006) for value in allowed), figure


def test_nothing_found_names_the_area_that_was_seen():
    assert "no vegetation decrease in the 80 ha" in text(evidence(lost=0))


def test_major_changes_are_set_beside_all_changes():
    answer = text(evidence(lost=3, count=2, min_patch_ha=0.5), evidence())
    assert "2 patches of at least 0.5 ha" in answer
    assert "4 ha in 7 patches" in answer


def test_a_day_that_is_not_known_is_not_made_up():
    assert "between 2018 and 2019" in text(precision="year")


@pytest.mark.parametrize(
    ("value", "written"),
    [(0, "0"), (100, "100"), (3.9402, "3.94"), (15214.971, "15,214.97"), (0.000036, "0.000036")],
)
def test_numbers_are_short_and_nothing_small_reads_as_zero(value, written):
    assert figures.number(value) == written


@pytest.mark.parametrize("about", get_args(Clarification.model_fields["about"].annotation))
def test_every_kind_of_question_has_words_and_a_users_braces_stay_text(about):
    answer = replies.question(Clarification(about=about, mention="{0} {mention}", options=("A",)))
    assert (answer.status, answer.options) == ("needs_clarification", ("A",))
    assert answer.text


def test_of_many_usable_dates_those_nearest_to_the_request_are_offered():
    request = ImageryRequest(
        analysis="state", target="vegetation", end=Period(first="2003-01-01", last="2003-01-31")
    )
    usable = tuple(scene(f"{year}-06-01") for year in range(2000, 2020))
    event = PlanAbandoned.model_construct(request=request, reason="no_scenes_then", usable=usable)
    answer = apologies.apology(event)
    assert answer.status == "no_imagery"
    assert "1 June 2003" in answer.text
    assert "2019" not in answer.text


def test_no_change_either_way_is_said_once():
    assert text(evidence(lost=0), direction=None).count("I found no") == 1
