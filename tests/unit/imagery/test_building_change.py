import numpy as np
import pytest
import shapely
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from fieldnote.imagery.legend import DECREASE, INCREASE
from fieldnote.imagery.likeness import detail, misalignment
from fieldnote.imagery.methods import object_change
from tests.unit.imagery.town import FINE, HOUSES, aerial, house, pretend, town

LATER = "2022-07-01"
GONE, *KEPT, NEW = HOUSES
OUTLINES = [house(*at) for at in HOUSES]


def change(land, before, after, **rules):
    after = aerial(land, after, LATER) if isinstance(after, np.ndarray) else after
    return land.analyse("change", "buildings", aerial(land, before), after, **rules)


def counts(evidence):
    return evidence.measures["gone_count"], evidence.measures["new_count"]


def retaken(land, pixels):
    """Duller and bluer, 3 m further east and 2 m south, in pixels twice as large."""
    small = np.asarray(Image.fromarray(pixels).reduce(2)) * [0.6, 0.65, 0.75] + 25
    transform = Affine.translation(3, -2) @ FINE @ Affine.scale(2)
    return aerial(land, small.astype(np.uint8), LATER, transform=transform, resolution_m=0.6)


def test_the_shipped_model_tells_new_from_gone_despite_light_shift_and_resolution(land):
    evidence = change(land, town([GONE, *KEPT]), retaken(land, town([*KEPT, NEW])))
    assert counts(evidence) == (1, 1)
    places = {(patch.label, patch.direction, patch.position) for patch in evidence.patches}
    assert places == {("gone", "decrease", "north-west"), ("new", "increase", "south-east")}
    measures = evidence.measures
    assert measures["changed_ha"] == pytest.approx(
        measures["increase_ha"] + measures["decrease_ha"]
    )


def test_the_same_town_retaken_has_no_change(land):
    assert counts(change(land, town(), retaken(land, town()))) == (0, 0)


@pytest.mark.parametrize("cell_px", [256, 50])
def test_changes_are_drawn_where_they_are_whatever_the_cells(land, monkeypatch, cell_px):
    monkeypatch.setattr(object_change, "_CELL_PX", cell_px)
    pretend(land, OUTLINES[:-1], OUTLINES[1:])
    classes = land.classes(change(land, town(HOUSES[:-1]), town(HOUSES[1:])))
    for code, (x, y) in (DECREASE, GONE), (INCREASE, NEW):
        assert (classes[y : y + 33, x : x + 40] == code).sum() == (classes == code).sum() == 40 * 33


def test_a_building_that_the_model_missed_on_one_date_is_no_change(land):
    pretend(land, OUTLINES[:-1], OUTLINES[1:])
    assert counts(change(land, town(), town())) == (0, 0)


def test_a_building_that_was_split_or_has_a_new_roof_is_no_change(land):
    halves = [shapely.box(30, 40, 50, 73), shapely.box(50, 40, 70, 73)]
    reroofed = town().copy()
    reroofed[36:80, 26:78] = 20, 20, 40
    pretend(land, OUTLINES, halves + OUTLINES[1:])
    evidence = change(land, town(), reroofed)
    assert counts(evidence) == (0, 0)
    assert (evidence.measures["count_before"], evidence.measures["count_after"]) == (4, 5)


@pytest.mark.parametrize("hidden", [np.s_[:100, :100], np.s_[:100, :48]])
def test_a_building_that_the_other_date_does_not_show_is_not_gone(land, hidden):
    after = town(HOUSES[1:]).copy()
    after[hidden] = 0
    pretend(land, OUTLINES, OUTLINES[1:])
    assert counts(change(land, town(), after)) == (0, 0)


@pytest.mark.parametrize(
    ("rules", "gone"), [({}, 1), ({"threshold": 0.95}, 0), ({"min_patch_ha": 0.02}, 0)]
)
def test_a_change_must_be_sure_enough_and_large_enough(land, rules, gone):
    pretend(land, OUTLINES, OUTLINES[1:])
    assert counts(change(land, town(), town(HOUSES[1:]), **rules)) == (gone, 0)


def test_land_with_no_buildings_has_no_change(land):
    pretend(land, [], [])
    assert change(land, town([]), town([])).measures["changed_ha"] == 0


@given(st.integers(-8, 8), st.integers(-8, 8), st.floats(0.2, 3))
def test_a_shift_is_found_under_any_light(down, across, gain):
    ground, seen = np.random.default_rng(0).random((1, 80, 80)), np.ones((64, 64), bool)
    moved = gain * np.roll(ground, (down, across), (1, 2)) + 1
    one, other = (detail(planes[:, 8:-8, 8:-8], seen) for planes in (ground, moved))
    assert misalignment(one, other, 8) == (down, across)
