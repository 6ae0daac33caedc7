"""Finds the table in a grid, and gives each of its rows its cells by column."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.grids import (
    MAX_COLUMNS,
    Grid,
    Line,
    clean_cell,
    is_blank,
    repeats_above,
)
from fieldnote.common.runtime.workbook import MERGED
from fieldnote.plots.sheets.headings import Heading, column_called

MAX_ROWS = 100_000
PRODUCTS = ("product", "fungicide", "herbicide", "partner")
"""Those that one row fills were mixed in the tank."""

_MAX_CHARACTERS = 500
_TOTAL = re.compile(r"(?:grand |sub[- ]?)?totals?\b|(?:कुल|योग|మొత్తం)(?![^ :])", re.IGNORECASE)
_CUT_NUMBER = re.compile(r"\d{2,3}(?:\.\d\d)?(?:/-)?")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_IN_TITLE = ("village", "farmer", "plot", "crop", "area")


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    sheet: str
    line: int
    cells: Mapping[str, str]
    """Those that are filled."""
    fault: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Table:
    name: str
    columns: Mapping[str, Heading]
    rows: Sequence[Row]
    ignored: Sequence[str]

    @property
    def is_diary(self) -> bool:
        return _is_diary(self.columns)

    def unit(self, column: str) -> str:
        return self.columns[column].unit if column in self.columns else ""


def read_tables(grids: Sequence[Grid], village: str = "") -> tuple[list[Table], list[str]]:
    """The diaries and enrolment sheets, and the names of the other sheets that hold anything."""
    tables: list[Table] = []
    others: dict[str, list[str]] = {}
    for grid in grids:
        title, headings, lines = grid.split(lambda cells: len(_places(cells)))
        if not headings:
            continue
        places = _places(headings)
        if not (_is_diary(places) or _is_enrolment(places)):
            others[grid.name] = list(places)
            continue
        given = ({"village": village} if village else {}) | _from_title(title)
        rows = _rows(grid.name, lines, headings, places, given)
        room = MAX_ROWS - sum(len(table.rows) for table in tables)
        if len(kept := list(islice(rows, room + 1))) > room:
            raise Refusal(f"The file has over {MAX_ROWS:,} rows. Split it.", "too_large")
        read = {place for _, place in places.values()}
        ignored = [
            clean_cell(text) for at, text in enumerate(headings[:MAX_COLUMNS]) if at not in read
        ]
        columns = {column: heading for column, (heading, _) in places.items()}
        tables.append(Table(grid.name, columns, kept, [text for text in ignored if text]))
    if not tables:
        found = max(others.values(), key=len, default=[])
        raise Refusal(
            "A spray diary needs the columns date and product, and an enrolment sheet the columns "
            f"farmer and village. This file has {', '.join(found) or 'no heading that is known'}."
        )
    return tables, list(others)


Places = Mapping[str, tuple[Heading, int]]


def _is_diary(columns: Mapping[str, object]) -> bool:
    return "date" in columns and bool(columns.keys() & {*PRODUCTS, "active"})


def _is_enrolment(columns: Mapping[str, object]) -> bool:
    """A diary that lacks a heading must not enrol anyone in its stead."""
    sprays = columns.keys() & {*PRODUCTS, "active", "pest", "dose", "outcome"}
    telling = columns.keys() - {"cost", "date", "remarks"}
    return "farmer" in columns and len(telling) > 1 and not sprays


def _places(cells: Sequence[str]) -> Places:
    named = [(h, at) for at, text in enumerate(cells[:MAX_COLUMNS]) if (h := column_called(text))]
    best = {heading.column: (heading, at) for heading, at in sorted(named, reverse=True)}
    return dict(sorted(best.items(), key=lambda item: item[1][1]))


def _from_title(lines: Iterable[Line]) -> dict[str, str]:
    """As in "Village: Kondapur", in one cell or two."""
    given = {}
    for _, cells in lines:
        filled = [text for text in map(clean_cell, cells[:MAX_COLUMNS]) if text]
        for text, following in zip(filled, [*filled[1:], ""], strict=False):
            label, colon, value = text.partition(":")
            heading, value = column_called(label), value.strip(" -") or following
            if colon and heading and heading.column in _IN_TITLE and value and ":" not in value:
                given[heading.column] = f"{value} {heading.unit}".strip()
    return given


def _rows(
    sheet: str, lines: Iterable[Line], headings: list[str], places: Places, given: dict[str, str]
) -> Iterator[Row]:
    above: dict[str, str] = {}
    for line, cells in lines:
        own = {
            column: text
            for column, (_, at) in places.items()
            if at < len(cells) and not is_blank(text := clean_cell(cells[at]))
        }
        remarks = own.pop("remarks", "")  # Free text, which never costs a row.
        if cells == headings or _is_total(cells, own) or not set(own.values()) - {MERGED}:
            continue
        fault = _overflow(cells, len(headings), places)
        for column, text in list(own.items()):
            if text == MERGED and column in ("cost", "dose"):
                del own[column]  # Sprays that share one bill cost it once.
            elif (column, text.lower()) == ("outcome", "same"):
                continue  # It may as well mean that nothing changed.
            elif repeats_above(text):
                own[column] = above.get(column, "")
                if text != MERGED and not own[column]:
                    fault = f"the {column} is a ditto mark with nothing above it"
        above, own = own, given | {column: text for column, text in own.items() if text}
        if "plot_id" in own and not _UUID.fullmatch(own["plot_id"]):
            own.setdefault("plot", own.pop("plot_id"))  # Their own id, such as PLOT-14.
        fault = fault or _unreadable(own)
        if remarks:
            own["remarks"] = remarks[:_MAX_CHARACTERS]
        yield Row(sheet, line, own, fault)


def _is_total(cells: Sequence[str], own: Mapping[str, str]) -> bool:
    """A spray of "Total" on some day is no total, and neither is a farmer with a crop."""
    if any(map(str.isdigit, own.get("date", ""))) or "crop" in own:
        return False
    labels = islice(filter(None, map(str.strip, cells)), 2)
    return own.keys() <= {"cost", "area"} or any(map(_TOTAL.match, labels))


def _overflow(cells: Sequence[str], width: int, places: Places) -> str:
    if len(cells) <= width:
        return ""
    after_cost = cells[places["cost"][1] + 1] if "cost" in places else ""
    if any(map(str.strip, cells[width:])) or _CUT_NUMBER.fullmatch(after_cost):
        return 'it has more cells than there are headings: write "1,700" with its quotation marks'
    return ""


def _unreadable(cells: Mapping[str, str]) -> str:
    for column, text in cells.items():
        if len(text) > _MAX_CHARACTERS:
            return f"the {column} has over {_MAX_CHARACTERS} characters"
        if text.startswith("??") and not text.strip("? "):
            return f"the {column} was lost when the file was saved: save it as xlsx or CSV UTF-8"
    return ""
