"""When to look for imagery, where a request leaves that open."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from fieldnote.common.contracts.finding import FIRST_IMAGERY
from fieldnote.common.contracts.requests import Period
from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS, YEAR_DAYS

_SEASON = timedelta(days=SAME_SEASON_DAYS)
_YEARS_TRIED = 3
_GREENEST_MONTH = {"north": 7, "south": 1}


class Aim(NamedTuple):
    period: Period
    near: date
    """The best day in it."""


def within(period: Period | None, last: date, first: date = FIRST_IMAGERY) -> Period | None:
    """What lies between the two days, of a period or of all time."""
    if period:
        first, last = max(first, period.first), min(last, period.last)
    return Period(first=first, last=last) if first <= last else None


def length(period: Period) -> timedelta:
    return period.last - period.first


def middle(period: Period) -> date:
    return period.first + length(period) / 2


def nearest(period: Period, day: date) -> date:
    return min(max(day, period.first), period.last)


def typical_day(period: Period, latitude: float) -> date:
    """Its last high summer, if it is longer than a season. Then plants can be told from soil."""
    month = _GREENEST_MONTH["north" if latitude >= 0 else "south"]
    summers = [date(year, month, 20) for year in (period.last.year, period.last.year - 1)]
    inside = (day for day in summers if period.first <= day <= period.last)
    return next(inside, middle(period)) if length(period) > 2 * _SEASON else middle(period)


def same_seasons(day: date, period: Period) -> list[Aim]:
    """That time of year in other years of the period, the nearest few first."""
    years = range(period.first.year - day.year - 1, period.last.year - day.year + 2)
    anniversaries = (day + timedelta(round(n * YEAR_DAYS)) for n in sorted(years, key=abs) if n)
    seasons = ((within(period, each + _SEASON, each - _SEASON), each) for each in anniversaries)
    return [Aim(part, nearest(part, each)) for part, each in seasons if part][:_YEARS_TRIED]


def longest_gap(days: Sequence[date], period: Period) -> timedelta:
    marks = sorted([period.first, *days, period.last])
    return max(later - earlier for earlier, later in pairwise(marks))
