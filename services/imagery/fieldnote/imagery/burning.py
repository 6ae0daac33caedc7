"""Polygons as runs of pixels along rows. Unlike a raster of labels, runs may overlap.

rasterio's `rasterize` takes each corner through Python, ten times slower.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import shapely
from rasterio.windows import Window

from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.patches import Integers

_MOST_CROSSINGS = 8 * 2**20
"""In one window: eight for each pixel, which takes thousands of shapes on top of each other."""


class Runs(NamedTuple):
    """In one window, and in the order of their shapes."""

    shapes: Integers
    """Positions among the window's members."""
    rows: Integers
    starts: Integers
    stops: Integers


@dataclass(frozen=True)
class Edges:
    ends: Floats
    """The column and row of one end, and then of the other. Each shape's lie together."""
    firsts: Integers
    """Where each shape's begin, and where the last one's stop."""
    bounds: Floats

    @classmethod
    def of(cls, shapes: Shapes) -> Self:
        parts, shape_of_part = shapely.get_parts(shapes, return_index=True)
        rings, part_of_ring = shapely.get_rings(parts, return_index=True)
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        is_edge = ring[:-1] == ring[1:]
        shape = shape_of_part[part_of_ring[ring[1:][is_edge]]]
        ends = np.hstack([corners[:-1][is_edge], corners[1:][is_edge]])
        return cls(ends, np.searchsorted(shape, np.arange(len(shapes) + 1)), shapely.bounds(shapes))

    def members(self, window: Window) -> Integers:
        """The shapes whose bounds reach into it."""
        lefts, tops, rights, bottoms = self.bounds.T
        (top, bottom), (left, right) = window.toranges()
        return np.flatnonzero((rights > left) & (lefts < right) & (bottoms > top) & (tops < bottom))

    def runs(self, members: Integers, window: Window) -> Runs:
        """The pixels whose centre is in each. A centre on an edge goes to one side, as in GDAL."""
        shape, edge = _expand(self.firsts[members], self.firsts[members + 1])
        x0, y0, x1, y1 = (self.ends[edge] - np.tile([window.col_off, window.row_off], 2) - 0.5).T
        spans = np.ceil([np.minimum(y0, y1), np.maximum(y0, y1)]).clip(0, window.height)
        first, stop = spans.astype(np.int64)
        if (stop - first).sum() > _MOST_CROSSINGS:
            detail = "Thousands of the polygons lie on top of each other. Split them among files."
            raise Obstructed(Obstacle(kind="too_large", detail=detail))
        edge, rows = _expand(first, stop)
        across = x0[edge] + (rows - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
        columns = (np.floor(across) + 1).clip(0, window.width).astype(np.int64)

        # A row crosses a shape's outline an even number of times, so sorted crossings pair up.
        size = len(members), window.height, window.width + 1
        crossings = np.sort(np.ravel_multi_index((shape[edge], rows, columns), size))
        shapes, rows, starts = (
            np.ascontiguousarray(a) for a in np.unravel_index(crossings[::2], size)
        )
        return Runs(shapes, rows, starts, crossings[1::2] % size[-1])


def covered(outlines: Shapes, top: int, size: tuple[int, ...]) -> Mask:
    """The pixels whose centre is in an outline, in a strip that starts at the row `top`."""
    height, width = size
    runs = Edges.of(outlines).runs(np.arange(len(outlines)), Window(0, top, width, height))
    steps = np.zeros((height, width + 1), np.int16)
    np.add.at(steps, (runs.rows, runs.starts), np.int16(1))
    np.add.at(steps, (runs.rows, runs.stops), np.int16(-1))
    return np.asarray(steps.cumsum(axis=1, dtype=np.int16)[:, :-1] != 0)


def _expand(firsts: Integers, stops: Integers) -> tuple[Integers, Integers]:
    """The numbers of each range, after the position of the range that each is from."""
    owners = np.arange(len(firsts)).repeat(stops - firsts)
    return owners, np.arange(len(owners)) + (stops - (stops - firsts).cumsum())[owners]
