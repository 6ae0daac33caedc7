"""Web map tiles of a piece of evidence."""

import io
from collections.abc import Iterator

import numpy as np
import shapely
from affine import Affine
from rasterio.windows import Window

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.grid import LONLAT, PixelGrid, each_turn, transformer
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import OUTSIDE
from fieldnote.imagery.overlay import paint_overlay, read_classes
from fieldnote.imagery.products import cloud_optimised

_TILE_PX = 256
_MAX_ZOOM = 30
_EQUATOR_M = 2 * np.pi * 6_378_137


def draw_tile(evidence: Evidence, z: int, x: int, y: int, store: ObjectStore) -> bytes:
    """A PNG in the XYZ scheme, transparent where there is nothing to show."""
    tile = tile_grid(z, x, y)
    classes = np.full((_TILE_PX, _TILE_PX), OUTSIDE, np.uint8)
    for window in windows_under(PixelGrid.of(evidence.inputs.grid), tile):
        with Layers(store, overviews=True) as layers:
            raster = cloud_optimised(evidence, store)
            classes[window.toslices()] = read_classes(raster, tile.crop(window), layers)
    png = io.BytesIO()
    paint_overlay(evidence, classes, tile, store).save(png, "PNG", compress_level=1)
    return png.getvalue()


def tile_grid(z: int, x: int, y: int) -> PixelGrid:
    if not (0 <= z <= _MAX_ZOOM and 0 <= x < 2**z and 0 <= y < 2**z):
        raise Refusal(f"There is no tile {z}/{x}/{y}.", "not_found")
    side = _EQUATOR_M / 2**z
    corner = Affine.translation(x * side - _EQUATOR_M / 2, _EQUATOR_M / 2 - y * side)
    transform = corner @ Affine.scale(side / _TILE_PX, -side / _TILE_PX)
    return PixelGrid("EPSG:3857", transform, _TILE_PX, _TILE_PX)


def windows_under(grid: PixelGrid, tile: PixelGrid) -> Iterator[Window]:
    """The parts of a tile that a grid meets. Far from the grid, its projection may fail."""
    for extent in each_turn(grid.lonlat_box):
        if (shared := extent.intersection(tile.lonlat_box)).area:
            bounds = transformer(LONLAT, tile.crs).transform_bounds(*shared.bounds)
            if window := tile.window_around(shapely.box(*bounds)):
                yield window
