"""The words of a turn that the market lexicon knows."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from importlib.resources import files

from rapidfuzz.distance import OSA

from fieldnote.common.vocabulary.lexicon import Hit, Lexicon, Word, split

WORDS = files(__package__).joinpath("words.toml")
MOST_WORDS = 120
"""A longer text is read this far."""
_LEXICON = Lexicon(WORDS)
_TELLING = tuple(tomllib.loads(WORDS.read_text(encoding="utf-8"))["classes"]["telling"].split())


class Cues:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = [_mended(word) for word in split(text)[:MOST_WORDS]]
        self.hits = _LEXICON.find(self.words)
        self.names = names_of(self.hits)

    def has(self, *names: str) -> bool:
        """Each is a tag, or `tag.meaning`."""
        return not self.names.isdisjoint(names)

    def tagged(self, tag: str) -> list[Hit]:
        return [hit for hit in self.hits if hit.tag == tag]

    def at(self, position: int) -> frozenset[str]:
        return names_of(hit for hit in self.hits if position in hit.at)

    def plain(self, position: int) -> str:
        return self.words[position].plain if 0 <= position < len(self.words) else "."

    def said(self, first: int, last: int) -> str:
        return " ".join(self.text[self.words[first].start : self.words[last].end].split())


def _mended(word: Word) -> Word:
    """A swap or a missing letter in a word that much depends on."""
    typed = word.plain
    if typed in _TELLING:
        return word
    slips = (
        meant
        for meant in _TELLING
        if meant[0] == typed[:1]
        and (len(typed) < len(meant) or sorted(typed) == sorted(meant))
        and OSA.distance(typed, meant) == 1
    )
    return replace(word, plain=next(slips, typed))


def names_of(hits: Iterable[Hit]) -> frozenset[str]:
    return frozenset(name for hit in hits for name in (hit.tag, f"{hit.tag}.{hit.meaning}"))
