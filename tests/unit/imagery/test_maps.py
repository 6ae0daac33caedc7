import io
import json

import numpy as np
import pytest
import shapely
from affine import Affine
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from fieldnote.common.contracts.maps import FindFeatures
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.maps.describing import describe_map
from fieldnote.imagery.maps.features import find_features
from fieldnote.imagery.maps.looks import look_of
from fieldnote.imagery.maps.scene_tiles import draw_scene_tile
from tests.unit.imagery.deriving import Found, by_zone, compare, estate, named
from tests.unit.imagery.land import SOIL, ground, pixel_box, with_patch
from tests.unit.imagery.showing import rendered, tile_at, tile_place

RGB = "red", "green", "blue"
GREEN, RED = (300, 900, 300), (1100, 300, 300)


def middle(column, row, **grid):
    return pixel_box(column, row, column + 1, row + 1, **grid).centroid.coords[0]


def colour_at(land, scene, place, z, beside=None):
    x, y = tile_place(*place, z)
    webp = draw_scene_tile(scene, beside, z, int(x), int(y), land.store)
    tile = Image.open(io.BytesIO(webp)).convert("RGBA")
    return np.array(tile.getpixel((int(x % 1 * 256), int(y % 1 * 256))))


def features(land, evidence, region=None, **query):
    path = rendered(land, evidence, "features.gpkg", region=region)
    return find_features(path, FindFeatures(evidence_id=evidence.id, **query))


def around(place, degrees=2e-5):
    return shapely.Point(place).buffer(degrees).bounds


@settings(max_examples=12, deadline=None, suppress_health_check=list(HealthCheck), derandomize=True)
@given(st.integers(12, 19), st.integers(1, 3), st.integers(1, 3))
def test_ground_is_drawn_in_its_place_and_colour_at_every_zoom(land, z, across, down):
    pixels, left, top = ground(GREEN, (100, 100)), 20 * across, 20 * down
    pixels[top : top + 20, left : left + 20], pixels[:20, :20] = RED, 0
    scene = land.scene(pixels, bands=RGB)
    assert colour_at(land, scene, middle(left + 10, top + 10), z) == pytest.approx(
        (238, 42, 42, 255), abs=22
    )
    assert colour_at(land, scene, middle(90, 90), z) == pytest.approx((42, 200, 42, 255), abs=22)
    assert colour_at(land, scene, middle(10, 10), z)[3] == 0
    assert colour_at(land, scene, middle(110, 50), z)[3] == 0


def test_a_gap_does_not_darken_the_ground_beside_it(land):
    pixels = ground(GREEN)
    pixels[:, :30] = 0
    scene = land.scene(pixels, bands=RGB)
    edge, inside = (colour_at(land, scene, middle(x, 30), 18) for x in (29.6, 45))
    assert edge == pytest.approx(inside, abs=6)


def test_two_dates_share_one_stretch_only_when_drawn_beside_each_other(land):
    bright = ground(GREEN)
    bright[:30] = 4000
    one, other = land.scene(ground(GREEN), bands=RGB), land.scene(bright, bands=RGB)
    place = middle(30, 50)
    alone = colour_at(land, one, place, 16)
    paired = colour_at(land, one, place, 16, other), colour_at(land, other, place, 16, one)
    assert paired[0] == pytest.approx(paired[1], abs=3)
    assert alone[1] > paired[0][1] + 50


@pytest.mark.parametrize(
    ("bands", "words"),
    [
        (RGB, "True colour"),
        (("green", "red", "nir"), "plants are red"),
        (("red", "nir", "swir16"), "plants are green"),
        (("blue", "red", "nir"), "NDVI"),
        (("nir",), "The nir band"),
    ],
)
def test_a_scene_gets_the_best_colours_that_its_bands_allow(land, bands, words):
    scene = land.scene(ground(), bands=bands)
    assert words in look_of(scene, None, land.store).scheme.name
    assert colour_at(land, scene, middle(30, 30), 15)[3] == 255


def test_from_afar_a_large_scene_is_drawn_from_a_small_copy(land):
    pixels = ground(GREEN, (300, 4200))
    pixels[:, 2100:] = RED
    scene = land.scene(pixels, bands=RGB)
    west, east = (colour_at(land, scene, middle(x, 150), 9) for x in (1000, 3000))
    assert (west.argsort()[-2], east.argsort()[-2]) == (1, 0)
    assert len(list((land.folder / "derived/overviews").iterdir())) == 3


