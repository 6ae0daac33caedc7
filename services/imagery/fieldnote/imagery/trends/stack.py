"""Every date's index over a site: read once, and kept on disk a window at a time."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.dark_ground import WATER_BANDS, reveal
from fieldnote.imagery.doubts import Reading, nothing_to_see
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.kernel import CLEAR, NO_DATA, Tally
from fieldnote.imagery.layers import WORKERS
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.screening import screen
from fieldnote.imagery.study import Study
from fieldnote.imagery.views import View, bands_of

Stored = NDArray[np.int16]
Samples = NDArray[np.float32]

UNIT: Final = 10_000
"""What an index of 1 is stored as."""
HIDDEN: Final = -2 * UNIT
ABSENT: Final = -3 * UNIT
MOST_READINGS = 2_000_000_000
"""Pixels times dates. Each takes two bytes of scratch space."""
# The layers of a sample.
INDEX, LOW, HIGH, VEIL = range(4)

_SAMPLE_PX = 4096
_LEAST_REFLECTANCE = 1e-6
_WATER_NIR = 0.08
_COLOURS = ("blue", "red", "nir")
_SIDES = {"at least": np.greater_equal, "above": np.greater, "at most": np.less_equal}


class _Layer(NamedTuple):
    """One window on one date."""

    stored: Stored
    sample: Samples
    sums: Floats
    by_scene: list[int]


@dataclass(frozen=True)
class Stack:
    """Each array has an entry for each date."""

    days: Sequence[date]
    scenes: Sequence[Scene]
    """The one that shows most."""
    covered_ha: Floats
    valid_ha: Floats
    area_ha: Floats
    seen_mean: Floats
    samples: Samples
    """Layers, dates, and pixels spread over the region. NaN where they are hidden."""
    folder: Path

    def read(self, window: Window) -> Stored | None:
        """Dates, rows and columns. None for a window outside the region."""
        if not (path := _path(self.folder, window)).exists():
            return None
        shape = len(self.days), window.height, window.width
        return np.asarray(np.memmap(path, np.int16, "r", shape=shape))


def read_stack(study: Study, until: float) -> Stack:
    """Progress is reported up to the fraction `until`."""
    dates = [list(tiles) for _, tiles in groupby(study.scenes, lambda scene: scene.acquired)]
    site = study.site
    masks = {
        window: np.packbits(inside)
        for row in site.windows()
        for window in row
        if (inside := site.inside(site.grid.crop(window))).any()
    }
    _check_size(sum(window.width * window.height for window in masks), len(dates), study)
    pixels = sum(int(np.bitwise_count(mask).sum()) for mask in masks.values())
    read = partial(_read_layer, study, masks, max(1, math.isqrt(pixels // _SAMPLE_PX)))
    jobs = ((tiles, window) for tiles in dates for window in masks)
    scenes, sums, samples = [], [], []
    with closing(in_parallel(read, jobs, WORKERS, 2 * WORKERS)) as layers:
        for done, tiles in enumerate(dates):
            parts = [_spill(next(layers), _path(study.scratch, window)) for window in masks]
            scenes.append(tiles[np.sum([part.by_scene for part in parts], axis=0).argmax()])
            sums.append(np.sum([part.sums for part in parts], axis=0))
            samples.append(np.hstack([part.sample for part in parts]))
            if done % math.ceil(len(dates) / 20) == 0:
                study.report(until * (done + 1) / len(dates))
    covered_ha, valid_ha, area_ha, valid_pixels, index_sums = np.transpose(sums)
    seen_mean = index_sums / np.maximum(valid_pixels, 1)
    days = [scene.acquired for scene in scenes]
    return Stack(
        days, scenes, covered_ha, valid_ha, area_ha, seen_mean, np.stack(samples, 1), study.scratch
    )


def dateless(grid: PixelGrid, hectares: Floats, pixels: int) -> Reading:
    """Of the region, covered and valid. Warnings for each of many dates would drown the rest."""
    region_ha, covered_ha, valid_ha = hectares
    fates = np.zeros((0, 0), np.int64)
    return Reading((), Tally(region_ha, covered_ha, valid_ha, pixels, np.zeros(0), fates), grid)


def _check_size(pixels: int, dates: int, study: Study) -> None:
    if not pixels:
        obstacle = nothing_to_see(dateless(study.site.grid, np.zeros(3), 0))
        assert obstacle, "the region has no pixel"
        raise Obstructed(obstacle)
    if pixels * dates > MOST_READINGS:
        detail = (
            f"{dates:,} dates of {pixels:,} pixels are more than the {MOST_READINGS:,} readings "
            "that a trend can take. Choose a smaller region or a shorter time."
        )
        raise Obstructed(Obstacle(kind="too_large", detail=detail))


def _path(folder: Path, window: Window) -> Path:
    return folder / f"{window.row_off}_{window.col_off}.stack"


def _spill(layer: _Layer, path: Path) -> _Layer:
    with path.open("ab") as file:
        layer.stored.tofile(file)
    return layer._replace(stored=np.empty(0, np.int16))


def _read_layer(
    study: Study,
    masks: dict[Window, NDArray[np.uint8]],
    step: int,
    job: tuple[Sequence[Scene], Window],
) -> _Layer:
    """Each pixel comes from the first of the date's tiles in which it is clear."""
    tiles, window = job
    shape = window.height, window.width
    inside = np.unpackbits(masks[window], count=math.prod(shape)).reshape(shape).view(np.bool_)
    covered, valid = np.zeros(shape, np.bool_), np.zeros(shape, np.bool_)
    index = np.zeros(shape, np.float32)
    sample = np.full((VEIL + 1, *inside[::step, ::step].shape), np.nan, np.float32)
    by_scene = []
    for view in _screened(study, tiles, window):
        low, high = map(view.reflectance, study.bands)
        if tuple(study.bands) == WATER_BANDS:  # Clear water may be at 0 in NIR, or a little under.
            np.maximum(low, 2 * _LEAST_REFLECTANCE, out=low)
        total = high + low
        covered |= inside & np.isfinite(total) & (view.sky != NO_DATA)
        clear = inside & (view.sky == CLEAR) & (np.minimum(low, high) > _LEAST_REFLECTANCE)
        by_scene.append(int(np.count_nonzero(clear)))
        clear &= ~valid & np.isfinite(total)
        np.divide(high - low, total, out=index, where=clear)
        seen = [band[::step, ::step] for band in (index, low, high)]
        np.copyto(sample, [*seen, _veil(view, step, seen[0])], where=clear[::step, ::step])
        valid |= clear

    present = valid & _SIDES[study.analysis.side](index, np.float32(study.analysis.level))
    row_ha = study.site.grid.row_ha[window.row_off :][: window.height]
    hectares = [np.count_nonzero(mask, axis=1) @ row_ha for mask in (covered, valid, present)]
    sums = np.array([*hectares, np.count_nonzero(valid), index.sum(dtype=np.float64)])
    stored = np.rint(index * UNIT).astype(np.int16)
    stored[~valid], stored[~covered] = HIDDEN, ABSENT
    return _Layer(stored, sample[:, inside[::step, ::step]], sums, by_scene)


def _screened(study: Study, tiles: Sequence[Scene], window: Window) -> Iterator[View]:
    for scene in tiles:
        view = View(scene, study.site.grid.crop(window), study.layers)
        screen([view], study.site.grid)
        reveal(view, study.bands)
        yield view


def _veil(view: View, step: int, like: Samples) -> Samples:
    """Blue less half of red, which haze raises. So does water, which therefore counts as 0."""
    if view.scene.level == "uncalibrated" or not bands_of(view.scene).keys() >= {*_COLOURS}:
        return np.zeros_like(like)
    blue, red, nir = (view.reflectance(name, step) for name in _COLOURS)
    is_land: Mask = nir > np.maximum(red, _WATER_NIR)
    return np.nan_to_num(np.where(is_land, blue - red / 2, 0))
