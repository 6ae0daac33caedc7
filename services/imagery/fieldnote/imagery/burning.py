"""Polygons as pixels. rasterio's `rasterize` takes each corner through Python, ten times slower."""

import numpy as np
import shapely

from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.clouds import Mask


def covered(outlines: Shapes, top: int, shape: tuple[int, ...]) -> Mask:
    """The pixels whose centre is in an outline, in a strip that starts at the row `top`."""
    height, width = shape
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(outlines)))
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    corners -= (0.5, top + 0.5)
    is_edge = ring[:-1] == ring[1:]
    (x0, y0), (x1, y1) = corners[:-1][is_edge].T, corners[1:][is_edge].T

    # Where an edge crosses a row's centre line, it adds 1 going down and takes 1 going up.
    first, stop = np.ceil([np.minimum(y0, y1), np.maximum(y0, y1)]).clip(0, height).astype(int)
    edge = np.arange(len(first)).repeat(stop - first)
    rows = np.arange(len(edge)) + (stop - (stop - first).cumsum())[edge]
    rise = (y1 - y0)[edge]
    columns = np.ceil(x0[edge] + (rows - y0[edge]) * (x1 - x0)[edge] / rise).clip(0, width)
    steps = np.zeros((height, width + 1), np.int16)
    np.add.at(steps, (rows, columns.astype(int)), np.sign(rise).astype(np.int16))
    return np.asarray(steps.cumsum(axis=1, dtype=np.int16)[:, :-1] != 0)
