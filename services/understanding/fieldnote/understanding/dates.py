"""Reads the dates of a turn, in every way that they could be meant."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise, product
from typing import NamedTuple

from fieldnote.common.contracts.focus import Timing
from fieldnote.common.contracts.requests import Period
from fieldnote.understanding.date_words import join_dates
from fieldnote.understanding.periods import Climate, Order, is_year, period_of
from fieldnote.understanding.terms import Term, ends_phrase, near, said, values

_ORDERS: tuple[Order, ...] = ("DMY", "MDY")
_MOST_DATES = 12


class _Phrase(NamedTuple):
    english: str
    text: str
    role: str | None
    """`window`, or else `start`, `since`, `end`, `before` or `correction`, from a word nearby."""


def read_dates(
    terms: Sequence[Term], today: date, climates: Collection[Climate]
) -> tuple[tuple[Timing, ...], str]:
    """Every reading, and the words that state the dates. Words with no reading need a question."""
    terms = join_dates(terms, today)
    phrases, moments = list(_phrases(terms))[:_MOST_DATES], _moments(terms)
    dated = [phrase for phrase in phrases if not phrase.english.isalpha()]
    if len(dated) == 2 and dated[0].role and phrases[0].role is None:
        phrases = dated  # The monsoon flood between 2019 and 2020.
    if unread := _unread(terms, dated=bool(phrases) or moments != Timing()):
        return (), unread
    if not phrases:
        return (() if moments == Timing() else (moments,)), ""
    timings = []
    for order, climate in product(_ORDERS, climates):
        periods = _periods([phrase.english for phrase in phrases], order, climate, today)
        timings += _timings(periods, phrases[0].role, moments, today)
    if (wrong := _ruled_out_year(terms)) and len(phrases) == 1:
        timings = [t.model_copy(update={"replaces": wrong}) if t.during else t for t in timings]
    return tuple(dict.fromkeys(timings)), ", ".join(dict.fromkeys(p.text for p in phrases))


def _ruled_out_year(terms: Sequence[Term]) -> int | None:
    return next((int(day) for day in values(terms, "date", negated=True) if is_year(day)), None)


def _moments(terms: Sequence[Term]) -> Timing:
    """Times that are known only from the scenes, or from the earlier result."""
    # "After that, count the houses" orders the work, and gives no time.
    orders = near(terms, 0).key == "after that" and near(terms, 1).key == ","
    moments = values(terms[orders:], "moment")
    first_and_last = any(
        term.key == "first" and values(terms[i + 2 : i + 4], "moment")
        for i, term in enumerate(terms)
    )
    return Timing(
        oldest=bool({"oldest", "throughout"} & {*moments}) or first_and_last,
        latest=bool({"latest", "throughout"} & {*moments}),
        onwards="onwards" in moments,
        years_later=("year_after" in moments) - ("year_before" in moments) - _years_back(terms),
    )


def _years_back(terms: Sequence[Term]) -> int:
    """Two years earlier. Two years later is as many less."""
    for count, span, word in zip(terms, terms[1:], terms[2:], strict=False):
        years = count.tags.get("number", "")
        way = word.has("formerly") - (word.key == "later")
        if way and span.tags.get("span") == "years" and years.isdecimal():
            return way * int(years) if len(years) <= 2 else 0
    return 0


def _phrases(terms: Sequence[Term]) -> Iterator[_Phrase]:
    for i, term in enumerate(terms):
        if term.has("window") and not term.negated:
            yield _Phrase(term.tags["window"], said([term]), "window")
        elif term.has("date") and not term.negated:
            before = i - 1
            while near(terms, before).has("determiner", "year_part", "span"):
                before -= 1
            role = near(terms, i + 1).tags.get("role_behind") or near(terms, before).tags.get(
                "role"
            )
            # The "to" of "push the start back to 2020" is no end.
            moved = (
                values(terms[max(i - 5, 0) : i], "moved") if len(values(terms, "date")) == 1 else []
            )
            role = moved[0] if moved else role
            role = role or ("correction" if _corrects(terms[:i]) else None)
            yield from (_Phrase(day, said([term]), role) for day in term.tags["date"].split("|"))


def _corrects(lead: Sequence[Term]) -> bool:
    words = [term for term in lead if not term.has("mark") and term.key not in ("that", "it")]
    return bool(words) and words[-1].has("correction")


def looks_back(terms: Sequence[Term]) -> bool:
    """As "how many were there before?" does, but not "you said 40 earlier" or "the earlier one"."""
    for i, term in enumerate(terms):
        before, after = near(terms, i - 1), near(terms, i + 1)
        if i == 0 and after.key == "," and not values(terms, "aspect"):
            continue  # "Before that, count the trees" orders the work.
        leads = term.tags.get("formerly") == "leading" and after.has("aspect")
        if term.has("formerly") and (leads or after.has("mark", "preposition")):
            recounts = values(terms[max(i - 4, 0) : i], "speaker") or before.key == "like"
            return not (recounts or before.has("comparison"))
    return False


def same_dates(terms: Sequence[Term]) -> str:
    """The words that ask for the dates of some earlier work."""
    pairs = ((a, b) for a, b in pairwise(terms) if a.key == "same")
    return next((said(pair) for pair in pairs if pair[1].has("pictures", "timespan")), "")


def _unread(terms: Sequence[Term], *, dated: bool) -> str:
    """Words that speak of a time and give no date: "since the fire", "from 18 to 19"."""
    figure = values(terms, "unit") or "percent" in values(terms, "aspect")
    # "I heard yesterday that..." dates the hearing.
    recounts = values(terms, "speaker") or (figure and values(terms, "check"))
    for i, term in enumerate(terms):
        before, after = near(terms, i - 1), near(terms, i + 1)
        parts = term.key.split("-")
        short = all(part.isdecimal() and len(part) <= 2 for part in parts)
        led = before.has("role") and not before.has("comparison") and before.key != "by"
        if short and (led or len(parts) == 2) and ends_phrase(after) and not figure:
            return said([before, term] if led else [term])
        if dated or term.negated:
            continue
        if term.has("vague") and not (recounts or before.has("choosing")):
            return said([term])
        if term.has("span") and after.has("formerly"):
            return said([before, term, after])
        if term.has("span") and before.has("number") and near(terms, i - 2).has("preposition"):
            return said([before, term])
        if term.tags.get("role") in ("since", "before") and (after.strange or after.key == "the"):
            return said(terms[i : i + 2 + (not after.strange)])
    return ""


def _periods(dates: list[str], order: Order, climate: Climate, today: date) -> list[Period]:
    """Empty if any date is impossible. In "March to July 2019", March takes the year of July."""
    periods: list[Period] = []
    years = [word for english in dates for word in english.split() if is_year(word)]
    for english in reversed(dates):
        own = [word for word in english.split() if is_year(word)]
        years += own
        spellings = [english]
        if years and not own and not english.endswith("ago") and any(map(str.isalpha, english)):
            spellings = [f"{english.removesuffix(' last')} {int(years[-1]) - n}" for n in (0, 1)]
        found = [p for s in spellings if (p := period_of(s, order, climate, today))]
        if not found:
            return []
        overtakes = periods and found[0].first > periods[-1].first  # November to February 2024
        periods.append(found[-1] if overtakes else found[0])
    return periods[::-1]


def _timings(periods: list[Period], role: str | None, moments: Timing, today: date) -> list[Timing]:
    if len(periods) == 4 and all(period.first.year == period.last.year for period in periods):
        # June to August 2019 against June to August 2020.
        halves = [Period(first=a.first, last=b.last) for a, b in (periods[:2], periods[2:])]
        periods = halves if all(0 < (p.last - p.first).days < 365 for p in halves) else periods
    known = sorted(set(periods), key=lambda period: period.first)
    if len(whole := [p for p in known if not any(_holds(other, p) for other in known)]) > 1:
        known = whole  # "After March 2024, in the images of 2024 and 2025" has two dates.
    if len(periods) > 1 and (len(known) > 1 or role):
        # Of three dates, any two may be meant.
        return [Timing(start=a, end=b) for a, b in [(known[0], known[-1]), *pairwise(known)]]
    return [_timing(period, role, moments, today) for period in known]


def _holds(period: Period, other: Period) -> bool:
    return period != other and period.first <= other.first and other.last <= period.last


def _timing(period: Period, role: str | None, moments: Timing, today: date) -> Timing:
    day = period.first
    if role == "window":
        return Timing(start=Period(first=day, last=today), oldest=True, latest=True)
    if role == "since":
        return Timing(start=period, latest=True)
    if role == "correction":
        return Timing(during=period, corrects=True)
    if role == "before":
        return Timing(end=Period(first=day - timedelta(days=365), last=day - timedelta(days=1)))
    if moments.oldest and role is None and not moments.latest:
        return Timing(during=period, oldest=True)  # The oldest image, that of 2019.
    part = "end" if moments.oldest and role != "start" else role or "during"
    return moments.model_copy(update={part: period})
