import json

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Geod
from shapely import Point, Polygon, box

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.coordinates import LON_LAT
from fieldnote.imagery.intake.polygons import areas_ha, in_lon_lat, unite
from tests.unit.imagery.intake.making import write_vector, zipped

FIELD = box(15, 45, 15.01, 45.01).difference(box(15.002, 45.002, 15.004, 45.004))
SQUARE_KILOMETRE = box(500_000, 5_000_000, 501_000, 5_001_000)
UTM = "EPSG:32633"
# On its central meridian, UTM shrinks lengths by 0.9996.
ITS_HECTARES = pytest.approx(100 / 0.9996**2, rel=1e-6)


def geojson(shape, **members):
    return json.dumps(shape.__geo_interface__ | members)


def collection(*shapes):
    features = [{"type": "Feature", "geometry": each and each.__geo_interface__} for each in shapes]
    return json.dumps({"type": "FeatureCollection", "features": features})


def kml(polygon):
    outer, inner = (
        f"<LinearRing><coordinates>\n{' '.join(f'{x}, {y},120' for x, y in ring.coords)}"
        "</coordinates></LinearRing>"
        for ring in (polygon.exterior, *polygon.interiors)
    )
    return f"""<kml xmlns="http://www.opengis.net/kml/2.2"><Folder><Placemark><MultiGeometry>
        <Point><coordinates>1,2</coordinates></Point>
        <Polygon><outerBoundaryIs>{outer}</outerBoundaryIs>
        <innerBoundaryIs>{inner}</innerBoundaryIs></Polygon>
    </MultiGeometry></Placemark></Folder></kml>"""


def test_every_format_gives_the_same_region(add_region, outline, tmp_path):
    parts = write_vector(tmp_path / "f.shp", FIELD, "EPSG:4326")
    in_folder = {f"maps/{name.upper()}": content for name, content in parts.items()}
    uploads = [
        {"geometry.geojson": geojson(FIELD)},
        {"f.json": "\ufeff" + collection(shapely.force_3d(FIELD, 9), None, Point(0, 0))},
        {"f.kml": kml(FIELD)},
        {"f.kmz": zipped({"doc.kml": kml(FIELD), "files/pin.png": b"png"})},
        parts,
        {"f.zip": zipped(in_folder | {"__MACOSX/maps/._F.SHP": b"", "about.json": "{}"})},
        write_vector(tmp_path / "g.gpkg", FIELD, "EPSG:4326"),
    ]
    (region,) = {add_region(files) for files in uploads}
    assert outline(region).equals(FIELD)
    assert region.bounds == FIELD.bounds


def test_a_regions_id_depends_on_its_name_and_shape(add_region):
    calls = [("A", (1, 1, 2, 2)), ("B", (1, 1, 2, 2)), ("A", (1, 1, 2, 3))]
    assert len({add_region(name=name, box=bounds).id for name, bounds in calls}) == 3


def test_any_crs_gives_true_ground_area(add_region, tmp_path):
    legacy = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32633"}}
    regions = [
        add_region(box=SQUARE_KILOMETRE.bounds, crs="epsg 32633"),
        add_region({"f.json": geojson(SQUARE_KILOMETRE)}, crs=UTM),
        add_region({"f.json": geojson(SQUARE_KILOMETRE, crs=legacy)}),
        add_region(write_vector(tmp_path / "f.shp", SQUARE_KILOMETRE, UTM)),
        add_region(write_vector(tmp_path / "g.gpkg", SQUARE_KILOMETRE, UTM)),
    ]
    assert [region.area_ha for region in regions] == [ITS_HECTARES] * 5


def test_a_projected_box_keeps_its_curved_edges(add_region, outline):
    region = add_region(box=(300_000, 6_000_000, 700_000, 6_100_000), crs=UTM)
    points = shapely.get_coordinates(outline(region))
    assert points[points[:, 1].argmax(), 0] == pytest.approx(15, abs=0.01)


@pytest.mark.filterwarnings("ignore:'crs' was not provided")
@pytest.mark.parametrize("name", ["f.shp", "f.gpkg"])
def test_a_file_with_no_crs_asks_for_one(add_region, tmp_path, name):
    files = write_vector(tmp_path / name, SQUARE_KILOMETRE, None)
    with pytest.raises(Refusal, match="Give `crs`"):
        add_region(files)
    assert add_region(files, crs=UTM).area_ha == ITS_HECTARES


def test_overlapping_features_are_united(add_region, outline):
    region = add_region({"f.json": collection(box(0, 0, 2, 1), box(1, 0, 3, 1))})
    assert outline(region).equals(box(0, 0, 3, 1))


