"""Polygons that are refused before any work is spent on them."""

import math

import numpy as np
import shapely
from pyproj import CRS

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.shapes import Shapes

MAX_VERTICES = 2_000_000

_FEW_EDGES = 450
_SAMPLED_EDGES = 8000


def check_vertices(count: int) -> None:
    if count > MAX_VERTICES:
        raise Refusal(f"The region has over {MAX_VERTICES:,} vertices. Simplify it.", "too_large")


def check_coordinates(drawn: Shapes, crs: CRS) -> None:
    check_vertices(int(shapely.get_num_coordinates(drawn).sum()))
    x, y = np.abs(shapely.get_coordinates(drawn)).max(axis=0, initial=0)
    if not math.isfinite(x + y):
        raise Refusal("The region has coordinates that are not numbers.")
    if crs.is_geographic and x <= 90 < y <= 180:
        raise Refusal(
            f"A latitude of {y:g} does not exist, so the coordinates seem to be latitude, "
            "longitude. Give longitude first."
        )
    if crs.is_geographic and (x > 360 or y > 90):
        raise Refusal(
            f"Coordinates such as {x:.0f}, {y:.0f} cannot be degrees. "
            "Give `crs`, such as EPSG:32633, to say what they are."
        )


def check_tangles(shapes: Shapes) -> None:
    """Repair takes time by the number of crossings, which can be the square of the vertices."""
    rings = shapely.get_rings(shapely.get_parts(shapes))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    starts = np.flatnonzero((ring[:-1] == ring[1:]) & (points[:-1] != points[1:]).any(axis=1))
    if len(starts) <= _FEW_EDGES:
        return
    sample = np.random.default_rng(0).choice(starts, min(len(starts), _SAMPLED_EDGES), False)
    edges = np.asarray(shapely.linestrings(np.stack([points[sample], points[sample + 1]], axis=1)))
    tree = shapely.STRtree(edges)
    # Each edge meets itself, and a pair is sampled only if both its edges are.
    allowance = len(edges) + (_FEW_EDGES**2 + 20 * len(starts)) * (len(edges) / len(starts)) ** 2
    for start in range(0, len(edges), 256):
        allowance -= tree.query(edges[start : start + 256]).shape[1]
        if allowance < 0:
            raise Refusal(
                "The region's edges cross too often to repair. Check the order of its vertices, "
                "or dissolve overlapping features.",
                "too_large",
            )
