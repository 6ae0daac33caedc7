"""A piece of evidence as tables of words and figures."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, get_args

from pydantic import BaseModel

from fieldnote.common.contracts.evidence import Compass
from fieldnote.gateway.http.cited import ImageryEvidence, PublicEvidence

_BY_SECTOR = tuple(
    f"_{sector.replace('-', '_')}{end}" for sector in get_args(Compass) for end in ("", "_ha")
)
_UNITS = {"_ha": " ha", "_percent": "%"}
_LISTS = "reasons", "alternatives", "prices", "failures", "calls", "signals"
_MOST_ROWS = 50


class Table(NamedTuple):
    caption: str
    heads: list[str]
    rows: list[list[str]]
    is_figure: list[bool]
    """For each column."""


def words(name: str) -> str:
    spaced = name.replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def figure(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float | Decimal):
        if 0 < abs(float(value)) < 1:
            return f"{Decimal(f'{value:.3g}'):f}"
        return f"{value:,.2f}".removesuffix(".00")
    if isinstance(value, list | tuple):
        return ", ".join(map(figure, value))
    return "" if value is None else str(value)


def measures_of(evidence: PublicEvidence) -> Iterator[tuple[str, str]]:
    """Less those by ninth of the area, which the map shows better."""
    for name, value in sorted(evidence.measures.items()):
        if not name.endswith(_BY_SECTOR):
            ending = next((ending for ending in _UNITS if name.endswith(ending)), "")
            shown = figure(round(value, 2) if ending == "_percent" else value)
            yield words(name.removesuffix(ending)), shown + _UNITS.get(ending, "")


def tables_of(evidence: PublicEvidence) -> list[Table]:
    lists: dict[str, Sequence[BaseModel]] = {name: getattr(evidence, name, ()) for name in _LISTS}
    if isinstance(evidence, ImageryEvidence):
        lists["standings"] = evidence.comparison.standings if evidence.comparison else ()
        lists["breaks"] = evidence.trend.breaks if evidence.trend else ()
    return [_table(name, items) for name, items in lists.items() if items]


def _table(name: str, items: Sequence[BaseModel]) -> Table:
    rows = [item.model_dump() for item in items[:_MOST_ROWS]]
    columns = [
        column
        for column in rows[0]
        if column.rpartition("_")[2] not in ("id", "ids")
        and any(figure(row[column]) for row in rows)
        and not any(isinstance(row[column], dict) for row in rows)
    ]
    shown = f" (the first {_MOST_ROWS} of {len(items):,})" if len(items) > _MOST_ROWS else ""
    return Table(
        words(name) + shown,
        [words(column).replace(" ha", " (ha)") for column in columns],
        [[figure(row[column]) for column in columns] for row in rows],
        [any(type(row[column]) in (int, float, Decimal) for row in rows) for column in columns],
    )
