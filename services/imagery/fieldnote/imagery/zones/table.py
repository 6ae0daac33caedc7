"""A table of zones or of sides, kept as JSON by column."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import from_json, to_json

from fieldnote.common.contracts.comparisons import Order, ReadTable, TableRow, TableRows
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.patches import DECIMALS, Integers

Table = dict[str, list[Any]]
"""None is an empty cell."""

_WORDS = "name", "code", "status"
_WHOLE = "rank", "count", "pixels"
"""The endings of the names of columns that hold whole numbers."""


def keep_table(
    words: Mapping[str, Sequence[str]], figures: Mapping[str, Floats], store: ObjectStore
) -> str:
    """The key of the file. NaN stands for no figure."""
    columns = dict(words) | {name: _cells(name, values) for name, values in figures.items()}
    with store.scratch() as scratch:
        (scratch / "table").write_bytes(to_json(columns))
        return store.keep(scratch / "table")


@lru_cache(maxsize=2)
def read_table(path: Path) -> Table:
    """To be read only."""
    table: Table = from_json(path.read_bytes())
    return table


def ordered(values: Floats, order: Order) -> Integers:
    """Positions. Equals keep their order, and NaN comes last either way."""
    return np.argsort(-values if order == "most" else values, kind="stable")


def ranks(values: Floats) -> Floats:
    """1 for the most. Equals share a rank, and NaN has none."""
    values = values.round(DECIMALS)
    return np.where(np.isnan(values), np.nan, 1 + np.searchsorted(np.sort(-values), -values))


def page(path: Path, query: ReadTable) -> TableRows:
    table = read_table(path)
    measures = [column for column in table if column not in _WORDS]
    positions: Integers = np.arange(len(table["name"]))
    if query.sort is not None:
        if query.sort not in measures:
            raise Refusal(f"sort: give one of {', '.join(measures)}.")
        positions = ordered(np.array(table[query.sort], float), query.order)
    items = (
        TableRow(
            row=at + 1,
            **{column: table[column][at] for column in _WORDS if column in table},
            measures={name: table[name][at] for name in measures if table[name][at] is not None},
        )
        for at in positions[query.skip : query.skip + query.limit].tolist()
    )
    return TableRows(items=tuple(items), total=len(positions))


def _cells(name: str, values: Floats) -> list[Any]:
    gaps, filled = np.isnan(values), np.nan_to_num(values)
    cells = (filled.astype(int) if name.endswith(_WHOLE) else filled.round(DECIMALS)).astype(object)
    cells[gaps] = None
    return list(cells)
