"""Periods, named as `2018`, `2017-H2`, `2017-Q4`, `2017-11` or the marketing year `2012/13`."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from fieldnote.analyst.naming.phrases import Found

_MONTHS = (
    "jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?",
    "aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?",
)  # fmt: skip
_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th|final")
_STEPS = {"last": -1, "previous": -1, "this": 0, "current": 0, "next": 1, "coming": 1}
_LENGTHS = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_LETTERS = {3: "Q", 6: "H"}

_YEAR = r"(?:19|20)\d\d"
_STEP = "|".join(_STEPS)
_PERIOD = re.compile(
    rf"""(?<![\w$₹€£.,/-])(?:
        (?:(?:fy|my)\ ?)?(?P<season>{_YEAR})[/–-](?:19|20)?(?P<season_end>\d\d)(?![/-]\d)
      | (?:(?P<year_first>{_YEAR})[ -])?(?P<letter>[qh])(?P<number>[1-4])
        (?:\ (?:of\ )?(?P<year_last>{_YEAR}))?
      | (?:(?:early|mid|late)-)?(?:(?P<step>{_STEP})\ )?(?:
            (?P<ordinal>{"|".join(_ORDINALS)})[ -](?P<part>quarter|half)
          | (?P<month>{"|".join(_MONTHS)})\b(?:\.?\ (?P<day>\d\d?)(?:st|nd|rd|th)?\b)?
        )(?:,?\ (?:of\ )?(?:(?P<year>{_YEAR})|(?P<year_step>{_STEP})\ year))?
      | (?P<unit_step>{_STEP})\ (?P<unit>month|quarter|year)
      | (?:fy\ ?)?(?P<whole_year>{_YEAR})
    )(?!\w|[.,]\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_AMOUNT_BEFORE = re.compile(r"\b(?:rs|inr|usd|at|to)\.? $", re.IGNORECASE)
_NOT_A_TIME_AFTER = re.compile(
    r" ?(?:%|(?:per|a|an) (?:quintal|tonne|ton|ounce|kg|barrel|bag)|(?:ton|quintal|kg|bag|bale|unit"
    r"|truck|rupee|dollar|point|acre|hectare|barrel|crore|lakh|million|deliver|contract|futur"
    r"|expir|settle))",
    re.IGNORECASE,
)
_LEADS_TO_A_TIME = re.compile(
    r"\b(?:in|during|for|by|of|on|early|mid|late) (?:the |\d\d? )?$",
    re.IGNORECASE,
)
_LEADS_TO_A_BASELINE = re.compile(
    r"\b(?:since|than|from|versus|vs|against|compared|comparison|over|above|below|after|unlike"
    r"|following|same|corresponding|until|till|through|highest|lowest|best|worst|biggest)\b\.?"
    r"(?: (?:[a-z]{1,4}|period|month|those|early|levels?|\S*\d\S*|percent|[mb]illion|lakh|crore"
    r"|tonnes|bushels|quintals?|an? \w+)){0,6} $",
    re.IGNORECASE,
)
_LOOKS_AHEAD = re.compile(
    r"\b(?:will|expect\w*|likely|forecasts?|projected|set to|could|outlook|until|till)\b",
    re.IGNORECASE,
)
_LOOKS_BACK = re.compile(r"\bhad\b", re.IGNORECASE)
_SAYS_NOW = re.compile(
    r"\b(?:now|today|yesterday|this (?:week|month)"
    r"|on (?:mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    re.IGNORECASE,
)
_CONTEXT = 60
_FIGURES_LAG_MONTHS = {1: 1, 3: 2, 6: 2, 12: 1}
"""By a period's length: for how long after its end its figures are the latest that there are."""


def find_period(sentence: str, published_on: date) -> str | None:
    """What a sentence speaks of. None if it is about now, or reports the latest figures."""
    for start, end, period in find_periods(sentence, published_on):
        before = sentence[max(0, start - _CONTEXT) : start]
        if _LEADS_TO_A_BASELINE.search(before) or _AMOUNT_BEFORE.search(before):
            continue
        # Alone, "May" may be a verb, "December gold" is a contract, and 2000 is a number.
        lone = re.fullmatch(r"[A-Za-z]+|\d+", sentence[start:end])
        opens_as_a_year = start == 0 and period.isdecimal()
        if lone and not opens_as_a_year and not _LEADS_TO_A_TIME.search(before):
            continue
        if period_span(period)[1] < published_on and _recalled_beside_news(sentence, start):
            continue
        if not _is_now(period, published_on, history=bool(_LOOKS_BACK.search(sentence))):
            return period
    return None


def find_periods(text: str, today: date) -> list[Found]:
    """All that could name a period, in order."""
    ahead = bool(_LOOKS_AHEAD.search(text))
    return [
        Found(*match.span(), period)
        for match in _PERIOD.finditer(text)
        if not _NOT_A_TIME_AFTER.match(text, match.end()) and (period := _name(match, today, ahead))
    ]


def periods_around(period: str | None, published_on: date) -> frozenset[str]:
    """The periods that a signal speaks of: its own, or else its day's, and all that hold it."""
    if period and not _months_of(period):
        return frozenset({period})
    months = _months_of(period or "") or range(_month(published_on), _month(published_on) + 1)
    around = {_named(months[0], length) for length in _LENGTHS.values() if length >= len(months)}
    return frozenset(around | ({_season((months[0] - 3) // 12)} if len(months) < 12 else set()))


def period_span(period: str) -> tuple[date, date]:
    """Its first and last days. A marketing year is given the widest that any crop has."""
    months = _months_of(period) or range(int(period[:4]) * 12 + 3, int(period[:4]) * 12 + 21)
    first, after = (date(month // 12, month % 12 + 1, 1) for month in (months.start, months.stop))
    return first, after - timedelta(days=1)


def _name(match: re.Match[str], today: date, ahead: bool) -> str | None:
    parts = {name: text.lower() for name, text in match.groupdict().items() if text}
    if "season" in parts:
        year, end = int(parts["season"]), int(parts["season_end"])
        if (year + 1) % 100 == end:
            return _season(year)
        return _named(year * 12 + end - 1, 1) if 1 <= end <= 12 else None
    if "whole_year" in parts:
        return parts["whole_year"]
    if "unit" in parts:
        length = _LENGTHS[parts["unit"]]
        return _named(_month(today) + _STEPS[parts["unit_step"]] * length, length)
    length, index = _part_of_a_year(parts)
    if index * length >= 12:
        return None
    return _named(_year_of(parts, today, index, length, ahead) * 12 + index * length, length)


def _part_of_a_year(parts: dict[str, str]) -> tuple[int, int]:
    """Its length in months, and how many such come before it in its year."""
    if "month" in parts:
        return 1, next(_positions(_MONTHS, parts["month"]))
    if "ordinal" in parts:
        return _LENGTHS[parts["part"]], next(_positions(_ORDINALS, parts["ordinal"]))
    return (3 if parts["letter"] == "q" else 6), int(parts["number"]) - 1


def _year_of(parts: dict[str, str], today: date, index: int, length: int, ahead: bool) -> int:
    if stated := parts.get("year") or parts.get("year_first") or parts.get("year_last"):
        return int(stated)
    if "year_step" in parts:
        return today.year + _STEPS[parts["year_step"]]
    away = index - (today.month - 1) // length
    if "step" in parts:
        step = _STEPS[parts["step"]]
        return today.year + (step if away * step <= 0 else 0)
    if ahead:
        return today.year + (away < -1)
    return today.year - (away > 0)


def _recalled_beside_news(sentence: str, start: int) -> bool:
    """As in "prices rose today, undoing their fall in May". "Said on Monday" dates no market."""
    now = _SAYS_NOW.search(sentence, 0, start)
    return bool(now and not re.search(r"(?:said|showed|reported) $", sentence[: now.start()]))


def _is_now(period: str, published_on: date, history: bool) -> bool:
    """A marketing year never is, as a crop report speaks of two at once."""
    if not (months := _months_of(period)):
        return False
    lag = 0 if history else _FIGURES_LAG_MONTHS[len(months)]
    return months[0] <= _month(published_on) <= months[-1] + lag


def _positions(patterns: tuple[str, ...], word: str) -> Iterator[int]:
    return (at for at, each in enumerate(patterns) if re.fullmatch(each, word, re.IGNORECASE))


def _month(day: date) -> int:
    """Months are counted from the year 0."""
    return day.year * 12 + day.month - 1


def _months_of(period: str) -> range:
    """None for a marketing year, whose months depend on the crop."""
    if not (match := re.fullmatch(r"(\d{4})(?:-([QH]?)(\d\d?))?", period)):
        return range(0)
    length = {None: 12, "H": 6, "Q": 3, "": 1}[match[2]]
    first = int(match[1]) * 12 + (int(match[3] or 1) - 1) * length
    return range(first, first + length)


def _named(month: int, length: int) -> str:
    year, index = month // 12, month % 12 // length + 1
    if length in _LETTERS:
        return f"{year}-{_LETTERS[length]}{index}"
    return f"{year}-{index:02}" if length == 1 else str(year)


def _season(year: int) -> str:
    return f"{year}/{(year + 1) % 100:02}"
