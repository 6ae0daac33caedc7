"""Which column of a file names its features, and what each is then called."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple
from unicodedata import normalize

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.places.keeping import MAX_NAME_LENGTH

Rows = Mapping[int, Mapping[str, Any]]
"""Each feature's attributes, by its position in the file."""

_WORDS = tomllib.loads(files(__package__).joinpath("naming.toml").read_text(encoding="utf-8"))
_KINDS = {word: kind for kind, words in _WORDS["kinds"].items() for word in words}
_NUMBERED = re.compile(r"\d+([\s./-]*(\d+|[A-Za-z](?![A-Za-z]))){0,3}|[A-Za-z]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_MOST_COLUMNS = 200
_MOST_QUOTED = 20


class Naming(NamedTuple):
    names: list[str]
    codes: list[str]
    """The column's own values."""
    assumptions: tuple[str, ...]


def name_compartments(rows: Rows, parent: str, told: str | None) -> Naming:
    """Namesakes stay apart: whoever uses such a name is asked which one is meant."""
    columns = list(dict.fromkeys(str(column) for row in rows.values() for column in row))
    column = _told(columns, told) if told else _likeliest(columns[:_MOST_COLUMNS], rows)
    codes = _values(column, rows) if column else [""] * len(rows)
    kind = next((_KINDS[word] for word in _words(column or "") if word in _KINDS), "Compartment")
    names = [
        _name(code, kind, parent, position)[:MAX_NAME_LENGTH]
        for position, code in zip(rows, codes, strict=True)
    ]
    return Naming(names, codes, _assumptions(column, told, names, codes))


def _name(code: str, kind: str, parent: str, position: int) -> str:
    """The name that the user gave the whole must go on meaning the whole."""
    name = f"{kind} {code}" if _NUMBERED.fullmatch(code) else code
    is_own = name and name.casefold() != parent.casefold()
    return name if is_own else f"{parent} feature {position}"


def _told(columns: Sequence[str], told: str) -> str:
    fitting = [told] if told in columns else [c for c in columns if c.casefold() == told.casefold()]
    if len(fitting) != 1:
        listed = ", ".join(_text(column)[:60] for column in columns[:_MOST_QUOTED]) or "none"
        raise Refusal(f"There is no column “{told}” to name the features by. There are: {listed}.")
    return fitting[0]


def _likeliest(columns: Sequence[str], rows: Rows) -> str | None:
    """Of the columns that tell over half of their features apart, the best headed."""
    ranked = []
    for column in columns:
        filled = [value for value in _values(column, rows) if value]
        distinct, rank = len(set(filled)), _rank(_words(column))
        if rank and distinct > max(1, len(filled) / 2):
            ranked.append((2 * len(filled) > len(rows), rank, distinct, column))
    return max(ranked, key=lambda each: each[:3])[3] if ranked else None


def _rank(words: set[str]) -> int:
    """0 for a heading that gives no reason to think that the column names anything."""
    if words.intersection(_WORDS["others"]):
        return 0
    if words.intersection(_WORDS["names"]):
        return 5 if words <= {*_WORDS["names"], *_KINDS} else 3
    if words & _KINDS.keys():
        return 4 if words <= {*_WORDS["codes"], *_KINDS} else 0
    return int(bool(words.intersection(_WORDS["codes"])))


def _words(heading: str) -> set[str]:
    """Of `CompNo`, `COMP_NO` and `COMPNO` alike."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold()
    spaced = re.sub(rf"\b({'|'.join(_KINDS)})(?=(no|id|num|name)\b)", r"\1 ", spaced)
    return set(re.split(r"[\s\d_.:-]+", spaced)) - {""}


def _values(column: str, rows: Rows) -> list[str]:
    return [_text(row.get(column)) for row in rows.values()]


def _text(value: object) -> str:
    """A whole number reads as a float where its column has blanks."""
    match value:
        case str():
            return " ".join(_UNPRINTABLE.sub(" ", normalize("NFC", value)).split())
        case float() if math.isfinite(value):
            return f"{value:.15g}"
        case int() if not isinstance(value, bool):
            return str(value)
    return ""


def _assumptions(
    column: str | None, told: str | None, names: Sequence[str], codes: Sequence[str]
) -> tuple[str, ...]:
    said = []
    if column is None:
        said.append(f"No column names the features, so they are numbered, from “{names[0]}”.")
    elif not told:
        said.append(f"The compartments are named by the column “{_text(column)[:60]}”.")
    if said:
        said[0] += " Give `name_column` to choose."
    if column and "" in codes:
        first = names[codes.index("")]
        said.append(f"{codes.count(''):,} with no name went by position, such as “{first}”.")
    if shared := [name for name, count in Counter(names).items() if count > 1]:
        said.append(
            f"Names that several features share: {', '.join(shared[:5])} ({len(shared):,} in all). "
            "They stay apart, and a question that uses one is asked which it means."
        )
    return tuple(said)
