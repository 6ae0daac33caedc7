"""What the phrases for buffers, parts and patches have in common."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from fieldnote.understanding.ground.words import END, NAME, Table, any_of, pattern

FINDINGS = Table("findings")
UNITS, AMOUNTS, SIDES = Table("metres_in"), Table("amount"), Table("side")
SHARES = Table("share")

WORD = r"[\w\u0900-\u0dff]+"
DISTANCE = (
    rf"(?P<amount>(?<![\d.,-])(?:\d{{1,3}}(?:,\d{{3}})+|\d*\.?\d+)|{AMOUNTS.pattern}(?=[ -]))"
    rf"[ -]?(?P<unit>{UNITS.pattern}){END}(?![²^])"
)
_EDGE_OF = r"(?:the (?:edges?|boundary|border|outline|shores?|banks?) of )?"
_NOUN = rf"(?:{FINDINGS.pattern}|{any_of('selection')}|{WORD})"
ANCHOR = (
    rf"{_EDGE_OF}(?P<anchor>(?:the )?{NAME}|(?:the|this|that|these|those|my|our|any) {_NOUN}"
    rf"|{FINDINGS.pattern}|{any_of('here')}|{any_of('there')}){END}"
)
LEADING = rf"(?:(?P<anchor>{NAME}|{FINDINGS.pattern}|{any_of('there')}) ?(?:{any_of('of')} )?)?"
DENIED = pattern(r"(?:(?:not|n't|beyond|outside|except|excluding|but)(?: \w+)?|than|over) $")


class Anchor(NamedTuple):
    """The words for the ground that other ground is made from. Empty where none are said."""

    words: str
    span: tuple[int, int]


@dataclass(frozen=True)
class Phrase:
    span: tuple[int, int]
    anchor: Anchor


def anchor_of(found: re.Match[str]) -> Anchor:
    words = found.groupdict().get("anchor")
    return Anchor(words, found.span("anchor")) if words else Anchor("", (found.end(), found.end()))
