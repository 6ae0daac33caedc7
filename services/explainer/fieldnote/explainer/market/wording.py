"""Beliefs, days and quotes as people write them."""

from collections.abc import Sequence
from datetime import date, timedelta

from fieldnote.common.contracts.beliefs import Belief, BeliefKey
from fieldnote.common.contracts.market_talk import Times
from fieldnote.common.contracts.requests import Period
from fieldnote.common.contracts.sources import Citation, Movement, SourceCard
from fieldnote.explainer import figures

MOVING: dict[Movement, str] = {"up": "rising", "down": "falling", "flat": "steady"}
_PLURALS = ("prices", "stocks", "exports", "imports")


def market(key: BeliefKey) -> str:
    """It can be sent back as a topic."""
    place, period = key.place and f"in {key.place}", key.period and f"for {key.period}"
    return " ".join(filter(None, (key.subject, _measure(key), place, period)))


def claim(belief: Belief, *, past: bool = False) -> str:
    plural = _measure(belief.about) in _PLURALS
    verb = ("were" if plural else "was") if past else ("are" if plural else "is")
    return f"{market(belief.about)} {verb} {MOVING[belief.direction]}"


def _measure(key: BeliefKey) -> str:
    return "prices" if key.measure == "price" else key.measure


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def backing(belief: Belief) -> str:
    if not belief.source_ids:
        return "withdrawn, as its sources have been removed"
    sources = figures.count(len(belief.source_ids), "sources")
    return f"confidence {figures.rate(belief.confidence)}, {sources}"


def tenure(belief: Belief) -> str:
    first = day(belief.held_from)
    return f"from {first} to {day(belief.held_until)}" if belief.held_until else f"since {first}"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def during(period: Period) -> str:
    """With its preposition: "on 10 August 2017", "in August 2017"."""
    first, last = period.first, period.last
    if first == last:
        return f"on {day(first)}"
    if first.day == (last + timedelta(days=1)).day == 1 and first.year == last.year:
        if first.month == last.month:
            return f"in {first:%B %Y}"
        if (first.month, last.month) == (1, 12):
            return f"in {first.year}"
    return f"from {day(first)} to {day(last)}"


def assumed_year(times: Times) -> str:
    years = dict.fromkeys(str(one.last.year) for one in (times.start, times.end) if one)
    if not (times.yearless and years):
        return ""
    return (
        f"You named no year, so I took {figures.listing(list(years))}. Name another to change it."
    )


def origin(source: SourceCard) -> str:
    published = day(source.published_on)
    name = source.publisher or source.title or "untitled"
    return f"{name}, {published if source.dated else f'undated, first seen {published}'}"


def quotes(citations: Sequence[Citation], most: int) -> list[str]:
    """Each source speaks once before any speaks twice, and no sentence is repeated."""
    distinct = list({one.signal.quote: one for one in citations[::-1]}.values())
    distinct.sort(key=citations.index)
    firsts = {one.source.id: one for one in distinct[::-1]}
    distinct.sort(key=lambda one: firsts[one.source.id] is not one)
    return [f"“{one.signal.quote}” ({origin(one.source)})" for one in distinct[:most]]
