"""Where a raster lies on the Earth, and how fine it is."""

import math
from collections.abc import Sequence

from pyproj import CRS
from pyproj.exceptions import ProjError
from shapely import box

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.grid import pixel_sides_m, wrap
from fieldnote.imagery.intake.coordinates import LON_LAT, transformer
from fieldnote.imagery.intake.rasters import Raster


def footprint(raster: Raster) -> Bounds:
    west, south, east, north = _bounds_in(LON_LAT, raster)
    if east - west >= 360:
        west, east = -180, 180
    return wrap(west), max(south, -90), wrap(east), min(north, 90)


def resolution_m(raster: Raster) -> float:
    """The side of a pixel on the ground, at the raster's centre."""
    project, centre = (
        transformer(raster.crs, LON_LAT).transform,
        (raster.width / 2, raster.height / 2),
    )
    ground = math.sqrt(
        math.prod(pixel_sides_m(lambda *at: project(*raster.transform @ at), *centre))
    )
    nominal = math.sqrt(abs(raster.transform.determinant))
    return float(f"{nominal if math.isclose(nominal, ground, rel_tol=0.01) else ground:.4g}")


def check_one_place(rasters: Sequence[Raster]) -> None:
    """Neighbouring tiles share a margin, so sharing less than half means another place."""
    first, *others = rasters
    for raster in rasters:
        footprint(raster)  # Refuses one that is nowhere on the Earth.
    here = box(*_bounds_in(first.crs, first))
    for other in others:
        there = box(*_bounds_in(first.crs, other))
        if here.intersection(there).area < min(here.area, there.area) / 2:
            raise Refusal(
                f"{first.file} and {other.file} show different places. "
                "Add each place as a scene of its own, or mosaic them first."
            )


def _bounds_in(crs: CRS, raster: Raster) -> Bounds:
    xs, ys = raster.extent[::2], raster.extent[1::2]
    misplaced = Refusal(f"The coordinates of {raster.file} do not fit its CRS, {raster.crs.name}.")
    if raster.crs.is_geographic and (max(map(abs, ys)) > 91 or max(map(abs, xs)) > 361):
        raise misplaced
    try:
        bounds = transformer(raster.crs, crs).transform_bounds(*raster.extent)
    except ProjError as error:
        raise misplaced from error
    if not all(map(math.isfinite, bounds)):
        raise misplaced
    return bounds
