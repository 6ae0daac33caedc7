"""The loops of a comparison of pictures. They go row by row, so that they vectorise.

A cell is two by two pixels. Averages are taken over cells, which costs an eighth of the time.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.kernel import compiled

Planes = NDArray[np.float32]
"""Bands or other quantities, then rows and columns."""

_SIGMAS = 2.5
_ZERO, _ONE = np.float32(0), np.float32(1)
_BLACK = np.float32(0.05)
"""Of the mean brightness. Ratios between darker pixels are noise."""


def reach(sigma: float) -> int:
    """How many cells away `smooth` looks."""
    return math.ceil(_SIGMAS * sigma)


def smooth(planes: Planes, sigma: float) -> Planes:
    """A Gaussian blur that takes all beyond the edges as 0. scipy's is several times slower."""
    taps = np.exp(-0.5 * (np.arange(-reach(sigma), reach(sigma) + 1) / sigma) ** 2)
    return _convolve(planes, (taps / taps.sum()).astype(np.float32))


@compiled
def _convolve(planes: Planes, taps: Planes) -> Planes:
    count, height, width = planes.shape
    radius, smoothed = len(taps) // 2, np.zeros_like(planes)
    for plane in range(count):
        for y in range(height):
            padded = np.zeros(width + 2 * radius, np.float32)
            for near in range(max(y - radius, 0), min(y + radius + 1, height)):
                _add(padded[radius : radius + width], planes[plane, near], taps[near - y + radius])
            for tap in range(len(taps)):
                _add(smoothed[plane, y], padded[tap:], taps[tap])
    return smoothed


@compiled
def contrast(
    values: Planes, usable: Mask, levels: Planes, whitening: Planes
) -> tuple[Planes, Planes]:
    """Each pixel's distance between the dates' colours, and five sums over each cell.

    They count the usable pixels, and add up the rows of a `Likeness` for those.
    """
    _, bands, height, width = values.shape
    cells = np.zeros((5, height // 2, width // 2), np.float32)
    distance = np.zeros((height, width), np.float32)
    shade = np.zeros((2, height, width), np.float32)
    scores = np.empty((2, bands, width), np.float32)
    for y in range(height):
        seen, brightness = usable[y], np.ones((2, width), np.float32)
        for date in range(2):
            for band in range(bands):
                level, score = levels[date, band], scores[date, band]
                _standardise(values[date, band, y], seen, level, score)
                _add(shade[date, y], score, np.float32(1 / bands))
                _add(brightness[date], score, np.float32(level[4] / bands))
        _add_distance(scores[0], scores[1], whitening, distance[y])
        _add_to_cells(cells[0, y // 2], seen.astype(np.float32))
        _add_to_cells(cells[1, y // 2], distance[y])
        _add_to_cells(cells[2, y // 2], _brightening(brightness[0], brightness[1]))
    for y in range(1, height - 1):
        unlike, energy = np.zeros(width, np.float32), np.zeros(width, np.float32)
        for one, other in ((y - 1, 1), (y + 1, 1)), ((y, 0), (y, 2)):
            _add_gradients(shade, usable, one, other, unlike[1:-1], energy[1:-1])
        _add_to_cells(cells[3, y // 2], unlike)
        _add_to_cells(cells[4, y // 2], energy)
    return distance, cells


@compiled
def _add(total: Planes, row: Planes, weight: np.float32) -> None:
    for x in range(len(total)):
        total[x] += weight * row[x]


@compiled
def _add_to_cells(cells: Planes, row: Planes) -> None:
    for x in range(len(cells)):
        cells[x] += row[2 * x] + row[2 * x + 1]


@compiled
def _standardise(row: Planes, seen: Mask, level: Planes, scores: Planes) -> None:
    mean, gain, lowest, highest = level[0], _ONE / level[1], level[2], level[3]
    for x in range(len(row)):
        score = min(max((row[x] - mean) * gain, lowest), highest)
        scores[x] = score if seen[x] else _ZERO


@compiled
def _add_distance(before: Planes, after: Planes, whitening: Planes, distance: Planes) -> None:
    """This overwrites `after`. `whitening` is lower triangular."""
    _add(after.ravel(), before.ravel(), -_ONE)
    for axis in range(len(after)):
        mixed = np.zeros_like(distance)
        for band in range(axis + 1):
            _add(mixed, after[band], whitening[axis, band])
        for x in range(len(distance)):
            distance[x] += mixed[x] * mixed[x]
    for x in range(len(distance)):
        distance[x] = np.sqrt(distance[x])


@compiled
def _brightening(before: Planes, after: Planes) -> Planes:
    ratio = np.empty_like(before)
    for x in range(len(ratio)):
        old, new = max(before[x], _ZERO), max(after[x], _ZERO)
        ratio[x] = (new - old) / (new + old + _BLACK)
    return ratio


@compiled
def _add_gradients(
    shade: Planes,
    usable: Mask,
    one: tuple[int, int],
    other: tuple[int, int],
    unlike: Planes,
    energy: Planes,
) -> None:
    """Of the steps between two rows of pixels, each given by its first."""
    (y0, x0), (y1, x1) = one, other
    seen0, before0, after0 = usable[y0, x0:], shade[0, y0, x0:], shade[1, y0, x0:]
    seen1, before1, after1 = usable[y1, x1:], shade[0, y1, x1:], shade[1, y1, x1:]
    for x in range(len(unlike)):
        seen = np.float32(seen0[x] & seen1[x])
        before, after = seen * (before1[x] - before0[x]), seen * (after1[x] - after0[x])
        unlike[x] += (after - before) * (after - before)
        energy[x] += after * after + before * before
