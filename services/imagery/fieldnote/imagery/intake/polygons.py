"""Any polygons in any CRS, made into one valid shape in longitude and latitude."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import CRS
from pyproj.exceptions import ProjError
from shapely import MultiPolygon, Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.intake.coordinates import LON_LAT, transformer
from fieldnote.imagery.intake.soundness import check_coordinates, check_tangles

_MAX_ADDED_VERTICES = 100_000
_POLYGONAL = (shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON)
_EDGE_M = 500
"""A straight edge this long bends by a few centimetres when reprojected."""
_EDGE_DEGREES = 0.01
_EQUAL_AREA = CRS("+proj=cea +ellps=WGS84")
_SQUARE_METRES_IN_HECTARE = 10_000


def _polygons_in(shapes: Sequence[BaseGeometry]) -> list[Polygon]:
    return [polygon for each in shapes for polygon in _polygons(each)]


def in_lon_lat(shapes: Sequence[BaseGeometry], crs: CRS) -> Shapes:
    """Each one's polygons, repaired and split at 180°. One with no area comes back empty."""
    drawn = shapely.force_2d(_each(np.array(shapes, object), _is_mixed, _only_polygons))
    check_coordinates(drawn, crs)
    if crs.is_projected:
        # Densifying a polygon that crosses itself would drop one of its loops.
        check_tangles(drawn)
        drawn = _each(drawn, lambda each: ~shapely.is_valid(each), _repaired)
        drawn = _densified(drawn, _EDGE_M / crs.axis_info[0].unit_conversion_factor)
    unwrapped = _each(_reprojected(drawn, crs, LON_LAT), _is_wide, _unwrapped_parts)
    check_tangles(unwrapped)
    return _each(unwrapped, _is_unsound, _mended)


def unite(shapes: Shapes) -> Polygon | MultiPolygon:
    """Of what `in_lon_lat` gave, in one canonical order of vertices."""
    united = shapely.disjoint_subset_union_all(shapes)
    if not united.area:
        raise Refusal("The region has no area: its corners lie on one line.")
    return shapely.orient_polygons(shapely.normalize(_only_polygons(united)))


def areas_ha(shapes: Shapes) -> list[float]:
    """On the WGS84 ellipsoid, with edges straight in longitude and latitude as in GeoJSON."""
    flat = _reprojected(_densified(shapes, _EDGE_DEGREES), LON_LAT, _EQUAL_AREA)
    return list(map(float, shapely.area(flat) / _SQUARE_METRES_IN_HECTARE))


def bounds_of(region: BaseGeometry) -> Bounds:
    """The narrower way round the Earth."""
    west, south, east, north = region.bounds
    if east - west <= 180:
        return west, south, east, north
    spans = shapely.bounds(shapely.get_parts(region))[:, ::2]
    western, eastern = spans[spans[:, 1] < 0], spans[spans[:, 0] > 0]
    if len(western) and len(eastern) and len(western) + len(eastern) == len(spans):
        start, end = float(eastern.min()), float(western.max())
        if end + 360 - start < east - west:
            west, east = start, end
    return west, south, east, north


def each_bounds(shapes: Shapes) -> list[Bounds]:
    bounds = list(map(tuple, shapely.bounds(shapes).tolist()))
    for i in np.flatnonzero(_is_wide(shapes)):
        bounds[i] = bounds_of(shapes[i])
    return bounds


def _polygons(geometry: BaseGeometry) -> Iterator[Polygon]:
    if isinstance(geometry, Polygon) and not geometry.is_empty:
        yield geometry
    for part in getattr(geometry, "geoms", ()):
        yield from _polygons(part)


def _each(
    shapes: Shapes,
    needs: Callable[[Shapes], NDArray[np.bool_]],
    change: Callable[[BaseGeometry], BaseGeometry],
) -> Shapes:
    """Few of thousands need any change, and those are found all at once."""
    for i in np.flatnonzero(needs(shapes)):
        shapes[i] = change(shapes[i])
    return shapes


