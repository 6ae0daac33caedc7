"""Finds where "the largest patch" is a place, and not a question about a result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fieldnote.understanding.ground.grammar import (
    DENIED,
    FINDINGS,
    SHARES,
    UNITS,
    Phrase,
    anchor_of,
)
from fieldnote.understanding.ground.words import END, NAME, START, Table, any_of, pattern

_RANKS = Table("rank")
_NTH = rf"(?:(?P<rank>{_RANKS.pattern}|\d{{1,4}}th)[ -])?{any_of('largest')}"
_PATCH = pattern(
    rf"{START}(?:the |that |its )?{_NTH}(?: (?P<subject>{FINDINGS.pattern}){END})?"
    rf"(?P<noun> (?:patch|area))?(?: of (?:the )?(?P<stuff>{FINDINGS.pattern}))?"
    rf"(?: (?:in|of|at) (?P<anchor>{NAME}))?{END}"
)
_PLACES_PATCH = pattern(
    rf"(?:{START}{any_of('lead')}|(?:\d|{START}{UNITS.pattern}|{any_of('belt')}|{SHARES.pattern}"
    rf"|cover|trend)(?: ?{UNITS.pattern})? (?:of|from)|how (?:green|wet|dry|healthy) (?:is|was)) $"
)
_INTO = pattern(rf"{START}(?:in|inside|within|on|to|of|just|only){END}")
_POSTPOSITION = pattern(rf" ?(?:{any_of('of')}|में|mein){END}")


@dataclass(frozen=True)
class PatchPhrase(Phrase):
    rank: int
    subject: str
    """A meaning in `FINDINGS`."""
    moves_on: bool = False
    """It takes the place of the patch in focus, and says nothing else."""


def find_patches(text: str, within: Sequence[str], naming: bool) -> Iterator[PatchPhrase]:
    for found in _PATCH.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        counted = bool(found["subject"] or found["noun"])
        moves_on = "patch" in within and len(before.split()) < 3 and not after.strip(" .?!")
        moves_on = moves_on and not re.search(r"(?i)\b(where|is|was)\b|'s", before)
        placed = naming or _PLACES_PATCH.search(before) or _POSTPOSITION.match(after)
        plural = (found["subject"] or "").casefold().endswith(("patches", "ses", "ings", "ones"))
        if (moves_on or (counted and placed)) and not (plural or DENIED.search(before)):
            rank = _RANKS.get(found["rank"]) or (found["rank"] or "1th")[:-2]
            again = moves_on and not (naming or _INTO.search(before))
            subject = FINDINGS.get(found["stuff"] or found["subject"]) or "- -"
            yield PatchPhrase(found.span(), anchor_of(found), max(int(rank), 1), subject, again)
