"""Which keys a run makes calls about, and which signals speak of each."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import get_args

from fieldnote.analyst.beliefs.weighing import SUPERSEDED_AFTER
from fieldnote.analyst.naming.periods import periods_around
from fieldnote.analyst.naming.topics import bearing
from fieldnote.common.contracts.beliefs import BeliefKey, Topic
from fieldnote.common.contracts.sources import Citation, Measure

MEASURES: tuple[Measure, ...] = get_args(Measure)
"""The main one first."""


def by_key(
    topic: Topic, citations: Sequence[Citation], standing: Collection[BeliefKey]
) -> dict[BeliefKey, list[Citation]]:
    """One key a measure, the main one first."""
    keyed = {}
    for measure in [topic.measure] if topic.measure else MEASURES:
        if found := _telling_of(measure, citations, indirectly=bool(topic.measure)):
            believed = {key.period for key in standing if key.measure == measure}
            period = topic.period or _leading_period(measure, found, believed)
            key = BeliefKey(
                subject=topic.subject, measure=measure, place=topic.place, period=period
            )
            keyed[key] = _speaking_of(period, found)
    return keyed


def _telling_of(
    measure: Measure, citations: Sequence[Citation], indirectly: bool
) -> list[Citation]:
    """A source that is silent on risk may still tell of it, by a fall in supply."""
    outright = {each.source.id for each in citations if each.signal.measure == measure}
    found = []
    for each in citations:
        if each.signal.measure == measure:
            found.append(each)
        elif (
            indirectly and each.source.id not in outright and (way := bearing(measure, each.signal))
        ):
            signal = each.signal.model_copy(update={"measure": measure, "direction": way})
            found.append(each.model_copy(update={"signal": signal}))
    return found


def _speaking_of(period: str | None, citations: Sequence[Citation]) -> list[Citation]:
    """Now is part of the season under way, so what is said of either bears on the other."""
    if period is None:
        return [each for each in citations if _is_of_now(each)]
    within = [each for each in citations if period in _periods_of(each)]
    dating = {each.source.id for each in citations if each.signal.period}
    about_others = dating - {each.source.id for each in within if each.signal.period}
    return [each for each in within if each.source.id not in about_others]


def _leading_period(
    measure: Measure, citations: Sequence[Citation], believed: Collection[str | None]
) -> str | None:
    """Now, unless the news is of a season or a year, as in crop reports.

    Reports name their season one month and not the next, so a key that stands is kept if it fits.
    """
    if measure == "price" and any(not each.signal.period for each in citations):
        return None
    current = [each for each in citations if each.signal.forecast or _is_of_now(each)] or citations
    newest = max(each.source.published_on for each in current)
    latest = [each for each in current if newest - each.source.published_on < SUPERSEDED_AFTER]
    if any(map(_is_of_now, latest)):
        if None in believed:
            return None
        if any(not each.signal.period for each in latest):
            return max(periods_around(None, newest).intersection(believed), default=None)
    mentions = Counter(each.signal.period or "" for each in latest)
    return max(mentions, key=lambda period: (mentions[period], period))


def _periods_of(citation: Citation) -> frozenset[str]:
    return periods_around(citation.signal.period, citation.source.published_on)


def _is_of_now(citation: Citation) -> bool:
    period = citation.signal.period
    return not period or period in periods_around(None, citation.source.published_on)
