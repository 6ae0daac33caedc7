import numpy as np
import pytest
import shapely
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.imagery.expectations import Scores
from fieldnote.imagery.legend import PRESENT
from fieldnote.router.steps import round_down
from tests.unit.imagery.land import UTM, hectares, pixel_box, shipped_cards
from tests.unit.imagery.town import DISCS, FINE, HOUSES, aerial, detect, house, town

HOUSE_HA = 40 * 33 * 0.3**2 / 10_000


def card(name="buildings", **changes):
    return next(each for each in shipped_cards() if each.name == name).model_copy(update=changes)


def says(evidence, words):
    return any(words in warning for warning in evidence.warnings)


def test_the_shipped_model_counts_drawn_houses(land):
    evidence = land.analyse("detect", "buildings", aerial(land))
    assert evidence.measures["count"] == len(HOUSES)
    assert evidence.measures["area_ha"] == pytest.approx(len(HOUSES) * HOUSE_HA, rel=0.2)
    assert all(land.classes(evidence)[y + 16, x + 20] == PRESENT for x, y in HOUSES)


def test_roofs_that_touch_are_two_objects(land):
    evidence = detect(land, [house(0, 10), house(40, 10), house(200, 200)])
    expected = {"count": 3, "count_north_west": 2, "count_south_east": 1, "count_centre": 0}
    expected |= {"area_ha": 3 * HOUSE_HA, "largest_ha": HOUSE_HA, "mean_confidence": 0.9}
    assert {name: evidence.measures[name] for name in expected} == pytest.approx(expected)
    assert (evidence.legend[0].patches, len(evidence.patches)) == (3, 3)
    assert (land.classes(evidence) == PRESENT).sum() == 3 * 40 * 33


def test_an_object_belongs_to_the_region_of_its_centre_and_is_kept_whole(land):
    region = land.region(pixel_box(100, 100, 200, 200, transform=FINE))
    evidence = detect(land, [house(85, 110), house(75, 160), house(0, 0)], region=region)
    (patch,) = evidence.patches
    assert evidence.measures["area_ha"] == pytest.approx(HOUSE_HA)
    place = pixel_box(85, 110, 125, 143, transform=FINE).centroid
    assert (patch.longitude, patch.latitude) == pytest.approx((place.x, place.y), abs=1e-7)
    assert (land.classes(evidence) == PRESENT).sum() == 25 * 33


def test_nothing_is_counted_under_cloud_or_in_no_data(land):
    pixels, flags = town().copy(), np.full((256, 256), 4)
    pixels[:100, :100], flags[:100, 128:] = 0, 9
    evidence = detect(land, [house(*at) for at in HOUSES], scene=aerial(land, pixels, flags=flags))
    assert evidence.measures["count"] == 2


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        ("EPSG:4326", Affine(3e-6, 0, 10, 0, -3e-6, 60)),
        ("EPSG:3857", Affine(0.6, 0, 1e6, 0, -0.6, 8.4e6)),
        (UTM, FINE),
    ],
)
def test_areas_are_those_on_the_ground(land, crs, transform):
    scene = aerial(land, crs=crs, transform=transform)
    evidence = detect(land, [house(30, 40)], scene=scene, found={"transform": transform})
    on_ground = hectares(pixel_box(30, 40, 70, 73, crs, transform))
    assert evidence.measures["area_ha"] == pytest.approx(on_ground, rel=0.002)
    assert (land.classes(evidence)[40:73, 30:70] == PRESENT).all()


def test_finding_none_does_not_prove_that_there_is_none(land):
    measures = detect(land, []).measures
    assert (measures["count"], measures["area_ha"], measures["count_low"]) == (0, 0, 0)
    assert measures["count_high"] > 0
    assert "mean_confidence" not in measures


def test_a_threshold_drops_the_doubtful_but_does_not_lower_the_most_to_expect(land):
    outlines, found = [house(*at) for at in HOUSES], {"confidence": [0.6, 0.7, 0.8, 0.9]}
    every, sure = (detect(land, outlines, found=found, threshold=t).measures for t in (0, 0.8))
    assert (every["count"], sure["count"]) == (4, 2)
    assert sure["count_high"] == every["count_high"]


def test_the_least_size_of_a_major_object_keeps_the_largest(land):
    outlines = [house(0, 0), shapely.box(100, 100, 110, 110)]
    least = round_down(detect(land, outlines).patches[0].area_ha / 2)
    assert detect(land, outlines, min_patch_ha=least).measures["count"] == 1


def test_marks_have_a_nominal_area_and_none_is_larger_than_another(land):
    evidence = detect(land, DISCS, "trees", min_patch_ha=1)
    assert evidence.measures["count"] == 2
    assert evidence.measures["area_ha"] == pytest.approx(2 * evidence.measures["marker_ha"])
    assert "nominal" in evidence.method
    assert says(evidence, "gives no sizes")
    assert says(evidence, "no nir band")
    assert not evidence.patches


def test_only_the_class_asked_for_is_counted_and_no_scores_give_no_range(land):
    own = card(name="buildings", classes=("ships", "piers"), output="boxes", expected={})
    outlines = [house(*at) for at in HOUSES]
    evidence = detect(land, outlines, "piers", found={"classes": [0, 1, 0, 0]}, models=(own,))
    assert (evidence.measures["count"], evidence.patches[0].label) == (1, "piers")
    assert "count_low" not in evidence.measures
    assert says(evidence, "its error is unknown")


@pytest.mark.parametrize(("size_m", "warned"), [(0.3, False), (0.9, True)])
def test_a_scene_coarser_than_the_model_works_at_is_warned_of(land, size_m, warned):
    scene = aerial(land, transform=FINE @ Affine.scale(size_m / 0.3), resolution_m=size_m)
    assert says(detect(land, [], scene=scene), "works best at") is warned


@pytest.mark.parametrize(("found", "ends"), [(0, (0, 2)), (1, (0, 4)), (5, (2, 10))])
def test_the_range_of_a_small_count_allows_for_chance(found, ends):
    assert Scores(precision=0.64, recall=0.69).count_range(found) == ends


@given(st.floats(0.01, 1), st.floats(0.01, 1), st.integers(0, 10**6))
def test_the_range_holds_the_count_and_the_cards_best_guess(precision, recall, found):
    low, high = Scores(precision, recall).count_range(found)
    assert 0 <= low <= found <= high
    assert low <= round(found * precision / recall) <= high
