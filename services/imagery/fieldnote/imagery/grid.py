"""Grids of pixels, and where they lie on the ground."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
import shapely
from affine import Affine
from numpy.typing import NDArray
from pyproj import CRS, Geod, Transformer
from rasterio.windows import Window
from shapely.affinity import translate
from shapely.geometry import box
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.evidence import Grid

Floats = NDArray[np.float64]

LONLAT = "EPSG:4326"
_EARTH = Geod(ellps="WGS84")
# A projection this close to true area, as UTM is, gives the same hectares here as in a GIS.
_AREA_TOLERANCE = 0.0025
_SAME_PLACE_PX = 1e-3
STRAIGHT_DEGREES = 0.01


@lru_cache(maxsize=64)
def transformer(source: str, target: str) -> Transformer:
    """Longitudes run on past 180°, so that a scene across the antimeridian stays in one piece."""
    return Transformer.from_crs(source, target, always_xy=True, force_over=True)


@dataclass(frozen=True)
class PixelGrid:
    """North-up. Columns and rows count from the top left corner, and may be fractions."""

    crs: str
    transform: Affine
    width: int
    height: int

    @classmethod
    def of(cls, grid: Grid) -> Self:
        return cls(grid.crs, Affine(*grid.transform), grid.width, grid.height)

    def describe(self) -> Grid:
        return Grid(
            crs=self.crs,
            transform=self.transform[:6],
            width=self.width,
            height=self.height,
            resolution_m=round(self.resolution_m, 3),
        )

    @property
    def profile(self) -> dict[str, Any]:
        """What rasterio needs to write a GeoTIFF on it."""
        place = {"crs": self.crs, "transform": self.transform}
        return {"driver": "GTiff", "width": self.width, "height": self.height, **place}

    @property
    def crs_name(self) -> str:
        return self.crs if self.crs.startswith("EPSG:") else str(CRS(self.crs).name)

    def crop(self, window: Window) -> "PixelGrid":
        transform = self.transform @ Affine.translation(window.col_off, window.row_off)
        return PixelGrid(self.crs, transform, window.width, window.height)

    def widen(self, window: Window, margin: int) -> Window:
        """The window with a margin, as far as the grid reaches."""
        left, top, width, height = window.flatten()
        wide = Window(left - margin, top - margin, width + 2 * margin, height + 2 * margin)
        return wide.intersection(Window(0, 0, self.width, self.height))

    def resize(self, width: int, height: int) -> "PixelGrid":
        transform = self.transform @ Affine.scale(self.width / width, self.height / height)
        return PixelGrid(self.crs, transform, width, height)

    def within(self, side_px: int) -> "PixelGrid":
        """The same extent, in no more pixels than that either way."""
        if (share := side_px / max(self.width, self.height)) >= 1:
            return self
        return self.resize(*(max(1, round(side * share)) for side in (self.width, self.height)))

    @property
    def box(self) -> shapely.Polygon:
        """The extent, in the grid's CRS."""
        (left, top), (right, bottom) = self.to_map(0, 0), self.to_map(self.width, self.height)
        return box(left, bottom, right, top)

    def window_around(self, shape: BaseGeometry) -> Window | None:
        """The pixels under the box of a shape in the grid's CRS, if there are any."""
        if shape.is_empty:
            return None
        west, south, east, north = shape.bounds
        left, top = (max(0, math.floor(n + _SAME_PLACE_PX)) for n in self.from_map(west, north))
        right, bottom = (math.ceil(n - _SAME_PLACE_PX) for n in self.from_map(east, south))
        width, height = min(right, self.width) - left, min(bottom, self.height) - top
        return Window(left, top, width, height) if min(width, height) > 0 else None

    def window_of(self, part: "PixelGrid") -> Window | None:
        """Where `part` lies, if it is made of this grid's own pixels."""
        left, top = self.from_map(*part.to_map(0, 0))
        right, bottom = self.from_map(*part.to_map(part.width, part.height))
        column, row = round(left), round(top)
        errors = left - column, top - row, right - column - part.width, bottom - row - part.height
        fits = 0 <= column <= self.width - part.width and 0 <= row <= self.height - part.height
        same = self.crs == part.crs and max(map(abs, errors)) < _SAME_PLACE_PX
        return Window(column, row, part.width, part.height) if fits and same else None

    def to_map(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        at = self.transform
        return at.c + columns * at.a, at.f + rows * at.e

    def from_map(self, x: Any, y: Any) -> tuple[Any, Any]:
        at = self.transform
        return (x - at.c) / at.a, (y - at.f) / at.e

    def to_lonlat(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        """Longitudes stay near the grid's own, so they may pass 180°."""
        longitudes, latitudes = transformer(self.crs, LONLAT).transform(*self.to_map(columns, rows))
        return wrap(longitudes, self._longitude), latitudes

    def from_lonlat(self, longitudes: Any, latitudes: Any) -> tuple[Any, Any]:
        near = wrap(longitudes, self._longitude)
        return self.from_map(*transformer(LONLAT, self.crs).transform(near, latitudes))

    def carry(self, points: Floats, onto: "PixelGrid") -> Floats:
        """Pairs of this grid's column and row, as another's."""
        if self.crs == onto.crs:
            return np.column_stack(onto.from_map(*self.to_map(*points.T)))
        return np.column_stack(onto.from_lonlat(*self.to_lonlat(*points.T)))

    def scale_onto(self, other: "PixelGrid") -> float:
        """The other's pixels to one of these, judged here so that all tiles of a zoom agree."""
        middle = np.array([self.width, self.height]) / 2
        start, end = self.carry(np.array([middle, middle + 1]), other)
        return math.dist(start, end) / math.sqrt(2)

    @cached_property
    def _longitude(self) -> float:
        centre = self.to_map(self.width / 2, self.height / 2)
        return float(transformer(self.crs, LONLAT).transform(*centre)[0])

    @cached_property
    def lonlat_box(self) -> shapely.Polygon:
        """Its longitudes may pass 180°."""
        steps = np.linspace(0, 1, 17)
        longitudes, latitudes = self.to_lonlat(
            *np.meshgrid(steps * self.width, steps * self.height)
        )
        on_earth = np.isfinite(latitudes)
        longitudes, latitudes = longitudes[on_earth], latitudes[on_earth]
        return box(longitudes.min(), latitudes.min(), longitudes.max(), latitudes.max())

    @property
    def bounds(self) -> Bounds:
        west, south, east, north = (round(side, 7) for side in self.lonlat_box.bounds)
        return wrap(west), south, wrap(east), north

    def project(self, shape: BaseGeometry) -> BaseGeometry:
        """What lies near the grid of a shape in longitude and latitude, in the grid's CRS."""
        forward = transformer(LONLAT, self.crs).transform
        dense = shapely.segmentize(self._near_part(shape), STRAIGHT_DEGREES)
        projected = shapely.transform(dense, lambda points: np.column_stack(forward(*points.T)))
        if projected.is_valid:
            return projected
        return shapely.make_valid(projected, method="structure", keep_collapsed=False)

    def unproject(self, shape: BaseGeometry) -> BaseGeometry:
        """A shape in the grid's CRS, in longitude and latitude."""
        dense = shapely.segmentize(shape, self.box.length / 64)
        return shapely.transform(
            dense, lambda points: np.column_stack(self.to_lonlat(*self.from_map(*points.T)))
        )

    def is_near(self, shape: BaseGeometry) -> bool:
        """Whether `project` keeps all of the shape."""
        return self._near_part(shape).area >= shape.area * (1 - 1e-6)

    def _near_part(self, shape: BaseGeometry) -> BaseGeometry:
        # Far from its centre a projection folds or fails.
        near = self.lonlat_box.buffer(STRAIGHT_DEGREES, join_style="mitre")
        if near.covers(shape.envelope):
            return shape  # Cutting an estate of thousands of fields would take seconds.
        parts = [turned.intersection(near) for turned in each_turn(shape)]
        kept = [part for part in parts if part.area]
        return kept[0] if len(kept) == 1 else shapely.union_all(kept)

    @cached_property
    def row_ha(self) -> Floats:
        """The ground area of one pixel in each row."""
        rows = np.linspace(0, self.height - 1, min(self.height, 65))
        true = self._geodesic_ha(rows)
        crs = CRS(self.crs)
        if not crs.is_geographic:
            metres = crs.axis_info[0].unit_conversion_factor
            nominal = abs(self.transform.determinant) * metres**2 / 10_000
            if np.allclose(true, nominal, rtol=_AREA_TOLERANCE, atol=0):
                return np.full(self.height, nominal)
        return np.asarray(np.interp(np.arange(self.height), rows, true))

    @cached_property
    def resolution_m(self) -> float:
        return math.sqrt(self.row_ha[self.height // 2] * 10_000)

    @property
    def size_m(self) -> tuple[float, float]:
        """Its width and height on the ground, at the scale of its centre."""
        across, down = pixel_sides_m(self.to_lonlat, self.width / 2, self.height / 2)
        return across * self.width, down * self.height

    def _geodesic_ha(self, rows: Floats) -> Floats:
        columns = np.tile(self.width // 2 + np.array([0.0, 1, 1, 0]), (len(rows), 1))
        pixels = zip(*self.to_lonlat(columns, rows[:, None] + [0, 0, 1, 1]), strict=True)
        return np.abs([_EARTH.polygon_area_perimeter(*corners)[0] for corners in pixels]) / 10_000


def wrap(longitudes: Any, centre: float = 0) -> Any:
    """The same meridians, within 180° of `centre`."""
    with np.errstate(invalid="ignore"):
        return longitudes - 360 * np.round((longitudes - centre) / 360)


def pixel_sides_m(
    to_lonlat: Callable[[float, float], tuple[float, float]], column: float, row: float
) -> tuple[float, float]:
    """A pixel's width and height on the ground."""
    centre, beside = to_lonlat(column, row), ((column + 0.5, row), (column, row + 0.5))
    across, down = (2 * _EARTH.inv(*centre, *to_lonlat(*point))[2] for point in beside)
    return across, down


def each_turn(shape: BaseGeometry) -> list[BaseGeometry]:
    """A shape in longitude and latitude, and the same a turn of the Earth to either side."""
    return [translate(shape, degrees) for degrees in (-360, 0, 360)]
