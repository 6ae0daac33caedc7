"""The loops of a comparison of pictures. They go row by row, so that they vectorise."""

import numpy as np
from numpy.typing import NDArray

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.kernel import compiled

Planes = NDArray[np.float32]
"""Bands or other quantities, then rows and columns."""

_SIGMAS = 2.5
_ZERO = np.float32(0)


def reach(sigma: float) -> int:
    """How many pixels away `smooth` looks. It is even, as taps are applied two by two."""
    return 2 * round(_SIGMAS * sigma / 2)


def smooth(planes: Planes, sigma: float) -> Planes:
    """A Gaussian blur that takes all beyond the edges as 0. scipy's is several times slower."""
    taps = np.exp(-0.5 * (np.arange(reach(sigma) + 1) / sigma) ** 2)
    return _convolve(planes, (taps / (2 * taps.sum() - 1)).astype(np.float32))


@compiled
def _convolve(planes: Planes, taps: Planes) -> Planes:
    """`taps` is the centre and one side of a symmetric kernel."""
    count, height, width = planes.shape
    radius, smoothed = len(taps) - 1, np.empty_like(planes)
    padded, nothing = np.zeros(width + 2 * radius, np.float32), np.zeros(width, np.float32)
    line = padded[radius:-radius]
    for plane in range(count):
        rows = [
            planes[plane, y] if 0 <= y < height else nothing
            for y in range(-radius, height + radius)
        ]
        for y in range(height):
            centre, row = y + radius, smoothed[plane, y]
            _start(line, rows[centre], taps[0])
            for n in range(1, radius, 2):
                near, far = (
                    (rows[centre - n], rows[centre + n]),
                    (rows[centre - n - 1], rows[centre + n + 1]),
                )
                _add_pairs(line, near, taps[n], far, taps[n + 1])
            _start(row, line, taps[0])
            for n in range(1, radius, 2):
                near, far = (
                    (padded[radius - n :], padded[radius + n :]),
                    (padded[radius - n - 1 :], padded[radius + n + 1 :]),
                )
                _add_pairs(row, near, taps[n], far, taps[n + 1])
    return smoothed


@compiled
def _start(total: Planes, row: Planes, weight: np.float32) -> None:
    for x in range(len(total)):
        total[x] = weight * row[x]


@compiled
def _add_pairs(
    total: Planes,
    near: tuple[Planes, Planes],
    near_tap: np.float32,
    far: tuple[Planes, Planes],
    far_tap: np.float32,
) -> None:
    (a, b), (c, d) = near, far
    for x in range(len(total)):
        total[x] += near_tap * (a[x] + b[x]) + far_tap * (c[x] + d[x])


@compiled
def _add(total: Planes, row: Planes, weight: np.float32) -> None:
    for x in range(len(total)):
        total[x] += weight * row[x]


@compiled
def contrast(values: Planes, usable: Mask, levels: Planes, whitening: Planes) -> Planes:
    """Four planes: 1 for a usable pixel, the distance between the dates' colours, the squared
    difference of their gradients, and the sum of their squared gradients. Other pixels add nothing.
    """
    _, bands, height, width = values.shape
    planes = np.zeros((4, height, width), np.float32)
    shade = np.zeros((2, height, width), np.float32)
    scores = np.empty((2, bands, width), np.float32)
    for y in range(height):
        seen, weight = usable[y], planes[0, y]
        for x in range(width):
            weight[x] = seen[x]
        for date in range(2):
            for band in range(bands):
                _standardise(values[date, band, y], seen, levels[date, band], scores[date, band])
                _add(shade[date, y], scores[date, band], np.float32(1 / bands))
        _add_distance(scores[0], scores[1], whitening, planes[1, y])
    for y in range(1, height - 1):
        for one, other in ((y - 1, 1), (y + 1, 1)), ((y, 0), (y, 2)):
            _add_gradients(shade, usable, one, other, planes[2, y, 1:-1], planes[3, y, 1:-1])
    return planes


@compiled
def _add_distance(before: Planes, after: Planes, whitening: Planes, distance: Planes) -> None:
    """This overwrites `after`."""
    _add(after.ravel(), before.ravel(), np.float32(-1))
    mixed = np.empty_like(distance)
    for axis in range(len(after)):
        _start(mixed, after[0], whitening[axis, 0])
        for band in range(1, len(after)):
            _add(mixed, after[band], whitening[axis, band])
        for x in range(len(distance)):
            distance[x] += mixed[x] * mixed[x]
    for x in range(len(distance)):
        distance[x] = np.sqrt(distance[x])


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
