"""GeoJSON, GeoPackage and CSV, written a batch at a time."""

import csv
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np
import pyogrio.raw
import shapely
from pydantic_core import to_json

from fieldnote.common.runtime.cells import as_text
from fieldnote.imagery.exports.rows import Features, Fields, Row, Sheet, columns_of
from fieldnote.imagery.grid import LONLAT

# Older releases of QGIS warn of GDAL's newer default.
_GEOPACKAGE = {"driver": "GPKG", "dataset_options": {"VERSION": "1.2"}}


def write_geojson(path: Path, features: Features) -> None:
    lines = (
        b'{"type":"Feature","properties":%b,"geometry":%b}' % (to_json(row), geometry.encode())
        for shapes, rows in features.batches
        for geometry, row in zip(shapely.to_geojson(shapes), rows, strict=True)
    )
    with path.open("wb") as file:
        file.write(b'{"type":"FeatureCollection","features":[')
        file.writelines(b"%b\n%b" % (b"," * bool(at), line) for at, line in enumerate(lines))
        file.write(b"\n]}\n")


def write_geopackage(path: Path, features: Features, sheet: Sheet | None, about: str) -> None:
    """A result with nothing in it still gets its layer and columns."""
    batches = chain([(np.empty(0, object), list[Row]())], features.batches)
    for number, (shapes, rows) in enumerate(batches):
        arrays, masks = columns_of(rows, features.fields)
        pyogrio.raw.write(
            path,
            shapely.to_wkb(shapes),
            arrays,
            list(features.fields),
            masks,
            layer=features.name,
            geometry_type="Point" if features.are_points else "MultiPolygon",
            promote_to_multi=not features.are_points,
            crs=LONLAT,
            append=number > 0,
            layer_options={"DESCRIPTION": about},
            **_GEOPACKAGE,
        )
    if sheet and sheet.name != features.name:
        arrays, masks = columns_of(sheet.rows, sheet.fields)
        pyogrio.raw.write(path, None, arrays, list(sheet.fields), masks, sheet.name, **_GEOPACKAGE)


def write_csv(path: Path, fields: Fields, rows: Iterable[Row]) -> None:
    """The byte order mark makes Excel read names in any script."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_text, fields))
        writer.writerows([as_text(row[name]) for name in fields] for row in rows)
