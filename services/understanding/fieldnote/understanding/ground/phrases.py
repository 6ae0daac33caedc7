"""Picks, of the phrases for ground in a text, the one to draw first."""

from collections.abc import Sequence
from dataclasses import dataclass

from fieldnote.understanding.ground.buffers import find_buffers
from fieldnote.understanding.ground.grammar import WORD, Anchor, Phrase
from fieldnote.understanding.ground.patches import find_patches
from fieldnote.understanding.ground.shares import find_parts
from fieldnote.understanding.ground.words import END, START, pattern

_WHOLE = pattern(rf"{START}the (?:whole|entire|full) (?:of it|(?P<noun>{WORD})){END}(?! of)")


@dataclass(frozen=True)
class WholePhrase(Phrase):
    """Back from a part or a patch to all of its region."""


def innermost(text: str, *, within: Sequence[str] = (), naming: bool = False) -> Phrase | None:
    """The phrase to settle first. `within` is how the ground in focus was made, last step first."""
    found = [*find_buffers(text, within), *find_parts(text), *find_patches(text, within, naming)]
    if within and (whole := _WHOLE.search(text)):
        found.append(WholePhrase(whole.span(), Anchor(whole["noun"] or "", whole.span())))
    outer = [a for a in found if any(_holds(a, b) for b in found)]
    return min((each for each in found if each not in outer), key=_breadth, default=None)


def _holds(outer: Phrase, inner: Phrase) -> bool:
    start, end = outer.anchor.span
    return (
        bool(outer.anchor.words) and outer.span[0] < inner.span[0] < end and start <= inner.span[0]
    )


def _breadth(phrase: Phrase) -> tuple[bool, int, int]:
    """One that names its anchor comes first, so that another may share it."""
    return not phrase.anchor.words, phrase.span[0], -phrase.span[1]
