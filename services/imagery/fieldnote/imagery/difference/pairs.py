"""Two dates' pixels side by side, and the sample of them that a comparison is set by."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rasterio.windows import Window

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.difference.kernels import Planes
from fieldnote.imagery.doubts import UNLIKE_RESOLUTIONS
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import CLEAR
from fieldnote.imagery.layers import Pixels
from fieldnote.imagery.screening import screen
from fieldnote.imagery.site import Site, find_site
from fieldnote.imagery.study import Study
from fieldnote.imagery.survey import chips_of
from fieldnote.imagery.views import View, bands_of, grid_of, is_picture

_MOST_AVERAGED = 3
_SURROUNDINGS_PX = 1024
_CHIP_PX = 256
_ENOUGH_PIXELS = 20_000


Shift = tuple[int, int]
"""In rows and columns."""


class Shot(NamedTuple):
    """One date's pixels in a window, as they are stored."""

    bands: Sequence[Pixels]
    clear: Mask
    blacks: Sequence[float]
    """Each band's value for no light."""
    has_gamma: bool


class Pair(NamedTuple):
    values: Planes
    """By date and band, in proportion to the light."""
    usable: Mask


def read_shots(views: Sequence[View], bands: Sequence[str]) -> list[Shot]:
    coarsest_m = max(view.scene.resolution_m for view in views)
    return [_shot(view, bands, coarsest_m / view.scene.resolution_m) for view in views]


def overlay(shots: Sequence[Shot], shift: Shift = (0, 0), corner: Shift = (0, 0)) -> Pair:
    """The earlier shot from `corner` on, in whole cells, and the later moved back by `shift`."""
    size = shots[0].clear.shape
    framed = [(start + side + 1) // 2 * 2 for start, side in zip(corner, size, strict=True)]
    values = np.empty((2, len(shots[0].bands), *framed), np.float32)
    clear = np.zeros((2, *framed), np.bool_)
    for date, (shot, steps) in enumerate(zip(shots, ((0, 0), shift), strict=True)):
        source, target = zip(*map(_overlap, size, steps, corner), strict=True)
        clear[date][target] = shot.clear[source]
        for plane, band, black in zip(values[date], shot.bands, shot.blacks, strict=True):
            if shot.has_gamma:
                np.square(band[source], out=plane[target], dtype=np.float32)  # near enough
            else:
                np.subtract(band[source], black, out=plane[target], dtype=np.float32)
    return Pair(values, clear[0] & clear[1])


def _overlap(side: int, step: int, start: int) -> tuple[slice, slice]:
    """What stays of a row that is moved back by `step`, and where that goes."""
    length, first, to = max(side - abs(step), 0), max(step, 0), start + max(-step, 0)
    return slice(first, first + length), slice(to, to + length)


def _shot(view: View, bands: Sequence[str], fineness: float) -> Shot:
    if fineness > UNLIKE_RESOLUTIONS:
        values, gaps = _averaged(view, bands, min(max(round(fineness), 2), _MOST_AVERAGED))
    else:
        values, gaps = [view.channel(name).values for name in bands], view.lacks(bands)
    stored = [bands_of(view.scene)[name] for name in bands]
    blacks = [-band.offset / band.scale for band in stored]
    return Shot(values, ~gaps & (view.sky == CLEAR), blacks, is_picture(view.scene))


def _averaged(view: View, bands: Sequence[str], side: int) -> tuple[list[Pixels], Mask]:
    """A finer scene as a coarser sensor would see it, and where it lacks data."""
    height, width = view.grid.height, view.grid.width
    fine = View(view.scene, view.grid.resize(width * side, height * side), view.layers)
    cells = height, side, width, side
    means = [fine.channel(name).values.reshape(cells).mean((1, 3), np.float32) for name in bands]
    return means, np.asarray(fine.lacks(bands).reshape(cells).any((1, 3)))


def sample(study: Study, bands: Sequence[str]) -> list[list[Shot]]:
    """Chips of the site and the land around it, since all of a small region may have changed."""
    around = _surroundings(study)
    chips = list(_read(study, bands, around.grid, chips_of(around)))
    pixels = sum(map(_shared_pixels, chips))
    if pixels >= min(_ENOUGH_PIXELS, around.grid.width * around.grid.height / 20):
        return chips
    # The chips may have fallen on cloud or beside the data, so the site itself is searched.
    windows = [window for row in study.site.windows(_CHIP_PX) for window in row]
    random.Random(0).shuffle(windows)
    for chip in _read(study, bands, study.site.grid, windows):
        chips.append(chip)
        pixels += _shared_pixels(chip)
        if pixels >= _ENOUGH_PIXELS:
            break
    return chips


def _shared_pixels(shots: Sequence[Shot]) -> int:
    return int(np.count_nonzero(shots[0].clear & shots[1].clear))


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
) -> Iterator[list[Shot]]:
    """Only the windows that show some ground on both dates."""
    for window in windows:
        views = [View(scene, grid.crop(window), study.layers) for scene in study.scenes]
        screen(views, grid)
        if _shared_pixels(shots := read_shots(views, bands)):
            yield shots