def test_a_scene_across_the_antimeridian_shows_on_both_sides_and_nowhere_else(land):
    grid = {"crs": "EPSG:4326", "transform": Affine(1e-4, 0, 179.997, 0, -1e-4, -16)}
    scene = land.scene(ground(GREEN), bands=RGB, **grid)
    for z in (13, 17):
        seen = [colour_at(land, scene, (x, -16.003), z)[3] for x in (179.999, -179.999, 0)]
        assert seen == [255, 255, 0]
    with pytest.raises(Refusal, match="no tile"):
        draw_scene_tile(scene, None, 2, 4, 0, land.store)


def test_the_legend_has_the_colours_of_the_tiles_and_the_hectares_of_the_result(land):
    scenes = land.scene(ground()), land.scene(with_patch(SOIL), "2021-07-01")
    evidence = land.measure(*scenes)
    shown = describe_map(evidence, scenes, None)
    assert [(each.label, each.area_ha) for each in shown.legend] == [
        ("Decrease", 1),
        ("Increase", 0),
    ]
    assert tile_at(land, evidence, *middle(15, 15), 16)[1] == shown.legend[0].colour
    (after,) = shown.backdrops
    assert (shown.before.date, after.date) == ("2020-07-01", "2021-07-01")
    assert (shown.before.beside_id, after.beside_id) == (after.scene_id, shown.before.scene_id)
    assert describe_map(land.measure(scenes[0]), scenes[:1], None).before is None


def test_a_comparison_of_distant_places_has_a_scene_for_each_and_no_swipe(land):
    founds = []
    for name, west, day in (("Home", 500_000, "2020-07-01"), ("Away", 600_000, "2021-07-01")):
        transform = Affine(10, 0, west, 0, -10, 5_000_000)
        region = named(land, name, pixel_box(0, 0, 60, 60, transform=transform))
        scene = land.scene(ground(), day, transform=transform)
        founds.append(
            Found(land, scene.model_copy(update={"bounds": region.bounds}), region=region)
        )
    scenes, sources = [each.scenes[0] for each in founds], [each.evidence for each in founds]
    shown = describe_map(compare(*founds).evidence, scenes, None, sources)
    assert ({each.scene_id for each in shown.backdrops}, shown.before) == (
        {s.id for s in scenes},
        None,
    )
    assert [side.name[:4] for side in shown.sides] == ["Home", "Away"]


def test_a_point_finds_its_patch_and_the_hole_in_a_patch_finds_none(land):
    after = with_patch(SOIL, np.s_[10:40, 10:40])
    after[15:35, 15:35], after[50:55, 50:55] = ground()[0, 0], SOIL
    evidence = land.change(ground(), after)
    ring, square = features(land, evidence).items
    assert (ring.figures, square.figures) == ({"area_ha": 5}, {"area_ha": 0.25})
    assert features(land, evidence, near=around(middle(52, 52))).items == (square,)
    assert features(land, evidence, near=around(middle(25, 25))).items == ()
    assert features(land, land.change(ground(), ground())).total == 0


def test_an_intricate_outline_fits_in_a_message_and_keeps_its_area(land):
    after = ground(SOIL, (400, 400))
    after[1:-1:2, 1:-1:2] = ground()[0, 0]
    found = features(land, land.change(ground(size=(400, 400)), after))
    assert len(found.model_dump_json()) < 900_000
    assert found.items[0].figures["area_ha"] == pytest.approx(1600 - 199**2 / 100)
    assert json.loads(found.items[0].geometry)["coordinates"]


def test_zones_come_by_rank_with_their_rows(land):
    region = estate(land, [pixel_box(30, 0, 60, 60), pixel_box(0, 0, 30, 60)], ["East", "West"])
    scenes = land.scene(ground()), land.scene(with_patch(SOIL), "2021-07-01")
    evidence = by_zone(Found(land, *scenes, region=region, direction="decrease")).evidence
    west, east = features(land, evidence, region).items
    assert (west.label, west.figures["rank"], west.figures["decrease_ha"]) == ("West", 1, 1)
    assert features(land, evidence, region, near=around(middle(45, 30))).items == (east,)
