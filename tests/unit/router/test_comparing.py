from datetime import date
from types import SimpleNamespace
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.catalogue import Scene, Sight
from fieldnote.common.contracts.evidence import MapClass
from fieldnote.common.contracts.inquiries import Plan, PlannedScene
from fieldnote.common.contracts.requests import ImageryRequest, Period, RegionName
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.router.candidates import Candidate
from fieldnote.router.counting import counted
from fieldnote.router.needs import Needs
from fieldnote.router.same_dates import Leeway, agree, out_of_step

FARM, RIDGE = (RegionName(id=uuid4(), name=name) for name in ("Farm", "Ridge"))
FLOWS = ["trees_to_bare", "trees_to_crops", "crops_to_bare", "bare_to_trees", "grass_to_bare"]


def plan(*days, region=FARM, **asked):
    analysis = "change" if days[1:] else "state"
    request = ImageryRequest(analysis=analysis, target="vegetation", region=region, **asked)
    scenes = [PlannedScene(id=uuid4(), acquired=day, date_precision="day") for day in days]
    return Plan(request=request, scenes=scenes, scenes_chosen=True)


def leeway(*days):
    """Of a state, which by itself took the last of its days."""
    facts = {"name": "", "date_precision": "day", "level": "surface", "resolution_m": 10}
    scenes = [Scene(id=uuid4(), acquired=d, bands=(), bounds=(0, 0, 1, 1), **facts) for d in days]
    candidates = [Candidate(s, Sight(scene_id=s.id, covered=1, clear=1)) for s in scenes]
    return Leeway(plan(max(days)), Needs(analysis_of("state", "vegetation"), [()]), candidates)


def agreed(*free, fixed=()):
    return [str(scene.acquired) for scenes in agree(free, fixed) for scene in scenes]


days = st.sets(st.dates(date(2020, 1, 1), date(2020, 1, 20)), min_size=1)


@given(st.lists(days, min_size=2, max_size=4))
def test_sides_take_the_last_day_that_all_of_them_have(offers):
    common = set.intersection(*offers)
    expected = [str(max(common))] * len(offers) if common else []
    assert agreed(*(leeway(*own) for own in offers)) == expected


def test_a_side_follows_one_whose_scenes_are_fixed():
    assert agreed(leeway("2023-03-10", "2025-03-08"), fixed=[plan("2023-03-10")]) == ["2023-03-10"]


def test_years_are_not_given_up_to_close_a_gap_of_days():
    assert not agreed(leeway("2019-06-01", "2024-06-01"), leeway("2019-06-01", "2024-06-04"))


def test_only_sides_that_ask_about_one_time_are_brought_into_step():
    here, there = plan("2024-06-01"), plan("2023-06-01", region=RIDGE)
    then = plan("2023-06-01", region=RIDGE, end=Period(first="2023-01-01", last="2023-12-31"))
    assert out_of_step([here, there]) == [[0, 1]]
    assert out_of_step([here, then]) == out_of_step([here, plan("2023-06-01")]) == []


@pytest.mark.parametrize(
    ("target", "asked", "name", "classes"),
    [
        ("vegetation", {}, "vegetation change", ["high", "low", "up"]),
        ("water", {"direction": "increase"}, "water gain", ["up"]),
        ("burn", {}, "burnt ground", ["high", "low"]),
        ("landcover", {"cover": "trees"}, "change of trees", [*FLOWS[:2], "bare_to_trees"]),
        ("landcover", {"cover": "trees", "into": "crops"}, "trees turned to crops", FLOWS[1:2]),
        (
            "landcover",
            {"cover": "vegetation", "direction": "decrease"},
            "loss of vegetation",
            ["trees_to_bare", "crops_to_bare", "grass_to_bare"],
        ),
    ],
)
def test_only_the_classes_that_were_asked_about_count(target, asked, name, classes):
    ways = {"high": "decrease", "low": "decrease", "up": "increase"}
    kinds = dict.fromkeys(FLOWS) if target == "landcover" else ways
    legend = [MapClass(code=3, name=n, colour=(0,) * 4, direction=way) for n, way in kinds.items()]
    rules = SimpleNamespace(analysis="change", target=target)
    evidence = SimpleNamespace(inputs=SimpleNamespace(measurement=rules), legend=legend)
    found = counted(ImageryRequest(analysis="change", **asked), evidence)
    assert (found.name, list(found.classes)) == (name, classes)
