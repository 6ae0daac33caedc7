"""Telling a break from the season, in one series of values: an area's mean, or a pixel's.

No curve is fitted, since few seasons are sine waves and many series hold one month a year. Each
date is set against the dates of earlier years at the same time of year. A break is a run of dates
beyond those, all on one side, that outlasts an early or a late season.

The kernels share one file because numba's cache misses a change to a function in another.
"""

from typing import Final, NamedTuple

import numpy as np

from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS, YEAR_DAYS
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import Bytes, compiled
from fieldnote.imagery.legend import BACKGROUND, DECREASE, INCREASE, UNSEEN
from fieldnote.imagery.patches import Integers
from fieldnote.imagery.trends.peers import Calendar
from fieldnote.imagery.trends.stack import ABSENT, HIDDEN, UNIT, Stored

LASTING_DAYS: Final = 60
GAP_DAYS: Final = 100
"""Between two dates this far apart, a whole season went unseen."""
_LONGEST_STEP_DAYS: Final = 30
"""A gap counts for no more, or an early autumn and a late spring would join across a winter."""
_WHOLE_SEASON_DAYS: Final = 90, 180
"""Before and after the start of a run."""
_NEXT_YEAR_DAYS: Final = YEAR_DAYS - SAME_SEASON_DAYS
_SHARE_OF_SWING, _NET_SHARE = 0.35, 0.25
"""Where the season swings widely, so does one year from the next: a break must be this much,
and this much net of the whole season."""
MAYBE_DECREASE: Final = 5
MAYBE_INCREASE: Final = 6


class Break(NamedTuple):
    """Dates are given by their position."""

    after: int
    by: int
    size: float
    """0 where there is no break."""
    confirmed: bool


@compiled
def classify_pixels(
    cube: Stored,
    kept: Integers,
    calendar: Calendar,
    least: float,
    floor: float,
    by_season: bool,
    classes: Bytes,
    notes: Stored,
) -> None:
    """Fills `classes`, and `notes` with each break's two dates and its size."""
    rows, series = np.empty((len(kept), cube.shape[2]), np.int16), np.empty(len(kept))
    for y in range(cube.shape[1]):
        _take_rows(cube, y, kept, rows, classes[y])
        strays = _ever_strays(rows, calendar, least / 2)
        for x in range(cube.shape[2]):
            if classes[y, x] != BACKGROUND or (by_season and not strays[x]):
                continue
            for at in range(len(kept)):
                series[at] = rows[at, x] / UNIT if rows[at, x] > HIDDEN else np.nan
            found = _break_of(series, calendar, least, floor, by_season)
            code = DECREASE if found.size < 0 else INCREASE
            code += 0 if found.confirmed else MAYBE_DECREASE - DECREASE
            classes[y, x] = code if found.size else BACKGROUND
            notes[y, x, 0], notes[y, x, 1] = found.after, found.by
            notes[y, x, 2] = int(found.size * UNIT)


@compiled
def _take_rows(cube: Stored, y: int, kept: Integers, rows: Stored, classes: Bytes) -> None:
    """Also marks the pixels that have data, as BACKGROUND if two dates show them."""
    seen, highest = np.zeros(len(classes), np.int16), np.full(len(classes), ABSENT, np.int16)
    for at in range(len(kept)):
        source, row = cube[kept[at], y], rows[at]
        for x in range(len(row)):
            row[x] = source[x]
            seen[x] += source[x] > HIDDEN
            highest[x] = max(highest[x], source[x])
    for x in range(len(classes)):
        if highest[x] > ABSENT:
            classes[x] = BACKGROUND if seen[x] > 1 else UNSEEN


@compiled
def _ever_strays(rows: Stored, calendar: Calendar, margin: float) -> Mask:
    """Where `side_of` could start a run. Few pixels do, and whole rows are far quicker to test."""
    width, step = rows.shape[1], np.int16(min(margin, 2) * UNIT - 1)
    strays, tallies = np.zeros(width, np.bool_), np.empty((3, width), np.int16)
    count, above, below = tallies[0], tallies[1], tallies[2]
    for at in range(len(rows)):
        own, tallies[:] = rows[at], 0
        for peer in calendar.peers[at]:
            if peer < 0:
                break
            other = rows[peer]
            for x in range(width):
                seen = other[x] > HIDDEN
                count[x] += seen
                above[x] += seen & (np.int16(other[x] - own[x]) >= step)
                below[x] += seen & (np.int16(own[x] - other[x]) >= step)
        for x in range(width):
            beyond = max(above[x], below[x]) >= _most_of(count[x])
            strays[x] |= beyond & (own[x] > HIDDEN)
    return strays


@compiled
def _most_of(peers: int) -> int:
    """How many lie on the far side of a quartile. Of no peers, it is more than there are."""
    return peers - ((peers - 1) >> 2)


@compiled
def _break_of(
    values: Floats, calendar: Calendar, least: float, floor: float, by_season: bool
) -> Break:
    first = last = -1
    lowest, highest = np.inf, -np.inf
    for at in range(len(values)):
        if not np.isnan(values[at]):
            first, last = at if first < 0 else first, at
            lowest, highest = min(lowest, values[at]), max(highest, values[at])
    if by_season and highest - lowest >= least:
        return first_break(values, calendar, least, floor)
    size = values[last] - values[first]
    moved = abs(size) >= least and max(values[first], values[last]) >= floor
    return Break(first, last, size if moved else 0.0, True)


