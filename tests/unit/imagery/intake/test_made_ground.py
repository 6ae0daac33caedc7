import json
import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from pyproj import Geod

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.coordinates import LON_LAT
from fieldnote.imagery.intake.polygons import areas_ha, in_lon_lat
from fieldnote.imagery.places import metric
from fieldnote.imagery.places.candidates import read_candidates
from tests.integration.geocoder import place

ELL = shapely.Polygon(
    [(10, 60), (10.04, 60), (10.04, 60.01), (10.01, 60.01), (10.01, 60.03), (10, 60.03)]
)


def hectares(shape):
    return areas_ha(in_lon_lat([shape], LON_LAT))[0]


@settings(max_examples=40, deadline=None)
@given(st.floats(-180, 180), st.floats(-85, 85), st.floats(5, 50_000))
def test_a_buffer_is_true_to_the_metre_anywhere(longitude, latitude, metres):
    circle = metric.buffer(shapely.Point(longitude, latitude), metres)
    x, y = shapely.get_coordinates(circle).T
    _, _, reach = Geod(ellps="WGS84").inv([longitude] * len(x), [latitude] * len(x), x, y)
    assert list(reach) == pytest.approx([metres] * len(x), rel=5e-4)
    assert hectares(circle) == pytest.approx(math.pi * metres**2 / 10_000, rel=2e-3)


def test_a_region_across_the_antimeridian_is_widened_as_any_other():
    split = shapely.box(179.99, -17, 180, -16.99) | shapely.box(-180, -17, -179.99, -16.99)
    plain = metric.buffer(shapely.box(-0.01, -17, 0.01, -16.99), 500, hollow=True)
    assert hectares(metric.buffer(split, 500, hollow=True)) == pytest.approx(hectares(plain), 1e-4)


@pytest.mark.parametrize(
    ("side", "share"), [("north", 1 / 2), ("west", 1 / 3), ("south-east", 1 / 4), ("centre", 1 / 4)]
)
def test_a_part_is_that_share_of_the_area_whatever_the_shape(side, share):
    assert hectares(metric.part(ELL, side, share)) == pytest.approx(share * hectares(ELL), 1e-4)


@pytest.mark.parametrize(
    ("side", "point"),
    [("north", (0, 1)), ("east", (1, 0)), ("south-west", (-1, -1)), ("north-west", (-1, 1))],
)
def test_a_part_lies_towards_its_side(side, point):
    part = metric.part(shapely.box(-0.1, -0.1, 0.1, 0.1), side, 1 / 4)
    x, y = (0.09 * each for each in point)
    assert list(shapely.contains_xy(part, [x, -x], [y, -y])) == [True, False]


def test_a_river_is_offered_as_a_strip_that_remembers_its_line(store):
    line = shapely.LineString([(0, 0), (0.1, 0)])
    reply = json.dumps([place("Musi, India", line, "river")]).encode()
    [river] = read_candidates("Musi", reply, store).items
    assert "100 m around a line" in river.label
    assert shapely.from_geojson(store.path(river.region.core).read_text()) == line


@pytest.mark.parametrize("reply", [b"<html>Blocked</html>", b'{"error": 1}', b'[{"lat": "95"}]'])
def test_a_reply_that_is_not_nominatims_is_an_outage(reply, store):
    with pytest.raises(Refusal) as refused:
        read_candidates("Musi", reply, store)
    assert refused.value.kind == "unavailable"
