"""Which keys a run makes calls about, and which signals speak of each."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from fieldnote.analyst.beliefs.weighing import SUPERSEDED_AFTER
from fieldnote.analyst.naming.periods import periods_around
from fieldnote.analyst.naming.topics import bearing
from fieldnote.common.contracts.beliefs import BeliefKey, Topic
from fieldnote.common.contracts.sources import Citation, Measure

MEASURES: tuple[Measure, ...] = get_args(Measure)
"""The main one first."""


def by_key(topic: Topic, citations: Sequence[Citation]) -> dict[BeliefKey, list[Citation]]:
    """One key a measure, the main one first."""
    keyed = {}
    for measure in [topic.measure] if topic.measure else MEASURES:
        if found := _telling_of(measure, citations, indirectly=bool(topic.measure)):
            period = topic.period or _leading_period(measure, found)
            key = BeliefKey(
                subject=topic.subject, measure=measure, place=topic.place, period=period
            )
            keyed[key] = [each for each in found if _speaks_of(each, period)]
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


def _speaks_of(citation: Citation, period: str | None) -> bool:
    stated = citation.signal.period
    return stated == period or period in periods_around(stated, citation.source.published_on)


def _leading_period(measure: Measure, citations: Sequence[Citation]) -> str | None:
    """Now, unless the news has moved on to a season or a year, as crop reports do."""
    now = [each.source.published_on for each in citations if not each.signal.period]
    stated = [each for each in citations if each.signal.period]
    unfinished = [each for each in stated if not _is_history(each)]
    if now and (measure == "price" or not unfinished):
        return None
    candidates = unfinished or stated
    newest = max(each.source.published_on for each in candidates)
    if now and newest - max(now) < SUPERSEDED_AFTER:
        return None
    mentions = Counter(e.signal.period or "" for e in candidates if e.source.published_on == newest)
    return max(mentions, key=lambda period: (mentions[period], period))


def _is_history(citation: Citation) -> bool:
    under_way = periods_around(None, citation.source.published_on)
    return not citation.signal.forecast and citation.signal.period not in under_way
