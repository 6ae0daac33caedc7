"""The forest in one window, judged with the land around it at the scale of a stand of trees."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from affine import Affine

from fieldnote.imagery.clouds import Colours, Mask, Reflectance, ndvi
from fieldnote.imagery.forest import canopy, veils
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import CLEAR
from fieldnote.imagery.screening import screen
from fieldnote.imagery.views import View, bands_of

_CELL_M = 10
"""The signs of a canopy were set for pixels of this size, so finer ones are averaged to it."""
_MOST_SAMPLES = 4
"""Along each side of a cell."""
_CLEAR_BLUE, _HAZE_IN_RED = 0.012, 0.6


@dataclass(frozen=True)
class Woods:
    """A region's edge does not count, or any green field would be an unbroken canopy."""

    views: Sequence[View]
    least_ndvi: float
    least_fall: float = math.inf

    def standing(self) -> Mask:
        """On the first date."""
        return self._in_window(self._trees)

    def field_rims(self) -> Mask:
        return self._in_window(canopy.rim_of_field(self._fallen, self._trees, self._cell_m))

    def obscured(self) -> Mask:
        """On the second date."""
        first, second = self._dates
        return self._in_window(veils.obscured(first, second, self._fallen, self._cell_m))

    @cached_property
    def _fallen(self) -> Mask:
        before, after = (ndvi(seen.red, seen.nir) for seen in self._dates)
        return before - after >= self.least_fall

    @cached_property
    def _trees(self) -> Mask:
        blue, red, nir = self._first
        green = ndvi(red, nir) >= self.least_ndvi
        if self.views[0].scene.level == "uncalibrated":
            return canopy.rough_canopy(red, green, self._cell_m)
        haze = np.fmax(blue - red / 2 - _CLEAR_BLUE, 0)
        red = np.asarray(red - _HAZE_IN_RED * haze)
        return canopy.canopy(red, nir, green, self._cell_m)

    @cached_property
    def _first(self) -> Colours:
        return self._colours(self._around(0))

    @cached_property
    def _dates(self) -> tuple[Colours, Colours]:
        second = self._around(1)
        screen([second], second.grid)
        return self._first, self._colours(second)

    @property
    def _window(self) -> PixelGrid:
        return self.views[0].grid

    @cached_property
    def _step(self) -> int:
        """Pixels along each side of a cell."""
        return max(1, round(_CELL_M / self._window.resolution_m))

    @property
    def _cell_m(self) -> float:
        return self._step * self._window.resolution_m

    @property
    def _margin(self) -> int:
        return math.ceil(canopy.REACH_M / self._cell_m)

    def _around(self, date: int) -> View:
        window, step, view = self._window, self._step, self.views[date]
        samples, corner = min(step, _MOST_SAMPLES), -self._margin * step
        width, height = (
            samples * (math.ceil(size / step) + 2 * self._margin)
            for size in (window.width, window.height)
        )
        placed = (
            window.transform @ Affine.translation(corner, corner) @ Affine.scale(step / samples)
        )
        grid = replace(window, transform=placed, width=width, height=height)
        return View(view.scene, grid, view.layers)

    def _colours(self, view: View) -> Colours:
        """Blue is NaN where a scene has none that can show haze."""
        red, nir = self._cells(view, "red"), self._cells(view, "nir")
        has_blue = view.scene.level != "uncalibrated" and "blue" in bands_of(view.scene)
        return Colours(self._cells(view, "blue") if has_blue else red * np.nan, red, nir)

    def _cells(self, view: View, band: str) -> Reflectance:
        seen = np.where(view.sky == CLEAR, view.reflectance(band), np.nan)
        if (samples := min(self._step, _MOST_SAMPLES)) == 1:
            return seen
        return np.asarray(seen.reshape(len(seen) // samples, samples, -1, samples).mean((1, 3)))

    def _in_window(self, cells: Mask) -> Mask:
        inner = cells[self._margin : -self._margin, self._margin : -self._margin]
        pixels = inner.repeat(self._step, axis=0).repeat(self._step, axis=1)
        return pixels[: self._window.height, : self._window.width]
