"""A model's objects on the grid of a site. There, an object's class is its code in the legend."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from fieldnote.common.contracts.evidence import Patch
from fieldnote.common.contracts.runs import Output
from fieldnote.common.runtime.shapes import Objects, Shapes
from fieldnote.imagery.burning import covered
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.figures import place, sectors_of
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.legend import BACKGROUND, Legend
from fieldnote.imagery.patches import DECIMALS, LARGEST_KEPT, Census, Integers, Strip
from fieldnote.imagery.results import read_strips, write_strips
from fieldnote.imagery.study import Drawing, Study

MARKER = "marker_ha"
"""A measure that only a result of marks has: they show where objects are, and not their size."""
CONFIDENCE_DECIMALS = 3


def read_finds(study: Study, output: Output, code: int) -> Objects:
    """Those of the measurement's target."""
    assert output.objects, "the analysis asks for objects"
    found = Objects.load(study.store.path(output.objects))
    found = found[found.classes == output.run.model.classes.index(study.measurement.target)]
    picture = PixelGrid.of(output.run.picture.grid)
    outlines = carried(found.outlines, picture, study.site.grid)
    return Objects.of(outlines, found.confidence.round(CONFIDENCE_DECIMALS), code)


def carried(outlines: Shapes, source: PixelGrid, onto: PixelGrid) -> Shapes:
    return np.asarray(shapely.transform(outlines, lambda points: source.carry(points, onto)))


def centres(found: Objects) -> Floats:
    """A column and a row for each."""
    return np.asarray(shapely.get_coordinates(shapely.centroid(found.outlines)))


def hectares(found: Objects, grid: PixelGrid) -> Floats:
    rows = centres(found)[:, 1].astype(int)
    return np.asarray(shapely.area(found.outlines) * grid.row_ha.take(rows, mode="clip"))


def sectors(found: Objects, grid: PixelGrid) -> Integers:
    columns, rows = centres(found).T
    return sectors_of(columns, rows, grid)


def at_least(found: Objects, least_ha: float, grid: PixelGrid) -> Objects:
    return found[hectares(found, grid).round(DECIMALS) >= least_ha]


def in_sight(found: Objects, sight: Drawing) -> Objects:
    """Those whose centre is in the region and was seen, by a drawing with nothing on it."""
    columns, rows = np.floor(centres(found)).astype(int).T
    seen: Mask = np.zeros(len(found), bool)
    for top, classes in read_strips(sight.raster):
        height, width = classes.shape
        here = (top <= rows) & (rows < top + height) & (columns >= 0) & (columns < width)
        seen[here] = classes[rows[here] - top, columns[here]] == BACKGROUND
    return found[seen]


def draw_finds(found: Objects, sight: Drawing) -> tuple[Drawing, Path]:
    """The drawing with the objects on it, and a file of them.

    Its figures come from their outlines, since objects that touch are one patch of a raster.
    """
    grid, raster = sight.reading.grid, sight.raster.with_stem("objects")
    write_strips(raster, grid, sight.legend, _burnt(found, sight.raster))
    found.save(file := raster.with_suffix(".npz"))
    census = Census(grid, sight.legend)
    census.add_whole(_table(found, grid), sectors(found, grid))
    return replace(sight, raster=raster, census=census, legend=census.filled_legend()), file


def describe(found: Objects, grid: PixelGrid, legend: Legend) -> list[Patch]:
    return place(_table(found, grid), grid, legend, found.confidence.tolist())


def largest(found: Objects, grid: PixelGrid, legend: Legend) -> list[Patch]:
    """A few of each class."""
    found = found[np.argsort(-hectares(found, grid), kind="stable")]
    firsts = [np.flatnonzero(found.classes == kind.code)[:LARGEST_KEPT] for kind in legend]
    return describe(found[np.concatenate(firsts)], grid, legend)


def _table(found: Objects, grid: PixelGrid) -> Floats:
    areas = hectares(found, grid)
    return np.column_stack([found.classes, areas, centres(found) * areas[:, None]])


def _burnt(found: Objects, raster: Path) -> Iterator[Strip]:
    _, tops, _, bottoms = shapely.bounds(found.outlines).T
    for strip in read_strips(raster):
        top, classes = strip
        here = found[(bottoms > top) & (tops < top + len(classes))]
        for code in np.unique(here.classes):
            classes[covered(here.outlines[here.classes == code], top, classes.shape)] = code
        yield strip
