"""Whether a building of one date is there on another, whatever their light and alignment."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft, ndimage

from fieldnote.imagery.clouds import Mask

Planes = NDArray[np.floating[Any]]
"""Bands, rows and columns."""

_GRAIN_PX, _SHADING_PX = 1, 5
_TINY = 1e-12
_SLACK_PX = 2
"""A roof may lie this much further off than its ground, as it leans with the angle of view."""
_RING_PX = 4
_LEAST_SEEN = 0.75
# Each test gives no support at its first value, and full support at its second.
_CLEAR_CUT = 0.55, 0.88
_UNROOFED = 1.0, 0.1
_UNLIKE = 0.8, 0.45


class Look(NamedTuple):
    """One date, on the grid on which both are compared."""

    detail: Planes
    roofs: Planes
    """How likely each pixel is to be a building."""
    seen: Mask

    def moved(self, rows: int, columns: int) -> "Look":
        roll = partial(np.roll, shift=(rows, columns), axis=(-2, -1))
        return Look(roll(self.detail), roll(self.roofs), roll(self.seen))


def absence(outline: shapely.Geometry, own: Look, other: Look) -> float:
    """From 0 to 1, how well aligned looks bear out that the other date lacks a building."""
    height, width = own.seen.shape
    bounds = np.floor(shapely.bounds(outline)) + np.array([-1, -1, 1, 1]) * (_RING_PX + 1)
    limits = np.array([width, height] * 2) - _SLACK_PX
    left, top, right, bottom = bounds.astype(int).clip(_SLACK_PX, limits)
    window = np.s_[top:bottom, left:right]
    rows, columns = np.ogrid[window]
    footprint = shapely.intersects_xy(outline, columns + 0.5, rows + 0.5)
    seen = footprint & other.seen[window]
    if seen.sum() <= _LEAST_SEEN * footprint.sum():
        return 0
    unroofed = _support(other.roofs[window][seen].mean(), *_UNROOFED)

    # Around a real roof the model is sure either way. Paving that it takes for one fades out.
    with_edge = ndimage.binary_dilation(seen)
    ring = ndimage.binary_dilation(seen, iterations=_RING_PX) & ~with_edge & own.seen[window]
    sureness = np.abs(2 * own.roofs[window][ring] - 1).mean() if ring.any() else 1
    around = np.s_[top - _SLACK_PX : bottom + _SLACK_PX, left - _SLACK_PX : right + _SLACK_PX]
    alike = likeness(own.detail[:, *window], other.detail[:, *around], with_edge)
    return unroofed * _support(sureness, *_CLEAR_CUT) * _support(alike, *_UNLIKE)


def detail(planes: Planes, seen: Mask) -> Planes:
    """Edges and shapes, without the grain below them or the shading above. 0 where unseen."""
    known = np.where(seen, planes, 0)
    fine, broad = (
        ndimage.gaussian_filter(known, sigma, axes=(1, 2))
        / (ndimage.gaussian_filter(seen.astype(np.float32), sigma) + _TINY)
        for sigma in (_GRAIN_PX, _SHADING_PX)
    )
    return np.asarray((fine - broad) * seen)


def misalignment(one: Planes, other: Planes, reach: int) -> tuple[int, int]:
    """The rows and columns, up to `reach`, by which the second's detail lies beyond the first's."""
    shape = [fft.next_fast_len(side + reach, real=True) for side in one.shape[1:]]
    # Roots keep one bright roof from outvoting the rest.
    first, second = (
        fft.rfft2(np.sign(grey) * np.sqrt(np.abs(grey)), shape)
        for grey in (one.mean(axis=0), other.mean(axis=0))
    )
    steps = np.roll(np.arange(-reach, reach + 1), -reach)
    agreement = fft.irfft2(first.conj() * second, shape)[np.ix_(steps, steps)]
    row, column = np.unravel_index(agreement.argmax(), agreement.shape)
    return int(steps[row]), int(steps[column])


def likeness(one: Planes, other: Planes, where: Mask) -> float:
    """The best correlation of `one`'s chosen pixels with any such part of the larger `other`."""
    windows = sliding_window_view(other, where.shape, axis=(1, 2))
    mine, theirs = one[:, where], windows[..., where]
    mine = mine - mine.mean(axis=1, keepdims=True)
    theirs = theirs - theirs.mean(axis=3, keepdims=True)
    shared = np.einsum("bn,byxn->yx", mine, theirs)
    spread = np.sqrt(np.square(mine).sum() * np.square(theirs).sum(axis=(0, 3)))
    return float((shared / (spread + _TINY)).max())


def _support(value: float, none: float, full: float) -> float:
    return min(max(float(value - none) / (full - none), 0), 1)
