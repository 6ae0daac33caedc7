"""One map of results that share no ground, or of more than two."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from affine import Affine
from shapely.affinity import translate

from fieldnote.imagery.derivation import Source
from fieldnote.imagery.grid import LONLAT, PixelGrid, wrap
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import BACKGROUND, CODES, OUTSIDE, UNSEEN
from fieldnote.imagery.overlap.crossing import windows_of
from fieldnote.imagery.patches import Strip

_MOST_PX = 4096
"""A side of the map. Places far apart get larger pixels."""


def overview_grid(sources: Sequence[Source]) -> PixelGrid:
    finest = min((source.grid for source in sources), key=lambda grid: grid.resolution_m)
    if all(source.grid.crs == finest.crs for source in sources):
        crs, boxes, pixel = finest.crs, [s.grid.box for s in sources], finest.transform.a
    else:
        longitude = finest.lonlat_box.centroid.x
        crs, boxes = LONLAT, [_near(source.grid.lonlat_box, longitude) for source in sources]
        _, south, _, north = finest.lonlat_box.bounds
        pixel = (north - south) / finest.height
    west, south, east, north = shapely.total_bounds(boxes)
    pixel *= math.ceil(max(east - west, north - south) / pixel / _MOST_PX)
    width, height = (max(1, round(span / pixel)) for span in (east - west, north - south))
    return PixelGrid(crs, Affine(pixel, 0, west, 0, -pixel, north), width, height)


def overview_strips(
    sources: Sequence[Source], codes: Sequence[int], grid: PixelGrid, layers: Layers
) -> Iterator[Strip]:
    """What is counted of each source gets its code. Where they meet, the highest code shows."""
    longitude = grid.lonlat_box.centroid.x
    extents = [
        s.grid.box if s.grid.crs == grid.crs else _near(s.grid.lonlat_box, longitude)
        for s in sources
    ]
    for window in windows_of(grid):
        strip, classes = (
            grid.crop(window),
            np.full((window.height, window.width), OUTSIDE, np.uint8),
        )
        for source, code, extent in zip(sources, codes, extents, strict=True):
            # Only the part under a source is read: far from it, its projection may fail.
            if under := strip.window_around(extent):
                paints = np.full(CODES, BACKGROUND, np.uint8)
                paints[[OUTSIDE, UNSEEN]], paints[source.codes] = (OUTSIDE, UNSEEN), code
                part = classes[under.toslices()]
                np.maximum(part, paints[source.classes(strip.crop(under), layers)], out=part)
        yield Strip(window.row_off, classes)


def _near(box: shapely.Polygon, longitude: float) -> shapely.Polygon:
    """The same ground, with its longitudes within 180° of one."""
    return translate(box, wrap(box.centroid.x, longitude) - box.centroid.x)
