"""Two results on the ground that both saw, pixel by pixel and object by object."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import shapely
from rasterio.windows import Window

from fieldnote.common.runtime.shapes import Objects
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.imagery import finds
from fieldnote.imagery.derivation import Source
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.kernel import Bytes, compiled
from fieldnote.imagery.layers import WORKERS, Layers
from fieldnote.imagery.legend import BACKGROUND, CODES, FIRST_CLASS, OUTSIDE, UNSEEN
from fieldnote.imagery.patches import Strip

BOTH, FIRST_ONLY, SECOND_ONLY = range(FIRST_CLASS, FIRST_CLASS + 3)
_STRIP_PIXELS = 2**20


def shared_grid(first: Source, second: Source) -> PixelGrid | None:
    """The finer of their grids, as far as the other reaches."""
    fine, other = sorted((first.grid, second.grid), key=lambda grid: round(grid.resolution_m, 3))
    extent = other.box if other.crs == fine.crs else fine.project(other.unproject(other.box))
    shared = shapely.intersection(fine.box, extent)
    window = fine.window_around(shared) if shared.area else None
    return fine.crop(window) if window else None


def windows_of(grid: PixelGrid) -> list[Window]:
    rows = max(1, _STRIP_PIXELS // grid.width)
    tops = range(0, grid.height, rows)
    return [Window(0, top, grid.width, min(rows, grid.height - top)) for top in tops]


@dataclass
class Crossing:
    first: Source
    second: Source
    grid: PixelGrid
    layers: Layers
    hectares: Floats = field(default_factory=lambda: np.zeros((CODES, CODES)))
    """By the first's code and the second's. It is complete once the last strip has passed."""

    def strips(self) -> Iterator[Strip]:
        paints, row_ha = self.paints(), self.grid.row_ha

        def cross(window: Window) -> tuple[Strip, Floats]:
            part = self.grid.crop(window)
            one, other = (side.classes(part, self.layers) for side in (self.first, self.second))
            classes, hectares = _cross(one, other, paints, row_ha[window.row_off :])
            return Strip(window.row_off, classes), hectares

        for strip, hectares in in_parallel(cross, windows_of(self.grid), WORKERS, WORKERS):
            self.hectares += hectares
            yield strip

    def paints(self) -> Bytes:
        """The overlay's class, by the first's code and the second's."""
        paints = np.full((CODES, CODES), BACKGROUND, np.uint8)
        paints[self.first.codes, :], paints[:, self.second.codes] = FIRST_ONLY, SECOND_ONLY
        paints[np.ix_(self.first.codes, self.second.codes)] = BOTH
        for code in UNSEEN, OUTSIDE:
            paints[code, :] = paints[:, code] = code
        return paints


def classes_under(found: Objects, grid: PixelGrid, other: Source, layers: Layers) -> Bytes:
    """The other result's class at the centre of each object of a grid."""
    places = np.nan_to_num(grid.carry(finds.centres(found), other.grid), posinf=-1, neginf=-1)
    columns, rows = np.floor(places).astype(int).T
    under = np.full(len(found), OUTSIDE, np.uint8)
    for window in windows_of(other.grid):
        down = rows - window.row_off
        here = (down >= 0) & (down < window.height) & (columns >= 0) & (columns < window.width)
        if here.any():
            under[here] = other.classes(other.grid.crop(window), layers)[down[here], columns[here]]
    return under


def warm_up() -> None:
    """Compile the kernel, or load it from its cache, so that no question waits for that."""
    classes = np.zeros((1, 1), np.uint8)
    _cross(classes, classes, classes, np.ones(1))


@compiled
def _cross(first: Bytes, second: Bytes, paints: Bytes, row_ha: Floats) -> tuple[Bytes, Floats]:
    classes, hectares = np.empty(first.shape, np.uint8), np.zeros(paints.shape)
    for y in range(len(first)):
        for x in range(first.shape[1]):
            one, other = first[y, x], second[y, x]
            classes[y, x] = paints[one, other]
            hectares[one, other] += row_ha[y]
    return classes, hectares
