"""The mean of the square around each pixel, in a time that does not depend on its side."""

import numpy as np

from fieldnote.imagery.clouds import Mask, Reflectance
from fieldnote.imagery.kernel import compiled


def mean_near(values: Reflectance | Mask, known: Mask, side: int) -> Reflectance:
    """Of the known values in a square of an odd side, and 0 where there are none."""
    return _mean_near(np.ascontiguousarray(values, np.float32), np.ascontiguousarray(known), side)


@compiled
def _mean_near(values: Reflectance, known: Mask, side: int) -> Reflectance:
    """Several times as fast as two of ndimage's filters, which walk down one column at a time."""
    (height, width), reach = values.shape, side // 2
    means = np.empty_like(values)
    # By column, over the rows within reach. Empty columns stand for those beyond the edges.
    totals, counts = np.zeros(width + side), np.zeros(width + side)
    inner_totals, inner_counts = totals[reach + 1 :], counts[reach + 1 :]
    for y in range(-reach, height):
        for row, sign in ((y + reach, 1.0), (y - reach - 1, -1.0)):
            if 0 <= row < height:
                for x in range(width):
                    inner_totals[x] += sign * values[row, x] if known[row, x] else 0.0
                    inner_counts[x] += sign * known[row, x]
        if y >= 0:
            total, count = totals[:side].sum(), counts[:side].sum()
            next_totals, next_counts = totals[side:], counts[side:]
            for x in range(width):
                total += next_totals[x] - totals[x]
                count += next_counts[x] - counts[x]
                means[y, x] = total / max(count, 1.0)
    return means
