"""Laying the later picture on the earlier, where their georeferences are a few pixels apart."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from fieldnote.imagery.methods.difference_pairs import Pair

Shift = tuple[int, int]
"""The rows and columns by which the later picture lies off the earlier."""

MOST_SHIFT_PX = 8
_TILE_PX = 128
_LEAST_TILE_PIXELS = 1000
"""With fewer, some shift matches by chance."""


def find_shift(sample: Sequence[Pair]) -> Shift:
    """The peak of the correlation of slopes, if it stands out and beats no shift clearly."""
    spectra = [_cross_spectrum(tile) for tile in _tiles(sample)]
    if not spectra:
        return 0, 0
    steps = np.arange(-MOST_SHIFT_PX, MOST_SHIFT_PX + 1)
    match = fft.irfft2(np.sum(spectra, axis=0))[np.ix_(steps, steps)]
    unshifted, chance = match[MOST_SHIFT_PX, MOST_SHIFT_PX], 8 * np.median(np.abs(match))
    if match.max() <= max(1.1 * unshifted, chance):
        return 0, 0
    row, column = np.unravel_index(match.argmax(), match.shape)
    return int(steps[row]), int(steps[column])


def aligned(pair: Pair, shift: Shift) -> Pair:
    if not any(shift):
        return pair
    values, clear = pair.values.copy(), pair.clear.copy()
    (rows, from_rows), (columns, from_columns) = map(_overlap, shift)
    values[1, :, rows, columns] = pair.values[1, :, from_rows, from_columns]
    clear[1] = False
    clear[1, rows, columns] = pair.clear[1, from_rows, from_columns]
    return Pair(values, clear)


def _overlap(step: int) -> tuple[slice, slice]:
    head, tail = slice(-abs(step) or None), slice(abs(step), None)
    return (head, tail) if step > 0 else (tail, head)


def _tiles(sample: Sequence[Pair]) -> Iterator[Pair]:
    for pair in sample:
        _, height, width = pair.clear.shape
        for top in range(0, height, 2 * _TILE_PX):
            for left in range(0, width, 2 * _TILE_PX):
                part = np.s_[..., top : top + _TILE_PX, left : left + _TILE_PX]
                tile = Pair(pair.values[part], pair.clear[part])
                if np.count_nonzero(tile.usable) >= _LEAST_TILE_PIXELS:
                    yield tile


def _cross_spectrum(tile: Pair) -> NDArray[np.complex64]:
    """Scaled, so that a tile of bright cloud has no more say than any other."""
    shade = np.where(tile.usable, tile.values, np.nan).sum(axis=1)
    # Slopes have no step at the edge of a tile or of a mask, which would match with no shift.
    slopes = np.nan_to_num([np.diff(shade, axis=1)[:, :, 1:], np.diff(shade, axis=2)[:, 1:]])
    before, after = fft.rfft2(slopes, (_TILE_PX, _TILE_PX)).swapaxes(0, 1)
    cross = (after * before.conj()).sum(axis=0)
    return np.asarray(cross / (np.abs(cross).mean() or 1))
