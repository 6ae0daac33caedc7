"""Objects drawn at any scale: outlined where there is room, and as dots where there is none."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from rasterio.windows import Window
from scipy import ndimage

from fieldnote.common.runtime.shapes import Objects
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.legend import Legend, palette
from fieldnote.imagery.patches import Integers

_FINER = 2
"""Drawn this many times as fine and then reduced, for smooth edges."""
_LEAST_OUTLINED_PX = 6
_LARGEST_DOT_PX = 2
"""A radius."""
_MARGIN_PX = 4
"""A dot or a line reaches this far into the next tile."""
_FARTHEST_PX = 1e8
"""Pillow draws with 32-bit integers."""
_FILL_OPACITY = 70
_SHADE = (20, 20, 20, 170)
_CLEAR = (0, 0, 0, 0)


@dataclass(frozen=True)
class Sketch:
    """Plain arrays, which take a fraction of the memory of geometries."""

    grid: PixelGrid
    bounds: Floats
    codes: Integers
    first_rings: Integers
    """Where each object's rings start, and last where they all end."""
    holes: NDArray[np.bool_]
    first_corners: Integers
    """The same for each ring's corners."""
    corners: NDArray[np.float32]

    @classmethod
    def of(cls, found: Objects, grid: PixelGrid) -> Self:
        # The larger come first, so that they hide nothing that stands in their courtyards.
        found = found[np.argsort(-shapely.area(found.outlines), kind="stable")]
        parts, owners = shapely.get_parts(found.outlines, return_index=True)
        rings, part_numbers = shapely.get_rings(parts, return_index=True)
        return cls(
            grid,
            shapely.bounds(found.outlines),
            found.classes.astype(np.int16),
            np.searchsorted(owners[part_numbers], np.arange(len(found) + 1)),
            np.diff(part_numbers, prepend=-1) == 0,
            np.append(0, shapely.get_num_coordinates(rings).cumsum()),
            shapely.get_coordinates(rings).astype(np.float32),
        )

    def draw(self, onto: PixelGrid, legend: Legend) -> Image.Image:
        width, height = onto.width + 2 * _MARGIN_PX, onto.height + 2 * _MARGIN_PX
        padded = onto.crop(Window(-_MARGIN_PX, -_MARGIN_PX, width, height))
        canvas = padded.resize(width * _FINER, height * _FINER)
        image = Image.new("RGBA", (canvas.width, canvas.height))
        if len(near := self._near(onto)):
            scale, colours = self.grid.scale_onto(onto), palette(legend)
            sides = (self.bounds[near, 2:] - self.bounds[near, :2]).max(axis=1)
            small = sides * scale < _LEAST_OUTLINED_PX
            self._outline(near[~small], canvas, colours, image)
            if small.any():
                image.alpha_composite(self._dots(near[small], canvas, colours, scale))
        box = (np.array([0, 0, onto.width, onto.height]) + _MARGIN_PX) * _FINER
        return image.reduce(_FINER, tuple(box.tolist()))

    def _near(self, onto: PixelGrid) -> Integers:
        extent = onto.lonlat_box
        margin = _MARGIN_PX * extent.length / min(onto.width, onto.height)
        shared = self.grid.project(extent.buffer(margin, join_style="mitre"))
        # The bounds of nothing are NaN, which nothing meets.
        west, south, east, north = shared.bounds
        first, last = self.grid.from_map(west, north), self.grid.from_map(east, south)
        meets = (self.bounds[:, 2:] >= first) & (self.bounds[:, :2] <= last)
        return np.flatnonzero(meets.all(axis=1))

    def _outline(
        self, chosen: Integers, canvas: PixelGrid, colours: NDArray[np.uint8], image: Image.Image
    ) -> None:
        rings, owners = _ranges(self.first_rings, chosen)
        corners, _ = _ranges(self.first_corners, rings)
        points = self.grid.carry(self.corners[corners].astype(float), canvas)
        ends = np.diff(self.first_corners)[rings].cumsum()
        pieces = np.split(points.clip(-_FARTHEST_PX, _FARTHEST_PX), ends)[:-1]
        paths, inks = [piece.ravel().tolist() for piece in pieces], colours[self.codes[owners], :3]
        draw = ImageDraw.Draw(image)
        for path, ink, is_hole in zip(paths, inks.tolist(), self.holes[rings], strict=True):
            draw.polygon(path, _CLEAR if is_hole else (*ink, _FILL_OPACITY))
        # A dark edge keeps the line in sight on ground of its own colour.
        for path in paths:
            draw.line(path, _SHADE, 2 * _FINER + 1)
        for path, ink in zip(paths, inks.tolist(), strict=True):
            draw.line(path, tuple(ink), _FINER + 1)

    def _dots(
        self, chosen: Integers, canvas: PixelGrid, colours: NDArray[np.uint8], scale: float
    ) -> Image.Image:
        centres = (self.bounds[chosen, :2] + self.bounds[chosen, 2:]) / 2
        places = np.floor(self.grid.carry(centres, canvas)).astype(int)
        on_canvas = ((places >= 0) & (places < (canvas.width, canvas.height))).all(axis=1)
        codes = np.zeros((canvas.height, canvas.width), np.uint8)
        codes[*places[on_canvas].T[::-1]] = self.codes[chosen][on_canvas]

        # In a crowd dots shrink, so that it shows where they are dense.
        spacing = scale * math.sqrt(self.grid.width * self.grid.height / len(self.codes))
        radius = int(_FINER * min(spacing / 5, _LARGEST_DOT_PX))
        disc = np.hypot(*np.ogrid[-radius : radius + 1, -radius : radius + 1]) < radius + 0.5
        codes = ndimage.maximum_filter(codes, footprint=disc if radius else np.ones((_FINER,) * 2))
        pixels = colours[codes]
        if radius >= _FINER:
            pixels[ndimage.maximum_filter(codes, 3) > codes] = _SHADE
        return Image.fromarray(pixels)


def _ranges(firsts: Integers, chosen: Integers) -> tuple[Integers, Integers]:
    """Every number from `firsts[n]` to before `firsts[n + 1]` for each chosen n, and its n."""
    sizes = firsts[chosen + 1] - firsts[chosen]
    starts = firsts[chosen] - (sizes.cumsum() - sizes)
    return np.arange(sizes.sum()) + starts.repeat(sizes), chosen.repeat(sizes)
