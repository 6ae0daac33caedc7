"""A turn's text with each name as one character, so that patterns can treat it as a word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.ground.words import NAME
from fieldnote.understanding.terms import Term, name_term

GAP = "\ufffc"
"""Stands for the place in doubt, in a turn that waits."""

_FIRST_MASK = 0xE000
_MASK = re.compile(NAME)


@dataclass(frozen=True)
class Script:
    text: str
    names: tuple[Term, ...] = ()

    @classmethod
    def of(cls, terms: Sequence[Term]) -> Self:
        text, names = "", list[Term]()
        for term in terms:
            if term.regions:
                text += f" {chr(_FIRST_MASK + len(names))}"
                names.append(term)
            else:
                text += _MASK.sub("", term.text).replace(GAP, "")
        return cls(text.strip(), tuple(names))

    def bearers(self, mask: str) -> tuple[RegionName, ...]:
        """Empty for anything but a name."""
        return self.names[ord(mask) - _FIRST_MASK].regions if _MASK.fullmatch(mask) else ()

    def first_name(self) -> tuple[int, int] | None:
        """Where it stands."""
        found = _MASK.search(self.text)
        return found.span() if found else None

    def put(self, span: tuple[int, int], words: str, region: RegionName | None = None) -> Self:
        """With these words, and then this region's name, in place of a span."""
        mask = chr(_FIRST_MASK + len(self.names)) if region else ""
        names = (*self.names, name_term(region.name, (region,))) if region else self.names
        text = f"{self.text[: span[0]]}{words}{mask}{self.text[span[1] :]}"
        return replace(self, text=text, names=names)

    def spoken(self, text: str | None = None) -> str:
        """All of it, or this piece of it, with the names written out."""
        return _MASK.sub(
            lambda mask: self.names[ord(mask[0]) - _FIRST_MASK].text.strip(),
            self.text if text is None else text,
        )
