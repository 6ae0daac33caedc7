"""The lists of `words.toml`, as patterns and look-ups."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from importlib.resources import files

_SOURCE = files(__package__).joinpath("words.toml").read_text(encoding="utf-8")
_TABLES = tomllib.loads(unicodedata.normalize("NFC", _SOURCE))

# `\b` would fall inside Indian words, at their vowel signs.
START = r"(?<![\w\u0900-\u0dff\ue000-\uf8ff])"
END = r"(?![\w\u0900-\u0dff\ue000-\uf8ff])"
NAME = r"[\ue000-\uf8ff]"
"""A name, as `Script` masks it."""


def _plain(phrase: str) -> str:
    return " ".join(phrase.casefold().replace("-", " ").split())


def _either(phrases: Iterable[str]) -> str:
    longest_first = sorted(map(_plain, phrases), key=len, reverse=True)
    spelt = ("[ -]".join(map(re.escape, phrase.split())) for phrase in longest_first)
    return f"(?:{'|'.join(spelt)})"


class Table:
    def __init__(self, name: str) -> None:
        self._meanings: dict[str, str] = {
            _plain(phrase): meaning
            for meaning, phrases in _TABLES[name].items()
            for phrase in phrases.split(",")
        }
        self.pattern = _either(self._meanings)

    def get(self, phrase: str | None) -> str:
        """Empty for a phrase that it lacks."""
        return self._meanings.get(_plain(phrase or ""), "")


def any_of(name: str) -> str:
    return _either(_TABLES["words"][name].split(","))


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)
