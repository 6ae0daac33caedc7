"""The features of a GeoJSON or KML document, each a shape with its attributes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.refusals import Refusal

MAX_FEATURES = 100_000


class Feature(NamedTuple):
    shape: BaseGeometry
    attributes: Mapping[str, Any]


def geojson_features(document: Any) -> list[Feature]:
    members = document.get("features", [document])
    check_count(len(members))
    return [
        _feature(list(_geojson_shapes(member)), member.get("properties"))
        for member in members
        if member is not None
    ]


def _feature(shapes: Sequence[BaseGeometry], attributes: object) -> Feature:
    shape = shapes[0] if len(shapes) == 1 else shapely.GeometryCollection(list(shapes))
    return Feature(shape, attributes if isinstance(attributes, dict) else {})


def _geojson_shapes(node: Any) -> Iterator[BaseGeometry]:
    match node:
        case None | {"type": "Point" | "MultiPoint" | "LineString" | "MultiLineString"}:
            return
        case {"features": members} | {"geometries": members}:
            check_count(len(members))
            for member in members:
                yield from _geojson_shapes(member)
        case {"geometry": geometry}:
            yield from _geojson_shapes(geometry)
        case {"type": "Polygon", "coordinates": rings}:
            yield _polygon(rings)
        case {"type": "MultiPolygon", "coordinates": polygons}:
            check_count(len(polygons))
            yield from map(_polygon, polygons)
        case _:
            raise Refusal("The JSON is not a GeoJSON geometry, Feature or FeatureCollection.")


def kml_features(root: Element) -> list[Feature]:
    check_count(polygons := sum(1 for _ in root.iter("Polygon")))
    if not polygons and root.find(".//NetworkLink") is not None:
        raise Refusal("The KML only links to another file, which is not fetched. Send that file.")
    placemarks = [*root.iter("Placemark")] or [root]
    if any(placemark.find(".//Placemark") is not None for placemark in placemarks):
        raise Refusal("The KML has a Placemark inside another.")
    return [
        _feature([*map(_kml_polygon, placemark.iter("Polygon"))], _kml_attributes(placemark))
        for placemark in placemarks
    ]


def _kml_attributes(placemark: Element) -> dict[str | None, str | None]:
    untyped = {data.get("name"): data.findtext("value") for data in placemark.iter("Data")}
    typed = {data.get("name"): data.text for data in placemark.iter("SimpleData")}
    return {"name": placemark.findtext("name")} | untyped | typed


def _kml_polygon(polygon: Element) -> shapely.Polygon:
    (shell,) = polygon.findall("outerBoundaryIs/LinearRing/coordinates")
    holes = polygon.findall("innerBoundaryIs/LinearRing/coordinates")
    return _polygon(map(_kml_positions, (shell, *holes)))


def _kml_positions(coordinates: Element) -> Iterator[list[str]]:
    """Google Earth allows spaces around commas, so people write them."""
    text = ",".join(part.strip() for part in (coordinates.text or "").split(","))
    return (position.split(",") for position in text.split())


def _polygon(rings: Iterable[Iterable[Sequence[float | str]]]) -> shapely.Polygon:
    """Heights are dropped, and a ring that was left open is closed."""
    misshapen = Refusal("Each ring of a polygon must be a list of pairs of numbers.")
    try:
        flat = [np.array([(x, y) for x, y, *_ in ring], dtype=float) for ring in rings]
    except (TypeError, ValueError) as error:
        raise misshapen from error
    if not all(np.isfinite(ring).all() for ring in flat):
        raise misshapen
    if any(len(ring) < 3 for ring in flat):
        raise Refusal("Each ring of a polygon needs at least three corners.")
    return shapely.Polygon(flat[0], flat[1:]) if flat else shapely.Polygon()


def check_count(features: int) -> None:
    if features > MAX_FEATURES:
        raise Refusal(f"A region may have at most {MAX_FEATURES:,} features.", "too_large")
