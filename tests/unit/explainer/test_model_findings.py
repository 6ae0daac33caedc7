import re
from itertools import permutations
from typing import get_args
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.evidence import (
    Compass,
    Evidence,
    Inputs,
    MapClass,
    Measurement,
    Obstacle,
    Patch,
)
from fieldnote.common.contracts.inquiries import Plan, PlanAbandoned, PlannedScene, TurnSetAside
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import Aspect, ImageryRequest, Period, RegionName, Unit
from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.explainer import apologies, replies
from fieldnote.explainer.findings import describe

SECTORS = [sector.replace("-", "_") for sector in get_args(Compass)]
SCENES = [
    PlannedScene(id=uuid4(), acquired=f"{y}-01-01", date_precision="year") for y in (2021, 2023)
]
CARD = ModelCard.model_construct(
    name="harbour", origin="added", classes=("ships",), expected={"precision": 0.9, "recall": 0.7}
)
SEEN = 50
COARSE = {"water": 0, "trees": 10, "crops": 35, "built": 5}
FINE = {"vegetation": 30, "buildings": 12, "roads": 8}


def evidence(analysis, target, measures, classes=(), patches=(), **rules):
    rules = {"threshold": 0, "min_patch_ha": 0} | rules
    measurement = Measurement.model_construct(
        analysis=analysis, target=target, models=(CARD,), **rules
    )
    return Evidence.model_construct(
        measures={"valid_ha": SEEN, "unseen_percent": 21} | measures,
        inputs=Inputs.model_construct(measurement=measurement),
        legend=[MapClass.model_construct(name=name, patches=4) for name in classes],
        patches=[
            Patch(area_ha=0.0125, longitude=3.5, latitude=51.25, position="east", **fields)
            for fields in patches
        ],
        warnings=("Clouds were not checked.",),
    )


def extent(name, hectares):
    return {f"{name}_{sector}_ha": hectares * (sector == "east") for sector in SECTORS} | {
        f"{name}_ha": hectares,
        f"{name}_percent": 100 * hectares / SEEN,
        f"{name}_patches": 4 if hectares else 0,
    }


def counted(count=12, target="ships", more=None, **rules):
    measures = {f"count_{sector}": count * (sector == "east") for sector in SECTORS}
    measures |= {"count": count, "count_low": 9, "count_high": 17, "mean_confidence": 0.83}
    measures |= {"area_ha": 0.25, "area_percent": 0.5} | (more or {})
    patches = [{}] * bool(count and "marker_ha" not in measures)
    return evidence("detect", target, measures, patches=patches, **rules)


def built(new=3, gone=1):
    measures = {"new_count": new, "gone_count": gone, "count_before": 40, "count_after": 44}
    measures |= extent("increase", 0.05 * new) | extent("decrease", 0.05 * gone)
    ways = [{"direction": way} for way, some in (("increase", new), ("decrease", gone)) if some]
    return evidence("change", "buildings", measures, patches=ways)


def covered(classes=COARSE):
    measures = {k: v for name, ha in classes.items() for k, v in extent(name, ha).items()}
    measures |= {"built_ha": 20, "built_percent": 40} if classes is FINE else {}
    return evidence("landcover", "", measures, classes, [{"label": name} for name in classes])


def converted():
    flows = {f"{old}_to_{new}": 0 for old, new in permutations(COARSE, 2)}
    flows |= {"trees_to_crops": 6, "crops_to_built": 1.5}
    measures = {f"{name}_ha": hectares for name, hectares in flows.items()}
    measures |= {"changed_ha": 7.5, "changed_percent": 15}
    measures |= {"crops_before_ha": 30.5, "crops_after_ha": 35}
    return evidence("change", "landcover", measures, flows, [{"label": "trees_to_crops"}])


def differing(hectares=2):
    return evidence("change", "any", extent("changed", hectares), patches=[{"label": "changed"}])


def text(found, **asked):
    rules = found.inputs.measurement
    region = RegionName(id=uuid4(), name="Quayside")
    request = ImageryRequest(analysis=rules.analysis, target=rules.target, region=region, **asked)
    scenes = SCENES if rules.analysis == "change" else SCENES[1:]
    return describe(Plan(request=request, scenes=scenes, scenes_chosen=False), [found])


@given(
    st.sampled_from([counted(), built(), covered(), covered(FINE), converted(), differing()]),
    st.sampled_from(get_args(Aspect)),
    st.sampled_from(get_args(Unit)),
)
def test_every_answer_gives_its_setting_and_only_the_evidences_figures(found, aspect, unit):
    answer = text(found, aspect=aspect, unit=unit)
    for said in ("Quayside", "2023", "not see 21%", "Clouds"):
        assert said in answer
    measured = [*found.measures.values(), 0.0125]
    areas = [value / HECTARES_IN[each] for value in measured for each in (unit, "square_metres")]
    allowed = [*measured, *areas, 2021, 2023, 3.5, 51.25, 83, 90, 70, 8]
    for figure in re.findall(r"\d[\d,]*(?:\.\d+)?", answer):
        written = float(figure.replace(",", ""))
        assert any(written == pytest.approx(value, rel=0.006) for value in allowed), figure


