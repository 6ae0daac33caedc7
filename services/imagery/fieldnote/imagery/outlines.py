"""The outlines of a result's objects, or else of its patches, traced a strip at a time."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from affine import Affine
from rasterio.features import shapes
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Objects, Shapes
from fieldnote.imagery.figures import place
from fieldnote.imagery.finds import MARKER, describe
from fieldnote.imagery.grades import grades_in, patch_kinds, ungraded
from fieldnote.imagery.grid import Floats, PixelGrid, each_turn
from fieldnote.imagery.legend import Legend
from fieldnote.imagery.patches import (
    DECIMALS,
    PIECE,
    ROW,
    ROW_MOMENT,
    START,
    STOP,
    Integers,
    Strip,
    TracedStrip,
    trace,
)
from fieldnote.imagery.results import read_strips

Batch = tuple[Shapes, list[dict[str, Any]]]
"""Shapes and their properties: a `Patch`'s, and the hectares of each grade if there are grades."""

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
        yield shapes, list(map(vars, describe(batch, grid, evidence.legend)))


def _of_patches(raster: Path, grid: PixelGrid, legend: Legend) -> Iterator[Batch]:
    """A scar of four severities is one patch, as it is in the measures."""
    grades, read, graded = grades_in(legend), partial(read_strips, raster), read_strips(raster)

    def grade_ha(numbers: Integers) -> Floats:
        (top, classes), pieces = next(graded), numbers.max()
        pixels = (np.nonzero(classes == kind.code) for kind in grades)
        sums = [np.bincount(numbers[at] - 1, grid.row_ha[top + at[0]], pieces) for at in pixels]
        return np.array(sums, np.float64).T

    names = [f"{kind.name}_ha" for kind in grades]
    traced = whole_patches(read, grid)
    if grades:
        traced = whole_patches(lambda: ungraded(read()), grid, grade_ha)
    for outlines, patches in traced:
        for start in range(0, len(outlines), _BATCH):
            batch = slice(start, start + _BATCH)
            rows = list(map(vars, place(patches[batch], grid, patch_kinds(legend))))
            parts = patches[batch, ROW_MOMENT + 1 :].round(DECIMALS).tolist()
            for row, hectares in zip(rows, parts, strict=True):
                row.update(zip(names, hectares, strict=True))
            yield outlines[batch], rows


def whole_patches(
    read: Callable[[], Iterable[Strip]],
    grid: PixelGrid,
    tally: Callable[[Integers], Floats] = lambda numbers: np.empty((numbers.max(), 0)),
) -> Iterator[tuple[Shapes, Floats]]:
    """The patches that end in each strip, outlined in columns and rows.

    `tally` takes each strip with its pieces numbered from 1, and gives a row for each piece. Their
    sums are further columns of the table of patches.
    """
    unfinished: dict[int, list[tuple[BaseGeometry, Floats]]] = defaultdict(list)
    for traced in trace(read, grid):
        numbers, whole = _numbered(traced), traced.shared < 0
        outlines, sums = _outline_pieces(numbers, traced.strip.top), tally(numbers)
        shared = np.flatnonzero(~whole)
        for piece in shared:
            unfinished[traced.shared[piece]].append((outlines[piece], sums[piece].copy()))
        for piece in shared[traced.ends_here[shared]]:
            if pieces := unfinished.pop(traced.shared[piece], None):
                parts, tallies = zip(*pieces, strict=True)
                outlines[piece], sums[piece], whole[piece] = _join(parts), sum(tallies), True
        yield outlines[whole], np.hstack([traced.patches, sums])[whole]


def _numbered(traced: TracedStrip) -> Integers:
    (height, width), runs = traced.strip.classes.shape, traced.runs
    # Each run adds its piece's number where it starts, and takes it away where it stops.
    steps = np.zeros((height, width + 1), np.int32)
    steps[runs[:, ROW], runs[:, START]] += runs[:, PIECE] + 1
    steps[runs[:, ROW], runs[:, STOP]] -= runs[:, PIECE] + 1
    return steps.cumsum(axis=1, dtype=np.int32)


def _outline_pieces(numbers: Integers, top: int) -> Shapes:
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


def _join(pieces: Sequence[BaseGeometry]) -> BaseGeometry:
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
