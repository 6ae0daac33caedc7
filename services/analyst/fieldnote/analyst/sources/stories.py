"""Tells copies of one story from independent reports.

Copies share most of their wording and differ in no fact. Wording alone would not do: a daily report
is last week's with a few figures changed, and "rose" is one word away from "fell".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from uuid import UUID

from fieldnote.analyst.naming.places import find_places
from fieldnote.analyst.naming.subjects import head_and_modifiers
from fieldnote.common.contracts.sources import Signal, SourceCard

COMPARED_CHARACTERS = 12_000

_PHRASE_WORDS = 3
_SHARED_PHRASES = 10
"""Fewer than this can be chance, unless they are nearly all that either text has."""
_SHARE_OF_A_SHORT_TEXT = 0.6
_SHARE_OF_A_LONG_TEXT = 0.4
_LONG_PHRASES = 60
_NEARLY_ALL = 0.8
_CHANGED_FACTS = 0.2
"""Under this share of a text's figures or places, a change is a correction."""

_WORD = re.compile(r"\w+")
_FIGURE = re.compile(r"\d+(?:\.\d+)?|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b")
_DATELINE = re.compile(r"\A[^.\n]{0,60}?(?::|\)\s*[-–—:]?|\s[-–—]+)\s")


@dataclass(frozen=True)
class Telling:
    card: SourceCard
    text: str
    signals: Sequence[Signal]

    @cached_property
    def body(self) -> str:
        """Less its dateline, which each paper writes anew."""
        return _DATELINE.sub("", self.text) or self.card.title

    @cached_property
    def phrases(self) -> frozenset[int]:
        words = _WORD.findall(self.body.casefold())
        runs = zip(*(words[start:] for start in range(_PHRASE_WORDS)), strict=False)
        return frozenset(map(hash, runs)) or frozenset({hash((self.card.title, *words))})

    @cached_property
    def figures(self) -> frozenset[str]:
        return frozenset(_FIGURE.findall(self.body.lower().replace(",", "")))

    @cached_property
    def places(self) -> frozenset[str]:
        named = find_places(self.body) or find_places(self.card.title)
        return frozenset(place.name for place in named)

    @cached_property
    def leads(self) -> dict[tuple[str, str], Signal]:
        """The first that it says of each market and measure. Its text comes before its title."""
        leads: dict[tuple[str, str], Signal] = {}
        for signal in sorted(self.signals, key=lambda signal: signal.quote not in self.text):
            leads.setdefault((head_and_modifiers(signal.subject)[0], signal.measure), signal)
        return leads


def group_stories(tellings: Iterable[Telling]) -> dict[UUID, UUID]:
    """Each source's story, named by its earliest copy."""
    ordered = sorted(tellings, key=lambda each: (each.card.published_on, each.card.id))
    stories: dict[UUID, UUID] = {}
    users: dict[int, list[int]] = defaultdict(list)
    for position, telling in enumerate(ordered):
        shared = Counter(chain.from_iterable(users[phrase] for phrase in telling.phrases))
        originals = (
            ordered[earlier].card.id
            for earlier, phrases in shared.most_common()
            if _worded_alike(telling, ordered[earlier], phrases)
            and not _differ_in_fact(telling, ordered[earlier])
        )
        original = next(originals, None)
        stories[telling.card.id] = stories[original] if original else telling.card.id
        for phrase in telling.phrases:
            users[phrase].append(position)
    return stories


def _worded_alike(one: Telling, other: Telling, shared: int) -> bool:
    """Measured against the shorter, as papers trim a story to fit."""
    shorter, longer = sorted((len(one.phrases), len(other.phrases)))
    if shared < _SHARED_PHRASES:
        return shared >= _NEARLY_ALL * longer
    share = _SHARE_OF_A_LONG_TEXT if shorter >= _LONG_PHRASES else _SHARE_OF_A_SHORT_TEXT
    return shared >= share * shorter


def _differ_in_fact(one: Telling, other: Telling) -> bool:
    another_day = one.card.published_on != other.card.published_on
    return (
        (another_day and _replaced(one.figures, other.figures))
        or _replaced(one.places, other.places)
        or (_leads_with_another_market(one, other) and _leads_with_another_market(other, one))
        or any(
            one.leads[key].direction != other.leads[key].direction
            and one.leads[key].quote not in other.text
            and other.leads[key].quote not in one.text
            for key in one.leads.keys() & other.leads.keys()
        )
    )


def _replaced(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    """Each has some that the other lacks. A trimmed copy only has fewer."""
    changed = min(len(ours - theirs), len(theirs - ours))
    return changed > 0 and changed >= _CHANGED_FACTS * min(len(ours), len(theirs))


def _leads_with_another_market(one: Telling, other: Telling) -> bool:
    markets = {market for market, _ in other.leads}
    return any(market not in markets for market, _ in list(one.leads)[:1])
