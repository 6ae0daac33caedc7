"""The words of a turn that tell of an errand."""

import re
from collections.abc import Collection, Iterable
from importlib.resources import files

from fieldnote.common.vocabulary.lexicon import Hit, Lexicon, longest, split

_LEXICON = Lexicon(files(__package__).joinpath("words.toml"))
_TELLING = (
    "watch",
    "stop",
    "list",
    "check",
    "again",
    "export",
    "format",
    "report",
    "memory",
    "erase",
)


class Wording:
    """The words of `names` mean nothing else: "Watch Hill" asks for no watch."""

    def __init__(self, text: str, names: Iterable[str] = ()) -> None:
        self.text, self.words = text, split(text)
        self.names: list[str] = []
        """Those that the text holds, less any that is only a part of a longer one."""
        self.in_names: set[int] = set()
        for name in sorted(set(names), key=len, reverse=True):
            self._mark(name)
        found = _LEXICON.find_all(self.words)
        self.hits = longest(hit for hit in found if self.in_names.isdisjoint(hit.at))

    def _mark(self, name: str) -> None:
        for match in re.finditer(rf"(?<![a-z\d]){re.escape(name)}(?![a-z\d])", self.text, re.I):
            within = self.positions(*match.span())
            if self.in_names.isdisjoint(within):
                self.in_names.update(within)
                self.names.append(name)

    @property
    def may_be_errand(self) -> bool:
        return bool(self.tagged(*_TELLING))

    def positions(self, start: int, end: int) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.start < end and start < word.end]

    def tagged(self, *names: str) -> list[Hit]:
        """Each is a tag, or `tag.meaning`."""
        return [h for h in self.hits if h.tag in names or f"{h.tag}.{h.meaning}" in names]

    def has(self, *names: str) -> bool:
        return bool(self.tagged(*names))

    def meanings(self, tag: str) -> list[str]:
        return list(dict.fromkeys(hit.meaning for hit in self.tagged(tag)))

    def covered(self, *names: str) -> set[int]:
        return {at for hit in self.tagged(*names) for at in hit.at}

    def besides(self, *names: str) -> list[str]:
        """The words that neither these, nor names, nor fillers explain."""
        explained = self.covered("filler", "scope", *names) | self.in_names
        others = (word.plain for at, word in enumerate(self.words) if at not in explained)
        return [word for word in others if word[:1].isalnum()]

    def leads(self, name: str) -> bool:
        return any(map(self._opens_clause, self.tagged(name)))

    def _opens_clause(self, hit: Hit) -> bool:
        fillers = self.covered("filler")
        for at in reversed(range(hit.at[0])):
            if self.words[at].pause or self.words[at].plain == "and":
                break
            if at not in fillers or self.words[at].plain in ("a", "the", "my"):
                return False
        return True

    def without(self, positions: Collection[int]) -> str:
        letters = list(self.text)
        for word in (self.words[at] for at in positions):
            letters[word.start : word.end] = " " * (word.end - word.start)
        return " ".join("".join(letters).split()).strip(" ,;:")
