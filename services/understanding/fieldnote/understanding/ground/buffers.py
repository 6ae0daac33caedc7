"""Finds words for the ground within a distance of something."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fieldnote.understanding.ground.grammar import (
    AMOUNTS,
    ANCHOR,
    DENIED,
    DISTANCE,
    LEADING,
    SIDES,
    UNITS,
    Anchor,
    Phrase,
    anchor_of,
)
from fieldnote.understanding.ground.words import END, NAME, START, any_of, pattern

_AROUND = rf"(?P<link>{any_of('around')}|to)"
_OF_ANCHOR = rf"(?: {_AROUND} {ANCHOR}|(?! {any_of('around')}{END}))"
_GROUND = r"(?:(?:the )?(?:ground|area|land|zone|region) (?:that is |lying )?)?"
_BUFFERS = [
    pattern(START + form + END)
    for form in (
        rf"{_GROUND}{any_of('near')} (?:an? (?:radius|distance) of |an? (?=\d))?{DISTANCE}"
        rf"(?: {any_of('belt')}| away)?+{_OF_ANCHOR}",
        rf"(?:an? |the )?{DISTANCE}(?:[ -]wide)? (?>{any_of('belt')}){_OF_ANCHOR}",
        rf"(?:an? |the )?{any_of('belt')} of {DISTANCE}{_OF_ANCHOR}",
        rf"(?:the )?{DISTANCE} (?P<link>around|round|surrounding) {ANCHOR}",
        rf"buffer {ANCHOR} by {DISTANCE}",
        rf"{LEADING}{DISTANCE} {any_of('within')}",
    )
]
_RESIZE = pattern(
    rf"^(?:\w+[, ]+)?(?:and|now|try|make (?:it|that)|(?:what|how) about) (?P<all>{DISTANCE})"
    r"(?: instead)?\W*$"
)
_OTHER_GROUND = pattern(
    rf"(?:(?:\w+ than|not within|beyond|over) )?{START}(?<!at ){DISTANCE}"
    rf"(?: away| {SIDES.pattern})? {any_of('around')} (?:the |an? )?[^\s\d.,?!]+"
)
_HOLLOW = pattern(
    r"[, (]+(?:but )?(?:excluding|not counting|without|leaving out|not(?: in| inside)?)"
    rf" (?:the \w+|it|{NAME}) itself\)?"
)
_LYING = r"(?: (?:that|which))?(?: (?:is|are|was|were|lies?|falls?|happened|lying|only))*,? $"
_INSIDE_BEFORE = pattern(rf"(?:(?:the part )?of |in )?(?P<inside>{NAME}){_LYING}")
_INSIDE_AFTER = pattern(rf",? (?:in|inside|within) (?P<inside>{NAME})")
_OF_RESULT = pattern(rf"{START}of (?:{any_of('there')}|this|(?:the|that)(?: \w+){{1,2}}?){_LYING}")


@dataclass(frozen=True)
class BufferPhrase(Phrase):
    metres: float
    hollow: bool = False
    inside: Anchor | None = None
    """What it is limited to. With no words, that is the place in focus."""


def find_buffers(text: str, within: Sequence[str]) -> Iterator[BufferPhrase]:
    if "buffer" in within[:1] and (resize := _RESIZE.search(text)):
        yield BufferPhrase(resize.span("all"), anchor_of(resize), _metres(resize))
    for found in (found for form in _BUFFERS for found in form.finditer(text)):
        start, end = found.span()
        if DENIED.search(text, 0, start):
            continue
        hollow, inside = _HOLLOW.match(text, end), None
        end = hollow.end() if hollow else end
        anchor = anchor_of(found)
        if limit := _INSIDE_BEFORE.search(text, 0, start) or _INSIDE_AFTER.match(text, end):
            inside = Anchor(limit["inside"], limit.span("inside"))
            start, end = min(start, limit.start()), max(end, limit.end())
            anchor, inside = (anchor, inside) if anchor.words else (inside, None)
        elif _OF_RESULT.search(text, 0, start):
            inside = Anchor("", (end, end))
        outside = (found.groupdict().get("link") or "").casefold().startswith("outside")
        yield BufferPhrase((start, end), anchor, _metres(found), bool(hollow) or outside, inside)


def unread_distance(text: str) -> str:
    """Words such as "more than 2 km from the road", for ground that cannot be drawn."""
    found = _OTHER_GROUND.search(text)
    return found[0] if found else ""


def _metres(found: re.Match[str]) -> float:
    amount = AMOUNTS.get(found["amount"]) or found["amount"].replace(",", "")
    return float(amount) * float(UNITS.get(found["unit"]))
