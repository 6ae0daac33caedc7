"""Two dates' pixels side by side, and the sample of them that a comparison is set by."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rasterio.windows import Window

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import CLEAR
from fieldnote.imagery.methods.difference_kernels import Planes
from fieldnote.imagery.site import Site, find_site
from fieldnote.imagery.study import UNLIKE_RESOLUTIONS, Study
from fieldnote.imagery.survey import chips_of
from fieldnote.imagery.views import View, grid_of, is_picture, screen

_MOST_AVERAGED = 3
_SURROUNDINGS_PX = 1024
_CHIP_PX = 256
_ENOUGH_PIXELS = 20_000


class Pair(NamedTuple):
    values: Planes
    """By date and band, in any unit that grows in step with the light."""
    clear: Mask
    """By date."""

    @property
    def usable(self) -> Mask:
        return np.asarray(self.clear[0] & self.clear[1])


def read_pair(views: Sequence[View], bands: Sequence[str]) -> Pair:
    size = views[0].grid.height, views[0].grid.width
    pair = Pair(np.empty((2, len(bands), *size), np.float32), np.empty((2, *size), np.bool_))
    coarsest_m = max(view.scene.resolution_m for view in views)
    for view, values, clear in zip(views, *pair, strict=True):
        ratio = coarsest_m / view.scene.resolution_m
        if ratio > UNLIKE_RESOLUTIONS:
            values[:], gaps = _averaged(view, bands, min(max(round(ratio), 2), _MOST_AVERAGED))
        else:
            np.stack([view.channel(name).values for name in bands], out=values)
            gaps = view.lacks(bands)
        if is_picture(view.scene):
            np.square(values, out=values)  # It undoes the gamma, near enough.
        clear[:] = ~gaps & (view.sky == CLEAR)
    return pair


def _averaged(view: View, bands: Sequence[str], side: int) -> tuple[list[Planes], Mask]:
    """A finer scene as a coarser sensor would see it, and where it lacks data."""
    height, width = view.grid.height, view.grid.width
    fine = View(view.scene, view.grid.resize(width * side, height * side), view.layers)
    cells = height, side, width, side
    means = [fine.channel(name).values.reshape(cells).mean((1, 3), np.float32) for name in bands]
    return means, np.asarray(fine.lacks(bands).reshape(cells).any((1, 3)))


def sample(study: Study, bands: Sequence[str]) -> list[Pair]:
    """Chips of the site and the land around it, since all of a small region may have changed."""
    around = _surroundings(study)
    pairs = list(_read(study, bands, around.grid, chips_of(around)))
    pixels = sum(np.count_nonzero(pair.usable) for pair in pairs)
    if pixels >= min(_ENOUGH_PIXELS, around.grid.width * around.grid.height / 20):
        return pairs
    # The chips may have fallen on cloud or beside the data, so the site itself is searched.
    windows = [window for row in study.site.windows(_CHIP_PX) for window in row]
    random.Random(0).shuffle(windows)
    for pair in _read(study, bands, study.site.grid, windows):
        pairs.append(pair)
        pixels += np.count_nonzero(pair.usable)
        if pixels >= _ENOUGH_PIXELS:
            break
    return pairs


def _surroundings(study: Study) -> Site:
    grids = [grid_of(scene, study.bands, study.layers) for scene in study.scenes]
    whole = find_site([grids[study.grid_date], *grids], None, study.store)
    assert isinstance(whole, Site)
    (left, top), grid = np.subtract(study.site.origin, whole.origin).tolist(), study.site.grid
    window = whole.grid.widen(Window(left, top, grid.width, grid.height), _SURROUNDINGS_PX)
    origin = whole.origin[0] + window.col_off, whole.origin[1] + window.row_off
    return replace(whole, grid=whole.grid.crop(window), origin=origin)


def _read(
    study: Study, bands: Sequence[str], grid: PixelGrid, windows: Sequence[Window]
) -> Iterator[Pair]:
    """Only the windows that show some ground on both dates."""
    for window in windows:
        views = [View(scene, grid.crop(window), study.layers) for scene in study.scenes]
        screen(views, grid)
        if (pair := read_pair(views, bands)).usable.any():
            yield pair
