"""Matching two dates' brightness and contrast. `values` are by date, band and pixel."""

from typing import NamedTuple

import numpy as np

from fieldnote.imagery.difference.kernels import Planes
from fieldnote.imagery.grid import Floats

TINY = 1e-6
_FLAT, _FAINT = 0.005, 0.03
"""Contrasts, as shares of brightness: one too low to tell a gain by, and the least unit."""
_CORE, _SLACKS = 0.3, (1, 1, 1, 1, 1, 2.5, 2.5)
"""A fit closes in on this share of the trusted pixels, then takes in those nearly as good."""
_CLOSE_ENOUGH = 0.08
_SHRINKAGE = 0.15


class Light(NamedTuple):
    levels: Planes
    """By date and band: the mean and unit of standard scores, the lowest and highest score, and
    the unit as a share of the mean."""
    whitening: Planes
    """The length of a difference of scores times this is its Mahalanobis distance, per band."""


def match(values: Floats, weights: Floats, *, pictures: bool) -> Light:
    """The light under which the weighted pixels agree."""
    mean, unit = _moments(values, weights)
    # Where one picture is burnt out or black, what the other shows beyond that is no difference.
    ends = (0, 255**2) if pictures else (-np.inf, np.inf)
    lowest, highest = ((end - mean) / unit for end in ends)
    columns = mean, unit, lowest.max(0), highest.min(0), unit / np.maximum(mean, unit)
    levels = np.concatenate(np.broadcast_arrays(*columns), -1)

    # Shade moves all bands together, so a difference of hue counts for more than one of brightness.
    residuals, bands = _residuals(values, weights), values.shape[1]
    spread = (residuals * weights) @ residuals.T / weights.sum() + TINY * np.eye(bands)
    spread = spread / np.trace(spread) * bands + _SHRINKAGE * np.eye(bands)
    whitening = np.linalg.inv(np.linalg.cholesky(spread * bands))
    return Light(*(np.ascontiguousarray(each, np.float32) for each in (levels, whitening)))


def stable_among(values: Floats, trust: Floats) -> Floats:
    """`trust`, with 0 for the pixels that no gain and offset explain along with the best ones."""
    stable = trust
    for slack in _SLACKS:
        misfit = np.sqrt(np.mean(_residuals(values, stable) ** 2, axis=0))
        core = np.quantile(misfit, _CORE, weights=trust, method="inverted_cdf")
        stable = trust * (misfit <= slack * max(core, _CLOSE_ENOUGH))
    return stable


def _moments(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    shares = (weights / weights.sum())[:, None]
    mean = values @ shares
    unit = np.sqrt((values - mean) ** 2 @ shares + (_FLAT * mean) ** 2) + TINY
    # Both dates' units grow alike, so that the noise of a flat band is not taken for a picture.
    return mean, unit * np.maximum(1, (_FAINT * np.abs(mean) / unit).min(axis=0))


def _residuals(values: Floats, weights: Floats) -> Floats:
    mean, unit = _moments(values, weights)
    before, after = (values - mean) / unit
    return np.asarray(after - before)
