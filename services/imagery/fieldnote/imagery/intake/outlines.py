"""The shapes in a region's files.

The text formats are parsed here rather than by GDAL, which would follow their links. GDAL sees
only a shapefile or GeoPackage whose first bytes rule out every other driver.
"""

import re
import sqlite3
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import pyogrio
import shapely
from pyogrio.errors import DataLayerError, DataSourceError
from pyproj import CRS
from shapely.errors import ShapelyError

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.coordinates import LON_LAT, refuse_outside_references
from fieldnote.imagery.intake.features import (
    MAX_FEATURES,
    Feature,
    check_count,
    geojson_features,
    kml_features,
)
from fieldnote.imagery.intake.soundness import check_vertices
from fieldnote.imagery.intake.uploads import File

MAX_FILE_BYTES = 64 * 2**20

_MAX_PRJ_BYTES = 2**20
_SHAPEFILE = b"\0\0\x27\x0a"
_SQLITE = b"SQLite format 3\0"
# Early GeoPackage writers added these, and nothing reads them.
_UNREAD_VIEWS = ("st_spatial_ref_sys", "st_geometry_columns", "spatial_ref_sys", "geometry_columns")
_INERT_SCHEMA = re.compile(
    rf"""CREATE\ ( (TABLE|INDEX|UNIQUE\ INDEX|TRIGGER)\s
        | VIRTUAL\ TABLE\ ("rtree_[^"]+"|'rtree_[^']+'|rtree_\w+)\s+USING\s+rtree\s*\(
        | VIEW\ ({"|".join(_UNREAD_VIEWS)})\s )""",
    re.IGNORECASE | re.VERBOSE,
)
_MALFORMED = (
    *(KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError, RecursionError),
    *(ShapelyError, DataSourceError, DataLayerError, sqlite3.Error),
)


@dataclass(frozen=True)
class Outline:
    """One layer of shapes."""

    name: str
    features: Sequence[Feature]
    crs: str | None
    """As the file states it."""
    default_crs: CRS | None = None
    """What its format implies, unless the user says otherwise."""

    @property
    def has_polygons(self) -> bool:
        shapes = (feature.shape for feature in self.features)
        return any(shapely.get_dimensions(shape) == 2 and not shape.is_empty for shape in shapes)


def read_outlines(files: Sequence[File], scratch: Path) -> list[Outline]:
    outlines: list[Outline] = []
    for file in files:
        try:
            outlines += _read(file, files, scratch)
        except _MALFORMED as error:
            raise Refusal(f"The shapes in {file} are damaged or incomplete.") from error
    return outlines


def _read(file: File, files: Sequence[File], scratch: Path) -> list[Outline]:
    head = file.head()
    if head.startswith(_SQLITE):
        return _geopackage(file, scratch)
    if head.startswith(_SHAPEFILE) and file.suffix == ".shp":
        return [_shapefile(file, files, scratch)]
    if file.suffix == ".kml" or b"<kml" in head:
        _check_unparsed(file)
        return [Outline(file.name.stem, kml_features(file.xml(MAX_FILE_BYTES)), "OGC:CRS84")]
    if file.suffix in (".geojson", ".json") or head.removeprefix(BOM_UTF8).lstrip().startswith(
        b"{"
    ):
        _check_unparsed(file)
        document = file.json(MAX_FILE_BYTES)
        is_bystander = len(files) > 1 and "type" not in document
        return [] if is_bystander else [_geojson(file, document)]
    return []


def _check_unparsed(file: File) -> None:
    """Parsing takes many times a file's size, so one that is far over the limit is spared it."""
    count = file.read(MAX_FILE_BYTES).count
    nodes = count(b"[") + count(b"{") + count(b"<") - count(b"</")
    # A vertex is at most one node and three commas. The rest is left for rings and properties.
    check_vertices(max(nodes * 2 // 3, count(b",") // 5))


def _geojson(file: File, document: Any) -> Outline:
    crs = None
    if member := document.get("crs"):
        stated = member if isinstance(member, str) else member["properties"]
        crs = stated if isinstance(stated, str) else stated.get("name") or stated.get("code")
        if not crs:
            raise Refusal(f"The CRS of {file} is a link, which is not followed. Name it instead.")
    return Outline(file.name.stem, geojson_features(document), crs and str(crs), LON_LAT)


def _shapefile(file: File, files: Sequence[File], scratch: Path) -> Outline:
    stem = str(file.name.with_suffix("")).lower()
    parts = {each.suffix: each for each in files if str(each.name.with_suffix("")).lower() == stem}
    if ".shx" not in parts:
        raise Refusal(f"{file} is one part of a shapefile. Send its .shx and .prj files too.")
    path = scratch / f"{uuid4().hex}.shp"
    _link(file, path)
    # The table tells which shapes are deleted. GDAL never sees the .prj, which can name files.
    for suffix in parts.keys() & {".shx", ".dbf", ".cpg"}:
        _link(parts[suffix], path.with_suffix(suffix))
    crs = parts[".prj"].text(_MAX_PRJ_BYTES) if ".prj" in parts else None
    return Outline(file.name.stem, _read_layer(path, None)[0], crs or None)


def _geopackage(file: File, scratch: Path) -> list[Outline]:
    path = scratch / f"{uuid4().hex}.gpkg"
    _link(file, path)
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        # A view or a virtual table can make GDAL open any file or URL.
        for (statement,) in database.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL"):
            if not _INERT_SCHEMA.match(statement):
                raise Refusal(f"{file} holds a view or virtual table. Export the layer on its own.")
        for row in database.execute("SELECT * FROM gpkg_spatial_ref_sys"):
            refuse_outside_references(" ".join(map(str, row)), file)
        listed = database.execute("SELECT table_name FROM gpkg_geometry_columns")
        names = sorted({name for (name,) in listed} - set(_UNREAD_VIEWS))
    return [Outline(name, *_read_layer(path, name)) for name in names]


def _read_layer(path: Path, layer: str | None) -> tuple[list[Feature], str | None]:
    about, _, geometries, columns = pyogrio.raw.read(
        path, layer=layer, force_2d=True, datetime_as_string=True, max_features=MAX_FEATURES + 1
    )
    check_count(len(geometries))
    shapes = np.asarray(shapely.from_wkb(geometries, on_invalid="fix"))
    shapes[shapely.is_missing(shapes)] = shapely.Polygon()
    features = [
        Feature(shape, dict(zip(about["fields"], row, strict=True)))
        for shape, *row in zip(shapes, *(column.tolist() for column in columns), strict=True)
    ]
    crs = about["crs"]
    return features, None if not crs or "undefined" in crs[:60].lower() else crs


def _link(file: File, path: Path) -> None:
    file.check_size(MAX_FILE_BYTES)
    path.hardlink_to(file.path)
