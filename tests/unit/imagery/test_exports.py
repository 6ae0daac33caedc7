import csv

import numpy as np
import pyogrio
import pyogrio.raw
import pytest
import rasterio
import shapely
from affine import Affine

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery import results
from fieldnote.imagery.products import render
from fieldnote.imagery.zones.table import keep_table
from tests.unit.imagery.deriving import Found, by_zone, compare, estate
from tests.unit.imagery.land import SOIL, ground, hectares, pixel_box, with_patch

VECTORS = pytest.mark.parametrize("product", ["features.geojson", "features.gpkg", "features.kml"])
NAMES = ["=1+1", '<b>"A" & B</b>', "పొలం, 7"]


def export(land, evidence, product, region=None, sides=()):
    return land.store.path(render(evidence, product, [], region, land.store, sides))


def read_back(path, **options):
    """Its shapes and columns, as GDAL sees them."""
    meta, _, wkb, columns = pyogrio.raw.read(path, **options)
    cells = {name.lower(): list(each) for name, each in zip(meta["fields"], columns, strict=True)}
    return shapely.from_wkb(wkb), cells


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def zonal(land, tmp_path):
    boxes = [pixel_box(20 * n, 0, 20 * n + 20, 60) for n in range(3)]
    words = [np.array(NAMES, object)] * 2
    options = {"geometry_type": "Polygon", "crs": "EPSG:4326"}
    pyogrio.raw.write(
        tmp_path / "zones.gpkg", shapely.to_wkb(boxes), words, ["name", "code"], **options
    )
    zones = land.store.keep(tmp_path / "zones.gpkg")
    region = land.region(pixel_box(0, 0, 60, 60)).model_copy(update={"zones": zones})
    table = keep_table({"name": NAMES}, {"change_ha": np.array([-1.5, 2, np.nan])}, land.store)
    evidence = land.change(ground(), ground(), region=region)
    return evidence.model_copy(update={"kind": "zonal", "table": table}), region


@VECTORS
def test_gdal_reads_back_each_patch_with_its_hole_and_figures(land, product):
    after = with_patch(SOIL, np.s_[10:30, 10:30])
    after[15:25, 15:25] = ground()[0, 0]
    (shape,), cells = read_back(export(land, land.change(ground(), after), product))
    assert hectares(shape) == pytest.approx(3, rel=0.005)
    assert (cells["area_ha"], cells["direction"]) == ([3], ["decrease"])


@VECTORS
@pytest.mark.parametrize("strip_rows", [7, 60])
def test_a_scar_of_two_severities_is_one_feature_with_the_area_of_each(
    land, product, strip_rows, monkeypatch
):
    monkeypatch.setattr(results, "_STRIP_PIXELS", 60 * strip_rows)
    before, bands = ground((250, 600, 3000)), ("blue", "swir22", "nir")
    after = before.copy()
    after[10:30, 10:20], after[15:20, 10:20] = (250, 1000, 2500), (250, 2000, 1000)
    scenes = land.scene(before, bands=bands), land.scene(after, "2020-07-20", bands=bands)
    _, cells = read_back(export(land, land.analyse("change", "burn", *scenes), product))
    names = "area_ha", "low_severity_ha", "high_severity_ha", "regrowth_ha"
    assert [cells[name] for name in names] == [[2], [1.5], [0.5], [0]]


@VECTORS
def test_a_patch_is_split_at_the_antimeridian(land, product):
    place = {"crs": "EPSG:32660", "transform": Affine(10, 0, 833_700, 0, -10, 10_000)}
    evidence = land.change(ground(), with_patch(SOIL, np.s_[10:20]), **place)
    (shape,), _ = read_back(export(land, evidence, product))
    assert sorted(round(part.centroid.x) for part in shape.geoms) == [-180, 180]
    assert hectares(shape) == pytest.approx(6, rel=0.005)


@VECTORS
def test_an_empty_result_is_a_layer_with_no_features(land, product):
    assert (
        pyogrio.read_info(export(land, land.change(ground(), ground()), product))["features"] == 0
    )


def test_an_empty_table_keeps_its_heading(land):
    table = export(land, land.change(ground(), ground()), "table.csv")
    assert table.read_text("utf-8-sig").startswith("direction,area_ha,longitude,latitude")


@VECTORS
def test_zones_keep_their_names_and_an_empty_cell_stays_empty(land, zonal, product):
    shapes, cells = read_back(export(land, zonal[0], product, zonal[1]))
    assert (len(shapes), cells["name"]) == (3, NAMES)
    assert cells["change_ha"] == pytest.approx([-1.5, 2, np.nan], nan_ok=True)


def test_a_name_is_no_formula_and_a_negative_figure_is_still_a_number(land, zonal):
    rows = rows_of(export(land, zonal[0], "table.csv", zonal[1]))
    assert [row["name"] for row in rows] == ["'=1+1", *NAMES[1:]]
    assert [row["change_ha"] for row in rows] == ["-1.5", "2.0", ""]


def test_a_trend_has_a_row_for_each_date_in_its_table_and_its_geopackage(land):
    scenes = [
        land.scene(ground(), f"202{n}-07-01", flags=np.full((60, 60), flag))
        for n, flag in enumerate([4, 9, 4])
    ]
    evidence = land.analyse("trend", "vegetation", *scenes)
    statuses = [row["status"] for row in rows_of(export(land, evidence, "table.csv"))]
    _, cells = read_back(export(land, evidence, "features.gpkg"), layer="series")
    assert statuses == cells["status"] == ["used", "cloud", "used"]


def test_the_raster_names_its_classes(land):
    with rasterio.open(export(land, land.change(ground(), with_patch(SOIL)), "raster.tif")) as file:
        assert file.tags(ns="IMAGE_STRUCTURE")["LAYOUT"] == "COG"
        assert file.tags()[f"CLASS_{file.read(1)[15, 15]}"] == "decrease"


@pytest.mark.parametrize("kind", ["compare", "zonal"])
def test_a_comparison_and_a_zonal_table_have_every_file(land, kind):
    scenes = land.scene(ground()), land.scene(with_patch(SOIL), "2021-07-01")
    halves = [pixel_box(0, 0, 30, 60), pixel_box(30, 0, 60, 60)]
    if kind == "zonal":
        region, sides = estate(land, halves), []
        evidence = by_zone(Found(land, *scenes, region=region)).evidence
    else:
        found = [Found(land, *scenes, region=land.region(half)) for half in halves]
        region, evidence, sides = None, compare(*found).evidence, [each.evidence for each in found]
    assert len(rows_of(export(land, evidence, "table.csv", region))) == 2
    for product in ("features.geojson", "features.gpkg", "features.kml"):
        shapes, _ = read_back(export(land, evidence, product, region, sides), layer=0)
        assert len(shapes) == (2 if kind == "zonal" else 1)
    picture = land.store.path(render(evidence, "picture.png", scenes, region, land.store))
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_only_a_trend_has_a_chart(land):
    with pytest.raises(Refusal, match="Only a trend"):
        export(land, land.change(ground(), ground()), "chart.svg")
