"""Buffers and parts of shapes in longitude and latitude, worked out in true metres."""

import math
from typing import Self

import numpy as np
import shapely
from pyproj import Geod
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.evidence import Compass
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.intake.polygons import bounds_of

MOST_METRES = 100_000
MOST_REACH_M = 500_000
"""From a shape's middle. So far out, the plane stretches lengths by 0.1%."""

_ELLIPSOID = Geod(ellps="WGS84")
_EDGE_DEGREES = 0.005
_EDGE_M = 200
_ARC_STEPS = 32
"""In a quarter of a circle, whose area is then 0.04% short."""
_HALVINGS = 30
_BEARINGS: dict[str, int] = {
    "north": 0, "north-east": 45, "east": 90, "south-east": 135,
    "south": 180, "south-west": 225, "west": 270, "north-west": 315,
}  # fmt: skip


class Plane:
    """Metres east and north of a point, true in distance and direction from it."""

    def __init__(self, longitude: float, latitude: float) -> None:
        self._origin = longitude, latitude

    @classmethod
    def around(cls, shape: BaseGeometry) -> Self:
        west, south, east, north = bounds_of(shape)
        return cls(west + (east - west) % 360 / 2, (south + north) / 2)

    def flatten(self, shape: BaseGeometry) -> BaseGeometry:
        flat = shapely.transform(shapely.segmentize(shape, _EDGE_DEGREES), self._to_metres)
        if np.abs(flat.bounds).max() > MOST_REACH_M:
            raise Refusal(
                f"That is over {2 * MOST_REACH_M // 1000:,} km across, "
                "which is too wide to draw round or divide.",
                "too_large",
            )
        return flat if flat.is_valid else shapely.make_valid(flat, method="structure")

    def lift(self, flat: BaseGeometry) -> BaseGeometry:
        """Not yet split at 180°."""
        return shapely.transform(shapely.segmentize(flat, _EDGE_M), self._to_degrees)

    def _to_metres(self, points: Floats) -> Floats:
        origins = np.broadcast_to(self._origin, points.shape)
        degrees, _, metres = _ELLIPSOID.inv(*origins.T, *points.T)
        bearings = np.radians(degrees)
        return np.column_stack([metres * np.sin(bearings), metres * np.cos(bearings)])

    def _to_degrees(self, points: Floats) -> Floats:
        longitudes, latitudes = np.broadcast_to(self._origin, points.shape).T
        bearings, metres = np.degrees(np.arctan2(*points.T)), np.hypot(*points.T)
        return np.column_stack(_ELLIPSOID.fwd(longitudes, latitudes, bearings, metres)[:2])


def buffer(
    shape: BaseGeometry, metres: float, *, hollow: bool = False, inside: BaseGeometry | None = None
) -> BaseGeometry:
    """The ground within a distance of a shape. It may be empty."""
    if not 1 <= metres <= MOST_METRES:
        raise Refusal(f"A distance must be from 1 m to {MOST_METRES // 1000} km.")
    plane = Plane.around(shape)
    flat = plane.flatten(shape)
    # Thousands of patches are far quicker to widen one by one, and then unite.
    grown = shapely.union_all(shapely.buffer(shapely.get_parts(flat), metres, quad_segs=_ARC_STEPS))
    if hollow:
        grown = grown.difference(flat)
    if inside is not None:
        grown = grown.intersection(plane.flatten(inside))
    return plane.lift(grown)


def part(shape: BaseGeometry, side: Compass, share: float) -> BaseGeometry:
    """So much of a shape's area: beyond a straight line, or else nearest its centroid."""
    plane = Plane.around(shape)
    flat = plane.flatten(shape)
    if share == 1 / 4 and "-" in side:  # A quadrant: the eastern half of the northern half.
        first, second = side.split("-")
        return plane.lift(_cut(_cut(flat, first, 1 / 2), second, 1 / 2))
    return plane.lift(_cut(flat, side, share))


def _cut(flat: BaseGeometry, side: str, share: float) -> BaseGeometry:
    centre = flat.centroid
    reach = 2 * math.hypot(*np.abs(flat.bounds).reshape(2, 2).max(axis=0))

    def cut(extent: float) -> BaseGeometry:
        if side == "centre":
            return flat.intersection(centre.buffer(extent * reach, quad_segs=_ARC_STEPS))
        northern = shapely.box(-reach, reach * (1 - 2 * extent), reach, reach)
        return flat.intersection(rotate(northern, -_BEARINGS[side], origin=(0, 0)))

    short, ample = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (short + ample) / 2
        short, ample = (middle, ample) if cut(middle).area < share * flat.area else (short, middle)
    return cut(ample)
