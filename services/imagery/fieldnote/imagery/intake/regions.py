"""From a user's files, or a box, to a Region."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from pyproj import CRS
from shapely import Polygon

from fieldnote.common.contracts.catalogue import AddRegion, Bounds, Region
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.coordinates import LON_LAT, parse_crs
from fieldnote.imagery.intake.features import Feature
from fieldnote.imagery.intake.outlines import Outline, read_outlines
from fieldnote.imagery.intake.polygons import in_lon_lat, unite
from fieldnote.imagery.intake.uploads import unpack
from fieldnote.imagery.places.compartments import divide
from fieldnote.imagery.places.keeping import checked_name, keep_region
from fieldnote.imagery.places.naming import name_compartments

MAX_UNPACKED_BYTES = 256 * 2**20


class Intake(NamedTuple):
    region: Region
    compartments: Sequence[Region] = ()
    assumptions: tuple[str, ...] = ()


def read_region(command: AddRegion, store: ObjectStore) -> Intake:
    """Keep the outlines in the store as GeoJSON, or refuse and keep nothing."""
    name = checked_name(command.name)
    if bool(command.files) == bool(command.box):
        raise Refusal("Give a region as one of a geometry, a file or a box.")
    given_crs = parse_crs(command.crs, "the region") if command.crs else None
    if command.box:
        crs = given_crs or LON_LAT
        features = [Feature(_box(command.box, crs), {})]
    else:
        with store.scratch() as scratch:
            files = unpack(command.files, store, scratch, MAX_UNPACKED_BYTES)
            outline = _choose(read_outlines(files, scratch), name)
        features, crs = list(outline.features), _crs_of(outline, given_crs)
    shapes = in_lon_lat([feature.shape for feature in features], crs)
    whole, drawn = unite(shapes), ~shapely.is_empty(shapes)
    if not command.compartments or (drawn.sum() == 1 and not command.name_column):
        return Intake(keep_region(name, whole, store))
    rows = {int(at) + 1: features[at].attributes for at in np.flatnonzero(drawn)}
    naming = name_compartments(rows, name, command.name_column)
    parent, compartments = divide(keep_region(name, whole, store), shapes[drawn], naming, store)
    return Intake(parent, compartments, naming.assumptions + _left_out(int((~drawn).sum())))


def _left_out(count: int) -> tuple[str, ...]:
    return (f"Left out, as they have no area: {count:,} of the features.",) if count else ()


def _box(bounds: Bounds, crs: CRS) -> Polygon:
    west, south, east, north = bounds
    if crs.is_geographic and west - east > 180:
        east += 360
    if west >= east or south >= north:
        raise Refusal("A box is west, south, east, north, with west and south the smaller.")
    # No edge may span over 180°, or it would be taken to go the other way round.
    xs = np.linspace(west, east, 4 if crs.is_geographic and east - west > 180 else 2)
    return shapely.Polygon([*((x, south) for x in xs), *((x, north) for x in xs[::-1])])


def _choose(outlines: Sequence[Outline], name: str) -> Outline:
    """Uniting unrelated layers would measure the wrong place, so the region's name picks one."""
    if not outlines:
        raise Refusal("A region file must be GeoJSON, KML, KMZ, a GeoPackage or a shapefile.")
    areas = [outline for outline in outlines if outline.has_polygons]
    if not areas:
        raise Refusal(
            "A region needs a polygon, and there is none here. "
            "Points and lines have no area: draw an outline round them."
        )
    named = [outline for outline in areas if outline.name.casefold() == name.casefold()]
    chosen, *others = named or areas
    if others:
        layers = ", ".join(outline.name[:60] for outline in areas[:10])
        raise Refusal(
            f"There are several layers of polygons: {layers}. "
            "Send one, or give the region the name of the one that you mean."
        )
    return chosen


def _crs_of(outline: Outline, given: CRS | None) -> CRS:
    if outline.crs:
        return parse_crs(outline.crs, outline.name)
    if crs := given or outline.default_crs:
        return crs
    raise Refusal(
        f"{outline.name} does not say its coordinate system. "
        "Give `crs`, such as EPSG:4326, or send a shapefile's .prj file with it."
    )
