"""Finding by how many pixels the georeferences of two pictures are apart."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from fieldnote.imagery.difference.pairs import Pair, Shift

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


def _tiles(sample: Sequence[Pair]) -> Iterator[Pair]:
    for pair in sample:
        height, width = pair.usable.shape
        for top in range(0, height, 2 * _TILE_PX):
            for left in range(0, width, 2 * _TILE_PX):
                part = np.s_[..., top : top + _TILE_PX, left : left + _TILE_PX]
                tile = Pair(pair.values[part], pair.usable[part])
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
