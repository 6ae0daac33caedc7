"""Which column a heading names."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fieldnote.common.vocabulary.agronomy.sounds import WORD, spelling
from fieldnote.common.vocabulary.quantities import find_unit

ACRES_AND_GUNTHAS = "ac.gts"

_MAX_CHARACTERS = 100
_TABLE = tomllib.loads(files(__package__).joinpath("headings.toml").read_text(encoding="utf-8"))
_FILLER = frozenset(map(spelling, _TABLE["filler"].split()))
_BRACKETED = re.compile(r"[(\[]([^)\]]*)[)\]]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_RATE = re.compile(r"(?:\b(?:ml|g|gm|kg|l) ?)?(?:/|\bper\b) ?(?:acre|ha|tank|pump|litre|l)\b", re.I)
_NOT_A_SUM = re.compile(r"\bper\b|/ ?(?:ac|ha|l|kg|tank)|lakh|thousand|000|प्रति|लाख|ఎకర", re.I)


@dataclass(frozen=True, order=True)
class Heading:
    rank: int
    column: str
    unit: str = ""
    """Of the bare numbers below it."""


def _key(heading: str) -> str:
    words = [spelling(word) for word in WORD.findall(_CAMEL_HUMP.sub(" ", heading))]
    telling = [word for word in words if word not in _FILLER and not find_unit(word)]
    return " ".join(sorted(telling or words))


_KNOWN = {
    _key(heading): (rank, column)
    for column, headings in _TABLE["columns"].items()
    for rank, heading in enumerate(headings.split(","))
}


@lru_cache(maxsize=1024)
def _heading(text: str) -> Heading | None:
    bare = _RATE.sub(" ", _BRACKETED.sub(" ", text))
    units = [find_unit(word) for word in WORD.findall(text)]
    unit = ACRES_AND_GUNTHAS if {"acres", "gunthas"} <= set(units) else find_unit(text)
    # As in "Date / तारीख" and "दवा (product)".
    wordings = [bare, *_BRACKETED.findall(text), *re.split("[/\n]", bare)]
    match next(filter(None, map(_look_up, wordings)), None):
        case _, "cost" if _NOT_A_SUM.search(text):
            return None
        case rank, "dose":
            stated = _BRACKETED.search(text) or _RATE.search(text)
            unit = stated[0].strip("()[] ") if stated else ""
            return Heading(rank, "dose", "" if _look_up(unit) else unit)
        case rank, column:
            return Heading(rank, column, unit if column == "area" and unit != "rupees" else "")
    if unit and not _NOT_A_SUM.search(text) and all(units):
        return (
            Heading(len(_KNOWN), "cost") if unit == "rupees" else Heading(len(_KNOWN), "area", unit)
        )
    return None


def column_called(text: str) -> Heading | None:
    return _heading(text.strip()) if len(text) <= _MAX_CHARACTERS else None


def _look_up(wording: str) -> tuple[int, str] | None:
    """A long heading may have one slip of the pen."""
    key = _key(wording)
    near = process.extractOne(
        key, list(_KNOWN), scorer=OSA.distance, score_cutoff=int(len(key) > 6)
    )
    return _KNOWN[near[0]] if near else None
