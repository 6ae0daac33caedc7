"""Where a plot lies: a point or an outline, in GeoJSON."""

from dataclasses import dataclass

import numpy as np
import shapely
from pyproj import Geod
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.plots import Point
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.quantities import ACRES_IN

MOST_VERTICES = 10_000
_MOST_DEGREES_ACROSS = 0.2
"""About 20 km. Scenes are fetched for an outline, and any farmer may give one."""
_MOST_LATITUDE = 70
"""Nothing is farmed beyond it, and most of India's longitudes are."""
_EARTH = Geod(ellps="WGS84")


@dataclass(frozen=True)
class Site:
    location: Point
    outline: str = ""
    area_acres: float | None = None


def read_site(geojson: str) -> Site:
    shape = _read_shape(geojson)
    centre = shape.centroid
    location = Point(longitude=round(centre.x, 7), latitude=round(centre.y, 7))
    if isinstance(shape, shapely.Point):
        return Site(location)
    shape = shapely.orient_polygons(shape)
    square_metres, _ = _EARTH.geometry_area_perimeter(shape)
    acres = round(square_metres * ACRES_IN["square metres"], 4)
    return Site(location, shapely.to_geojson(shape), acres)


def check_degrees(longitude: float, latitude: float) -> None:
    if abs(longitude) > 180 or abs(latitude) > 180:
        raise Refusal(f"Coordinates such as {longitude:g}, {latitude:g} cannot be degrees.")
    if abs(latitude) > _MOST_LATITUDE:
        raise Refusal(f"Nothing is farmed at latitude {latitude:g}. Give longitude first.")


def _read_shape(geojson: str) -> BaseGeometry:
    try:
        shape = shapely.from_geojson(geojson)
    except GEOSException as error:
        cause = str(error).partition(": ")[2]
        raise Refusal(f"The geometry is not valid GeoJSON: {cause:.200}") from error
    if isinstance(shape, shapely.GeometryCollection) and len(shape.geoms) == 1:
        shape = shape.geoms[0]
    if shape.is_empty or shape.geom_type not in ("Point", "Polygon", "MultiPolygon"):
        raise Refusal("The geometry must be one Point, Polygon or MultiPolygon, and not empty.")
    points = shapely.get_coordinates(shape)
    if len(points) > MOST_VERTICES:
        raise Refusal(f"The outline has over {MOST_VERTICES:,} vertices. Simplify it.", "too_large")
    check_degrees(*np.abs(points).max(axis=0))
    if np.ptp(points, axis=0).max() > _MOST_DEGREES_ACROSS:
        raise Refusal("The outline is over 20 km across, which is too large for one plot.")
    shape = shapely.transform(shape, lambda degrees: degrees.round(7))  # To a centimetre.
    if not shape.is_valid:
        raise Refusal(f"The outline does not enclose a field: {shapely.is_valid_reason(shape)}.")
    return shape
