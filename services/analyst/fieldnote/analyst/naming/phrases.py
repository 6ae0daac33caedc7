"""Splits text into words, and finds listed phrases among them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

# Indian scripts write vowels as marks, which `\w` leaves out.
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+"
WORD = re.compile(rf"(?:[A-Za-z]\.){{2,4}}|{_LETTERS}(?:['’]{_LETTERS})?")


class Found(NamedTuple):
    """What `text[start:end]` names."""

    start: int
    end: int
    name: str


@lru_cache(maxsize=2**16)
def plain(word: str) -> str:
    """In lower case, without accents, dots or a possessive ending."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    return re.sub(r"['’]s$|['’.\u0300-\u036f]", "", letters)


def plain_words(text: str) -> list[str]:
    return [plain(word) for word in WORD.findall(text)]


def blank_out(text: str, spans: Sequence[Found], mark: str = " ") -> str:
    """The spans come in order, and do not overlap."""
    starts = [0, *(span.end for span in spans)]
    ends = [*(span.start for span in spans), len(text)]
    return mark.join(text[start:end] for start, end in zip(starts, ends, strict=True))


def read_lists(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def entries(listed: str) -> list[str]:
    """A list is written with commas or line breaks between its entries."""
    return [entry.strip() for entry in re.split("[,\n]", listed) if entry.strip()]


class Phrases:
    """Of phrases that overlap, the one that starts first wins, and then the longest."""

    def __init__(self, names: Mapping[tuple[str, ...], str]) -> None:
        self._names = names
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(names, key=len)}

    def find(self, words: Sequence[str]) -> Iterator[Found]:
        """Spans count words."""
        taken = 0
        for start, word in enumerate(words):
            if start < taken or word not in self._longest:
                continue
            for end in range(min(start + self._longest[word], len(words)), start, -1):
                if (name := self._names.get(tuple(words[start:end]))) is not None:
                    yield Found(start, taken := end, name)
                    break

    def replace(self, words: Sequence[str]) -> list[str]:
        replaced = list(words)
        for start, end, name in reversed(list(self.find(words))):
            replaced[start:end] = [name]
        return replaced
