"""From stored values to classes in one pass. Rows stay in the CPU's cache, and loops vectorise."""

import math
from typing import Final, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fieldnote.imagery.grid import Floats
from fieldnote.imagery.legend import (
    BACKGROUND,
    DECREASE,
    GRADE,
    INCREASE,
    OUTSIDE,
    PRESENT,
    UNSEEN,
)

Bytes = NDArray[np.uint8]

# What became of a pixel on one date. Each is a bit of its own, and the highest counts.
CLEAR: Final = 0
DROPPED: Final = 1
"""Its reflectance is 0 or less, so its index means nothing."""
HAZE: Final = 2
SHADOW: Final = 4
FLAGGED: Final = 8
NO_DATA: Final = 16

# Less than this is 0, give or take the rounding of a scale and an offset.
_LEAST_REFLECTANCE = 1e-7

compiled = njit(nogil=True, cache=True, error_model="numpy")


class Channel(NamedTuple):
    values: NDArray[np.uint16] | NDArray[np.float32]
    scale: float
    offset: float
    nodata: NDArray[np.float32]
    may_be_black: bool = False
    """Reflectance of 0 or less is taken as 0, and the pixel is kept."""


class Observation(NamedTuple):
    """One window on one date. Its index is (high - low) / (high + low)."""

    low: Channel
    high: Channel
    sky: Bytes


class Rule(NamedTuple):
    dates: int
    threshold: float
    min_index: float
    at_most: bool = False
    """A state's threshold is a ceiling."""
    level: float = math.nan
    """Pixels above it are counted on each date. A move that does not cross it is a second grade."""
    falls: tuple[float, float, float] = (math.inf, math.inf, math.inf)
    """A decrease is a grade further for each of these that it reaches."""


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
    above_ha: Floats = np.zeros(2)
    """By date, where a valid pixel's index is above the rule's level."""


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
    valid_pixels, above_ha = 0, np.zeros(2)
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
            if not math.isnan(rule.level):
                above_ha[date] += _count_above(index[date], row, rule.level) * row_ha[y]
            if valid < region:
                _count_fates(fate[date], row, inside[y], fates[date])
    return classes, Tally(
        region_ha, covered_ha, valid_ha, valid_pixels, column_sums.sum(axis=1), fates, above_ha
    )


@compiled
def _index_row(seen: Observation, y: int, index: Floats, fate: Bytes) -> None:
    lows, highs, sky = seen.low.values[y], seen.high.values[y], seen.sky[y]
    for x in range(len(index)):
        low = max(lows[x] * seen.low.scale + seen.low.offset, 0.0)
        high = highs[x] * seen.high.scale + seen.high.offset
        index[x] = (high - low) / (high + low)
    for x in range(len(fate)):
        fate[x] = sky[x]
    _mark_unusable(seen.low, y, fate)
    _mark_unusable(seen.high, y, fate)


@compiled
def _mark_unusable(channel: Channel, y: int, fate: Bytes) -> None:
    values = channel.values[y]
    zero = np.float32((_LEAST_REFLECTANCE - channel.offset) / channel.scale)
    ceiling, black = np.float32(np.inf), CLEAR if channel.may_be_black else DROPPED
    for nodata in channel.nodata:
        ceiling = min(ceiling, nodata) if nodata > zero else ceiling
    # Most rows hold nothing but good values, and looking costs far less than marking.
    good = np.int32(0)
    for x in range(len(values)):
        value = np.float32(values[x])
        good = np.int32(good + ((value > zero) & (value < ceiling)))
    if good == len(values):
        return
    for x in range(len(fate)):
        value = np.float32(values[x])
        found = (black if value <= zero else CLEAR) if abs(value) < np.inf else NO_DATA
        fate[x] = max(fate[x], np.uint8(found))
    for nodata in channel.nodata:
        for x in range(len(fate)):
            fate[x] = max(fate[x], np.uint8(NO_DATA if np.float32(values[x]) == nodata else CLEAR))


@compiled
def _classify_row(
    before: Floats, after: Floats, first: Bytes, last: Bytes, inside: Bytes, rule: Rule, row: Bytes
) -> None:
    if rule.dates == 1:
        sign = -1.0 if rule.at_most else 1.0
        for x in range(len(row)):
            row[x] = PRESENT if sign * before[x] >= sign * rule.threshold else BACKGROUND
    else:
        for x in range(len(row)):
            one, other = before[x], after[x]
            moved = (abs(one - other) >= rule.threshold) & (max(one, other) >= rule.min_index)
            direction = DECREASE if one > other else INCREASE
            row[x] = direction if moved else BACKGROUND
        if rule.falls[0] < math.inf or not math.isnan(rule.level):
            _grade_row(before, after, rule, row)
    for x in range(len(row)):
        worst, found = max(first[x], last[x]), row[x]
        seen = found if worst == CLEAR else np.uint8(UNSEEN)
        row[x] = seen if (worst != NO_DATA) & (inside[x] != 0) else np.uint8(OUTSIDE)


@compiled
def _grade_row(before: Floats, after: Floats, rule: Rule, row: Bytes) -> None:
    first, second, third = rule.falls
    for x in range(len(row)):
        one, other = before[x], after[x]
        fall = one - other
        stayed = (min(one, other) > rule.level) | (max(one, other) <= rule.level)
        grade = int(stayed) + int(fall >= first) + int(fall >= second) + int(fall >= third)
        row[x] += np.uint8(GRADE * grade if row[x] != BACKGROUND else 0)


@compiled
def _count_above(index: Floats, row: Bytes, level: float) -> int:
    count = np.int32(0)
    for x in range(len(row)):
        count = np.int32(count + ((index[x] > level) & (row[x] >= BACKGROUND)))
    return int(count)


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
    present = np.uint8(0)
    for x in range(len(row)):
        counted = (inside[x] != 0) & ((row[x] == UNSEEN) | (fate[x] == NO_DATA))
        fate[x] = np.uint8(fate[x] * counted)
        present = np.uint8(present | fate[x])
    for kind in (DROPPED, HAZE, SHADOW, FLAGGED, NO_DATA):
        if present & kind:
            counts[kind] += _count(fate, kind)
