"""The mean of a whole area, on dates that each hide another part of it."""

import numpy as np

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.patches import Integers
from fieldnote.imagery.trends.stack import Samples


def mostly_seen(seen: Mask) -> Mask:
    """The dates that show over half of the pixels which any date shows."""
    return np.asarray(2 * seen.sum(axis=1) > seen.any(axis=0).sum())


def whole_means(values: Samples, times: Integers) -> Floats:
    """`values` has dates and pixels, and NaN where hidden. Every date must be `mostly_seen`.

    A hidden pixel lies as far from its date's mean as it did on the nearest date that shows it.
    The means then depend on each other, and are one linear system with a dominant diagonal.
    """
    values = values[:, np.isfinite(values).any(axis=0)]
    seen, count = np.isfinite(values), len(times)
    dates, pixels = np.nonzero(~seen)
    sources = _nearest_seen(seen, times)[dates, pixels]
    system = np.diag(seen.sum(axis=1))
    system += np.bincount(dates * count + sources, minlength=count**2).reshape(count, count)
    borrowed = np.bincount(dates, values[sources, pixels], count)
    return np.asarray(np.linalg.solve(system, np.nansum(values, 1, np.float64) + borrowed))


def _nearest_seen(seen: Mask, times: Integers) -> Integers:
    """For each date and pixel, the nearest date that shows the pixel."""
    dates = np.arange(len(times), dtype=np.int16)[:, None]
    first, last = seen.argmax(axis=0), len(times) - 1 - seen[::-1].argmax(axis=0)
    before = np.maximum.accumulate(np.where(seen, dates, first.astype(np.int16)))
    after = np.minimum.accumulate(np.where(seen, dates, last.astype(np.int16))[::-1])[::-1]
    now = times[:, None]
    return np.where(abs(now - times[before]) <= abs(times[after] - now), before, after)