def _is_mixed(shapes: Shapes) -> NDArray[np.bool_]:
    return np.isin(shapely.get_type_id(shapes), _POLYGONAL, invert=True)


def _is_wide(shapes: Shapes) -> NDArray[np.bool_]:
    return np.asarray(np.ptp(shapely.bounds(shapes)[:, ::2], axis=1) > 180)


def _is_unsound(shapes: Shapes) -> NDArray[np.bool_]:
    beyond = np.abs(shapely.bounds(shapes)).max(axis=1) > 180
    return np.asarray(beyond | ~shapely.is_valid(shapes))


def _only_polygons(shape: BaseGeometry) -> Polygon | MultiPolygon:
    if isinstance(shape, MultiPolygon) and len(shape.geoms) > 1:
        return shape
    polygons = _polygons_in([shape])
    return polygons[0] if len(polygons) == 1 else MultiPolygon(polygons)


def _unwrapped_parts(shape: BaseGeometry) -> MultiPolygon:
    return MultiPolygon([_unwrapped(polygon) for polygon in _polygons(shape)])


def _repaired(shape: BaseGeometry) -> BaseGeometry:
    return _only_polygons(shapely.union_all(_valid_polygons(shape)))


def _mended(shape: BaseGeometry) -> BaseGeometry:
    pieces = [piece for polygon in _valid_polygons(shape) for piece in _split(polygon)]
    return _only_polygons(shapely.union_all(pieces))


def _valid_polygons(shape: BaseGeometry) -> list[Polygon]:
    return _polygons_in(list(shapely.make_valid(_polygons_in([shape]), method="structure")))


def _densified(shapes: Shapes, edge: float) -> Shapes:
    edge = max(edge, shapely.length(shapes).sum() / _MAX_ADDED_VERTICES)
    wests, souths, easts, norths = shapely.bounds(shapes).T
    dense, is_large = shapes.copy(), np.hypot(easts - wests, norths - souths) > edge
    dense[is_large] = shapely.segmentize(shapes[is_large], edge)
    return dense


def _reprojected(geometry: Shapes, source: CRS, target: CRS) -> Shapes:
    if source.equals(target, ignore_axis_order=True):
        return geometry
    misfit = Refusal(f"The region's coordinates do not fit its CRS, {source.name}.")
    try:
        convert = transformer(source, target).transform
    except ProjError as error:
        raise misfit from error
    points = np.column_stack(convert(*shapely.get_coordinates(geometry).T))
    if not np.isfinite(points).all():
        raise misfit
    return shapely.transform(geometry, lambda _: points)


def _unwrapped(polygon: Polygon) -> Polygon:
    """An edge from 179° to -179° takes the short way, so longitudes run on past 180°."""
    west, _, east, _ = polygon.bounds
    if east - west <= 180:
        return polygon
    shell, *holes = map(shapely.get_coordinates, shapely.get_rings(polygon))
    shell[:, 0] += 360 * np.round((np.unwrap(shell[:, 0], period=360) - shell[:, 0]) / 360)
    if shell[0, 0] != shell[-1, 0]:
        raise Refusal("The region goes round a pole, which is not supported.")
    if not np.ptp(shell[:, 0]):  # A band round the whole Earth.
        return polygon
    for hole in holes:
        hole[:, 0] -= 360 * np.floor((hole[:, 0] - shell[:, 0].min()) / 360)
    return Polygon(shell, holes)


def _split(polygon: Polygon) -> list[Polygon]:
    west, _, east, _ = polygon.bounds
    if west >= -180 and east <= 180:
        return [polygon]
    if east - west > 360:
        raise Refusal("The region winds round the Earth more than once.")
    world = shapely.box(-180, -90, 180, 90)
    turns = range(math.floor((west + 180) / 360), math.ceil((east + 180) / 360))
    return _polygons_in([translate(polygon, -360 * turn).intersection(world) for turn in turns])
