"""Where to measure: one grid, cut down to the scenes' overlap and to the region."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from rasterio.windows import Window
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.burning import covered
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import Bytes
from fieldnote.imagery.places.keeping import load_shape

_WINDOW_PX = 1024
"""A multiple of the usual sizes of a GeoTIFF's blocks."""
_SLIVER = 0.05


@dataclass(frozen=True)
class Site:
    grid: PixelGrid
    origin: tuple[int, int]
    """The grid's first column and row in the first scene."""
    shape: BaseGeometry | None
    """The region, in the grid's CRS."""
    share: float
    """Of the region, that lies within the scenes' edges."""

    def windows(self, side: int = _WINDOW_PX) -> list[list[Window]]:
        """Rows of windows, cut along the first scene's blocks so that each is decoded once."""
        columns = _cuts(self.origin[0], self.grid.width, side)
        return [
            [Window(left, top, right - left, bottom - top) for left, right in pairwise(columns)]
            for top, bottom in pairwise(_cuts(self.origin[1], self.grid.height, side))
        ]

    def inside(self, part: PixelGrid) -> Bytes:
        """1 for the pixels whose centre is in the region."""
        size = part.height, part.width
        if self.shape is None:
            return np.ones(size, np.uint8)
        clipped = shapely.clip_by_rect(self.shape, *part.box.bounds)
        if not clipped.area:
            return np.zeros(size, np.uint8)
        pixels = shapely.transform(clipped, lambda xy: np.column_stack(part.from_map(*xy.T)))
        return covered(np.array([pixels]), 0, size).view(np.uint8)


def find_site(
    grids: Sequence[PixelGrid], region: Region | None, store: ObjectStore
) -> Site | Obstacle:
    """The first grid is the one to measure on."""
    base = grids[0]
    overlap = shapely.intersection_all(
        [grid.box if grid.crs == base.crs else base.project(grid.lonlat_box) for grid in grids]
    )
    window = base.window_around(overlap) if overlap.area else None
    if window is None:
        return Obstacle(kind="no_overlap", detail="The scenes do not overlap.")
    if region is None:
        return Site(base.crop(window), (window.col_off, window.row_off), None, 1)

    outline = load_shape(region.file, store)
    shape = base.project(outline)
    shared = shape if overlap.covers(shape.envelope) else shape.intersection(overlap)
    window = base.window_around(shared) if shared.area else None
    if window is None:
        swapped = base.project(shapely.transform(outline, np.fliplr))
        return _missed(region, swap_hits=swapped.intersects(overlap))
    holds_region = shared.area >= shape.area * (1 - 1e-6) and base.is_near(outline)
    grid = base.crop(window)
    shared_ha = shared.area / abs(grid.transform.determinant) * grid.row_ha.mean()
    share = 1.0 if holds_region else min(1.0, shared_ha / region.area_ha)
    if share < _SLIVER and shared.area < _SLIVER * overlap.area:
        detail = f"Only a sliver of {region.name} lies inside the imagery."
        return Obstacle(kind="no_overlap", detail=detail)
    return Site(grid, (window.col_off, window.row_off), shape, share)


def _missed(region: Region, *, swap_hits: bool) -> Obstacle:
    missed = f"{region.name} lies outside the imagery"
    if swap_hits:
        return Obstacle(
            kind="swapped_axes",
            detail=f"{missed}, but would lie inside with its coordinates swapped. "
            "Was it given as latitude, longitude? Add it again with longitude first.",
        )
    return Obstacle(kind="no_overlap", detail=f"{missed}.")


def _cuts(origin: int, size: int, side: int) -> list[int]:
    if size <= side:
        return [0, size]
    return [0, *range(side - origin % side, size, side), size]