@compiled
def first_break(values: Floats, calendar: Calendar, least: float, floor: float) -> Break:
    """NaN is a hidden date. The higher of a value and the usual one must reach `floor`.

    Failing a confirmed break, it gives the first run that no date came soon enough to test.
    """
    untested, times = Break(0, 0, 0.0, False), calendar.times
    start = by = last = dates = days = 0
    total = 0.0
    for at in range(len(values)):
        # What has begun needs less to go on, as weeds soon green a clearing.
        until, margin = (start, least / 4) if dates else (at, least / 2)
        side = np.nan if np.isnan(values[at]) else side_of(values, calendar, at, until, margin)
        if np.isnan(side):
            continue
        gap = values[at] - usual(values, calendar, at, until) if side else 0.0
        gap = gap if values[at] - min(gap, 0) >= floor else 0.0
        if dates and gap * total <= 0:
            if not untested.size and times[at] - times[last] >= _NEXT_YEAR_DAYS:
                untested = _if_large(values, calendar, Break(0, start, total / dates, False), least)
            dates = 0
        if not gap:
            continue
        if not dates:
            start, by, last, days, total = at, at, at, 0, 0.0
        size = (total + gap) / (dates + 1)
        next_year = times[at] - times[start] >= _NEXT_YEAR_DAYS
        # What came before a gap may have been only an early autumn.
        by = at if times[at] - times[last] > GAP_DAYS else by
        if next_year and by == at and abs(total / dates) > abs(size):
            size = total / dates  # A year on, it is enough that some of it still shows.
        days += min(times[at] - times[last], _LONGEST_STEP_DAYS)
        last, dates, total = at, dates + 1, total + gap
        lasting = size if days >= LASTING_DAYS or next_year else 0.0
        found = _if_large(values, calendar, Break(0, start, lasting, True), least)
        if found.size:
            return Break(found.after, start if by == at else by, size, True)
    if dates and not untested.size:
        return _if_large(values, calendar, Break(0, start, total / dates, False), least)
    return untested


@compiled
def _if_large(values: Floats, calendar: Calendar, run: Break, least: float) -> Break:
    """The run, dated, if it is more than one year commonly differs from the next."""
    side = 1 if run.size > 0 else -1
    if run.size and abs(run.size) >= least:
        range_, net = swing(values), side * _net_gap(values, calendar, run.by)
        if abs(run.size) >= _SHARE_OF_SWING * range_ and net >= _NET_SHARE * range_:
            after = _last_unbroken(values, run.by, side, least)
            return Break(after, run.by, run.size, run.confirmed)
    return Break(0, 0, 0.0, False)


@compiled
def _net_gap(values: Floats, calendar: Calendar, start: int) -> float:
    """From the usual over a whole season, as a late one gives back what it first lacked."""
    times, total, days = calendar.times, 0.0, 0.0
    before, after = _WHOLE_SEASON_DAYS
    for at in range(len(values)):
        if -before <= times[at] - times[start] <= after:
            gap = values[at] - usual(values, calendar, at, start)
            if not np.isnan(gap):
                around = times[min(at + 1, len(values) - 1)] - times[max(at - 1, 0)]
                weight = min(around, 2 * _LONGEST_STEP_DAYS)
                total, days = total + gap * weight, days + weight
    return total / days


@compiled
def side_of(values: Floats, calendar: Calendar, at: int, until: int, margin: float) -> float:
    """-1 if a date is under its peers' lower quartile by the margin, 1 if over the upper, else 0.

    Only dates before `until` count, and with none of those it is NaN.
    """
    count = above = below = 0
    for peer in calendar.peers[at]:
        if peer < 0:
            break
        if peer < until and not np.isnan(values[peer]):
            count += 1
            above += values[peer] >= values[at] + margin
            below += values[peer] <= values[at] - margin
    if not count:
        return np.nan
    most = _most_of(count)
    return -1.0 if above >= most else 1.0 if below >= most else 0.0


@compiled
def usual(values: Floats, calendar: Calendar, at: int, until: int) -> float:
    """The median of a date's peers before `until`, or NaN."""
    found, count = np.empty(calendar.peers.shape[1]), 0
    for peer in calendar.peers[at]:
        if 0 <= peer < until and not np.isnan(values[peer]):
            count = _insert(found, count, values[peer])
    return float(found[(count - 1) // 2] + found[count // 2]) / 2 if count else np.nan


@compiled
def swing(values: Floats) -> float:
    """From the lowest tenth to the highest."""
    found, count = np.empty(len(values)), 0
    for value in values:
        if not np.isnan(value):
            count = _insert(found, count, value)
    return float(found[count - 1 - count // 10] - found[count // 10])


@compiled
def _insert(ordered: Floats, count: int, value: float) -> int:
    """numba takes many seconds to compile numpy's sorts."""
    at = count
    while at and ordered[at - 1] > value:
        ordered[at] = ordered[at - 1]
        at -= 1
    ordered[at] = value
    return count + 1


@compiled
def _last_unbroken(values: Floats, start: int, side: int, least: float) -> int:
    """A wood felled in winter looks no different until spring, so winter dates prove nothing."""
    earliest = start
    for at in range(start - 1, -1, -1):
        if (values[start] - values[at]) * side >= least / 2:
            return at
        earliest = earliest if np.isnan(values[at]) else at
    return earliest
