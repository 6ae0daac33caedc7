import numpy as np
import pytest
import rasterio
from affine import Affine
from PIL import Image

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery import results
from fieldnote.imagery.legend import DECREASE, OUTSIDE, VERMILION
from fieldnote.imagery.products import MAX_OUTLINES
from fieldnote.imagery.tiles import draw_tile
from tests.unit.imagery.land import FOREST, SOIL, ground, hectares, pixel_box, with_patch
from tests.unit.imagery.showing import outlines, rendered, tile_at

ACROSS_180 = {"crs": "EPSG:32760", "transform": Affine(10, 0, 819_150, 0, -10, 8_119_000)}


@pytest.mark.parametrize("strip_rows", [1, 7, 60])
def test_outlines_are_one_valid_feature_a_patch_and_add_up(land, monkeypatch, strip_rows):
    monkeypatch.setattr(results, "_STRIP_PIXELS", strip_rows * 60)
    cleared = np.random.default_rng(0).random((2, 60, 60, 1)) < [[[[0.15]]], [[[0.7]]]]
    evidence = land.change(*np.where(cleared, SOIL, FOREST).astype(np.uint16))

    features = outlines(land, evidence)

    for direction in ("decrease", "increase"):
        areas = [facts["area_ha"] for _, facts in features if facts["direction"] == direction]
        assert len(areas) == evidence.measures[f"{direction}_patches"]
        assert sum(areas) == pytest.approx(evidence.measures[f"{direction}_ha"])
    for shape, facts in features:
        assert shape.is_valid
        assert shape.exterior.is_ccw
        assert hectares(shape) == pytest.approx(facts["area_ha"], rel=0.002)
        assert shape.centroid.coords[0] == pytest.approx(
            (facts["longitude"], facts["latitude"]), abs=1e-6
        )


def test_no_change_has_no_outlines(land):
    assert outlines(land, land.change(ground(), ground())) == []


def test_outlines_and_tiles_are_split_at_the_antimeridian(land):
    evidence = land.change(ground(), ground(SOIL), **ACROSS_180)
    ((shape, facts),) = outlines(land, evidence)
    assert sorted(round(part.centroid.x) for part in shape.geoms) == [-180, 180]
    assert hectares(shape) == pytest.approx(facts["area_ha"], rel=0.0025)
    for part in shape.geoms:
        assert tile_at(land, evidence, *part.centroid.coords[0], 14)[1] == VERMILION


def test_too_many_outlines_are_refused_with_a_way_out(land):
    evidence = land.change(ground(), ground())
    legend = [kind.model_copy(update={"patches": MAX_OUTLINES}) for kind in evidence.legend]
    crowded = evidence.model_copy(update={"legend": legend})
    with pytest.raises(Refusal, match="min_patch_ha"):
        rendered(land, crowded, "features.geojson")


def test_the_raster_is_a_cog_on_the_analysis_grid_and_is_made_once(land):
    evidence = land.change(ground(size=(600, 600)), with_patch(SOIL, size=(600, 600)))
    path = rendered(land, evidence, "raster.tif")
    with rasterio.open(path) as file:
        assert file.tags(ns="IMAGE_STRUCTURE")["LAYOUT"] == "COG"
        assert (file.transform[:6], file.nodata) == (evidence.inputs.grid.transform, OUTSIDE)
        assert file.overviews(1)
        assert file.colormap(1)[DECREASE][:3] == VERMILION[:3]
        assert np.array_equal(file.read(1), land.classes(evidence))

    land.store.path(evidence.raster).unlink()
    assert rendered(land, evidence, "raster.tif") == path


@pytest.mark.parametrize("z", [12, 16, 22])
def test_a_tile_shows_a_patch_where_it_is(land, z):
    evidence = land.change(ground(), with_patch(SOIL))
    for column, row, alpha in [(15, 15, VERMILION[3]), (15, 45, 0), (-20, 15, 0)]:
        point = pixel_box(column, row, column + 1, row + 1).centroid
        assert tile_at(land, evidence, point.x, point.y, z)[1][3] == alpha


@pytest.mark.parametrize("z", [0, 1, 9])
def test_a_tile_on_the_far_side_of_the_earth_is_clear(land, z):
    tile, _ = tile_at(land, land.change(ground(), ground(SOIL)), -165, -45, z)
    assert (tile.size, tile.getbbox()) == ((256, 256), None)


def test_a_tile_off_the_map_is_not_found(land):
    with pytest.raises(Refusal, match="no tile 1/2/0"):
        draw_tile(land.change(ground(), ground()), 1, 2, 0, land.store)


@pytest.mark.parametrize("bands", [("blue", "red", "nir"), ("blue", "red", "nir", "green")])
def test_the_picture_marks_the_change_on_its_last_panel_only(land, bands):
    scenes = [
        land.scene(pixels[..., [0, 1, 2, 1]], bands=bands)
        for pixels in (ground(), with_patch(SOIL))
    ]
    region = land.region(pixel_box(0, 0, 40, 60))
    evidence = land.measure(*scenes, region=region)

    picture = np.asarray(Image.open(rendered(land, evidence, "picture.png", scenes, region)), int)

    marked = (np.abs(picture - VERMILION[:3]) < 20).all(axis=2)
    before, after, change = (part.mean() for part in np.array_split(marked[:-70], 3, axis=1))
    assert (before, after) == (0, 0)
    assert change > 0.02


def test_a_picture_of_a_grid_in_degrees_keeps_the_grounds_shape(land):
    at_60_north = {"crs": "EPSG:4326", "transform": Affine(1e-4, 0, 10, 0, -1e-4, 60)}
    scenes = [land.scene(pixels, **at_60_north) for pixels in (ground(), with_patch(SOIL))]

    picture = Image.open(rendered(land, land.measure(*scenes), "picture.png", scenes))

    marked = (np.abs(np.asarray(picture, int)[:-70] - VERMILION[:3]) < 20).all(axis=2)
    assert marked.any(axis=0).sum() / marked.any(axis=1).sum() == pytest.approx(0.5, abs=0.03)
