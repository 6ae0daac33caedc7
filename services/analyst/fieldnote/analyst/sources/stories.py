"""Tells copies of one story from independent reports.

Copies share most of their wording and differ in no fact. Wording alone would not do: a daily report
is last week's with a few figures changed, and "rose" is one word away from "fell".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from uuid import UUID

from rapidfuzz.fuzz import ratio

from fieldnote.analyst.naming.phrases import Found
from fieldnote.analyst.naming.places import find_places
from fieldnote.analyst.naming.subjects import head_and_modifiers, terms_of
from fieldnote.common.contracts.sources import Measure, Movement, Signal, SourceCard

COMPARED_CHARACTERS = 12_000

_CANDIDATES = 12
"""A text is compared with those most like it, so that years of one daily report stay cheap."""
_PHRASE_WORDS = 3
_SHARED_PHRASES = 10
"""Fewer than this can be chance, unless they are nearly all that either text has."""
_SHARE_OF_A_COPY = 0.55
_SHARE_OF_A_REWRITE = 0.4
"""It takes a long text of the same days: a later article may only reuse the background."""
_REWRITTEN_WITHIN_DAYS = 3
_LONG_PHRASES = 60
_SHORT_PHRASES = 20
_SHARE_OF_A_SHORT_COPY = 0.9
"""There are few ways to put one sentence, so only the very words show a copy."""
_NEARLY_ALL = 0.8
_CHANGED_FACTS = 0.2
"""Under this share of a text's figures or places, a change is a correction."""
_CHANGED_FIGURES_OF_ONE_DAY = 0.6
"""A story's figures are updated through its day, but not most of them."""

_SLOT_CHARACTERS = 40
_ONE_SENTENCE_PERCENT = 70

_Key = tuple[str, Measure]
_Slots = dict[tuple[str, ...], set[str]]
"""Facts, by the two words before them and by the two after."""

_THOUSANDS = re.compile(r"(?<=\d),(?=\d)")
_WORD = re.compile(r"\w+")
_FIGURE = re.compile(
    r"\d+(?:\.\d+)?|\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april"
    r"|may|june|july|august|september|october|november|december)\b"
)
_DATELINE = re.compile(r"\A[^.\n]{0,60}?(?::|\)\s*[-–—:]?|\s[-–—]+)\s")
_CREDIT = re.compile(r"\([^()]{0,60}\)\Z")


@dataclass(frozen=True)
class Telling:
    card: SourceCard
    text: str
    signals: Sequence[Signal]

    @cached_property
    def body(self) -> str:
        """Less its dateline and closing credit, which each paper writes anew."""
        return _CREDIT.sub("", _DATELINE.sub("", self.text)) or self.card.title

    @cached_property
    def phrases(self) -> frozenset[int]:
        words = _WORD.findall(self.body.casefold())
        runs = zip(*(words[start:] for start in range(_PHRASE_WORDS)), strict=False)
        return frozenset(map(hash, runs)) or frozenset({hash((self.card.title, *words))})

    @cached_property
    def figures(self) -> _Slots:
        text = _THOUSANDS.sub("", self.body.lower())
        return _slots(text, (Found(*match.span(), match[0]) for match in _FIGURE.finditer(text)))

    @cached_property
    def places(self) -> _Slots:
        text = self.body if find_places(self.body) else self.card.title
        return _slots(text, find_places(text))

    @cached_property
    def markets(self) -> frozenset[str]:
        return frozenset(terms_of(self.text)) | {market for market, _ in self.leads}

    @cached_property
    def leads(self) -> dict[_Key, Signal]:
        """The first that it says of each market and measure. Its text comes before its title."""
        leads: dict[_Key, Signal] = {}
        for signal in sorted(self.signals, key=lambda signal: signal.quote not in self.text):
            leads.setdefault(_key(signal), signal)
        return leads

    def said(self, key: _Key) -> set[Movement]:
        return {signal.direction for signal in self.signals if _key(signal) == key}


