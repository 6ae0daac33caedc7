"""Web map tiles of a piece of evidence."""

import io

import numpy as np
import shapely
from affine import Affine
from rasterio.windows import Window
from shapely.geometry.base import BaseGeometry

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
    if not (0 <= z <= _MAX_ZOOM and 0 <= x < 2**z and 0 <= y < 2**z):
        raise Refusal(f"There is no tile {z}/{x}/{y}.", "not_found")
    side = _EQUATOR_M / 2**z
    corner = Affine.translation(x * side - _EQUATOR_M / 2, _EQUATOR_M / 2 - y * side)
    transform = corner @ Affine.scale(side / _TILE_PX, -side / _TILE_PX)
    tile = PixelGrid("EPSG:3857", transform, _TILE_PX, _TILE_PX)

    classes = np.full((_TILE_PX, _TILE_PX), OUTSIDE, np.uint8)
    for extent in each_turn(PixelGrid.of(evidence.inputs.grid).lonlat_box):
        # Only the part under the evidence is read: far from it, its projection may fail.
        if window := _window_under(extent, tile):
            with Layers(store, overviews=True) as layers:
                raster = cloud_optimised(evidence, store)
                classes[window.toslices()] = read_classes(raster, tile.crop(window), layers)
    png = io.BytesIO()
    paint_overlay(evidence, classes, tile, store).save(png, "PNG", compress_level=1)
    return png.getvalue()


def _window_under(extent: BaseGeometry, tile: PixelGrid) -> Window | None:
    shared = extent.intersection(tile.lonlat_box)
    if not shared.area:
        return None
    return tile.window_around(
        shapely.box(*transformer(LONLAT, tile.crs).transform_bounds(*shared.bounds))
    )
