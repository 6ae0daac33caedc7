"""Reads a topic as people type it, so that two wordings of one market give one key."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from fieldnote.analyst.naming.periods import find_periods
from fieldnote.analyst.naming.phrases import Found, blank_out, entries, plain_words, read_lists
from fieldnote.analyst.naming.places import (
    can_be_a_place,
    canonical_place,
    find_listed_places,
    lies_in,
    listed_together,
    narrowest,
    pool,
)
from fieldnote.analyst.naming.subjects import (
    canonical_subject,
    head_and_modifiers,
    is_use,
    sector_of,
    terms_of,
)
from fieldnote.analyst.reading.measures import find_measure
from fieldnote.common.contracts.beliefs import BeliefKey, Topic
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Measure, Movement, Signal

MAX_TOPIC_CHARACTERS = 300

_LISTS = read_lists("topics.toml")
_ASIDES = re.compile(rf"(?<!-)\b(?:{'|'.join(entries(_LISTS['asides']))})\b(?!-)", re.IGNORECASE)
"""Not within a hyphenated word: "high-density", "solid-state"."""
_MEASURE = " ¤ "
_JOINT = re.compile(rf"(¤|[,;:?!()]|\b(?:{'|'.join(entries(_LISTS['joints']))})\b)", re.IGNORECASE)
_LEADS_TO_A_PLACE = ("in", "at", "across", "near")
_ALTERNATIVES = ("and", "or", "vs", "versus")
_BEARINGS: dict[Measure, dict[Measure, int]] = {
    "risk": {"supply": -1, "production": -1, "stocks": -1, "exports": -1},
    "supply": {"production": 1, "stocks": 1, "risk": -1},
    "stocks": {"supply": 1},
}
"""For a measure, the others that tell of it, and whether they move with it or against it."""
_OPPOSITES: dict[Movement, Movement] = {"up": "down", "down": "up", "flat": "flat"}


@dataclass(frozen=True)
class _Part:
    """Words of a topic, and what joins them to the words before and after."""

    before: tuple[str, ...]
    words: str
    after: str

    @property
    def is_measured(self) -> bool:
        return self.after == "¤" or self.before[-2:] in (("¤", "of"), ("¤", "for"))

    @property
    def names_a_use(self) -> bool:
        """As in "batteries for drones", or "chip stocks at carmakers"."""
        return self.before[-1:] == ("for",) or all(map(is_use, terms_of(self.words)))

    @property
    def names_a_place(self) -> bool:
        return (
            bool(self.before)
            and self.before[-1] in _LEADS_TO_A_PLACE
            and can_be_a_place(self.words)
        )


def read_topic(words: str, today: date) -> Topic:
    words = " ".join("".join(c if c.isprintable() else " " for c in words).split())
    if len(words) > MAX_TOPIC_CHARACTERS:
        raise Refusal(f"A topic is at most {MAX_TOPIC_CHARACTERS} characters long.")
    rest, period = _take_period(words, today)
    is_pooled = bool(listed_together(rest := _with_capital_us(rest)))
    rest, places = _take_places(rest)
    rest, measure = _take_measures(rest)
    parts = _split(_ASIDES.sub(" ", rest))
    if not parts:
        raise Refusal('The topic names no market. Name one, as in "onion prices".')

    things = [parts[0], *(part for part in parts[1:] if not part.names_a_use)]
    main = next((part for part in things if part.is_measured), parts[0])
    _refuse_two_markets(main, parts)
    uses = [part for part in parts if part is not main and part.names_a_use]
    subject = canonical_subject(" and ".join(part.words for part in (*uses, main)))
    places += [
        canonical_place(part.words) for part in things if part is not main and part.names_a_place
    ]
    return Topic(
        words=words,
        subject=subject,
        measure=measure,
        place=pool(places) if is_pooled else narrowest(places) if places else None,
        period=period,
        sector=sector_of(subject),
    )


def covers(topic: Topic, key: BeliefKey) -> bool:
    """Whether a belief is about the topic, or about a part of it."""
    head, modifiers = head_and_modifiers(topic.subject)
    key_head, key_modifiers = head_and_modifiers(key.subject)
    return (
        head == key_head
        and modifiers <= key_modifiers
        and topic.measure in (None, key.measure)
        and topic.period in (None, key.period)
        and (not topic.place or bool(key.place and lies_in(key.place, topic.place)))
    )


def measures_bearing_on(measure: Measure) -> list[Measure]:
    return [measure, *_BEARINGS.get(measure, {})]


def bearing(measure: Measure, signal: Signal) -> Movement | None:
    """The way that a signal says a measure is going: a fall in supply is a rise in risk."""
    if signal.measure not in measures_bearing_on(measure):
        return None
    inverse = _BEARINGS.get(measure, {}).get(signal.measure) == -1
    return _OPPOSITES[signal.direction] if inverse else signal.direction


def _take_period(words: str, today: date) -> tuple[str, str | None]:
    """A topic about "this year" or "this month" is about now."""
    periods = [
        each
        for each in find_periods(words, today)
        if words[each.start : each.end] != "may" or words[: each.start].endswith("in ")
    ]
    stated = (each for each in periods if not re.match(r"(?i)this|current", words[each.start :]))
    return blank_out(words, periods), next((each.name for each in stated), None)


def _with_capital_us(words: str) -> str:
    return re.sub(r"^us\b|(?<=in )us\b|(?<=the )us\b", "US", words)


def _take_places(words: str) -> tuple[str, list[str]]:
    places = find_listed_places(words)
    for first, second in pairwise(places):
        if plain_words(words[first.end : second.start]) in (["vs"], ["versus"]):
            raise _two_at_once(first.name, second.name)
    return blank_out(words, places), [place.name for place in places]


def _take_measures(words: str) -> tuple[str, Measure | None]:
    """A topic that names several, such as "supply and demand", is about all. Risk beats others."""
    measures: set[Measure] = set()
    while found := find_measure(words):
        measure, start, end = found
        measures.add(measure)
        words = blank_out(words, [Found(start, end, measure)], _MEASURE)
    if "risk" in measures:
        return words, "risk"
    side_by_side = re.findall(r"¤(?:\s+¤)*", words)
    if len(measures) > 1 and len(side_by_side) == 1 and "price" in measures:
        return words, "price"
    return words, measures.pop() if len(measures) == 1 else None


def _split(words: str) -> list[_Part]:
    """Only the parts that name something."""
    pieces = _JOINT.split(re.sub(r"(?i)\b(oil|fruits?|iron) (?:and|&) ", _keep_together, words))
    parts: list[_Part] = []
    joints: tuple[str, ...] = ()
    for piece, after in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        if terms_of(piece := piece.replace("_", " ")):
            parts.append(_Part(joints, piece, after.lower()))
            joints = ()
        joints += (after.lower(),)
    return parts


def _keep_together(match: re.Match[str]) -> str:
    """An "and" inside one market's name, such as "oil and gas", joins no parts."""
    following = plain_words(match.string[match.end() :])[:1]
    one_name = len(terms_of(f"{match[1]} and {''.join(following)}")) == 1
    return f"{match[1]}_and_" if one_name else match[0]


def _refuse_two_markets(main: _Part, parts: list[_Part]) -> None:
    for first, second in pairwise(parts):
        subjects = canonical_subject(first.words), canonical_subject(second.words)
        joined = second.before[-1] in _ALTERNATIVES and "¤" not in second.before
        if joined and main in (first, second) and subjects[0] != subjects[1]:
            raise _two_at_once(*subjects)


def _two_at_once(first: str, second: str) -> Refusal:
    return Refusal(f"The topic names {first} and {second}. Ask about one at a time.")
