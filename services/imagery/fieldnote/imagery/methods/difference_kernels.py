"""The loops of a comparison of pictures. They go row by row, so that they vectorise."""

import math

import numpy as np
from numpy.typing import NDArray

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.kernel import compiled

Planes = NDArray[np.float32]
"""Bands or other quantities, then rows and columns."""

_SIGMAS = 2.5
_ZERO = np.float32(0)


def reach(sigma: float) -> int:
    """How many pixels away `smooth` looks."""
    return math.ceil(_SIGMAS * sigma)


def smooth(planes: Planes, sigma: float) -> Planes:
    """A Gaussian blur that takes all beyond the edges as 0. scipy's takes five times as long."""
    taps = np.exp(-0.5 * (np.arange(-reach(sigma), reach(sigma) + 1) / sigma) ** 2)
    return _convolve(planes, (taps / taps.sum()).astype(np.float32))


@compiled
def _convolve(planes: Planes, taps: Planes) -> Planes:
    count, height, width = planes.shape
    radius = len(taps) // 2
    smoothed, line = np.zeros_like(planes), np.zeros(width + 2 * radius, np.float32)
    for plane in range(count):
        for y in range(height):
            line[:] = 0
            for source in range(max(0, y - radius), min(height, y + radius + 1)):
                _add(line[radius:-radius], planes[plane, source], taps[source - y + radius])
            for tap in range(len(taps)):
                _add(smoothed[plane, y], line[tap:], taps[tap])
    return smoothed


@compiled
def _add(total: Planes, row: Planes, weight: np.float32) -> None:
    for x in range(len(total)):
        total[x] += weight * row[x]


@compiled
def contrast(values: Planes, usable: Mask, levels: Planes, whitening: Planes) -> Planes:
    """Four planes, each 0 where a pixel is not usable: 1, the distance between the dates' colours,
    the squared difference between their gradients, and the sum of their squared gradients.
    """
    _, bands, height, width = values.shape
    planes, shade = (
        np.zeros((4, height, width), np.float32),
        np.zeros((2, height, width), np.float32),
    )
    scores, mixed = np.empty((2, bands, width), np.float32), np.empty(width, np.float32)
    for y in range(height):
        seen, weight, distance = usable[y], planes[0, y], planes[1, y]
        for date in range(2):
            for band in range(bands):
                _standardise(values[date, band, y], seen, levels[date, band], scores[date, band])
                _add(shade[date, y], scores[date, band], np.float32(1 / bands))
        for band in range(bands):
            _add(scores[1, band], scores[0, band], np.float32(-1))
        for axis in range(bands):
            mixed[:] = 0
            for band in range(bands):
                _add(mixed, scores[1, band], whitening[axis, band])
            for x in range(width):
                distance[x] += mixed[x] * mixed[x]
        for x in range(width):
            weight[x], distance[x] = seen[x], np.sqrt(distance[x])
    for y in range(1, height - 1):
        for one, other in ((y - 1, 1), (y + 1, 1)), ((y, 0), (y, 2)):
            _add_gradients(shade, usable, one, other, planes[2, y, 1:-1], planes[3, y, 1:-1])
    return planes


@compiled
def _standardise(row: Planes, seen: Mask, level: Planes, scores: Planes) -> None:
    mean, gain, lowest, highest = level[0], np.float32(1) / level[1], level[2], level[3]
    for x in range(len(row)):
        score = min(max((row[x] - mean) * gain, lowest), highest)
        scores[x] = score if seen[x] else _ZERO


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


@compiled
def stands_out(sums: Planes, texture: float, colour_alone: float, least: float) -> Mask:
    """Where the mean distance, weighted by how far the patterns differ, is over `least`."""
    weight, distance, unlike, energy = sums[0], sums[1], sums[2], sums[3]
    pattern = np.float32(colour_alone) + unlike / (energy + np.float32(texture) * weight)
    found: Mask = distance * np.sqrt(pattern) > np.float32(least) * weight
    return found


def mostly(found: Mask, usable: Mask) -> Mask:
    """Where most usable pixels of the three by three around are found."""
    votes = np.pad(2 * found.view(np.int8) - usable.view(np.int8), 1)
    rows = votes[:-2] + votes[1:-1] + votes[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] > 0)
