"""How topics find signals. A signal is filed under a head with tags, and a topic seeks some.

Its tags are all that it speaks of: kinds, places and periods, from the narrowest to the widest.
What its own words leave unsaid, its article supplies.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import get_args

from fieldnote.analyst.naming.periods import periods_around
from fieldnote.analyst.naming.phrases import blank_out
from fieldnote.analyst.naming.places import (
    areas_of,
    canonical_place,
    find_places,
    is_listed,
    listed_together,
    parts_of,
)
from fieldnote.analyst.naming.subjects import (
    head_and_modifiers,
    inputs_of,
    is_listed_market,
    terms_of,
    with_uses,
)
from fieldnote.analyst.naming.topics import measures_bearing_on
from fieldnote.common.contracts.beliefs import Topic
from fieldnote.common.contracts.sources import Measure, Signal

_OPENING_CHARACTERS = 6000
"""An article has shown by now what it is about."""
_THEMES = 30
_EVERYWHERE = re.compile(r"\b(?:global(?:ly)?|world(?:wide)?)\b(?!['’]s)", re.IGNORECASE)


@dataclass(frozen=True)
class Search:
    """A signal answers it by having one of the heads, one of the measures, and all the tags."""

    heads: Sequence[str]
    measures: Sequence[Measure]
    tags: frozenset[str]

    def finds(self, head: str, measure: Measure, tags: Iterable[str]) -> bool:
        return head in self.heads and measure in self.measures and self.tags <= set(tags)


def searches_for(topic: Topic) -> list[Search]:
    head, modifiers = head_and_modifiers(topic.subject)
    measures = measures_bearing_on(topic.measure) if topic.measure else get_args(Measure)
    searches = []
    for place in parts_of(topic.place or ""):
        tags = modifiers | {name.lower() for name in (place, topic.period) if name}
        searches.append(Search([head], measures, tags))
        if topic.measure == "risk" and (inputs := inputs_of(head)):
            searches.append(Search(inputs, measures, tags | {head}))
    return searches


class Article:
    """What a source is about as a whole."""

    def __init__(self, title: str, text: str, published_on: date, signals: Sequence[Signal]):
        self._published_on = published_on
        title_terms, title_places = _terms_and_places(title)
        terms, places = _terms_and_places(text[:_OPENING_CHARACTERS])
        self._title = frozenset(title_terms)
        self._counts = Counter([*title_terms, *terms])
        self._themes = self._title | {term for term, _ in self._counts.most_common(_THEMES)}
        self._areas = _main_areas(title_places) or _main_areas(places)
        self._kinds: dict[str, frozenset[str]] = {}
        for head, modifiers in map(head_and_modifiers, {signal.subject for signal in signals}):
            self._kinds[head] = self._kinds.get(head, frozenset()) | modifiers

    def file(self, signal: Signal) -> tuple[str, frozenset[str]]:
        """The signal's head, and its tags."""
        head, modifiers = head_and_modifiers(signal.subject)
        terms, places = _terms_and_places(signal.quote)
        quoted = frozenset(terms)
        if modifiers:
            # Where memory chips rise and auto chips fall, neither speaks for the other.
            rivals = self._kinds[head] - modifiers
            kinds = with_uses(modifiers) | (with_uses(self._title | quoted) - with_uses(rivals))
        else:
            head = self._meaning_of(head, quoted)
            kinds = with_uses(self._themes | quoted)
        periods = periods_around(signal.period, self._published_on)
        return head, kinds | {name.lower() for name in self._areas_of(signal, places) | periods}

    def _meaning_of(self, head: str, quoted: frozenset[str]) -> str:
        """In an article on palm oil, "oil" is palm oil."""
        short = head.split()[-1]
        if short not in quoted or not self._title.isdisjoint({head, short}):
            return head
        longer = [term for term in self._counts if term.endswith(f" {short}") and term != head]
        main = max(filter(is_listed_market, longer), key=self._counts.__getitem__, default=head)
        mentions = sum(self._counts[term] for term in {head, short})
        return main if self._counts[main] > (0 if main in self._title else mentions) else head

    def _areas_of(self, signal: Signal, quoted: Sequence[str]) -> frozenset[str]:
        if not signal.place:
            return (
                frozenset()
                if _EVERYWHERE.search(signal.quote)
                else self._areas or _main_areas(quoted)
            )
        place = canonical_place(signal.place)
        if not is_listed(place):
            return self._areas | {place}
        lists = listed_together(signal.quote) if len(quoted) > 1 else []
        beside = next((each for each in lists if place in each), [place])
        return frozenset(area for each in beside for area in areas_of(each))


def _terms_and_places(text: str) -> tuple[list[str], list[str]]:
    places = find_places(text)
    return terms_of(blank_out(text, places, " in ")), [place.name for place in places]


def _main_areas(places: Sequence[str]) -> frozenset[str]:
    """Those that hold at least half of the places named. Unlisted names may be no places."""
    listed = [place for place in places if is_listed(place)]
    counts = Counter(area for place in places for area in areas_of(place))
    return frozenset(
        area
        for area, count in counts.items()
        if 2 * count >= len(listed if is_listed(area) else places)
    )
