"""Telling a break from the season, in one series of values: an area's mean, or a pixel's.

No curve is fitted, since few seasons are sine waves and many series hold one month a year. Each
date is set against the dates of earlier years at the same time of year. A break is a run of dates
beyond those, all on one side, that outlasts an early or a late season.
"""

from collections.abc import Sequence
from datetime import date
from typing import Final, NamedTuple

import numpy as np

from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS, YEAR_DAYS
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import compiled
from fieldnote.imagery.patches import Integers

LASTING_DAYS: Final = 60
_LONGEST_STEP_DAYS: Final = 30
"""A gap counts for no more, or an early autumn and a late spring would join across a winter."""
_YEARS_REMEMBERED: Final = 3
_SHARE_OF_SWING: Final = 0.35
"""Where the season swings widely, so does one year from the next: a break must be this much."""


class Calendar(NamedTuple):
    times: Integers
    """In days."""
    peers: Integers
    """For each date, those of earlier years in its season, newest first and padded with -1."""


class Break(NamedTuple):
    """Dates are given by their position."""

    after: int
    by: int
    size: float
    """0 where there is no break."""
    confirmed: bool


def in_season(days_apart: Integers) -> Mask:
    """Whether that is about one or more whole years."""
    years = np.rint(days_apart / YEAR_DAYS)
    return np.asarray((years >= 1) & (abs(days_apart - years * YEAR_DAYS) <= SAME_SEASON_DAYS))


def times_of(days: Sequence[date]) -> Integers:
    return np.array([day.toordinal() for day in days], np.int32)


def calendar_of(days: Sequence[date]) -> Calendar:
    times, lists = times_of(days), []
    for time in times:
        peers = np.flatnonzero(in_season(time - times))[::-1]
        years = np.rint((time - times[peers]) / YEAR_DAYS)
        lists.append(peers[np.isin(years, np.unique(years)[:_YEARS_REMEMBERED])])
    table = np.full((len(times), max(map(len, lists)) + 1), -1, np.int64)
    for row, peers in zip(table, lists, strict=True):
        row[: len(peers)] = peers
    return Calendar(times, table)


@compiled
def first_break(values: Floats, calendar: Calendar, least: float, floor: float) -> Break:
    """NaN is a hidden date. The higher of a value and the usual one must reach `floor`."""
    start = last = side = dates = days = 0
    total = bar = 0.0
    for at in range(len(values)):
        if np.isnan(values[at]):
            continue
        # What has begun needs less to go on, as weeds soon green a clearing.
        until, margin = (start, least / 4) if dates else (at, least / 2)
        found = side_of(values, calendar, at, until, margin)
        if np.isnan(found):
            continue
        gap = values[at] - usual(values, calendar, at, until) if found else 0.0
        if not found or values[at] - min(gap, 0) < floor:
            dates = 0
            continue
        if not dates or found != side:
            start, last, side, dates, days, total = at, at, int(found), 0, 0, 0.0
        days += min(calendar.times[at] - calendar.times[last], _LONGEST_STEP_DAYS)
        last, dates, total = at, dates + 1, total + gap
        next_year = calendar.times[at] - calendar.times[start] >= YEAR_DAYS - SAME_SEASON_DAYS
        lasted = days >= LASTING_DAYS or next_year
        if lasted and abs(total) >= least * dates:
            bar = bar or max(least, _SHARE_OF_SWING * swing(values))
            if abs(total) >= bar * dates:
                return Break(_last_unbroken(values, start, side, least), start, total / dates, True)
    if dates and abs(total) >= dates * max(least, _SHARE_OF_SWING * swing(values)):
        return Break(_last_unbroken(values, start, side, least), start, total / dates, False)
    return Break(0, 0, 0.0, False)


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
    most = count - (count - 1) // 4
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
