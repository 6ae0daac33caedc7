"""The outlines of a result's objects, or else of its patches, traced a strip at a time."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import shapely
from affine import Affine
from rasterio.features import shapes
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.evidence import Evidence, Patch
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Objects, Shapes
from fieldnote.imagery.figures import place
from fieldnote.imagery.finds import MARKER, describe
from fieldnote.imagery.grid import Floats, PixelGrid, each_turn
from fieldnote.imagery.legend import Legend
from fieldnote.imagery.patches import PIECE, ROW, START, STOP, Strip, TracedStrip, trace
from fieldnote.imagery.results import read_strips

Batch = tuple[Shapes, list[Patch]]
"""Shapes and their properties."""

_WORLD = shapely.box(-180, -90, 180, 90)
# A straight edge on the grid is a curve in longitude and latitude.
_LONGEST_EDGE_PX = 100
_BATCH = 5000


def outlines_of(evidence: Evidence, store: ObjectStore) -> Iterator[Batch]:
    """In longitude and latitude, split at the antimeridian."""
    grid = PixelGrid.of(evidence.inputs.grid)
    batches = (
        _of_objects(Objects.load(store.path(evidence.objects)), grid, evidence)
        if evidence.objects
        else _of_patches(store.path(evidence.raster), grid, evidence.legend)
    )
    return ((to_lonlat(outlines, grid), patches) for outlines, patches in batches)


def _of_objects(found: Objects, grid: PixelGrid, evidence: Evidence) -> Iterator[Batch]:
    for start in range(0, len(found), _BATCH):
        batch = found[np.arange(start, min(start + _BATCH, len(found)))]
        shapes = shapely.centroid(batch.outlines) if MARKER in evidence.measures else batch.outlines
        yield shapes, describe(batch, grid, evidence.legend)


def _of_patches(raster: Path, grid: PixelGrid, legend: Legend) -> Iterator[Batch]:
    for outlines, patches in whole_patches(lambda: read_strips(raster), grid):
        for start in range(0, len(outlines), _BATCH):
            batch = slice(start, start + _BATCH)
            yield outlines[batch], place(patches[batch], grid, legend)


def whole_patches(
    read: Callable[[], Iterable[Strip]], grid: PixelGrid
) -> Iterator[tuple[Shapes, Floats]]:
    """The patches that end in each strip, outlined in columns and rows."""
    unfinished: dict[int, list[BaseGeometry]] = defaultdict(list)
    for traced in trace(read, grid):
        outlines, whole = _outline_pieces(traced), traced.shared < 0
        shared = np.flatnonzero(~whole)
        for piece in shared:
            unfinished[traced.shared[piece]].append(outlines[piece])
        for piece in shared[traced.ends_here[shared]]:
            if pieces := unfinished.pop(traced.shared[piece], None):
                outlines[piece], whole[piece] = _join(pieces), True
        yield outlines[whole], traced.patches[whole]


def _outline_pieces(traced: TracedStrip) -> Shapes:
    (top, classes), runs = traced.strip, traced.runs
    # Each run adds its piece's number where it starts, and takes it away where it stops.
    steps = np.zeros((len(classes), classes.shape[1] + 1), np.int32)
    steps[runs[:, ROW], runs[:, START]] += runs[:, PIECE] + 1
    steps[runs[:, ROW], runs[:, STOP]] -= runs[:, PIECE] + 1
    numbers = steps.cumsum(axis=1, dtype=np.int32)

    # Geometries are made all at once, which is far quicker than one by one.
    points, ring_sizes, ring_pieces = array("d"), [], []
    for shape, number in shapes(numbers, numbers > 0, transform=Affine.translation(0, top)):
        for ring in shape["coordinates"]:
            points.extend(chain.from_iterable(ring))
            ring_sizes.append(len(ring))
            ring_pieces.append(int(number) - 1)
    if not points:
        return np.empty(0, object)
    ring_of_point = np.arange(len(ring_sizes)).repeat(ring_sizes)
    rings = shapely.linearrings(np.reshape(points, (-1, 2)), indices=ring_of_point)
    rings = np.asarray(shapely.segmentize(rings, _LONGEST_EDGE_PX))
    order = np.argsort(ring_pieces, kind="stable")
    return np.asarray(shapely.polygons(rings[order], indices=np.take(ring_pieces, order)))


def _join(pieces: list[BaseGeometry]) -> BaseGeometry:
    """A union slows down with every hole, so the pieces' own holes are put back afterwards."""
    rings = [shapely.get_rings(piece) for piece in pieces]
    shell, *gaps = shapely.get_rings(shapely.union_all(shapely.polygons([own[0] for own in rings])))
    return shapely.Polygon(shell, [*gaps, *(hole for own in rings for hole in own[1:])])


def to_lonlat(outlines: Shapes, grid: PixelGrid) -> Shapes:
    outlines = shapely.transform(
        outlines, lambda points: np.column_stack(grid.to_lonlat(*points.T)).round(8)
    )
    for beyond in np.flatnonzero(np.abs(shapely.bounds(outlines)).max(axis=1) > 180):
        sides = shapely.intersection(each_turn(outlines[beyond]), _WORLD)
        parts = shapely.get_parts(sides)
        if outlines[beyond].area:
            outlines[beyond] = shapely.multipolygons(parts[shapely.area(parts) > 0])
        else:
            (outlines[beyond],) = parts[~shapely.is_empty(parts)]
    oriented: Shapes = shapely.orient_polygons(outlines)
    return oriented
