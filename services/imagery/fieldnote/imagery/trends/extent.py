"""The ground that a series is measured on, which may take several tiles."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import shapely
from rasterio.windows import Window
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.obstructed import Obstructed

_HAIR_PX = 1e-3


def series_grid(
    scenes: Sequence[Scene], grids: Sequence[PixelGrid], region: Region | None
) -> PixelGrid:
    """The first grid, stretched over all that any date shows, or with no region what all do."""
    base = grids[0]
    tiles: dict[date, list[BaseGeometry]] = defaultdict(list)
    for scene, grid in zip(scenes, grids, strict=True):
        tiles[scene.acquired].append(grid.box if grid.crs == base.crs else _box_on(base, grid))
    join = shapely.union_all if region else shapely.intersection_all
    extent = join([shapely.union_all(boxes) for boxes in tiles.values()])
    if not extent.area:
        raise Obstructed(Obstacle(kind="no_overlap", detail="The scenes do not overlap."))
    west, south, east, north = extent.bounds
    left, top = (math.floor(n + _HAIR_PX) for n in base.from_map(west, north))
    right, bottom = (math.ceil(n - _HAIR_PX) for n in base.from_map(east, south))
    return base.crop(Window(left, top, max(right - left, 1), max(bottom - top, 1)))


def _box_on(base: PixelGrid, grid: PixelGrid) -> BaseGeometry:
    """Empty for a tile that does not touch the base, whose projection may fail so far out."""
    if not base.project(grid.lonlat_box).area:
        return shapely.Polygon()
    rim = shapely.segmentize(shapely.box(0, 0, grid.width, grid.height), max(grid.width / 16, 1))
    columns, rows = grid.carry(shapely.get_coordinates(rim), base).T
    return shapely.Polygon(zip(*base.to_map(columns, rows), strict=True))
