"""A region's zones, and where they lie on a grid."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyogrio.raw
import shapely

from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.grid import STRAIGHT_DEGREES, PixelGrid, wrap

_NEAR_DEGREES = 1
"""This far beyond a grid, its projection still holds."""


class Zones(NamedTuple):
    names: list[str]
    shapes: Shapes
    """In longitude and latitude."""
    codes: list[str]


def read_zones(path: Path) -> Zones:
    # A stored file has no extension from which to tell its driver.
    _, _, wkb, (names, codes) = pyogrio.raw.read(f'GPKG:"{path}"', columns=["name", "code"])
    return Zones(names.tolist(), np.asarray(shapely.from_wkb(wkb)), codes.tolist())


def on_grid(shapes: Shapes, grid: PixelGrid) -> Shapes:
    """In columns and rows, as `PixelGrid.project` places a region. Those far away are empty."""
    west, south, east, north = grid.lonlat_box.bounds
    lefts, bottoms, rights, tops = shapely.bounds(shapes).T
    widths = rights - lefts
    lefts = wrap(lefts, (west + east) / 2)
    rights = lefts + widths
    beyond = np.max([west - lefts, rights - east, south - bottoms, tops - north], axis=0)
    gap = np.max([west - rights, lefts - east, south - tops, bottoms - north], axis=0)
    near = beyond < _NEAR_DEGREES

    placed = np.full(len(shapes), shapely.Polygon(), object)
    placed[near] = shapely.transform(
        shapely.segmentize(shapes[near], STRAIGHT_DEGREES),
        lambda points: np.column_stack(grid.from_lonlat(*points.T)),
    )
    # Only a zone that reaches from afar, or across the antimeridian, has to be cut first.
    for zone in np.flatnonzero(~near & ((gap < 0) | (widths > 180))):
        placed[zone] = shapely.transform(
            grid.project(shapes[zone]), lambda points: np.column_stack(grid.from_map(*points.T))
        )
    return placed
