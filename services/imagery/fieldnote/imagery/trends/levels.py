"""The mean of a whole area, on dates that each hide another part of it."""

import numpy as np

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.patches import Integers
from fieldnote.imagery.trends.stack import Samples


def mostly_seen(seen: Mask) -> Mask:
    """The dates that show over half of the pixels which any date shows."""
    return np.asarray(2 * seen.sum(axis=1) > seen.any(axis=0).sum())


def whole_means(layers: Samples, times: Integers) -> Floats:
    """By layer and date, of pixels that are NaN where hidden. Every date must be `mostly_seen`.

    A hidden pixel lies as far from its date's mean as it did on the nearest date that shows it.
    The means then depend on each other, and are one linear system with a dominant diagonal.
    """
    layers = layers.compress(np.isfinite(layers[0]).any(axis=0), axis=2)
    seen, count = np.isfinite(layers[0]), len(times)
    dates, pixels = np.nonzero(~seen)
    sources = _nearest_seen(seen, times, dates, pixels)
    system = np.diag(seen.sum(axis=1))
    system += np.bincount(dates * count + sources, minlength=count**2).reshape(count, count)
    borrowed = [np.bincount(dates, layer[sources, pixels], count) for layer in layers]
    sums = layers.sum(2, np.float64, where=seen) + borrowed
    return np.asarray(np.linalg.solve(system, sums.T).T)


def _nearest_seen(seen: Mask, times: Integers, dates: Integers, pixels: Integers) -> Integers:
    """For each of those pixels, the date nearest to its own that shows it."""
    every = np.arange(len(times), dtype=np.int16)[:, None]
    first, last = seen.argmax(axis=0), len(times) - 1 - seen[::-1].argmax(axis=0)
    before = np.maximum.accumulate(np.where(seen, every, first.astype(np.int16)))
    after = np.minimum.accumulate(np.where(seen, every, last.astype(np.int16))[::-1])[::-1]
    now, before, after = times[dates], before[dates, pixels], after[dates, pixels]
    return np.where(abs(now - times[before]) <= abs(times[after] - now), before, after)
