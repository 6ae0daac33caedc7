"""Dates as people write them: day first, unless their column shows otherwise."""

import re
from calendar import month_abbr, month_name
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import Literal

from dateparser.date import DateDataParser

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sheets import DateOrder
from fieldnote.common.vocabulary.quantities import western_digits

Order = Literal[DateOrder, "unclear", "swapped"]

MONTHS = {
    name.lower(): number for names in (month_abbr, month_name) for number, name in enumerate(names)
}

_WEEKDAY = re.compile(r"[ ,(]*\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[ ,.)]*", re.IGNORECASE)
_TIME = r"(?:[ T,]+\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/. ](\d\d?)[-/. ](\d\d?){_TIME}")
_COMPACT = re.compile(r"(20\d\d)([01]\d)(\d\d)")
_YEAR_LAST = re.compile(rf"(\d\d?) ?[-/.\\ ] ?(\d\d?) ?[-/.\\ ] ?(\d{{4}}|\d\d)\.?{_TIME}")
_SERIAL = re.compile(r"([345]\d{4})(?:\.\d+)?")
_EXCEL_EPOCH = date(1899, 12, 30)
_IN_ENGLISH = [
    re.compile(r"(?P<day>\d\d?)[- ](?P<month>[A-Za-z]+)[- ](?P<year>\d{4}|[0-4]\d)"),
    re.compile(r"(?P<month>[A-Za-z]+) (?P<day>\d\d?), (?P<year>\d{4})"),
]
"""As exports write them by the thousand. The general parser takes milliseconds for each."""
_WORDED = re.compile(r"(?=.*[^\W\d])\D{0,25}\d{1,4}\D{1,20}\d{1,4}\D{0,3}")


def order_of(texts: Iterable[str]) -> Order:
    """One date that is not day first is a slip if any other is, and else leaves it unclear."""
    distinct = set(map(_plain, set(texts)))
    pairs = [(int(m[1]), int(m[2])) for m in map(_YEAR_LAST.fullmatch, distinct) if m]
    day_first = sum(second <= 12 < first <= 31 for first, second in pairs)
    month_first = sum(first <= 12 < second <= 31 for first, second in pairs)
    if month_first > day_first:
        return "month_first" if month_first > 1 and not day_first else "unclear"
    # An Excel set to the USA turns 5/6 into the 6th of May, and leaves 15/6 as text.
    days = [int(m[3]) for m in map(_YEAR_FIRST.fullmatch, distinct) if m]
    if len(days) > 2 and max(days) <= 12 and day_first == len(pairs) > 2:
        return "swapped"
    return "day_first"


def read_date(text: str, order: Order = "day_first") -> date:
    plain = _plain(text)
    with suppress(ValueError):
        if match := _YEAR_LAST.fullmatch(plain):
            return _year_last(text, match, order)
        if match := _SERIAL.fullmatch(plain):
            return _EXCEL_EPOCH + timedelta(int(match[1]))
        if match := _YEAR_FIRST.fullmatch(plain) or _COMPACT.fullmatch(plain):
            day = date(*map(int, match.groups()))
            if order == "swapped" and day.day != day.month:
                raise Refusal(
                    f"Excel seems to have swapped the day and month of {day:%d %B %Y}: correct it,"
                    " or state the order of dates to keep it"
                )
            return day
        for form in _IN_ENGLISH:
            if (match := form.fullmatch(plain)) and (month := MONTHS.get(match["month"].lower())):
                return date(_full_year(int(match["year"])), month, int(match["day"]))
        if _WORDED.fullmatch(plain) and (found := _in_words().get_date_data(plain).date_obj):
            return found.date()
    raise Refusal(f"“{text}” is not a date with a day, month and year")


def _plain(text: str) -> str:
    return _WEEKDAY.sub(" ", western_digits(text)).strip()


def _year_last(text: str, match: re.Match[str], order: Order) -> date:
    first, second, year = map(int, match.groups())
    if order == "unclear" and first != second and max(first, second) <= 12:
        raise Refusal(
            f"“{text}” may be day first or month first, since other dates here are month first:"
            " write the month in letters, or state the order of dates"
        )
    swap = order == "month_first" or (order == "unclear" and second > 12)
    day, month = (second, first) if swap else (first, second)
    if day <= 12 < month <= 31:
        raise Refusal(
            f"“{text}” has no month {month}: dates here are {'month' if swap else 'day'} first"
        )
    return date(_full_year(year), month, day)


def _full_year(year: int) -> int:
    return year + 2000 if year < 100 else year


@cache
def _in_words() -> DateDataParser:
    return DateDataParser(
        languages=["en", "hi", "te"],
        settings={"DATE_ORDER": "DMY", "STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
