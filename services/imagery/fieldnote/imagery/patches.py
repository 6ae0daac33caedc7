"""4-connected patches of a raster that is only ever seen a strip at a time.

A piece is what one strip holds of a patch. Only pieces on a strip's first or last row can go on
in another, so only they are remembered, and memory does not grow with the number of patches.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.kernel import Bytes, compiled
from fieldnote.imagery.legend import BACKGROUND, CODES, FIRST_CLASS, Legend

Integers = NDArray[np.signedinteger[Any]]

LARGEST_KEPT = 10
DECIMALS = 8
"""A pixel of 10 cm is a millionth of a hectare."""
# The columns of a table of runs, and of a table of pieces or patches.
ROW, START, STOP, PIECE = range(4)
CLASS, HECTARES, COLUMN_MOMENT, ROW_MOMENT = range(4)


class Strip(NamedTuple):
    """Whole rows of classes."""

    top: int
    classes: Bytes


class TracedStrip(NamedTuple):
    strip: Strip
    runs: Integers
    patches: Floats
    """For each piece, the whole patch that it is part of."""
    shared: Integers
    """For each piece, a number that all pieces of its patch have, or -1 if it is the only one."""
    ends_here: NDArray[np.bool_]
    """For each piece, whether no later strip holds any of its patch."""


class Census:
    """The number, the largest and the whereabouts of the patches of each class."""

    def __init__(self, grid: PixelGrid, legend: Legend) -> None:
        self._grid, self._legend = grid, legend
        self.counts = np.zeros(CODES, np.int64)
        self.largest = {kind.code: np.empty((0, 4)) for kind in legend}
        self.sector_ha = np.zeros((CODES, 3, 3))
        """By class, and by third of the grid's height and width."""

    def watch(self, strips: Iterable[Strip]) -> Iterator[Strip]:
        """Pass the strips on. The figures are complete once the last has passed."""
        seams, row_ha = _Seams(), self._grid.row_ha
        for strip in strips:
            runs, pieces = _find_pieces(strip.classes, strip.top, row_ha)
            _add_sectors(runs, pieces, strip.top, self._grid.width, row_ha, self.sector_ha)
            self._record(np.delete(pieces, seams.add(strip, runs, pieces), axis=0))
            yield strip
        self._record(seams.join()[1])

    def add_whole(self, patches: Floats, sectors: Integers) -> None:
        """Take a table of patches that are already known, each wholly in one sector."""
        where = patches[:, CLASS].astype(int), *np.divmod(sectors, 3)
        np.add.at(self.sector_ha, where, patches[:, HECTARES])
        self._record(patches)

    def filled_legend(self) -> Legend:
        areas = self.sector_ha.sum(axis=(1, 2)).round(DECIMALS).tolist()
        counts = self.counts.tolist()
        return [
            kind.model_copy(update={"area_ha": areas[kind.code], "patches": counts[kind.code]})
            for kind in self._legend
        ]

    def _record(self, patches: Floats) -> None:
        for kind in self.largest:
            found = patches[:, CLASS] == kind
            self.counts[kind] += found.sum()
            if len(self.largest[kind]) == LARGEST_KEPT:
                found &= patches[:, HECTARES] > self.largest[kind][-1, HECTARES]
            both = np.vstack([self.largest[kind], patches[found]])
            self.largest[kind] = both[np.argsort(-both[:, HECTARES], kind="stable")[:LARGEST_KEPT]]


def trace(read: Callable[[], Iterable[Strip]], grid: PixelGrid) -> Iterator[TracedStrip]:
    """Tell each piece its whole patch. That takes two readings of the same strips."""
    seams = _Seams()
    on_seams = [
        seams.add(strip, *_find_pieces(strip.classes, strip.top, grid.row_ha)) for strip in read()
    ]
    numbers, joined = seams.join()
    pieces_left = np.bincount(numbers)
    by_strip = np.split(numbers, np.cumsum([len(on_seam) for on_seam in on_seams])[:-1])
    for strip, on_seam, patch in zip(read(), on_seams, by_strip, strict=True):
        runs, patches = _find_pieces(strip.classes, strip.top, grid.row_ha)
        shared, ends_here = np.full(len(patches), -1, np.int32), np.full(len(patches), True)
        np.subtract.at(pieces_left, patch, 1)
        patches[on_seam], shared[on_seam] = joined[patch], patch
        ends_here[on_seam] = pieces_left[patch] == 0
        yield TracedStrip(strip, runs, patches, shared, ends_here)


def sieve(read: Callable[[], Iterable[Strip]], grid: PixelGrid, min_ha: float) -> Iterator[Strip]:
    """The strips without the patches under `min_ha`."""
    for strip, runs, patches, *_ in trace(read, grid):
        # A patch of exactly the least size stays, however its sum was rounded.
        small = patches[:, HECTARES] < min_ha * (1 - 1e-9)
        _erase(runs[small[runs[:, PIECE]]], strip.classes)
        yield strip


