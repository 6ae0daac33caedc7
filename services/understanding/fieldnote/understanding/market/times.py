"""The dates of a turn about a market, and the part that each plays in its task."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from fieldnote.common.contracts.market_talk import MarketTask, Times
from fieldnote.common.contracts.requests import Period
from fieldnote.understanding.date_words import join_dates
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.periods import Order, is_year, period_of
from fieldnote.understanding.terms import Term, near, said, split
from fieldnote.understanding.vocabulary import tag

_PARTS_OF_A_MONTH = {"early": (1, 10), "mid": (11, 20), "late": (21, 31)}
_MOST_DATES = 4
_YEAR = timedelta(days=364)


@dataclass(frozen=True)
class When:
    """A date as it was said."""

    text: str
    english: str
    role: str = ""
    """`start`, `since`, `end` or `before` as in the vocabulary, `window`, or the word `for`."""
    part: str = ""
    """Of a month: `early`, `mid` or `late`."""

    @property
    def relative(self) -> bool:
        return self.english.endswith("ago")

    @property
    def yearless(self) -> bool:
        words = self.english.split()
        written = any(map(str.isalpha, self.english))
        return written and not self.relative and not any(map(is_year, words))

    def period(self, by: date) -> Period | None:
        """With no year, it is the latest that has begun `by` that day."""
        orders: tuple[Order, ...] = ("MDY",) if self.english[0].isalpha() else ("DMY", "MDY")
        readings = (period_of(self.english, order, "south_asia", by) for order in orders)
        found = next(filter(None, readings), None)
        if found and self.part in _PARTS_OF_A_MONTH and 27 <= (found.last - found.first).days <= 30:
            first, last = (min(day, found.last.day) for day in _PARTS_OF_A_MONTH[self.part])
            return Period(first=found.first.replace(day=first), last=found.last.replace(day=last))
        return found


def read_whens(
    cues: Cues, subject: range, english: Container[str], today: date
) -> tuple[When, ...]:
    """The subject holds none: "spring onions" and "winter wheat" are no seasons."""
    text = cues.text[: cues.words[-1].end]
    if subject:
        text = f"{text[: cues.words[subject[0]].start]}it{text[cues.words[subject[-1]].end :]}"
    stated = list(_stated(join_dates(tag(split(text), english), today)))
    days_ago = {hit: int(hit.meaning) for hit in cues.tagged("ago") if hit.meaning != "0"} | {
        hit: (today.weekday() - int(hit.meaning)) % 7 or 7 for hit in cues.tagged("weekday")
    }
    recent = [
        When(cues.said(hit.at[0], hit.at[-1]), f"{days} days ago", "window")
        for hit, days in days_ago.items()
    ]
    return tuple(stated or recent)[:_MOST_DATES]


def _stated(terms: Sequence[Term]) -> Iterator[When]:
    for i, term in enumerate(terms):
        if term.has("window"):
            yield When(said([term]), term.tags["window"], "window")
        elif term.has("date"):
            lead, part = i - 1, ""
            while near(terms, lead).has("determiner", "year_part") or near(terms, lead).key == "-":
                lead, part = lead - 1, part or terms[lead].tags.get("year_part", "")
            word = near(terms, lead)
            role = "for" if word.key == "for" else word.tags.get("role", "")
            yield from (When(said([term]), day, role, part) for day in term.tags["date"].split("|"))


def period_named(task: MarketTask, whens: Sequence[When], cues: Cues, today: date) -> str:
    """The words for a period that is part of a market's name: "corn production for 2012/13"."""
    if not whens or whens[0].yearless or whens[0].relative or whens[0].role not in ("", "for"):
        return ""
    when, period = whens[0], whens[0].period(today)
    if period is None or period.first == period.last:
        return ""
    if task != "research":
        return when.text if when.role == "for" else ""
    as_of = cues.has("looking.back") and whens[-1].text == when.text
    whole_year = is_year(when.english) and not as_of
    return when.text if when.role == "for" or whole_year or period.first > today else ""


def bearing_on(task: MarketTask, whens: Sequence[When], cues: Cues) -> Sequence[When]:
    """In "should I buy before March?" the date lies ahead, and limits no source."""
    if task in ("decision", "watch", "unwatch", "watches"):
        return ()
    if task != "research":
        return whens[:2]
    dated = [when for when in whens if when.role not in ("since", "window", "for")]
    return [w for w in dated if cues.has("looking.back") or not (w.yearless or w.relative)][-1:]


def times_of(task: MarketTask, whens: Sequence[When], cues: Cues, today: date) -> Times | None:
    """None if a date is impossible, or has not come yet."""
    if not whens:
        return Times()
    periods = _periods(whens, today)
    if not periods or periods[0].first > today:
        return None
    first, last, role = periods[0], periods[-1], whens[0].role
    yearless = all(when.yearless for when in whens)
    if task != "changes":
        return Times(end=Period(first=first.first, last=last.last), yearless=yearless)
    if len(periods) == 1 and role in ("end", "before"):
        return Times(end=last, yearless=yearless)
    onwards = role in ("start", "since", "window")
    then = cues.has("then") and not onwards
    since = onwards or then or cues.has("ago.0") or first.first == first.last
    end = None if since and first == last else last
    return Times(start=first, end=end, yearless=yearless, believed_then=then)


def moved_end(earlier: Times, said: Times) -> Times:
    """After August against September, "and in October?" sets August against October."""
    start, end = earlier.start, said.end
    compared = earlier.end not in (None, start)
    if not (start and end and said.start == end and (earlier.believed_then or compared)):
        return said
    follows = start.last < end.first and not (said.yearless and end.first - start.first > _YEAR)
    alike = earlier.yearless == said.yearless
    return earlier.model_copy(update={"end": end}) if follows and alike else said


def _periods(whens: Sequence[When], today: date) -> list[Period]:
    """In order of time. Of two dates, one with no year takes it from the other."""
    periods = [when.period(today) for when in whens]
    if len(whens) == 2 and periods[0] and periods[1]:
        earlier, later = whens
        if earlier.yearless:
            periods[0] = earlier.period(periods[1].last)
            # "What do we believe in October that we did not in August?"
            if periods[0] and earlier.role != "start" and _far_apart(periods[0], periods[1]):
                return _periods([replace(later, role="start"), earlier], today)
        elif later.yearless:
            periods[1] = later.period(min(periods[0].first + _YEAR, today))
    known = sorted(filter(None, periods), key=lambda period: period.first)
    return known if len(known) == len(whens) else []


def _far_apart(earlier: Period, later: Period) -> bool:
    return (later.first - earlier.first).days > 250
