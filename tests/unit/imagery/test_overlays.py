"""How objects and long legends are shown."""

import numpy as np
import pytest
import shapely
from affine import Affine
from PIL import Image

from fieldnote.common.contracts.evidence import MapClass
from fieldnote.imagery.captions import key, readable, title
from fieldnote.imagery.legend import CYAN
from tests.unit.imagery.land import hectares, pixel_box, shipped_cards
from tests.unit.imagery.showing import outlines, rendered, tile_at
from tests.unit.imagery.town import DISCS, FINE, aerial, detect, house, town

ACROSS_180 = {"crs": "EPSG:4326", "transform": Affine(3e-6, 0, 179.9997, 0, -3e-6, -17)}


def colour_at(land, evidence, column, row, z):
    point = pixel_box(column - 1, row - 1, column + 1, row + 1, transform=FINE).centroid
    return tile_at(land, evidence, point.x, point.y, z)[1]


def test_each_object_is_one_feature_with_its_area_and_confidence(land):
    evidence = detect(land, [house(0, 10), house(40, 10)], found={"confidence": [0.6, 0.8]})
    features = outlines(land, evidence)
    assert [facts["confidence"] for _, facts in features] == [0.6, 0.8]
    for shape, facts in features:
        assert shape.exterior.is_ccw
        assert hectares(shape) == pytest.approx(facts["area_ha"], rel=0.002)


def test_marks_are_points_on_either_side_of_the_antimeridian(land):
    scene, found = aerial(land, **ACROSS_180), {"transform": ACROSS_180["transform"]}
    evidence = detect(land, DISCS, "trees", scene, found=found)
    points = [shape for shape, _ in outlines(land, evidence)]
    assert [point.x for point in points] == pytest.approx([179.99985, -179.9997], abs=1e-7)
    assert all(tile_at(land, evidence, point.x, point.y, 19)[1][3] for point in points)


def test_no_objects_give_no_features_and_clear_tiles(land):
    evidence = detect(land, [])
    assert outlines(land, evidence) == []
    assert colour_at(land, evidence, 50, 50, 18)[3] == 0


def test_a_line_parts_roofs_that_touch_and_a_courtyard_stays_open(land):
    court = shapely.box(100, 100, 200, 200) - shapely.box(130, 130, 170, 170)
    evidence = detect(land, [house(0, 10), house(40, 10), court])
    places = (20, 25), (40, 25), (115, 150), (150, 150)
    roof, wall, wing, yard = (colour_at(land, evidence, *place, 19)[3] for place in places)
    assert yard == 0 < roof == wing < 100 < 200 < wall


@pytest.mark.parametrize("z", [0, 8, 14, 17, 21, 30])
def test_a_small_object_shows_at_any_zoom(land, z):
    assert colour_at(land, detect(land, [shapely.box(50, 50, 56, 56)]), 53, 53, z)[3] > 0


def test_the_scene_is_not_faded_beneath_objects(land):
    scene = aerial(land)
    evidence = detect(land, [house(30, 40)], scene=scene)
    picture = np.asarray(Image.open(rendered(land, evidence, "picture.png", [scene])), int)
    plain, marked = np.split(picture[100:-70, 10:-10], 2, axis=1)
    assert 0.9 < (plain == marked).all(axis=2).mean() < 0.99
    assert (np.abs(marked - CYAN[:3]) < 20).all(axis=2).any()


def test_a_scene_without_colour_is_shown_in_grey(land):
    scene = aerial(land, town()[..., :1], bands=("nir",))
    own = shipped_cards()[0].model_copy(update={"bands": ("nir",), "classes": ("sheds",)})
    evidence = detect(land, [house(30, 40)], "sheds", scene, models=(own,))
    picture = np.asarray(Image.open(rendered(land, evidence, "picture.png", [scene])))
    panel = picture[100:700, 30:700]
    assert np.ptp(panel, axis=2).max() == 0 < np.ptp(panel)
    assert title(evidence.inputs.measurement, None) == "Sheds found"


def test_a_key_counts_objects_and_gives_no_area_for_marks(land):
    assert key(detect(land, [house(0, 0), house(40, 0)]))[0].label == "Buildings: 2 (0.0238 ha)"
    assert key(detect(land, DISCS, "trees"))[0].label == "Trees: 2"


def test_a_long_legend_names_its_largest_in_distinct_colours_and_sums_the_rest(land):
    legend = [
        MapClass(code=3 + n, name=f"a_to_{n}", colour=(40 * (n % 6), 90, 200, 255), area_ha=n)
        for n in range(30)
    ]
    changes = {"legend": readable(legend), "objects": None}
    *entries, _unseen = key(detect(land, []).model_copy(update=changes))
    assert (entries[0].label, entries[-1].label) == ("A to 29: 29 ha", "Other: 231 ha")
    assert len({entry.colour for entry in entries}) == len(entries) == 9
