"""Finds the rows of prices in a file's grids, and gives each its cells by column."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from fieldnote.analyst.prices.words import BRACKETED, known_columns, price_column
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.grids import (
    MAX_COLUMNS,
    Grid,
    Line,
    clean_cell,
    is_blank,
    repeats_above,
)

MAX_ROWS = 200_000
MANDI_UNIT = "Rs/quintal"

_MAX_CHARACTERS = 100
_SUMMARY = re.compile(r"\s*(?:grand |sub[- ]?)?(?:total|average|mean)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    name: str
    price_heading: str

    @property
    def is_from_mandis(self) -> bool:
        """Only India's mandis report a modal price: in rupees a quintal, with the day first."""
        return "modal" in self.price_heading.casefold()

    @property
    def unit(self) -> str:
        stated = BRACKETED.search(self.price_heading)
        return stated[1] if stated else MANDI_UNIT if self.is_from_mandis else ""


@dataclass(frozen=True, slots=True)
class Row:
    sheet: Sheet
    line: int
    cells: Mapping[str, str]
    """Those that are filled."""
    fault: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def find_rows(grids: Iterable[Grid], column: str | None) -> tuple[list[Row], list[str]]:
    """The rows, and a sentence on each sheet that holds something else."""
    rows: list[Row] = []
    passed_over: dict[str, Refusal] = {}
    for grid in grids:
        _, headings, lines = grid.split(_likeness_to_headings)
        if not headings:
            continue
        try:
            places = _places(headings, column)
        except Refusal as refusal:
            passed_over[grid.name] = refusal
            continue
        sheet = Sheet(grid.name, clean_cell(headings[places["price"]])[:_MAX_CHARACTERS])
        rows += islice(_rows(sheet, lines, len(headings), places), MAX_ROWS + 1 - len(rows))
        if len(rows) > MAX_ROWS:
            raise Refusal(f"The file has over {MAX_ROWS:,} rows. Split it.", "too_large")
    if not rows:
        raise next(iter(passed_over.values()), Refusal("The file has no rows of prices."))
    return rows, [f"The sheet “{name}” was left out. {why}" for name, why in passed_over.items()]


def _likeness_to_headings(cells: Sequence[str]) -> int:
    """A title may hold known words too, as in "Date: 5 June"."""
    known = known_columns(cells)
    labels = [cell for cell in cells if any(map(str.isalpha, cell[:_MAX_CHARACTERS]))]
    if "day" not in known:
        return 0
    return len(known) + (len(labels) > 1) + ("price" in known) * MAX_COLUMNS


def _places(headings: Sequence[str], column: str | None) -> dict[str, int]:
    places = known_columns(headings)
    if "day" not in places:
        raise Refusal("Prices need headings above them, and a column headed `date`.")
    return places | {"price": price_column(headings, column)}


def _rows(
    sheet: Sheet, lines: Iterable[Line], width: int, places: Mapping[str, int]
) -> Iterator[Row]:
    clean = cache(_clean)  # Most cells repeat.
    above: dict[str, str] = {}
    for line, cells in lines:
        own = {column: clean(cells[at]) for column, at in places.items() if at < len(cells)}
        own = {
            column: above.get(column, "") if repeats_above(text) else text
            for column, text in own.items()
            if not is_blank(text)
        }
        if _is_a_quote(own, cells):
            yield Row(sheet, line, own, _fault(own, cells[width:]))
            above = own


def _clean(cell: str) -> str:
    return clean_cell(unicodedata.normalize("NFKC", cell))


def _is_a_quote(own: Mapping[str, str], cells: Sequence[str]) -> bool:
    """Rather than a total, a footnote, a row of units or the headings again."""
    if any(map(str.isdigit, own.get("day", ""))):
        return True
    return any(map(str.isdigit, own.get("price", ""))) and not any(map(_SUMMARY.match, cells))


def _fault(own: Mapping[str, str], overflow: Sequence[str]) -> str:
    if any(map(str.strip, overflow)):
        return 'it has more cells than there are headings: write "1,700" with its quotation marks'
    if max(map(len, own.values())) > _MAX_CHARACTERS:
        return f"a cell has over {_MAX_CHARACTERS} characters"
    if not own.get("day"):
        return "it has no date"
    return "" if own.get("price") else "it has no price"
