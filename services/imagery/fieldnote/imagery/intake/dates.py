"""Dates, as typed into a field or written into a file's name."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from fieldnote.common.contracts.catalogue import DatePrecision
from fieldnote.common.contracts.refusals import Refusal

_FIRST_YEAR = 1930  # Scanned aerial surveys go back about this far.
_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"),
    *("aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_PARTS = {
    "Y": r"(?P<year>(?:19|20)\d\d)",
    "MONTH": rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})(?![a-z])",
    "DAY": r"(?P<day>\d\d?)(?:st|nd|rd|th)?",
    "GAP": r"[-_./, ]{0,2}",
}


def _patterns(*spellings: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<!\d){each.format(**_PARTS)}(?!\d)", re.I | re.A) for each in spellings]


# In order of preference. `either` and `other` are a day and a month in unknown order.
_IN_NAMES = _patterns(
    r"{Y}(?P<gap>[-_./: ]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)(?:\d{{6}}|\d{{4}})?",
    r"(?P<either>\d\d)(?P<gap>[-_./ ]?)(?P<other>\d\d)(?P=gap){Y}",
    r"{Y}[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)",
    r"(?P<either>\d\d?)[-./](?P<other>\d\d?)[-./]{Y}",
    r"(?<![a-z]){DAY}{GAP}{MONTH}{GAP}{Y}",
    r"{MONTH}{GAP}{DAY}[-_./, ]+{Y}",
    r"{Y}{GAP}{MONTH}{GAP}{DAY}",
    r"(?:l[cetmo]\d{{7}}|doy|\.a?){Y}(?P<ordinal>\d{{3}})",
    r"{MONTH}{GAP}{Y}",
    r"{Y}{GAP}{MONTH}",
    r"{Y}-(?P<month>\d\d)",
)
_YEAR = _patterns(r"(?<!\dx)(?<!\d\.){Y}(?!x\d|px|m\b)")[0]
_IN_FIELDS = [
    *_IN_NAMES,
    *_patterns(
        r"{Y}[-/](?P<month>\d\d?)", r"(?P<month>\d\d?)[-./]{Y}", r"{Y}-?(?P<ordinal>\d{{3}})"
    ),
    _YEAR,
]
# `20190601_20190831` is left out, as products write the day of processing so.
_RANGE = re.compile(
    r"(?<!\d)(?:(\d{4}-\d\d-\d\d)[-_ ]*(?:to)?[-_ ]*(\d{4}-\d\d-\d\d)"
    r"|(\d{8})(?:-|[-_ ]?to[-_ ]?)(\d{8}))(?!\d)",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_RANGE_DAYS = {"day": 16, "month": 124, "year": 366}
_TIME_OF_DAY = re.compile(r"(?<=\d)(T\d\d|,? \d\d?:\d\d).*", re.IGNORECASE)


@dataclass(frozen=True)
class Acquired:
    day: date
    """The middle of the month or year, where no more is known."""
    precision: DatePrecision = "day"

    def __str__(self) -> str:
        return self.day.isoformat()[: {"day": 10, "month": 7, "year": 4}[self.precision]]

    def agrees_with(self, other: "Acquired") -> bool:
        return str(self).startswith(str(other)) or str(other).startswith(str(self))


def dates_in_text(text: str) -> list[Acquired]:
    """Each way to read a text that is one date: none, one, or two as for 03/04/2021."""
    text = _TIME_OF_DAY.sub("", " ".join(text[:100].split()))
    matches = (pattern.fullmatch(text) for pattern in _IN_FIELDS)
    return next((found for match in matches if match and (found := _readings(match))), [])


def dates_in_name(name: str) -> list[Acquired]:
    """Each way to read a name's first date. Products put the day of processing after it."""
    if (span := _RANGE.search(name)) and (middle := _middle(*filter(None, span.groups()))):
        return middle
    for pattern in _IN_NAMES:
        for match in pattern.finditer(name):
            if found := _readings(match):
                return found
    years = [year for match in _YEAR.finditer(name) for year in _readings(match)]
    return list(dict.fromkeys(years))


def parse_acquired(text: str) -> Acquired:
    match dates_in_text(text):
        case [acquired]:
            return acquired
        case [one, other]:
            raise Refusal(f"`acquired` could mean {one} or {other}. Write it in one of these ways.")
        case _:
            raise Refusal(
                f"`acquired` must be a past date such as 2021-08-12, or a year, not {text[:40]!r}."
            )


def _middle(*ends: str) -> list[Acquired]:
    """A composite's date is the middle of its range, and is vaguer the longer that is."""
    match [found for end in ends for found in dates_in_text(end)]:
        case [start, end] if start.day <= end.day:
            middle = start.day + (end.day - start.day) / 2
            for precision, days in _LONGEST_RANGE_DAYS.items():
                if (end.day - start.day).days <= days:
                    month = None if precision == "year" else middle.month
                    return _existing(middle.year, month, middle.day if precision == "day" else None)
            return [start, end]
        case _:
            return []


def _readings(match: re.Match[str]) -> list[Acquired]:
    parts = match.groupdict()
    year = int(parts["year"])
    if "ordinal" in parts:
        day = date(year, 1, 1) + timedelta(days=int(parts["ordinal"]) - 1)
        return _existing(year, day.month, day.day) if day.year == year else []
    if "either" in parts:
        one, other = int(parts["either"]), int(parts["other"])
        return list(dict.fromkeys(_existing(year, other, one) + _existing(year, one, other)))
    month = _month_number(parts["month"]) if "month" in parts else None
    return _existing(year, month, int(parts["day"]) if "day" in parts else None)


def _month_number(text: str) -> int:
    if text.isdigit():
        return int(text)
    return next(n for n, month in enumerate(_MONTHS, 1) if re.fullmatch(month, text.lower()))


def _existing(year: int, month: int | None, day: int | None) -> list[Acquired]:
    precision: DatePrecision
    if month is None:
        spelled, middle, precision = (year, 1, 1), (year, 7, 1), "year"
    elif day is None:
        spelled, middle, precision = (year, month, 1), (year, month, 15), "month"
    else:
        spelled, middle, precision = (year, month, day), (year, month, day), "day"
    tomorrow = datetime.now(UTC).date() + timedelta(days=1)
    with suppress(ValueError):
        if year >= _FIRST_YEAR and date(*spelled) <= tomorrow:
            return [Acquired(date(*middle), precision)]
    return []
