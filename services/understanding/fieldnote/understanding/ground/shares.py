"""Finds words for a share of a region, towards one side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fieldnote.understanding.ground.grammar import (
    ANCHOR,
    DENIED,
    LEADING,
    SHARES,
    SIDES,
    Phrase,
    anchor_of,
)
from fieldnote.understanding.ground.words import END, NAME, START, pattern

_SIDE, _SHARE = rf"(?P<side>{SIDES.pattern})", rf"(?P<share>{SHARES.pattern})"
_PARTS = [
    pattern(START + form + END)
    for form in (
        rf"(?:the |its )?(?:{_SIDE}|other(?= half)) {_SHARE}(?: of {ANCHOR}|(?! of ))",
        rf"{LEADING}(?:'s )?{_SIDE} {_SHARE}(?! of )",
        rf"(?:(?<=in )|(?<=about )|(?<=and )|(?<=with ))the {_SIDE}(?!-)"
        rf"(?: of {ANCHOR}|(?= ?[.,?!]|$| (?:since|from|between|in|with|and|vs|instead){END}))",
    )
]
_ASKS_WHERE = pattern(r"(?:is|was|are|were) (?:it|that|they|most of \w+) (?:\w+ )?(?:in|on) the ")
_HALVES = pattern(
    rf"the (?P<first>{SIDES.pattern}) (?P<link>and|or|with|vs) (?:the )?{_SIDE} hal(?:f|ves)"
)
_NAMED_FIRST = pattern(
    rf"(?:(?:in|for|at) )?(?P<name>{NAME})[,:]?(?P<rest>(?:(?!with|vs|versus|than).)*?"
    rf"(?:in|for|only|just) (?:the|its) {_SIDE} {_SHARE}){END}(?! of)"
)


@dataclass(frozen=True)
class PartPhrase(Phrase):
    side: str
    """Empty for "the other half"."""
    share: str


def find_parts(text: str) -> Iterator[PartPhrase]:
    for found in (found for form in _PARTS for found in form.finditer(text)):
        side, share = SIDES.get(found["side"]), SHARES.get(found.groupdict().get("share"))
        if share in ("", "part"):
            share = "quarter" if "-" in side or side == "centre" else "half"
        if not (DENIED.search(text, 0, found.start()) or _ASKS_WHERE.match(text)):
            yield PartPhrase(found.span(), anchor_of(found), side, share)


def spelt_out(text: str) -> str:
    """With two halves as a phrase each, and a name that was said first beside its part."""
    text = _HALVES.sub(r"the \g<first> half \g<link> the \g<side> half", text)
    return (
        _NAMED_FIRST.sub(r"\g<rest> of \g<name>", text)
        if len(re.findall(NAME, text)) == 1
        else text
    )
