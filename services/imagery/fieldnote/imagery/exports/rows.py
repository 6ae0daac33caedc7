"""What a result has to export: shapes with their figures, and its table."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.evidence import Evidence, Patch
from fieldnote.common.contracts.trends import Trend
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.finds import MARKER
from fieldnote.imagery.grades import grades_in
from fieldnote.imagery.outlines import outlines_of
from fieldnote.imagery.zones.reading import read_zones
from fieldnote.imagery.zones.table import Table, read_table

Fields = dict[str, type]
"""Each column's name, and `str`, `int` or `float`."""
Row = dict[str, Any]

_PATCH_FIELDS: Fields = {
    name: str if name in ("direction", "position", "label") else float
    for name in Patch.model_fields
}


class Features(NamedTuple):
    name: str
    fields: Fields
    batches: Iterator[tuple[Shapes, list[Row]]]
    """In longitude and latitude. They can be read once."""
    are_points: bool = False


class Sheet(NamedTuple):
    name: str
    fields: Fields
    rows: list[Row]


def features_of(evidence: Evidence, region: Region | None, store: ObjectStore) -> Features:
    """The zones of a zonal table. Of any other result, its objects or patches."""
    if evidence.kind == "zonal":
        sheet = sheet_of(evidence, store)
        zones = region and region.zones
        assert sheet, "it is a table"
        assert zones, "the table was made from them"
        shapes = shapely.orient_polygons(read_zones(store.path(zones)).shapes)
        return Features("zones", sheet.fields, iter([(shapes, sheet.rows)]))
    fields = _PATCH_FIELDS | {f"{kind.name}_ha": float for kind in grades_in(evidence.legend)}
    name = "objects" if evidence.objects else "patches"
    return Features(
        name, fields, outlines_of(evidence, store), are_points=MARKER in evidence.measures
    )


def features_of_sides(
    names: Sequence[str], sides: Sequence[Evidence], store: ObjectStore
) -> Features:
    """Each side's own, under its name."""
    batches = (
        (shapes, [{"side": name} | {field: row[field] for field in _PATCH_FIELDS} for row in rows])
        for name, side in zip(names, sides, strict=True)
        for shapes, rows in outlines_of(side, store)
    )
    are_points = all(MARKER in side.measures for side in sides)
    return Features("patches", {"side": str} | _PATCH_FIELDS, batches, are_points)


def sheet_of(evidence: Evidence, store: ObjectStore) -> Sheet | None:
    """Its rows by date, side or zone, if it has such."""
    if evidence.trend:
        return _series(evidence.trend)
    if evidence.table is None:
        return None
    table: Table = read_table(store.path(evidence.table))
    fields = {
        name: next((type(cell) for cell in cells if cell is not None), float)
        for name, cells in table.items()
    }
    rows = [dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True)]
    return Sheet("zones" if evidence.kind == "zonal" else "sides", fields, rows)


def columns_of(rows: list[Row], fields: Fields) -> tuple[list[Any], list[Any]]:
    """An array for each field, and a mask of its empty cells."""
    cells = [np.array([row[name] for row in rows], object) for name in fields]
    masks = [np.equal(column, np.array(None)) for column in cells]
    arrays = [
        column if kind is str else np.where(mask, 0, column).astype(kind)
        for column, mask, kind in zip(cells, masks, fields.values(), strict=True)
    ]
    return arrays, masks


def _series(trend: Trend) -> Sheet:
    figures = "mean", "seen_mean", "usual", "area_ha", "valid_ha"
    fields: Fields = {"date": str, "status": str, **dict.fromkeys(figures, float)}
    rows = [
        {"date": str(point.day), "status": "used", **point.model_dump(include={*figures})}
        for point in trend.points
    ]
    rows += [
        {"date": str(each.day), "status": each.reason, **dict.fromkeys(figures)}
        for each in trend.skipped
    ]
    return Sheet("series", fields, sorted(rows, key=lambda row: row["date"]))