class _Seams:
    """The pieces on the edges of strips, and which of them touch."""

    def __init__(self) -> None:
        self._pieces: list[Floats] = []
        self._links = [np.empty((2, 0), np.int32)]
        self._count = 0
        self._above: tuple[Bytes, Integers] | None = None

    def add(self, strip: Strip, runs: Integers, pieces: Floats) -> Integers:
        """Take the next strip down, and return its pieces that may go on in another."""
        height, width = strip.classes.shape
        first, last = (_pieces_along(runs, row, width) for row in (0, height - 1))
        on_seam = np.setdiff1d([first, last], [-1])
        first, last = (self._count + np.searchsorted(on_seam, row) for row in (first, last))
        if self._above:
            classes, numbers = self._above
            touch = (classes == strip.classes[0]) & (classes >= FIRST_CLASS)
            # One link for each stretch along which the two touch.
            touch[1:] &= ~touch[:-1] | (classes[1:] != classes[:-1])
            self._links.append(np.array([numbers[touch], first[touch]]))
        self._above = strip.classes[-1].copy(), last
        self._pieces.append(pieces[on_seam])
        self._count += len(on_seam)
        return on_seam

    def join(self) -> tuple[Integers, Floats]:
        """The number of each piece's patch, and the table of those patches."""
        pieces, links = np.vstack(self._pieces), np.hstack(self._links)
        graph = coo_array((np.ones(links.shape[1]), tuple(links)), shape=(self._count,) * 2)
        count, numbers = connected_components(graph, directed=False)
        patches = np.zeros((count, 4))
        np.add.at(patches, numbers, pieces)
        patches[numbers, CLASS] = pieces[:, CLASS]
        return numbers, patches


@compiled
def _find_pieces(classes: Bytes, top: int, row_ha: Floats) -> tuple[Integers, Floats]:
    runs = _find_runs(classes)
    pieces = np.zeros((_number_pieces(runs, classes), 4))
    for run in range(len(runs)):
        row, start, stop, piece = (
            runs[run, ROW],
            runs[run, START],
            runs[run, STOP],
            runs[run, PIECE],
        )
        hectares = (stop - start) * row_ha[top + row]
        pieces[piece, CLASS] = classes[row, start]
        pieces[piece, HECTARES] += hectares
        pieces[piece, COLUMN_MOMENT] += hectares * (start + stop) / 2
        pieces[piece, ROW_MOMENT] += hectares * (top + row + 0.5)
    return runs, pieces


@compiled
def _find_runs(classes: Bytes) -> Integers:
    """Each stretch of one patch class along a row, in reading order, as a piece of its own."""
    height, width = classes.shape
    most = height
    for y in range(height):
        row, shifted, starts = classes[y, :-1], classes[y, 1:], np.int32(0)
        for x in range(width - 1):
            starts = np.int32(starts + ((row[x] != shifted[x]) & (shifted[x] >= FIRST_CLASS)))
        most += int(starts)
    runs = np.empty((most, 4), np.int32)
    edges = np.empty(width + 1, np.int32)
    count = 0
    for y in range(height):
        # Noise would defeat the branch predictor, so edges are collected without a branch.
        row, found, previous = classes[y], np.uint64(0), np.uint8(CODES)
        for x in range(width):
            edges[found] = x
            found += np.uint64(row[x] != previous)
            previous = row[x]
        edges[found] = width
        for edge in range(found):
            if row[edges[edge]] >= FIRST_CLASS:
                runs[count, ROW], runs[count, PIECE] = y, count
                runs[count, START], runs[count, STOP] = edges[edge], edges[edge + 1]
                count += 1
    return runs[:count]


@compiled
def _number_pieces(runs: Integers, classes: Bytes) -> int:
    """Union-find over runs, in place: a run's parent is always an earlier run."""
    parent = runs[:, PIECE]
    upper = lower = 0
    while lower < len(runs):
        gap = runs[lower, ROW] - runs[upper, ROW]
        if gap == 1 and max(runs[upper, START], runs[lower, START]) < min(
            runs[upper, STOP], runs[lower, STOP]
        ):
            kind = classes[runs[upper, ROW], runs[upper, START]]
            if kind == classes[runs[lower, ROW], runs[lower, START]]:
                one, other = _root(parent, upper), _root(parent, lower)
                parent[max(one, other)] = min(one, other)
        if gap > 1 or (gap == 1 and runs[upper, STOP] < runs[lower, STOP]):
            upper += 1
        else:
            lower += 1
    count = 0
    for run in range(len(runs)):
        is_root = parent[run] == run
        parent[run] = count if is_root else parent[parent[run]]
        count += is_root
    return count


@compiled
def _root(parent: Integers, run: int) -> int:
    while parent[run] != run:
        parent[run] = parent[parent[run]]
        run = parent[run]
    return run


@compiled
def _add_sectors(
    runs: Integers, pieces: Floats, top: int, width: int, row_ha: Floats, sector_ha: Floats
) -> None:
    thirds = (0, (width + 1) // 3, (2 * width + 1) // 3, width)
    for run in range(len(runs)):
        kind, row = int(pieces[runs[run, PIECE], CLASS]), top + runs[run, ROW]
        down = int((row + 0.5) * 3 / len(row_ha))
        for across in range(3):
            start = max(runs[run, START], thirds[across])
            stop = min(runs[run, STOP], thirds[across + 1])
            sector_ha[kind, down, across] += max(stop - start, 0) * row_ha[row]


@compiled
def _pieces_along(runs: Integers, row: int, width: int) -> Integers:
    pieces = np.full(width, -1, np.int32)
    for run in range(len(runs)):
        if runs[run, ROW] == row:
            pieces[runs[run, START] : runs[run, STOP]] = runs[run, PIECE]
    return pieces


@compiled
def _erase(runs: Integers, classes: Bytes) -> None:
    for run in range(len(runs)):
        classes[runs[run, ROW], runs[run, START] : runs[run, STOP]] = BACKGROUND
