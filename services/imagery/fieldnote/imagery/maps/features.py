"""A few of a result's features. A browser could not hold a million of them."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import pyogrio.raw
import shapely

from fieldnote.common.contracts.maps import FindFeatures, MapFeature, MapFeatures
from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.captions import label
from fieldnote.imagery.intake.polygons import each_bounds

_MOST_CORNERS = 25_000
"""So many fit in one message."""
_FINEST_DEGREES = 1e-6
_NOT_FIGURES = "longitude", "latitude"


def find_features(geopackage: Path, query: FindFeatures) -> MapFeatures:
    """From the result's own export, whose first layer has a spatial index."""
    info = pyogrio.read_info(geopackage, layer=0)
    if query.near:
        numbers, shapes, rows = _read(geopackage, layer=0, bbox=query.near)
        distances = shapely.distance(shapes, shapely.box(*query.near).centroid)
        chosen = np.lexsort((shapely.area(shapes), distances))[: query.limit]
        numbers, shapes, rows = numbers[chosen], shapes[chosen], [rows[at] for at in chosen]
    else:
        orders = {"rank": "rank IS NULL, rank", "zone_ha": "zone_ha DESC"}
        order = next((orders[name] for name in orders if name in info["fields"]), "area_ha DESC")
        first = f"SELECT * FROM {info['layer_name']} ORDER BY {order}, fid LIMIT {query.limit}"
        numbers, shapes, rows = _read(geopackage, sql=first)
    if not rows:
        return MapFeatures(items=(), total=info["features"])
    outlines = shapely.to_geojson(_thinned(shapes))
    items = (
        MapFeature(number=number, bounds=bounds, geometry=outline, **_described(row))
        for number, bounds, outline, row in zip(
            numbers.tolist(), each_bounds(shapes), outlines, rows, strict=True
        )
    )
    return MapFeatures(items=tuple(items), total=info["features"])


def _read(path: Path, **which: Any) -> tuple[Any, Shapes, list[dict[str, Any]]]:
    meta, numbers, wkb, columns = pyogrio.raw.read(path, return_fids=True, **which)
    cells = zip(*(column.tolist() for column in columns), strict=True)
    rows = [dict(zip(meta["fields"], row, strict=True)) for row in cells]
    return numbers, np.asarray(shapely.from_wkb(wkb)), rows


def _described(row: dict[str, Any]) -> dict[str, Any]:
    figures = {
        name: value
        for name, value in row.items()
        if isinstance(value, int | float) and math.isfinite(value) and name not in _NOT_FIGURES
    }
    if "name" in row:
        return {"label": row["name"], "note": label(row["status"]), "figures": figures}
    # A patch has a column for each grade, of which it holds few.
    figures = {name: value for name, value in figures.items() if value}
    return {"label": label(row["label"]), "note": f"In the {row['position']}", "figures": figures}


def _thinned(shapes: Shapes) -> Shapes:
    tolerance = _FINEST_DEGREES
    while shapely.get_num_coordinates(shapes).sum() > _MOST_CORNERS:
        simpler = shapely.simplify(shapes, tolerance, preserve_topology=False)
        shapes = np.where(shapely.is_empty(simpler), shapely.envelope(shapes), simpler)
        tolerance *= 3
    return shapes
