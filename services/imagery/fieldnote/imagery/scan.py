"""Classifying a site's pixels, one window at a time."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TypeVar

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Band, Scene
from fieldnote.imagery import clouds
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import (
    CLEAR,
    FLAGGED,
    HAZE,
    NO_DATA,
    SHADOW,
    Bytes,
    Channel,
    Observation,
    Rule,
    Tally,
    classify,
)
from fieldnote.imagery.layers import WORKERS, Layers
from fieldnote.imagery.patches import Strip
from fieldnote.imagery.site import Site

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_ALWAYS_SCREENED_PX = 2048**2


def bands_of(scene: Scene) -> dict[str, Band]:
    return {band.name: band for band in scene.bands}


def grid_of(scene: Scene, bands: Sequence[str], layers: Layers) -> PixelGrid:
    """The finest of the named bands' grids."""
    grids = [layers.grid(bands_of(scene)[name].file) for name in bands]
    return max(grids, key=lambda grid: grid.width)


def has_colours(scene: Scene) -> bool:
    """Whether the tests for missed cloud have what they need."""
    return scene.level != "uncalibrated" and bands_of(scene).keys() >= set(clouds.Colours._fields)


def is_surface(scene: Scene) -> bool:
    """Only surface products have a scene classification, whatever their files are called."""
    return scene.level == "surface" or _has_scl(scene)


def _has_scl(scene: Scene) -> bool:
    return scene.cloud_band is not None and scene.cloud_band.scheme == "scl"


@dataclass
class View:
    """One scene on one grid. A band is read when it is first needed."""

    scene: Scene
    grid: PixelGrid
    layers: Layers
    _channels: dict[str, Channel] = field(default_factory=dict)

    def channel(self, name: str) -> Channel:
        if name not in self._channels:
            band = bands_of(self.scene)[name]
            values = self.layers.values(band.file, band.index, self.grid)
            with np.errstate(over="ignore"):
                nodata = np.array(band.nodata, np.float32)
            self._channels[name] = Channel(values, band.scale, band.offset, nodata)
        return self._channels[name]

    def reflectance(self, name: str, step: int = 1) -> clouds.Reflectance:
        """Of every `step`th pixel, and NaN where there is no data."""
        values, scale, offset, nodata = self.channel(name)
        values = np.array(values[::step, ::step])
        for value in nodata:
            values[values == value] = np.nan
        return values * np.float32(scale) + np.float32(offset)

    def flags(self) -> Bytes:
        if band := self.scene.cloud_band:
            return self.layers.codes(
                band.file, band.index, self.grid, clouds.flag_table(band.scheme)
            )
        return np.full((self.grid.height, self.grid.width), CLEAR, np.uint8)


@dataclass
class Scan:
    scenes: Sequence[Scene]
    bands: Sequence[str]
    rule: Rule
    site: Site
    layers: Layers
    _tallies: list[Tally] = field(default_factory=list)

    @property
    def tally(self) -> Tally:
        """Of the windows done so far."""
        return Tally(*map(sum, zip(*self._tallies, strict=True)))  # type: ignore[arg-type]

    def strips(self) -> Generator[Strip, None, None]:
        """The whole site from the top down, classified on every core."""
        rows = self.site.windows()
        windows = (window for row in rows for window in row)
        # The cores work on the next strip while the caller works on this one.
        with closing(_in_parallel(self._classify, windows, len(rows[0]) + WORKERS)) as done:
            for row in rows:
                classes, tallies = zip(*islice(done, len(row)), strict=True)
                self._tallies += tallies
                yield Strip(row[0].row_off, np.hstack(classes))

    def sample(self, windows: Iterable[Window]) -> Tally:
        self._tallies += [tally for _, tally in map(self._classify, windows)]
        return self.tally

    def _classify(self, window: Window) -> tuple[Bytes, Tally]:
        part = self.site.grid.crop(window)
        inside = self.site.inside(part)
        if not inside.any():
            fates = np.zeros((2, NO_DATA + 1), np.int64)
            return inside, Tally(0, 0, 0, 0, np.zeros(2), fates)
        views = [View(scene, part, self.layers) for scene in self.scenes]
        low, high = self.bands
        seen = [
            Observation(view.channel(low), view.channel(high), sky)
            for view, sky in zip(views, self._skies(views), strict=True)
        ]
        return classify(
            seen[0], seen[-1], inside, self.rule, self.site.grid.row_ha[window.row_off :]
        )

    def _skies(self, views: Sequence[View]) -> list[Bytes]:
        """Each date's flags, with the cloud and shadow that they missed."""
        skies = [view.flags() for view in views]
        step = self._step
        pixel_m = self.site.grid.resolution_m * step
        for view, other, sky in zip(views, views[::-1], skies, strict=True):
            if not self._needs_screening(view.scene, sky):
                continue
            seen = clouds.Colours(
                *(view.reflectance(name, step) for name in clouds.Colours._fields)
            )
            passed = (sky[::step, ::step] == CLEAR) & np.isfinite(seen.red)
            if not is_surface(view.scene):
                _mark(sky, clouds.overcast(seen, passed, pixel_m), step, HAZE)
                continue
            cloud = clouds.missed_cloud(seen, passed, pixel_m, tight_flags=_has_scl(view.scene))
            _mark(sky, cloud, step, HAZE)
            if other is not view and has_colours(other.scene):
                red, nir = other.reflectance("red", step), other.reflectance("nir", step)
                passed &= skies[other is views[1]][::step, ::step] == CLEAR
                shadow = clouds.missed_shadow(seen, clouds.Colours(red, red, nir), passed, pixel_m)
                _mark(sky, shadow, step, SHADOW)
        return skies

    @cached_property
    def _step(self) -> int:
        return max(1, round(clouds.SCREEN_M / self.site.grid.resolution_m))

    def _needs_screening(self, scene: Scene, sky: Bytes) -> bool:
        """On a large site, a window in which a cloud band flags nothing is taken to be clear."""
        is_small = self.site.grid.width * self.site.grid.height <= _ALWAYS_SCREENED_PX
        return has_colours(scene) and bool(
            is_small or not scene.cloud_band or (sky == FLAGGED).any()
        )


def _mark(sky: Bytes, found: clouds.Mask, step: int, fate: int) -> None:
    if found.any():
        height, width = sky.shape
        everywhere = found.repeat(step, axis=1).repeat(step, axis=0)[:height, :width]
        sky[everywhere & (sky == CLEAR)] = fate


def _in_parallel(
    work: Callable[[ItemT], ResultT], items: Iterable[ItemT], ahead: int
) -> Generator[ResultT, None, None]:
    """Like `map`, with at most `ahead` results waiting."""
    with ThreadPoolExecutor(WORKERS) as pool:
        pending: deque[Future[ResultT]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
