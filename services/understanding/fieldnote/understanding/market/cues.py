"""The words of a turn that the market lexicon knows."""

from collections.abc import Iterable
from importlib.resources import files

from fieldnote.common.vocabulary.lexicon import Hit, Lexicon, split

WORDS = files(__package__).joinpath("words.toml")
MOST_WORDS = 120
"""A longer text is read this far."""
_LEXICON = Lexicon(WORDS)


class Cues:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = split(text)[:MOST_WORDS]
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


def names_of(hits: Iterable[Hit]) -> frozenset[str]:
    return frozenset(name for hit in hits for name in (hit.tag, f"{hit.tag}.{hit.meaning}"))
