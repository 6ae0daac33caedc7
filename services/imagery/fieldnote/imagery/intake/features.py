"""The features of a GeoJSON or KML document, each a shape with its attributes."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from itertools import chain
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.shapes import Shapes

MAX_FEATURES = 100_000

_Rings = Sequence[Sequence[Sequence[float | str]]]
"""A polygon as it was written: its shell, and then its holes."""


class Feature(NamedTuple):
    shape: BaseGeometry
    attributes: Mapping[str, Any]


def geojson_features(document: Any) -> list[Feature]:
    members = document.get("features", [document])
    check_count(len(members))
    members = [member for member in members if member is not None]
    shapes = _shapes([list(_geojson_polygons(member)) for member in members])
    return list(map(Feature, shapes, map(_geojson_attributes, members)))


def _geojson_attributes(member: Any) -> dict[str, Any]:
    properties = member.get("properties")
    own_id = {"id": member["id"]} if "id" in member else {}
    return own_id | properties if isinstance(properties, dict) else own_id


def _geojson_polygons(node: Any) -> Iterator[_Rings]:
    match node:
        case None | {"type": "Point" | "MultiPoint" | "LineString" | "MultiLineString"}:
            return
        case {"features": members} | {"geometries": members}:
            check_count(len(members))
            for member in members:
                yield from _geojson_polygons(member)
        case {"geometry": geometry}:
            yield from _geojson_polygons(geometry)
        case {"type": "Polygon", "coordinates": rings}:
            yield rings
        case {"type": "MultiPolygon", "coordinates": polygons}:
            check_count(len(polygons))
            yield from polygons
        case _:
            raise Refusal("The JSON is not a GeoJSON geometry, Feature or FeatureCollection.")


def kml_features(root: Element) -> list[Feature]:
    check_count(polygons := sum(1 for _ in root.iter("Polygon")))
    if not polygons and root.find(".//NetworkLink") is not None:
        raise Refusal("The KML only links to another file, which is not fetched. Send that file.")
    placemarks = [*root.iter("Placemark")] or [root]
    if any(placemark.find(".//Placemark") is not None for placemark in placemarks):
        raise Refusal("The KML has a Placemark inside another.")
    shapes = _shapes([[*map(_kml_polygon, each.iter("Polygon"))] for each in placemarks])
    return list(map(Feature, shapes, map(_kml_attributes, placemarks)))


def _kml_attributes(placemark: Element) -> dict[Any, str | None]:
    untyped = {data.get("name"): data.findtext("value") for data in placemark.iter("Data")}
    typed = {data.get("name"): data.text for data in placemark.iter("SimpleData")}
    return {"name": placemark.findtext("name")} | untyped | typed


def _kml_polygon(polygon: Element) -> _Rings:
    (shell,) = polygon.findall("outerBoundaryIs/LinearRing/coordinates")
    holes = polygon.findall("innerBoundaryIs/LinearRing/coordinates")
    return [_kml_positions(ring) for ring in (shell, *holes)]


def _kml_positions(coordinates: Element) -> list[list[str]]:
    """Google Earth allows spaces around commas, so people write them."""
    text = ",".join(part.strip() for part in (coordinates.text or "").split(","))
    return [position.split(",") for position in text.split()]


def _shapes(features: Sequence[Sequence[_Rings]]) -> Shapes:
    """Each feature's polygons as one shape. One by one, they take far longer to make."""
    polygons = [[rings for rings in feature if rings != []] for feature in features]
    try:
        made = _polygons(list(chain.from_iterable(polygons)))
    except Refusal:
        if len(polygons) > 1:
            _blame(polygons)
        raise
    shapes, owners = np.full(len(features), shapely.Polygon()), _owners(polygons)
    is_alone = np.bincount(owners)[owners] == 1
    shapes[owners[is_alone]] = made[is_alone]
    if not is_alone.all():
        shapely.multipolygons(made[~is_alone], indices=owners[~is_alone], out=shapes)
    return shapes


def _blame(features: Sequence[Sequence[_Rings]]) -> None:
    for position, polygons in enumerate(features, start=1):
        try:
            _polygons(polygons)
        except Refusal as refusal:
            raise Refusal(f"Feature {position:,} is misshapen. {refusal.detail}") from refusal


def _polygons(polygons: Sequence[_Rings]) -> Shapes:
    """Heights are dropped, and a ring that was left open is closed."""
    misshapen = Refusal("Each ring of a polygon must be a list of pairs of numbers.")
    try:
        rings = list(chain.from_iterable(polygons))
        corners = np.fromiter(((x, y) for ring in rings for x, y, *_ in ring), (float, 2))
    except (TypeError, ValueError) as error:
        raise misshapen from error
    if not np.isfinite(corners).all():
        raise misshapen
    if any(len(ring) < 3 for ring in rings):
        raise Refusal("Each ring of a polygon needs at least three corners.")
    closed = np.asarray(shapely.linearrings(corners, indices=_owners(rings)))
    return np.asarray(shapely.polygons(closed, indices=_owners(polygons)))


def _owners(groups: Sequence[Sized]) -> NDArray[np.intp]:
    """For each member of each group, the group's position."""
    return np.arange(len(groups)).repeat([len(group) for group in groups])


def check_count(features: int) -> None:
    if features > MAX_FEATURES:
        raise Refusal(f"A region may have at most {MAX_FEATURES:,} features.", "too_large")
