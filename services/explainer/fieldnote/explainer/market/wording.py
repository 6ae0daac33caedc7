"""Beliefs, days and quotes as people write them."""

from collections.abc import Sequence
from datetime import timedelta

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.market_talk import MarketRequest
from fieldnote.common.contracts.requests import Period
from fieldnote.common.contracts.sources import Citation
from fieldnote.common.vocabulary.days import dated
from fieldnote.common.vocabulary.markets import measure_of, moving, named, quoted
from fieldnote.explainer import figures
from fieldnote.explainer.reply import paragraph

_PLURALS = ("prices", "stocks", "exports", "imports")


def claim(belief: Belief, *, past: bool = False) -> str:
    plural = measure_of(belief.about) in _PLURALS
    verb = ("were" if plural else "was") if past else ("are" if plural else "is")
    return f"{named(belief.about)} {verb} {moving(belief.direction)}"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def backing(belief: Belief) -> str:
    if not belief.source_ids:
        return "withdrawn, as its sources have been removed"
    sources = figures.count(len(belief.source_ids), "sources")
    return f"confidence {figures.rate(belief.confidence)}, {sources}"


def tenure(belief: Belief) -> str:
    first = dated(belief.held_from)
    return f"from {first} to {dated(belief.held_until)}" if belief.held_until else f"since {first}"


def during(period: Period) -> str:
    """With its preposition: "on 10 August 2017", "in August 2017"."""
    first, last = period.first, period.last
    if first == last:
        return f"on {dated(first)}"
    if first.day == (last + timedelta(days=1)).day == 1 and first.year == last.year:
        if first.month == last.month:
            return f"in {first:%B %Y}"
        if (first.month, last.month) == (1, 12):
            return f"in {first.year}"
    return f"from {dated(first)} to {dated(last)}"


def assumed(request: MarketRequest) -> str:
    times = request.times
    years = dict.fromkeys(str(one.last.year) for one in (times.start, times.end) if one)
    market = f"You named no market, so I took {request.topic}, as it came up last."
    year = f"You named no year, so I took {figures.listing(list(years))}." if years else ""
    return paragraph(market if request.topic_assumed else "", year if times.yearless else "")


def quotes(citations: Sequence[Citation], most: int) -> list[str]:
    return [quoted(citation) for citation in citations[:most]]
