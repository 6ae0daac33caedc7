"""Reads the terms of a watch: how much must change, and how often to look."""

from contextlib import suppress
from dataclasses import dataclass

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Unit
from fieldnote.common.vocabulary.quantities import ACRES_IN, find_unit, read_acres
from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.understanding.errands.wording import Wording

_MOST_NUMBER_WORDS = 3


@dataclass(frozen=True)
class Limit:
    """With neither figure, there is a limit that cannot be read: "2 bigha", "a few hectares"."""

    at: frozenset[int]
    """The positions of its words."""
    hectares: float | None = None
    percent: float | None = None
    unit: Unit | None = None


def read_limit(wording: Wording) -> Limit | None:
    for unit, at in _units(wording):
        if at[0] and wording.words[at[0] - 1].plain == "in":
            continue
        number, first = _number_before(wording, at[0])
        taken = frozenset(range(first, at[-1] + 1)) | wording.covered("bound.over")
        if number is None or wording.has("bound.under"):
            return Limit(taken)
        if unit == "percent":
            return Limit(taken, percent=number)
        if unit in HECTARES_IN:
            return Limit(taken, number * HECTARES_IN[unit], unit=unit)
        acres = ACRES_IN.get(unit)
        return Limit(taken, acres and number * acres * HECTARES_IN["acres"])
    return None


def read_interval(wording: Wording) -> int | None:
    """In hours."""
    for hit in wording.tagged("period"):
        count, _ = _number_before(wording, hit.at[-1])
        return round((count or 0) * int(hit.meaning))
    return next(map(int, wording.meanings("every")), None)


def _units(wording: Wording) -> list[tuple[str, tuple[int, ...]]]:
    others = wording.in_names | wording.covered("unit")
    words = ((at, word) for at, word in enumerate(wording.words) if at not in others)
    single = [(find_unit(wording.text[word.start : word.end]), (at,)) for at, word in words]
    phrases = [(hit.meaning, hit.at) for hit in wording.tagged("unit")]
    return [*phrases, *(found for found in single if found[0] not in ("", "rupees"))]


def _number_before(wording: Wording, at: int) -> tuple[float | None, int]:
    """With the position of its first word."""
    words = wording.words
    for hit in wording.tagged("amount"):
        # A share of one that has no phrase of its own, such as "a third of an acre", is not read.
        if hit.at[-1] == at - 1 and not (hit.at[0] and words[hit.at[0] - 1].plain == "of"):
            return float(hit.meaning), hit.at[0]
    for first in range(max(at - _MOST_NUMBER_WORDS, 0), at):
        with suppress(Refusal):
            # A number in words is read only before a unit.
            return read_acres(f"{wording.text[words[first].start : words[at].start]} acres"), first
    # Hindi and Telugu have no article: "హెక్టారు కంటే ఎక్కువ" is more than one.
    alone = not words[at].plain.isascii() and at + 1 in wording.covered("bound.over")
    return (1 if alone else None), at
