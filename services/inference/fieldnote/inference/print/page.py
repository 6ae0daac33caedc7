"""Print as it lies on a straightened page, in pixels."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

SURE = 0.8
"""A word that was read with less confidence is doubted."""


class Word(NamedTuple):
    text: str
    left: float
    right: float
    confidence: float = 1
    """That of its least certain character."""


class Phrase(NamedTuple):
    """Words that stand close together on one line, such as a cell of a table."""

    words: tuple[Word, ...]
    middle: float
    height: float

    @property
    def text(self) -> str:
        return joined(self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right


Row = Sequence[Phrase]


def joined(parts: Iterable[Word | Phrase]) -> str:
    return " ".join(part.text for part in parts)


def words_of(row: Row) -> list[Word]:
    return [word for phrase in row for word in phrase.words]


def overlap(one: Word | Phrase, other: Word | Phrase) -> float:
    """Across the page. If they lie apart, it is the gap, negative."""
    return min(one.right, other.right) - max(one.left, other.left)


def rows_of(phrases: Iterable[Phrase]) -> list[Row]:
    """Top to bottom, and each left to right."""
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: (phrase.middle, phrase.left)):
        if rows and _continues(rows[-1], phrase):
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return [sorted(row, key=lambda phrase: phrase.left) for row in rows]


def _continues(row: Row, phrase: Phrase) -> bool:
    height = min(phrase.height, fmean(each.height for each in row))
    level = phrase.middle - fmean(each.middle for each in row) < 0.55 * height
    return level and all(overlap(each, phrase) < height for each in row)
