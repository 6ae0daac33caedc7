"""Some regions' names, indexed by their spelling, their words and their sound."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from typing import Protocol
from uuid import UUID

from rapidfuzz import fuzz, process, utils

from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.terms import sound, split

_SIMILAR = 65
"""The least likeness, out of 100, at which a name is worth offering."""
_MARKS = str.maketrans(".,/-", "    ")
_SILENT_R = re.compile("(?<=[aeiou])r(?=[^aeiouy])")
"""Farm is spelt ఫామ్ as well as ఫార్మ్."""
_LEADING_ZEROS = re.compile(r"^0+(?=\d)")


class Entry(Protocol):
    @property
    def id(self) -> UUID: ...
    @property
    def name(self) -> str: ...
    @property
    def area_ha(self) -> float: ...
    @property
    def parent_id(self) -> UUID | None: ...


def name_words(name: str) -> list[str]:
    return [term.key for term in split(name) if not term.has("mark")]


def join(stem: str, word: str) -> str:
    """Leading zeros do not tell names apart, nor do spaces and marks except between digits."""
    if not word[0].isalpha():
        word = _LEADING_ZEROS.sub("", word).translate(_MARKS)
    return f"{stem} {word}" if stem[-1:].isdecimal() and word[0].isdecimal() else stem + word


class NameIndex:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.named: dict[UUID, RegionName] = {}
        self.areas: dict[UUID, float] = {}
        self.parents: dict[UUID, UUID | None] = {}
        self.by_key: dict[str, list[RegionName]] = defaultdict(list)
        self.by_word: dict[str, list[RegionName]] = defaultdict(list)
        for entry in entries:
            named = self.named[entry.id] = RegionName(id=entry.id, name=entry.name)
            self.areas[entry.id], self.parents[entry.id] = entry.area_ha, entry.parent_id
            words = name_words(entry.name)
            self.by_key[reduce(join, words, "")].append(named)
            for word in words:
                self.by_word[word].append(named)
        self.words = [word for word in {**self.by_word, **self.by_key} if word.isalpha()]
        """What a typo may stand for."""
        self.by_sound: dict[str, list[str]] = defaultdict(list)
        for word in self.by_word:
            spoken = () if word[0].isdecimal() else {sound(word), sound(_SILENT_R.sub("", word))}
            for outline in filter(None, spoken):
                self.by_sound[outline].append(word)
        self._keys = sorted(self.by_key)
        self._regions = list(self.named.values())
        self._plain_names = [utils.default_process(region.name) for region in self._regions]

    @staticmethod
    def key_of(name: str) -> str:
        return reduce(join, name_words(name), "")

    def begins(self, stem: str) -> bool:
        index = bisect_left(self._keys, stem)
        return index < len(self._keys) and self._keys[index].startswith(stem)

    def like(self, mention: str) -> list[tuple[RegionName, float]]:
        """The few likest names, each with its likeness."""
        plain = utils.default_process(mention)
        ranked = process.extract(plain, self._plain_names, scorer=fuzz.ratio, score_cutoff=_SIMILAR)
        return [(self._regions[position], likeness) for _, likeness, position in ranked]
