import json

import numpy as np
import pyogrio
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.catalogue import AddRegion
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.regions import read_region
from fieldnote.imagery.places.naming import name_compartments

SQUARES = [shapely.box(78 + n / 4, 17, 78.25 + n / 4, 17.25) for n in range(3)]
NAMES = ["Ash", "Bérch", "చింత"]


def columns(**values):
    rows = enumerate(zip(*values.values(), strict=True), start=1)
    return {position: dict(zip(values, row, strict=True)) for position, row in rows}


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        (columns(fid=[1, 2], NAME=["Ash", " Oak  Wood"]), ["Ash", "Oak Wood"]),
        (columns(OBJECTID=[1, 2], COMPNO=[12.0, 7.0]), ["Compartment 12", "Compartment 7"]),
        (columns(block_id=["4a", "B"]), ["Block 4a", "Block B"]),
        (columns(name=["Ash", "Ash"], id=[5, 6]), ["Compartment 5", "Compartment 6"]),
        (columns(name=["Ash", None, "Oak"]), ["Ash", "Estate feature 2", "Oak"]),
        (columns(name=["estate", "Annex"]), ["Estate feature 1", "Annex"]),
        (columns(name=["Be\u0301rch", "Oak"]), ["Bérch", "Oak"]),
        (columns(owner_name=["Ravi", "Sita"]), ["Estate feature 1", "Estate feature 2"]),
    ],
)
def test_the_column_that_tells_features_apart_names_them(rows, names):
    assert name_compartments(rows, "Estate", None).names == names


def test_namesakes_stay_apart_and_are_reported():
    naming = name_compartments(columns(name=["Ash", "Oak", "Ash"]), "Estate", None)
    assert naming.names == ["Ash", "Oak", "Ash"]
    assert "several features share: Ash" in naming.assumptions[-1]


def test_a_column_that_is_given_is_used_or_refused_by_name():
    rows = columns(name=["Ash", "Oak"], Local=["Badi", "Chhoti"])
    assert name_compartments(rows, "Estate", "local").names == ["Badi", "Chhoti"]
    with pytest.raises(Refusal, match="There are: name, Local"):
        name_compartments(rows, "Estate", "title")


@given(st.lists(st.none() | st.floats() | st.integers() | st.text(st.characters()), min_size=1))
def test_any_values_give_names_that_can_be_stored(values):
    names = name_compartments(columns(name=values), "Estate", "name").names
    assert len(names) == len(values)
    assert all(0 < len(name) <= 200 and b"\0" not in name.encode() for name in names)


@pytest.mark.parametrize("suffix", ["geojson", "gpkg", "shp", "kml"])
def test_every_format_gives_the_same_compartments_and_zones(suffix, tmp_path, stage, store):
    (folder := tmp_path / "sent").mkdir()
    pyogrio.raw.write(
        folder / f"estate.{suffix}",
        shapely.to_wkb(SQUARES),
        [np.array(NAMES, object)],
        ["name"],
        crs="EPSG:4326",
        geometry_type="Polygon",
        driver={"shp": "ESRI Shapefile", "geojson": "GeoJSON"}.get(suffix, suffix.upper()),
        encoding="UTF-8",
    )
    files = stage({path.name: path.read_bytes() for path in folder.iterdir()})
    parent, parts, _ = read_region(AddRegion(name="Estate", files=files), store)
    assert [(part.name, part.parent_id) for part in parts] == [(n, parent.id) for n in NAMES]
    assert sum(part.area_ha for part in parts) == pytest.approx(parent.area_ha)
    assert shapely.from_geojson(store.read(parts[1].file)).equals(SQUARES[1])
    (layer := tmp_path / "zones.gpkg").hardlink_to(store.path(parent.zones))
    _, _, zones, (names, *_) = pyogrio.raw.read(layer)
    assert (list(names), shapely.equals(shapely.from_wkb(zones), SQUARES).all()) == (NAMES, True)


def feature(shape, **members):
    return {"type": "Feature", "geometry": shape and shape.__geo_interface__, **members}


@pytest.fixture
def upload(stage, store):
    def read(features, **fields):
        files = stage(
            {"a.geojson": json.dumps({"type": "FeatureCollection", "features": features})}
        )
        return read_region(AddRegion(name="A", files=files, **fields), store)

    return read


def test_features_can_be_united_and_nothing_more(upload):
    parent, parts, _ = upload([*map(feature, SQUARES)], compartments=False)
    assert (parent.zones, parts) == (None, ())


def test_features_with_no_area_are_reported_and_shift_no_positions(upload):
    shapes = [None, SQUARES[0], shapely.Point(78, 17), shapely.MultiPolygon(SQUARES[::2])]
    _, parts, assumptions = upload([*map(feature, shapes)])
    assert [part.name for part in parts] == ["A feature 2", "A feature 4"]
    assert parts[1].area_ha == pytest.approx(2 * parts[0].area_ha)
    assert "no area: 2 of the features" in assumptions[-1]


def test_a_features_own_id_can_name_it(upload):
    _, parts, _ = upload([feature(SQUARES[0], id=7), feature(SQUARES[1], id="9", properties={})])
    assert [part.name for part in parts] == ["Compartment 7", "Compartment 9"]


def test_the_misshapen_feature_of_many_is_named(upload):
    broken = {"geometry": {"type": "Polygon", "coordinates": [[[78, 17], [79, 17]]]}}
    with pytest.raises(Refusal, match=r"Feature 3 is misshapen.*three corners"):
        upload([feature(None), feature(SQUARES[0]), broken])


def test_compartments_add_no_file_each_to_the_store(upload, tmp_path):
    upload([feature(shapely.box(n / 8, 0, (n + 1) / 8, 1)) for n in range(50)])
    assert len([*tmp_path.glob("objects/sha256/*/*")]) == 3


def test_strips_that_all_cross_each_other_are_refused_before_they_are_united(upload):
    steps = np.arange(3000) / 3000
    strips = [*shapely.box(steps, 0, steps + 1e-4, 1), *shapely.box(0, steps, 1, steps + 1e-4)]
    with pytest.raises(Refusal, match="cross too often"):
        upload([*map(feature, strips)])
