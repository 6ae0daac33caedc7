"""Web map tiles of a scene."""

import io

import numpy as np
from PIL import Image
from rasterio.windows import Window
from scipy import ndimage

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.layers import Layers, locate
from fieldnote.imagery.maps.looks import Look, look_of
from fieldnote.imagery.maps.overviews import overview_of
from fieldnote.imagery.tiles import tile_grid, windows_under
from fieldnote.imagery.views import View, grid_of

_FINER = 2
"""A fine scene is read this many times as fine as the tile and then reduced, against speckle."""
_MARGIN_PX = 8
"""Of the scene, around a tile. With less, the spline of one tile would not meet the next one's."""


def draw_scene_tile(
    scene: Scene, beside: Scene | None, z: int, x: int, y: int, store: ObjectStore
) -> bytes:
    """A WebP in the XYZ scheme, transparent where the scene has no data."""
    tile, look = tile_grid(z, x, y), look_of(scene, beside, store)
    bands, image = look.scheme.bands, Image.new("RGBA", (tile.width, tile.height))
    overview = overview_of(scene, bands, store)
    with Layers(store, overviews=True) as layers:
        grid = grid_of(scene, bands, layers)
        for window in windows_under(grid, tile):
            part = tile.crop(window)
            if grid_of(overview, bands, layers).scale_onto(tile) <= 1:
                drawn = _reduced(overview, look, part, layers)
            elif grid.scale_onto(tile) <= 1:
                drawn = _reduced(scene, look, part, layers)
            else:
                drawn = _enlarged(scene, look, part, layers)
            image.paste(drawn, (window.col_off, window.row_off))
    webp = io.BytesIO()
    image.save(webp, "WEBP", quality=92, method=0)
    return webp.getvalue()


def _reduced(scene: Scene, look: Look, onto: PixelGrid, layers: Layers) -> Image.Image:
    fine = onto.resize(onto.width * _FINER, onto.height * _FINER)
    return _image(look.colours(View(scene, fine, layers))).reduce(_FINER)


def _enlarged(scene: Scene, look: Look, onto: PixelGrid, layers: Layers) -> Image.Image:
    """Smoothly, but with a sharp edge where the data ends."""
    whole = grid_of(scene, look.scheme.bands, layers)
    across, down = np.broadcast_arrays(*locate(onto, whole))
    inside = (across >= 0) & (across < whole.width) & (down >= 0) & (down < whole.height)
    colours = np.full((onto.height, onto.width, 3), np.nan)
    if inside.any():
        places = np.array([down[inside], across[inside]])
        rows, columns = zip(places.min(axis=1) // 1, places.max(axis=1) // 1 + 1, strict=True)
        under = Window.from_slices(tuple(map(int, rows)), tuple(map(int, columns)))
        window = whole.widen(under, _MARGIN_PX)
        source = look.colours(View(scene, whole.crop(window), layers))
        colours[inside] = _interpolated(source, places - [[window.row_off], [window.col_off]])
    return _image(colours)


def _interpolated(colours: Floats, places: Floats) -> Floats:
    """At rows and columns. A gap lends its neighbours no darkness."""
    gaps = np.asarray(np.isnan(colours).any(axis=2))
    if gaps.any() and not gaps.all():
        nearest = ndimage.distance_transform_edt(gaps, return_distances=False, return_indices=True)
        colours = colours[*nearest]
    channels = np.moveaxis(np.nan_to_num(colours), 2, 0)
    found = np.column_stack(
        [ndimage.map_coordinates(each, places - 0.5, order=2, mode="nearest") for each in channels]
    )
    found[gaps[*places.astype(int)]] = np.nan
    return found


def _image(colours: Floats) -> Image.Image:
    opacity = ~np.isnan(colours).any(axis=2)
    levels = np.dstack([np.nan_to_num(colours).clip(0, 1), opacity]) * 255
    return Image.fromarray(levels.round().astype(np.uint8))
