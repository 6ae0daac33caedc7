"""The ground that imagery is wanted of."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats, wrap
from fieldnote.imagery.places.keeping import load_shape

MARGIN_PX = 50
"""Kept round a region, because a cloud over a plot is told by the land around it."""

_POINTS = 4000
_MOST_POINTS_A_SIDE = 700
_DEGREE_KM = 111.2


@dataclass(frozen=True)
class Area:
    region: Region
    outline: BaseGeometry

    @classmethod
    def of(cls, region: Region, store: ObjectStore) -> "Area":
        return cls(region, load_shape(region.file, store))

    @property
    def box_km2(self) -> float:
        west, south, east, north = self.region.bounds
        width = ((east - west) % 360 or 360) * math.cos(math.radians(north + south) / 2)
        return width * (north - south) * _DEGREE_KM**2

    @cached_property
    def points(self) -> tuple[Floats, Floats]:
        """Longitudes and latitudes spread evenly over it, at which a cloud mask is judged."""
        whole = self._in_one_piece(self.outline)
        west, south, east, north = whole.bounds
        side = min(
            round(math.sqrt(_POINTS * whole.envelope.area / whole.area)), _MOST_POINTS_A_SIDE
        )
        steps = (np.arange(side) + 0.5) / side
        xs, ys = np.meshgrid(west + steps * (east - west), south + steps * (north - south))
        shapely.prepare(whole)
        inside, sure = shapely.contains_xy(whole, xs, ys), whole.point_on_surface()
        return np.append(xs[inside], sure.x), np.append(ys[inside], sure.y)

    def within(self, footprint: BaseGeometry) -> Mask:
        """Which of its points a shape holds."""
        return np.asarray(shapely.intersects_xy(self._in_one_piece(footprint), *self.points))

    def _in_one_piece(self, shape: BaseGeometry) -> BaseGeometry:
        """With longitudes that run on past 180°."""
        west = self.region.bounds[0]
        joined = shapely.transform(shape, lambda at: np.c_[wrap(at[:, 0], west), at[:, 1]])
        return shapely.make_valid(joined, method="structure")
