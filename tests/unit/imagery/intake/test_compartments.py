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
    return [dict(zip(values, row, strict=True)) for row in zip(*values.values(), strict=True)]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        (columns(fid=[1, 2], NAME=["Ash", " Oak  Wood"]), ["Ash", "Oak Wood"]),
        (columns(OBJECTID=[1, 2], COMPNO=[12.0, 7.0]), ["Compartment 12", "Compartment 7"]),
        (columns(block_id=["4a", "B"]), ["Block 4a", "Block B"]),
        (columns(name=["Ash", "Ash"], id=[5, 6]), ["Compartment 5", "Compartment 6"]),
        (columns(name=["Ash", None, "Oak"]), ["Ash", "Estate feature 2", "Oak"]),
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


def test_features_can_be_united_and_nothing_more(stage, store):
    features = [{"type": "Feature", "geometry": each.__geo_interface__} for each in SQUARES]
    files = stage({"a.geojson": json.dumps({"type": "FeatureCollection", "features": features})})
    parent, parts, _ = read_region(AddRegion(name="A", files=files, compartments=False), store)
    assert (parent.zones, parts) == (None, ())
