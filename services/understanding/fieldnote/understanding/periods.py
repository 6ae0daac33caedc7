"""The days that a date or a season covers."""

from calendar import monthrange
from datetime import date, datetime, time
from typing import Literal

from dateparser.date import DateDataParser

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.focus import Timing
from fieldnote.common.contracts.requests import Period
from fieldnote.common.vocabulary.days import dated

Order = Literal["DMY", "MDY", "YMD"]
Climate = Literal["north", "south", "south_asia", "tropics"]

_EVERYWHERE = {
    "kharif": (6, 10), "rabi": (11, 3), "zaid": (3, 6),
    "q1": (1, 3), "q2": (4, 6), "q3": (7, 9), "q4": (10, 12), "h1": (1, 6), "h2": (7, 12),
    "early": (1, 4), "mid": (5, 8), "late": (9, 12),
}  # fmt: skip
SEASONS: dict[Climate, dict[str, tuple[int, int]]] = {
    "north": {"spring": (3, 5), "summer": (6, 8), "autumn": (9, 11), "winter": (12, 2)},
    "south": {"spring": (9, 11), "summer": (12, 2), "autumn": (3, 5), "winter": (6, 8)},
    "south_asia": {
        "spring": (2, 4), "summer": (3, 6), "autumn": (10, 11), "winter": (12, 2),
        "monsoon": (6, 9), "dry": (11, 5),
    },
    "tropics": {},
}  # fmt: skip
"""First and last months. Elsewhere in the tropics they vary too much to assume."""
_SEASON_NAMES = set(_EVERYWHERE).union(*SEASONS.values())
_FIRST_LANDSAT_YEAR = 1972


def climate_of(region: Region) -> Climate:
    longitude, latitude, *_ = region.bounds
    if 66 < longitude < 93 and 5 < latitude < 35:
        return "south_asia"
    return "north" if latitude > 23.5 else "south" if latitude < -23.5 else "tropics"


def year_of(year: int) -> Period:
    return _months(year, 1, 12)


def full_year(digits: str) -> str:
    """Of a year that is written with two digits."""
    return str(_FIRST_LANDSAT_YEAR + (int(digits) - _FIRST_LANDSAT_YEAR) % 100)


def is_year(word: str) -> bool:
    return len(word) == 4 and word.isdecimal()


def figures_of(number: str) -> list[str]:
    return number.translate(str.maketrans("/.,", "---")).split("-")


def period_of(english: str, order: Order, climate: Climate, today: date) -> Period | None:
    """None if there is no such date, or no such season in that climate."""
    first, *rest = english.split()
    if is_year(english):
        return year_of(int(english))
    if first in _SEASON_NAMES:
        months = (_EVERYWHERE | SEASONS[climate]).get(first)
        return months and _season(months, rest[0] if rest else "", today)
    if first.isalpha() and len(rest) == 1 and len(rest[0]) == 2 and order == "DMY":
        # Those who put the day first mean a year by "Mar 23".
        year = full_year(rest[0])
        return _parse(f"{first} {year}", order, today) if int(year) <= today.year else None
    return _parse(english, order, today)


def _season(months: tuple[int, int], year: str, today: date) -> Period:
    """With no year, it is the latest that has begun, and the `last` is the latest that is over."""
    if is_year(year):
        return _months(int(year), *months)
    recent = (_months(today.year + step, *months) for step in (1, 0, -1, -2))
    return next(p for p in recent if (p.last if year == "last" else p.first) < today)


def _months(year: int, first: int, last: int) -> Period:
    """Months that cross the new year end in `year`."""
    return Period(
        first=date(year - (first > last), first, 1),
        last=date(year, last, monthrange(year, last)[1]),
    )


def _parse(english: str, order: Order, today: date) -> Period | None:
    figures = figures_of(english) if english[-1].isdecimal() and " " not in english else []
    in_words: Order = "MDY" if english[0].isalpha() else "DMY"
    layout: Order = ("YMD" if is_year(english[:4]) else order) if figures else in_words
    parser = DateDataParser(
        languages=["en"],
        settings={
            "DATE_ORDER": layout,
            "RELATIVE_BASE": datetime.combine(today, time()),
            "PREFER_DATES_FROM": "past",
        },
    )
    found = parser.get_date_data(english)
    if found.date_obj is None or not 1900 <= found.date_obj.year <= 2100:
        return None
    day = found.date_obj.date()
    if len(figures) == 3 and int(figures[layout.index("M")]) != day.month:
        return None  # dateparser tries other orders when the given one fails.
    if found.period == "year":
        return year_of(day.year)
    if found.period == "month":
        return _months(day.year, day.month, day.month)
    return Period(first=day, last=day)


def periods_of(timing: Timing) -> list[Period]:
    return [period for period in (timing.start, timing.during, timing.end) if period]


def describe(timing: Timing) -> str:
    return " to ".join(map(_describe, periods_of(timing)))


def _describe(period: Period) -> str:
    first, last = period.first, period.last
    if first == last:
        return dated(first)
    if period == year_of(first.year):
        return str(first.year)
    return "–".join(dict.fromkeys(f"{day:%B %Y}" for day in (first, last)))
