"""Classes of land cover, which differ between fine and coarse imagery."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from fieldnote.common.contracts.evidence import Direction

EVERY_COVER = "land cover"
"""What is counted of a map when no one class was asked about."""
WHOLES = {"built": ("buildings", "roads"), "vegetation": ("trees", "crops", "grass")}
"""What is one class at one scale is several at the other."""
_NAMES = {"built": "built-up land", "bare": "bare ground", "roads": "roads and paving"}


@dataclass(frozen=True)
class Subject:
    """The class that an answer is about, which is the nearest to the one asked for."""

    name: str
    parts: Sequence[str]
    """The map's classes that make it up."""

    def direction(self, source: str, sink: str) -> Direction | None:
        """Which way it goes where one class turns into another."""
        loses, gains = source in self.parts, sink in self.parts
        return None if loses == gains else "decrease" if loses else "increase"


def name_of(cover: str) -> str:
    return _NAMES.get(cover, cover)


def subject_of(asked: str | None, classes: Collection[str]) -> Subject | None:
    if asked is None:
        return None
    if asked in classes:
        return Subject(asked, [asked])
    for whole, parts in WHOLES.items():
        if asked == whole and all(part in classes for part in parts):
            return Subject(whole, parts)
        if asked in parts and whole in classes:
            return Subject(whole, [whole])
    return None
