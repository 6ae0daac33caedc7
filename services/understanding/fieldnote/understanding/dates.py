"""Reads the dates of a turn. Names are already joined, so their numbers are never dates."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Literal

from dateparser.date import DateDataParser

from fieldnote.common.contracts.focus import Timing
from fieldnote.common.contracts.requests import Period
from fieldnote.understanding.terms import Term, near, said, values

Order = Literal["DMY", "MDY", "YMD"]
_ORDERS: tuple[Order, ...] = ("DMY", "MDY")
_MOST_DATES = 12


@dataclass(frozen=True)
class _Phrase:
    english: str
    text: str
    role: str | None
    """`start`, `since`, `end` or `before`, from the word beside it."""


def read_dates(terms: Sequence[Term], today: date) -> tuple[tuple[Timing, ...], str]:
    """Every way to read the dates, and the words that state them."""
    phrases = list(_phrases(terms))[:_MOST_DATES]
    moments = _moments(terms)
    if not phrases:
        return (() if moments == Timing() else (moments,)), ""
    readings = (_reading(phrases, moments, order, today) for order in _ORDERS)
    timings = tuple(dict.fromkeys(timing for timing in readings if timing))
    return timings, ", ".join(dict.fromkeys(phrase.text for phrase in phrases))


def year_of(year: int) -> Period:
    return Period(first=date(year, 1, 1), last=date(year, 12, 31))


def describe(timing: Timing) -> str:
    """In words that read back as the same days."""
    periods = [period for period in (timing.start, timing.during, timing.end) if period]
    return " to ".join(map(_describe, periods))


def _describe(period: Period) -> str:
    day = period.first
    if day == period.last:
        return f"{day.day} {day:%B %Y}"
    return f"{day:%B %Y}" if day.month == period.last.month else str(day.year)


def _moments(terms: Sequence[Term]) -> Timing:
    """Times that are known only from the scenes, or from the earlier result."""
    moments = values(terms, "moment")
    return Timing(
        oldest="oldest" in moments,
        latest="latest" in moments,
        onwards="onwards" in moments,
        years_later=("year_after" in moments) - ("year_before" in moments),
    )


def _phrases(terms: Sequence[Term]) -> Iterator[_Phrase]:
    start = 0
    while start < len(terms):
        length, dates, role = _relative(terms, start) or _written(terms, start)
        words = terms[start : start + length]
        if not any(word.negated for word in words):
            role = role or _role(terms, start, start + length)
            yield from (_Phrase(english, said(words), role) for english in dates)
        start += length


def _role(terms: Sequence[Term], start: int, end: int) -> str | None:
    before = start - 1
    while near(terms, before).has("determiner", "season"):
        before -= 1
    return near(terms, end).tags.get("role_behind") or near(terms, before).tags.get("role")


def _relative(terms: Sequence[Term], i: int) -> tuple[int, list[str], str | None] | None:
    """Last year, three years ago, the past five years."""
    first, second, third = terms[i], near(terms, i + 1), near(terms, i + 2)
    if first.has("relative"):
        return 1, [first.tags["relative"]], None
    count = first.tags.get("number", "1" if first.key == "a" else "")
    if count and second.has("span") and third.has("ago"):
        return 3, [f"{count} {second.tags['span']} ago"], None
    if first.has("past") and second.has("number") and third.has("span"):
        return 3, [f"{second.tags['number']} {third.tags['span']} ago"], "since"
    return None


def _written(terms: Sequence[Term], i: int) -> tuple[int, list[str], None]:
    """A date in figures, a range of years, or a month with its day and year."""
    term = terms[i]
    if near(terms, i + 1).has("unit") or near(terms, i + 1).tags.get("aspect") == "percent":
        return 1, [], None
    leads_month = near(terms, i + 1).has("month") and not near(terms, i + 2).has("year")
    if term.has("year") and not leads_month:
        return 1, [term.key], None
    if dates := _figures(term.tags.get("number", "")):
        return 1, dates, None
    words, end = _month_words(terms, i)
    doubtful = words == ["may"] and not near(terms, i - 1).has("preposition", "role")
    return (end - i, [" ".join(words)], None) if words and not doubtful else (1, [], None)


def _parts(number: str) -> list[str]:
    return number.translate(str.maketrans("/.,", "---")).split("-")


def _figures(number: str) -> list[str]:
    parts = _parts(number)
    match [len(part) for part in parts]:
        case [4, 4] | [4, 4, 4] if all("1900" <= part <= "2100" for part in parts):
            return parts
        case [4, 2] if "." not in number and parts[1] > max("12", parts[0][2:]):
            return [parts[0], parts[0][:2] + parts[1]]
        case [4, 1 | 2] | [1 | 2, 4] if "." not in number and "," not in number:
            return [number]
        case [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4] if "," not in number:
            return [number]
        case [4, 2, 2, 4, 2, 2]:
            return ["-".join(parts[:3]), "-".join(parts[3:])]
        case [8] if number.startswith(("19", "20")):
            return [f"{number[:4]}-{number[4:6]}-{number[6:]}"]
    return []


def _month_words(terms: Sequence[Term], start: int) -> tuple[list[str], int]:
    """The longest run of a month, a day and a year, in any order, each at most once."""
    parts: dict[str, str] = {}
    end = start
    for i in range(start, min(start + 6, len(terms))):
        term = terms[i]
        is_day = term.key[0].isdecimal() and len(term.key.rstrip("stndrh")) <= 2
        part = "month" if term.has("month") else "year" if term.has("year") else is_day and "day"
        if part and part not in parts and not near(terms, i + 1).has("unit"):
            parts[part], end = term.tags.get("month", term.key), i + 1
        elif not parts or term.key not in ("of", ",", "-", ".", "/"):
            break
    words = [parts[part] for part in ("day", "month", "year") if part in parts]
    return (words if "month" in parts else []), end


def _reading(phrases: list[_Phrase], moments: Timing, order: Order, today: date) -> Timing | None:
    periods = [_period(phrase.english, order, today) for phrase in _with_years(phrases)]
    known = sorted({period for period in periods if period}, key=lambda period: period.first)
    if None in periods:
        return None
    if len(phrases) > 1 and (len(known) > 1 or phrases[0].role):
        return Timing(start=known[0], end=known[-1])
    role = phrases[0].role
    if role == "since":
        return Timing(start=known[0], latest=True)
    if role == "before":
        day = known[0].first
        return Timing(end=Period(first=day - timedelta(days=365), last=day - timedelta(days=1)))
    part = "end" if moments.oldest and role != "start" else role or "during"
    return moments.model_copy(update={part: known[0]})


def _with_years(phrases: list[_Phrase]) -> list[_Phrase]:
    """In "from March to July 2019", March takes its year from July."""
    years = [word for phrase in phrases for word in phrase.english.split() if _is_year(word)]
    return [
        replace(phrase, english=f"{phrase.english} {years[0]}")
        if years and _lacks_year(phrase.english)
        else phrase
        for phrase in phrases
    ]


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.isdecimal()


def _lacks_year(english: str) -> bool:
    return english[-1].isalpha() and not english.endswith("ago")


def _period(english: str, order: Order, today: date) -> Period | None:
    if _is_year(english):
        return year_of(int(english))
    figures = _parts(english) if english[-1].isdecimal() and " " not in english else []
    layout: Order = "YMD" if _is_year(english[:4]) and figures else order if figures else "DMY"
    parser = DateDataParser(
        languages=["en"],
        settings={
            "DATE_ORDER": layout,
            "RELATIVE_BASE": datetime.combine(today, time()),
            "PREFER_DATES_FROM": "past",
        },
    )
    found = parser.get_date_data(english)
    if found.date_obj is None or found.date_obj.year < 1900:
        return None
    day = found.date_obj.date()
    if len(figures) == 3 and int(figures[layout.index("M")]) != day.month:
        return None  # dateparser tries other orders when the given one fails.
    if found.period == "year":
        return year_of(day.year)
    if found.period == "month":
        last = monthrange(day.year, day.month)[1]
        return Period(first=day.replace(day=1), last=day.replace(day=last))
    return Period(first=day, last=day)
