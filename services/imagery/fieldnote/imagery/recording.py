"""From strips of classes to a raster and the census of its patches."""

from collections.abc import Iterable
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from fieldnote.imagery.grades import grades_in, patch_kinds, sieve_graded, ungraded
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.legend import Legend
from fieldnote.imagery.patches import Census, Strip, sieve
from fieldnote.imagery.results import read_strips, write_strips


class Record(NamedTuple):
    raster: Path
    census: Census
    """Of a graded legend, by direction."""
    legend: Legend
    """With each class's area and number of patches."""


def record(
    strips: Iterable[Strip],
    folder: Path,
    grid: PixelGrid,
    legend: Legend,
    min_patch_ha: float,
) -> Record:
    raster, graded = folder / "classes.tif", grades_in(legend)
    if min_patch_ha > grid.row_ha.min():
        # A patch's size is known only once its last strip has passed.
        unsieved = raster.with_stem("unsieved")
        write_strips(unsieved, grid, legend, strips)
        sift = sieve_graded if graded else sieve
        strips = sift(lambda: read_strips(unsieved), grid, min_patch_ha)
    census = by_class = Census(grid, legend)
    if graded:
        census, (strips, twins) = Census(grid, patch_kinds(legend)), tee(strips)
        strips = (strip for strip, _ in zip(strips, census.watch(ungraded(twins)), strict=True))
    write_strips(raster, grid, legend, by_class.watch(strips))
    return Record(raster, census, by_class.filled_legend())
