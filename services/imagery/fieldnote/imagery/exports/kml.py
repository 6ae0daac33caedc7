"""KML in the colours of the map, with typed columns. GDAL's driver writes no fills."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import shapely
from shapely.geometry.base import BaseGeometry

from fieldnote.imagery.exports.rows import Features, Row
from fieldnote.imagery.legend import Legend

_TYPES: dict[type, str] = {str: "string", int: "int", float: "double"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PLAIN = (255, 255, 255, 40)
_MOST_OPAQUE = 150


def write_kml(path: Path, features: Features, legend: Legend, title: str) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(_lines(features, legend, title))


def _lines(features: Features, legend: Legend, title: str) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2">\n'
    yield f"<Document><name>{_text(title)}</name>\n"
    yield _style(0, _PLAIN)
    yield from (_style(kind.code, kind.colour) for kind in legend)
    # A placemark has a name of its own.
    fields = {name: kind for name, kind in features.fields.items() if name != "name"}
    yield f'<Schema name="{features.name}" id="{features.name}">'
    yield from (f'<SimpleField name="{_text(n)}" type="{_TYPES[t]}"/>' for n, t in fields.items())
    yield f"</Schema>\n<Folder><name>{features.name}</name>\n"
    styles = {kind.name: kind.code for kind in legend}
    for shapes, rows in features.batches:
        for shape, row in zip(shapes, rows, strict=True):
            cells = "".join(
                f'<SimpleData name="{_text(name)}">{_text(row[name])}</SimpleData>'
                for name in fields
                if row[name] is not None
            )
            yield (
                f"<Placemark><name>{_text(_name(row))}</name>"
                f"<styleUrl>#class{styles.get(row.get('label', ''), 0)}</styleUrl><ExtendedData>"
                f'<SchemaData schemaUrl="#{features.name}">{cells}</SchemaData></ExtendedData>'
                f"{_geometry(shape)}</Placemark>\n"
            )
    yield "</Folder></Document></kml>\n"


def _name(row: Row) -> str:
    return str(row["name"] if "name" in row else row["label"].replace("_", " "))


def _text(value: object) -> str:
    return escape(_NOT_XML.sub(" ", str(value)), {'"': "&quot;"})


def _style(code: int, colour: tuple[int, int, int, int]) -> str:
    """KML writes a colour backwards: opacity, blue, green, red."""
    line, fill = (bytes([a, *colour[2::-1]]).hex() for a in (255, min(colour[3], _MOST_OPAQUE)))
    return (
        f'<Style id="class{code}"><IconStyle><color>{line}</color></IconStyle>'
        f"<LineStyle><color>{line}</color></LineStyle>"
        f"<PolyStyle><color>{fill}</color></PolyStyle></Style>\n"
    )


def _geometry(shape: BaseGeometry) -> str:
    if isinstance(shape, shapely.Point):
        return f"<Point>{_coordinates(shape)}</Point>"
    if not isinstance(shape, shapely.Polygon):
        return f"<MultiGeometry>{''.join(map(_geometry, shapely.get_parts(shape)))}</MultiGeometry>"
    rings = (
        f"<{side}BoundaryIs><LinearRing>{_coordinates(ring)}</LinearRing></{side}BoundaryIs>"
        for number, ring in enumerate(shapely.get_rings(shape))
        for side in ["inner" if number else "outer"]
    )
    return f"<Polygon>{''.join(rings)}</Polygon>"


def _coordinates(shape: BaseGeometry) -> str:
    points = (f"{x},{y}" for x, y in shapely.get_coordinates(shape).tolist())
    return f"<coordinates>{' '.join(points)}</coordinates>"