def group_stories(tellings: Iterable[Telling]) -> dict[UUID, UUID]:
    """Each source's story, named by its earliest copy."""
    ordered = sorted(tellings, key=lambda each: (each.card.published_on, each.card.id))
    stories: dict[UUID, UUID] = {}
    users: dict[int, list[int]] = defaultdict(list)
    for position, telling in enumerate(ordered):
        originals = (
            ordered[earlier].card.id
            for earlier in _likeliest([users[phrase] for phrase in telling.phrases])
            if _worded_alike(telling, ordered[earlier])
            and not _differ_in_fact(telling, ordered[earlier])
        )
        original = next(originals, None)
        stories[telling.card.id] = stories[original] if original else telling.card.id
        for phrase in telling.phrases:
            users[phrase].append(position)
    return stories


def _likeliest(users_of_phrases: Iterable[Sequence[int]]) -> list[int]:
    """A phrase that few texts use says most about where a copy came from."""
    likeness: dict[int, float] = defaultdict(float)
    for users in users_of_phrases:
        for user in users[-_CANDIDATES:]:
            likeness[user] += 1 / len(users)
    return nlargest(_CANDIDATES, likeness, key=lambda user: (round(likeness[user], 6), user))


def _worded_alike(one: Telling, other: Telling) -> bool:
    """Measured against the shorter, as papers trim a story to fit."""
    shared = len(one.phrases & other.phrases)
    shorter, longer = sorted((len(one.phrases), len(other.phrases)))
    if shared < _SHARED_PHRASES:
        return shared >= _NEARLY_ALL * longer
    if shorter < _SHORT_PHRASES:
        return shared >= _SHARE_OF_A_SHORT_COPY * shorter
    days = abs((one.card.published_on - other.card.published_on).days)
    rewritten = shorter >= _LONG_PHRASES and days <= _REWRITTEN_WITHIN_DAYS
    return shared >= (_SHARE_OF_A_REWRITE if rewritten else _SHARE_OF_A_COPY) * shorter


def _differ_in_fact(one: Telling, other: Telling) -> bool:
    same_day = one.card.published_on == other.card.published_on
    figures_share = _CHANGED_FIGURES_OF_ONE_DAY if same_day else _CHANGED_FACTS
    return (
        _replaced(one.figures, other.figures, figures_share)
        or _replaced(one.places, other.places, _CHANGED_FACTS)
        or (_leads_with_another_market(one, other) and _leads_with_another_market(other, one))
        or any(_lead_apart(one, other, key) for key in one.leads.keys() & other.leads.keys())
    )


def _lead_apart(one: Telling, other: Telling, key: _Key) -> bool:
    """A sentence was turned round, or one's main news is something that the other never says."""
    ours, theirs = one.leads[key], other.leads[key]
    if ours.direction == theirs.direction or ours.quote in other.text or theirs.quote in one.text:
        return False
    if ratio(ours.quote, theirs.quote) >= _ONE_SENTENCE_PERCENT:
        return True
    is_main = key in (next(iter(one.leads)), next(iter(other.leads)))
    return is_main and not {ours.direction, theirs.direction} <= one.said(key) & other.said(key)


def _key(signal: Signal) -> _Key:
    return head_and_modifiers(signal.subject)[0], signal.measure


def _slots(text: str, facts: Iterable[Found]) -> _Slots:
    slots: _Slots = defaultdict(set)
    for start, end, fact in facts:
        before = _WORD.findall(text[max(0, start - _SLOT_CHARACTERS) : start].lower())
        after = _WORD.findall(text[end : end + _SLOT_CHARACTERS].lower())
        slots[(*before[-2:], "_")].add(fact)
        slots[("_", *after[:2])].add(fact)
    return slots


def _replaced(ours: _Slots, theirs: _Slots, share: float) -> bool:
    """The same words surround other facts. What one of them adds or leaves out changes nothing."""
    changed = [
        bool(ours[slot] - theirs[slot] and theirs[slot] - ours[slot])
        for slot in ours.keys() & theirs.keys()
    ]
    return any(changed) and sum(changed) >= share * len(changed)


def _leads_with_another_market(one: Telling, other: Telling) -> bool:
    return any(market not in other.markets for market, _ in list(one.leads)[:1])
