"""From stored values to classes in one pass. Rows stay in the CPU's cache, and loops vectorise."""

from typing import Final, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fieldnote.imagery.grid import Floats
from fieldnote.imagery.legend import BACKGROUND, DECREASE, INCREASE, OUTSIDE, PRESENT, UNSEEN

Bytes = NDArray[np.uint8]

# What became of a pixel on one date.
CLEAR: Final = 0
DROPPED: Final = 1
"""Its reflectance is 0 or less, so its index means nothing."""
HAZE: Final = 2
SHADOW: Final = 3
FLAGGED: Final = 4
NO_DATA: Final = 5

# Less than this is 0, give or take the rounding of a scale and an offset.
_LEAST_REFLECTANCE = 1e-7

compiled = njit(nogil=True, cache=True, error_model="numpy")


class Channel(NamedTuple):
    values: NDArray[np.float32]
    scale: float
    offset: float
    nodata: NDArray[np.float32]


class Observation(NamedTuple):
    """One window on one date. Its index is (high - low) / (high + low)."""

    low: Channel
    high: Channel
    sky: Bytes


class Rule(NamedTuple):
    dates: int
    threshold: float
    min_index: float


class Tally(NamedTuple):
    """Sums over the region's pixels. Those of two windows add up, field by field."""

    region_ha: float
    covered_ha: float
    """With data on every date."""
    valid_ha: float
    valid_pixels: int
    index_sums: Floats
    """By date, over the valid pixels."""
    fates: NDArray[np.int64]
    """Pixels by date and by what became of them. Only NO_DATA counts those not covered."""


@compiled
def classify(
    before: Observation, after: Observation, inside: Bytes, rule: Rule, row_ha: Floats
) -> tuple[Bytes, Tally]:
    """A state has one date: pass it twice."""
    height, width = inside.shape
    classes = np.empty((height, width), np.uint8)
    index, fate = np.empty((2, width)), np.empty((2, width), np.uint8)
    column_sums, fates = np.zeros((2, width)), np.zeros((2, NO_DATA + 1), np.int64)
    region_ha = covered_ha = valid_ha = 0.0
    valid_pixels = 0
    last = rule.dates - 1
    for y in range(height):
        _index_row(before, y, index[0], fate[0])
        if last:
            _index_row(after, y, index[1], fate[1])
        row = classes[y]
        _classify_row(index[0], index[last], fate[0], fate[last], inside[y], rule, row)
        region, covered = _count(inside[y], 1), width - _count(row, OUTSIDE)
        valid = covered - _count(row, UNSEEN)
        region_ha += region * row_ha[y]
        covered_ha += covered * row_ha[y]
        valid_ha += valid * row_ha[y]
        valid_pixels += valid
        for date in range(rule.dates):
            _add_valid(index[date], row, column_sums[date])
            if valid < region:
                _count_fates(fate[date], row, inside[y], fates[date])
    return classes, Tally(
        region_ha, covered_ha, valid_ha, valid_pixels, column_sums.sum(axis=1), fates
    )


@compiled
def _index_row(seen: Observation, y: int, index: Floats, fate: Bytes) -> None:
    lows, highs, sky = seen.low.values[y], seen.high.values[y], seen.sky[y]
    for x in range(len(index)):
        low = lows[x] * seen.low.scale + seen.low.offset
        high = highs[x] * seen.high.scale + seen.high.offset
        index[x] = (high - low) / (high + low)
        positive = (low > _LEAST_REFLECTANCE) & (high > _LEAST_REFLECTANCE)
        finite = abs(high + low) < np.inf
        fate[x] = max(sky[x], np.uint8((CLEAR if positive else DROPPED) if finite else NO_DATA))
    _mark_nodata(lows, seen.low.nodata, fate)
    _mark_nodata(highs, seen.high.nodata, fate)


@compiled
def _mark_nodata(values: NDArray[np.float32], nodata: NDArray[np.float32], fate: Bytes) -> None:
    for value in nodata:
        for x in range(len(fate)):
            fate[x] = max(fate[x], np.uint8(NO_DATA if values[x] == value else CLEAR))


@compiled
def _classify_row(
    before: Floats, after: Floats, first: Bytes, last: Bytes, inside: Bytes, rule: Rule, row: Bytes
) -> None:
    if rule.dates == 1:
        least = max(rule.threshold, rule.min_index)
        for x in range(len(row)):
            row[x] = PRESENT if before[x] >= least else BACKGROUND
    else:
        for x in range(len(row)):
            fell = (before[x] - after[x] >= rule.threshold) & (before[x] >= rule.min_index)
            rose = (after[x] - before[x] >= rule.threshold) & (after[x] >= rule.min_index)
            row[x] = DECREASE if fell else INCREASE if rose else BACKGROUND
    for x in range(len(row)):
        worst = max(first[x], last[x])
        seen = row[x] if worst == CLEAR else np.uint8(UNSEEN)
        row[x] = seen * np.uint8(worst != NO_DATA) * inside[x]


@compiled
def _count(row: Bytes, value: int) -> int:
    count = np.int32(0)
    for x in range(len(row)):
        count = np.int32(count + (row[x] == np.uint8(value)))
    return int(count)


@compiled
def _add_valid(index: Floats, row: Bytes, sums: Floats) -> None:
    for x in range(len(row)):
        value = index[x]
        sums[x] += value if row[x] >= BACKGROUND else 0.0


@compiled
def _count_fates(fate: Bytes, row: Bytes, inside: Bytes, counts: NDArray[np.int64]) -> None:
    """This overwrites `fate`."""
    for x in range(len(row)):
        fate[x] *= inside[x] & np.uint8((row[x] == UNSEEN) | (fate[x] == NO_DATA))
    for kind in range(DROPPED, NO_DATA + 1):
        counts[kind] += _count(fate, kind)
