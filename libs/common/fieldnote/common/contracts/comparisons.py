"""Results side by side, and a result zone by zone."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Personal, Query, Value

MOST_SIDES = 50
MOST_RANKED = 20
"""So many zones are kept in the evidence at each end of each ranking. The table has them all."""
OVERLAP = "both"
"""The class of an overlay where both of two results have what is counted."""

Order = Literal["most", "least"]
Yardstick = Literal["area_ha", "percent", "count", "mean"]


class Counted(Value):
    """The part of a result that was asked about."""

    name: str
    """Such as `vegetation loss` or `new buildings`."""
    classes: tuple[str, ...]
    """By their names in its legend."""


class Standing(Value):
    """How much one side, or one zone, has of what is counted."""

    name: Personal
    valid_ha: float
    unseen_percent: float
    area_ha: float
    percent: float
    """Of the ground that was seen."""
    count: int | None = None
    """Of objects."""
    mean: float | None = None
    """Of the index, in a state."""


class ClassPair(Value):
    """The ground that has one class in the first result and one in the second."""

    first: str
    second: str
    area_ha: float


class Comparison(Value):
    evidence_ids: tuple[UUID, ...]
    """One for each side, or the one that is split by zone."""
    standings: tuple[Standing, ...] = ()
    """One for each side, or those of the zones at either end of a ranking."""
    ranked_by: Yardstick | None = None
    """None if the sides count unlike things, or every class of a map."""
    class_pairs: tuple[ClassPair, ...] = ()
    """Largest first."""


class TableRow(Value):
    row: int
    """Its place among the zones or sides, counted from 1."""
    name: str
    code: str | None = None
    """A zone's name as its file has it."""
    status: str
    measures: dict[str, int | float]
    """Those that could be measured."""


class TableRows(Value):
    items: tuple[TableRow, ...]
    total: int


class ReadTable(Query[TableRows], type="table.read", owner="imagery"):
    evidence_id: UUID
    sort: str | None = None
    """A measure. Rows that lack it come last."""
    order: Order = "most"
    skip: int = 0
    limit: int = 100