@pytest.mark.parametrize(
    ("found", "asked", "words"),
    [
        (counted(), {}, ["12 ships", "0.25 ha", "9 to 17", "All are in the east", "125 m²", "83%"]),
        (counted(1, "storage tanks"), {}, ["1 storage tank,", "It is in the east"]),
        (counted(0), {}, ["found no ships in the 50 ha"]),
        (counted(), {"aspect": "certainty"}, ["found 70% of the ships", "90% of what it found"]),
        (counted(threshold=0.8), {}, ["confidence of at least 80%"]),
        (built(), {}, ["3 new buildings", "1 building is gone"]),
        (built(0), {}, ["1 building is gone", "no new buildings"]),
        (built(0, 0), {}, ["no new or removed buildings"]),
        (built(), {}, ["40 buildings on the first date and 44", "Counts vary"]),
        (covered(), {}, ["Crops: 70% (35 ha)\n- Trees: 20%", "no water"]),
        (covered(), {"cover": "built"}, ["built-up land covered 5 ha (10%"]),
        (covered(), {"cover": "buildings"}, ["built-up land covered", "cannot tell buildings"]),
        (covered(FINE), {"cover": "built"}, ["covered 20 ha", "Buildings: 24%", "paving: 16%"]),
        (covered(FINE), {"cover": "trees"}, ["vegetation covered 30 ha", "cannot tell trees"]),
        (covered(FINE), {"cover": "snow"}, ["Vegetation: 60%", "no class for snow"]),
        (converted(), {}, ["7.5 ha (15%", "| Trees | crops         | 6 ha   |\n| Crops | built"]),
        (converted(), {"cover": "crops"}, ["lost 1.5 ha and gained 6 ha", "30.5 ha before"]),
        (converted(), {"cover": "crops", "direction": "decrease"}, ["lost 1.5 ha and gained 6"]),
        (converted(), {"cover": "crops", "into": "built"}, ["1.5 ha of crops became built-up"]),
        (converted(), {"cover": "crops", "into": "water"}, ["no crops became water"]),
        (differing(), {}, ["2 ha (4%", "To learn what happened"]),
        (differing(0), {}, ["no visible change"]),
    ],
)
def test_an_answer_says_what_was_found(found, asked, words):
    answer = text(found, **asked)
    assert [word for word in words if word not in answer] == [], answer


@pytest.mark.parametrize(
    ("found", "asked", "caveat"),
    [
        (counted(), {}, "In Quayside"),
        (counted(), {"narrowed_by": "kind"}, "I cannot tell kinds of ships apart"),
        (built(), {"narrowed_by": "kind"}, "I cannot tell kinds of buildings apart"),
        (differing(), {"narrowed_by": "ground"}, "I have no outline of that ground"),
        (covered(FINE), {"cover": "crops"}, "In this imagery I cannot tell crops"),
    ],
)
def test_a_figure_that_is_not_the_one_asked_for_says_so_first(found, asked, caveat):
    assert text(found, **asked).startswith(caveat)


def test_counts_that_add_up_need_no_excuse():
    assert "Counts vary" not in text(built(new=5, gone=1))


@pytest.mark.parametrize("aspect", get_args(Aspect))
def test_the_nominal_area_of_marks_is_never_given(aspect):
    answer = text(counted(target="trees", more={"marker_ha": 0.002}, min_patch_ha=1), aspect=aspect)
    assert "12 trees in the 50 ha" in answer
    assert "0.25" not in answer


def test_a_direction_leaves_out_the_other():
    assert "new buildings" not in text(built(), direction="decrease")
    assert "built-up" not in text(converted(), cover="crops", direction="increase")


def test_the_cards_range_is_not_given_for_a_part_of_the_count():
    assert "17" not in text(counted(threshold=0.8))


def abandoned(reason, obstacle=None, **asked):
    request = ImageryRequest(**asked)
    return PlanAbandoned.model_construct(request=request, reason=reason, obstacle=obstacle)


@pytest.mark.parametrize(("target", "offers"), [("buildings", 1), ("vehicles", 0)])
def test_coarse_imagery_is_refused_with_its_reason_and_any_way_round(target, offers):
    obstacle = Obstacle(kind="resolution", detail="It is too coarse.")
    answer = apologies.apology(abandoned("obstacle", obstacle, analysis="detect", target=target))
    assert (answer.status, len(answer.options)) == ("no_imagery", offers)
    assert "too coarse" in answer.text


def test_things_that_cannot_be_followed_can_be_counted_on_each_date():
    start = Period(first="2020-01-01", last="2020-12-31")
    event = abandoned("unsupported", analysis="change", target="ships", start=start)
    options = apologies.apology(event, [CARD]).options
    assert options == ("Count the ships in 2020", "Count the ships in the latest image")


def test_an_unknown_target_is_told_what_can_be_counted():
    answer = replies.aside(TurnSetAside.model_construct(reason="no_model"), [CARD])
    assert answer.status == "unsupported"
    assert "buildings, trees, vehicles and ships" in answer.text
    assert "fieldnote models add" in answer.text