def test_a_bow_tie_keeps_both_halves(add_region, outline):
    region = add_region({"f.json": geojson(Polygon([(0, 0), (2, 2), (2, 0), (0, 2)]))})
    assert (outline(region).is_valid, outline(region).area) == (True, 2)


def test_of_several_layers_the_regions_name_picks_one(add_region, tmp_path):
    write_vector(tmp_path / "f.gpkg", box(0, 0, 9, 9), "EPSG:4326", layer="county")
    files = write_vector(tmp_path / "f.gpkg", FIELD, "EPSG:4326", layer="farm")
    with pytest.raises(Refusal, match="county, farm"):
        add_region(files)
    assert add_region(files, name="Farm").bounds == FIELD.bounds


def test_a_region_across_the_antimeridian_is_split_however_it_is_written(add_region, outline):
    halves = box(179, -17, 180, -16).union(box(-180, -17, -178, -16))
    shapes = (box(179, -17, 182, -16), box(179, -17, -178, -16), halves)
    regions = [add_region({"f.json": geojson(shape)}) for shape in shapes]
    for region in [*regions, add_region(box=(179, -17, -178, -16))]:
        assert outline(region).equals(halves)
        assert region.bounds == (179, -17, -178, -16)


def test_the_whole_earth_has_its_known_area(add_region):
    world = (-180, -90, 180, 90)
    for region in (add_region(box=world), add_region({"f.json": geojson(box(*world))})):
        assert region.area_ha == pytest.approx(51_006_562_172)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (geojson(Point(1, 2)), "Points and lines have no area"),
        (geojson(FIELD.exterior, type="LineString"), "Points and lines have no area"),
        (geojson(Polygon([(0, 0), (1, 1), (2, 2)])), "no area"),
        (geojson(SQUARE_KILOMETRE), "Give `crs`"),
        (geojson(box(39, -106, 40, -105)), "longitude first"),
        (geojson(FIELD, crs="EPSG:999999"), "not a known one"),
        (geojson(FIELD, crs="UTM"), "not a known one"),
        (geojson(FIELD).replace("45.01", "NaN"), "pairs of numbers"),
        ('{"type": "Polygon", "coordinates": [[1, 2]]}', "pairs of numbers"),
        (geojson(FIELD)[:-9], "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"rings": []}', "not a GeoJSON"),
    ],
    ids=range(12),
)
def test_a_faulty_region_is_refused_with_its_cause(add_region, content, cause):
    with pytest.raises(Refusal, match=cause):
        add_region({"f.geojson": content})


def test_a_box_given_backwards_is_refused(add_region):
    with pytest.raises(Refusal, match="west, south, east, north"):
        add_region(box=(16, 45, 15, 46))


@pytest.mark.parametrize("crs", [None, UTM])
def test_a_hopeless_tangle_is_refused_before_it_is_repaired(add_region, crs):
    scribble = Polygon(np.random.default_rng(0).random((5000, 2)))
    with pytest.raises(Refusal, match="cross too often"):
        add_region({"f.json": geojson(scribble)}, crs=crs)


def test_a_projected_polygon_that_crosses_itself_keeps_both_its_loops(add_region):
    a, b, c, d, _ = SQUARE_KILOMETRE.exterior.coords
    region = add_region({"f.json": geojson(Polygon([a, c, b, d]))}, crs=UTM)
    assert 2 * region.area_ha == ITS_HECTARES


@given(st.floats(-180, 180), st.floats(-80, 80), st.floats(0.001, 0.02))
def test_area_is_geodesic_anywhere(west, south, side):
    square = box(west, south, west + side, south + side)
    geodesic = Geod(ellps="WGS84").geometry_area_perimeter(square)[0] / 10_000
    assert areas_ha(in_lon_lat([square], LON_LAT)) == pytest.approx([geodesic], rel=1e-4)


@given(st.lists(st.tuples(st.integers(170, 190), st.integers(-9, 9)), min_size=4, max_size=9))
def test_any_ring_gives_a_valid_shape_on_the_globe_or_has_no_area(points):
    drawn = Polygon(points)
    expected = shapely.make_valid(drawn, method="structure").area
    if expected:
        region = unite(in_lon_lat([drawn], LON_LAT))
        assert region.is_valid
        assert box(-180, -90, 180, 90).covers(region)
        assert region.area == pytest.approx(expected)
    else:
        with pytest.raises(Refusal, match="no area"):
            unite(in_lon_lat([drawn], LON_LAT))
