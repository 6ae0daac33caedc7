"""Which of a feed's entries bear on a topic. It is decided here, so no feed learns the topic."""

from collections.abc import Iterable
from datetime import date

from fieldnote.analyst.gathering.leads import Lead
from fieldnote.analyst.naming.places import find_places, lies_in
from fieldnote.analyst.naming.subjects import head_and_modifiers, terms_of, with_uses
from fieldnote.common.contracts.beliefs import Topic

_OPENING_CHARACTERS = 600


def about(topic: Topic, entries: Iterable[Lead]) -> list[Lead]:
    """Those that open with its subject, the likeliest first."""

    def rank(entry: Lead) -> tuple[bool, bool, date]:
        return (
            _names_place(_opening(entry), topic.place),
            _names_subject(entry.title, topic.subject),
            entry.published_on or date.min,
        )

    chosen = (entry for entry in entries if _names_subject(_opening(entry), topic.subject))
    return sorted(chosen, key=rank, reverse=True)


def _opening(entry: Lead) -> str:
    return f"{entry.title}\n{entry.text[:_OPENING_CHARACTERS]}"


def _names_subject(text: str, subject: str) -> bool:
    head, modifiers = head_and_modifiers(subject)
    terms = frozenset(terms_of(text))
    heads = {head_and_modifiers(term)[0] for term in terms}
    return head in heads and modifiers <= with_uses(terms)


def _names_place(text: str, area: str | None) -> bool:
    return area is not None and any(lies_in(found.name, area) for found in find_places(text))
