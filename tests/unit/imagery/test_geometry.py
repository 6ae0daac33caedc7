import numpy as np
import pytest
import shapely
from affine import Affine
from rasterio.warp import reproject

from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.layers import Layers
from tests.unit.imagery.land import (
    SOIL,
    TEN_METRES,
    UTM,
    ground,
    hectares,
    pixel_box,
    with_patch,
)

ACROSS_180 = [
    ("EPSG:32760", Affine(10, 0, 819_150, 0, -10, 8_119_000)),
    ("EPSG:4326", Affine(1e-4, 0, 179.997, 0, -1e-4, -17)),
    ("EPSG:3857", Affine(10, 0, 20_037_208, 0, -10, -1_920_000)),
]


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        ("EPSG:4326", Affine(1e-4, 0, 10, 0, -1e-4, 60)),
        ("EPSG:4269", Affine(1e-4, 0, -105, 0, -1e-4, 40)),
        ("EPSG:3857", Affine(10, 0, 900_000, 0, -10, 5_950_000)),
        ("EPSG:2263", Affine(30, 0, 1_000_000, 0, -30, 200_000)),
        ("+proj=sinu +R=6371007.181", Affine(463, 0, 7_000_000, 0, -463, 2_000_000)),
    ],
    ids=["degrees", "NAD83 degrees", "Web Mercator", "feet", "no EPSG code"],
)
def test_hectares_are_on_the_ground(land, crs, transform):
    evidence = land.change(ground(), with_patch(SOIL), crs=crs, transform=transform)
    true = hectares(pixel_box(10, 10, 20, 20, crs, transform))
    assert evidence.measures["decrease_ha"] == pytest.approx(true, rel=0.0025)


def test_a_map_of_the_whole_world_has_the_area_and_bounds_of_the_earth(land):
    world = Affine(1, 0, -180, 0, -1, 90)
    evidence = land.measure(land.scene(ground(size=(180, 360)), crs="EPSG:4326", transform=world))
    assert evidence.measures["area_ha"] == pytest.approx(510_065_622 * 100, rel=0.001)
    assert evidence.bounds == (-180, -90, 180, 90)


def test_scenes_of_one_shape_on_shifted_grids_are_compared_where_they_overlap(land):
    shifted = TEN_METRES @ Affine.translation(10, 10)
    after = land.scene(with_patch(SOIL, np.s_[:10, :10]), transform=shifted)
    measures = land.measure(land.scene(with_patch(SOIL)), after).measures
    assert (measures["valid_ha"], measures["decrease_ha"], measures["increase_ha"]) == (25, 0, 0)


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        (UTM, Affine(30, 0, 500_101, 0, -30, 4_999_951)),
        (UTM, Affine(3, 0, 499_950.2, 0, -3, 5_000_050.2)),
        ("EPSG:32632", Affine(10, 0, 971_500, 0, -10, 5_017_500)),
        ("EPSG:4326", Affine(1e-4, 0, 15.001, 0, -1e-4, 45.153)),
    ],
)
def test_another_grid_is_resampled_as_gdal_does_it(land, crs, transform):
    stored = np.random.default_rng(0).random((90, 90), np.float32)
    expected = np.empty((60, 60), np.float32)
    source = {"src_crs": crs, "src_transform": transform}
    reproject(stored, expected, dst_crs=UTM, dst_transform=TEN_METRES, dst_nodata=np.nan, **source)

    with Layers(land.store) as layers:
        key = land.raster(stored, crs, transform)
        found = layers.values(key, 1, PixelGrid(UTM, TEN_METRES, 60, 60))

    assert np.isfinite(expected).mean() > 0.1
    assert np.isclose(found, expected, equal_nan=True).mean() > 0.995


def test_scenes_that_only_touch_do_not_overlap(land):
    beside = land.scene(ground(), transform=TEN_METRES @ Affine.translation(60, 0))
    assert land.measure(land.scene(ground()), beside).kind == "no_overlap"


def test_a_region_selects_pixels_by_their_centre_and_keeps_its_holes(land):
    shape = pixel_box(4.6, 4.4, 25.4, 25.6).difference(pixel_box(10, 10, 15, 20))
    measures = land.change(ground(), with_patch(SOIL), region=land.region(shape)).measures
    assert measures["region_ha"] == pytest.approx((20 * 22 - 50) / 100)
    assert measures["decrease_ha"] == pytest.approx(0.5)


def test_the_part_of_a_region_beyond_the_imagery_is_not_seen(land):
    evidence = land.change(ground(), ground(), region=land.region(pixel_box(30, 0, 150, 60)))
    assert evidence.measures["unseen_percent"] == pytest.approx(75, abs=0.1)
    assert "The imagery covers only 25% of the region." in evidence.warnings


def test_a_region_the_size_of_a_hemisphere_still_finds_its_scene(land):
    region = land.region(shapely.segmentize(shapely.box(-60, -10, 110, 80), 1))
    assert land.change(ground(), with_patch(SOIL), region=region).measures["decrease_ha"] == 1


def test_a_small_region_is_measured_on_its_own_window(land):
    scene = land.scene(ground(size=(1500, 1500)))
    grid = land.measure(scene, region=land.region(pixel_box(1020, 700, 1030, 706))).inputs.grid
    assert (grid.width, grid.height) == (10, 6)


@pytest.mark.parametrize(
    ("shape", "kind"),
    [
        (pixel_box(100, 100, 120, 120), "no_overlap"),
        (pixel_box(59, 0, 200, 60), "no_overlap"),
        (shapely.transform(pixel_box(10, 10, 20, 20), np.fliplr), "swapped_axes"),
        (pixel_box(10.6, 10.6, 10.9, 10.9), "no_data"),
    ],
    ids=["elsewhere", "a sliver", "latitude first", "under a pixel"],
)
def test_a_region_without_pixels_says_why(land, shape, kind):
    assert land.change(ground(), ground(), region=land.region(shape)).kind == kind


@pytest.mark.parametrize(("crs", "transform"), ACROSS_180)
def test_a_region_and_a_scene_may_cross_the_antimeridian(land, crs, transform):
    halves = shapely.box(179.998, -18, 180, -16), shapely.box(-180, -18, -179.998, -16)
    scene = land.scene(ground(), crs=crs, transform=transform)

    evidence = land.measure(scene, region=land.region(shapely.MultiPolygon(halves)))

    west, _, east, _ = evidence.bounds
    assert (west, east) == pytest.approx((179.998, -179.998), abs=3e-4)
    share = evidence.measures["valid_ha"] / land.measure(scene).measures["valid_ha"]
    assert share == pytest.approx(0.7, abs=0.05)


def test_scenes_on_either_side_of_the_antimeridian_are_compared(land):
    crs, transform = ACROSS_180[0]
    west_of = Affine(1e-4, 0, -180.01, 0, -1e-4, -16.98)
    after = land.scene(ground(SOIL, (200, 200)), crs="EPSG:4326", transform=west_of)
    evidence = land.measure(land.scene(ground(), crs=crs, transform=transform), after)
    assert evidence.measures["decrease_ha"] == pytest.approx(36, rel=0.003)
