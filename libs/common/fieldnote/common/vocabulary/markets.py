"""Markets, their movements and their sources, as people write them."""

from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.sources import Citation, Movement, SourceCard
from fieldnote.common.vocabulary.days import dated

_MOVING: dict[Movement, str] = {"up": "rising", "down": "falling", "flat": "steady"}


def moving(direction: Movement) -> str:
    return _MOVING[direction]


def measure_of(key: BeliefKey) -> str:
    return "prices" if key.measure == "price" else key.measure


def named(key: BeliefKey) -> str:
    """Such as `corn production in Iowa for 2012/13`. It can be sent back as a topic."""
    place, period = key.place and f"in {key.place}", key.period and f"for {key.period}"
    return " ".join(filter(None, (key.subject, measure_of(key), place, period)))


def credit(source: SourceCard) -> str:
    day = dated(source.published_on)
    when = day if source.dated else f"undated, first seen {day}"
    return ", ".join(filter(None, (source.publisher, when)))


def quoted(citation: Citation) -> str:
    return f"“{citation.signal.quote}” ({credit(citation.source)})"
