"""What a scene shows on one grid: its bands, and what hides the ground."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
from rasterio.errors import RasterioIOError
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Band, Scene
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.imagery import clouds
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.intake.dates import Acquired
from fieldnote.imagery.kernel import CLEAR, FLAGGED, HAZE, SHADOW, Bytes, Channel
from fieldnote.imagery.layers import Layers

_SCREEN_M = 20
"""The tests for missed cloud look at one pixel in about this many metres."""
_ALWAYS_SCREENED_PX = 2048**2
_SURROUNDINGS_M, _MOST_AROUND_PX = 500, 500
_FINEST_SCREENED_M = 2
"""Finer pictures are picked for a clear sky, and their roofs and yards fill whole samples."""


class Obstructed(Exception):
    """Ends a measurement from any depth."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle.detail)
        self.obstacle = obstacle


def day(scene: Scene) -> str:
    """The date, as far as it is known."""
    return str(Acquired(scene.acquired, scene.date_precision))


def is_picture(scene: Scene) -> bool:
    """Whether its values were made to be looked at."""
    return scene.eight_bit and scene.level == "uncalibrated"


def bands_of(scene: Scene) -> dict[str, Band]:
    return {band.name: band for band in scene.bands}


def grid_of(scene: Scene, bands: Sequence[str], layers: Layers) -> PixelGrid:
    """The finest of the named bands' grids."""
    grids = [layers.grid(bands_of(scene)[name].file) for name in bands]
    return min(grids, key=lambda grid: abs(grid.transform.a))


def shows_haze(scene: Scene) -> bool:
    """Whether haze can be told from the ground. Only surface products have an SCL."""
    return _shows_cloud(scene) and (scene.level == "surface" or _scl(scene))


def has_learned_clouds(scene: Scene) -> bool:
    return scene.cloud_band is not None and scene.cloud_band.scheme == "learned"


def _shows_cloud(scene: Scene) -> bool:
    return _reflects(scene, *clouds.Colours._fields) and scene.resolution_m >= _FINEST_SCREENED_M


def _reflects(scene: Scene, *bands: str) -> bool:
    return scene.level != "uncalibrated" and bands_of(scene).keys() >= set(bands)


def _scl(scene: Scene) -> bool:
    return scene.cloud_band is not None and scene.cloud_band.scheme == "scl"


@dataclass
class View:
    """A band is read when it is first needed."""

    scene: Scene
    grid: PixelGrid
    layers: Layers
    _channels: dict[str, Channel] = field(default_factory=dict)

    def channel(self, name: str) -> Channel:
        if name not in self._channels:
            band = bands_of(self.scene)[name]
            with self._decoding():
                values = self.layers.values(band.file, band.index, self.grid)
            with np.errstate(over="ignore"):
                nodata = np.array(band.nodata, np.float32)
            self._channels[name] = Channel(values, band.scale, band.offset, nodata)
        return self._channels[name]

    def reflectance(self, name: str, step: int = 1) -> clouds.Reflectance:
        """Of every `step`th pixel, and NaN where there is no data."""
        stored, scale, offset, nodata = self.channel(name)
        values = stored[::step, ::step].astype(np.float32)
        for value in nodata:
            values[values == value] = np.nan
        values *= scale
        values += offset
        return values

    def lacks(self, bands: Sequence[str]) -> clouds.Mask:
        """Where a band has no data. In a picture all must lack it, as a colour may well hold 0."""
        gaps = []
        for values, _, _, nodata in map(self.channel, bands):
            gaps.append(~np.isfinite(values))
            for value in nodata:
                gaps[-1] |= values == value
        return np.asarray((np.all if is_picture(self.scene) else np.any)(gaps, axis=0))

    @cached_property
    def sky(self) -> Bytes:
        """The cloud band's verdict on each pixel, to which `screen` adds."""
        if band := self.scene.cloud_band:
            table = clouds.flag_table(band.scheme)
            with self._decoding():
                return self.layers.codes(band.file, band.index, self.grid, table)
        return np.full((self.grid.height, self.grid.width), CLEAR, np.uint8)

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except RasterioIOError as error:
            detail = f"A file of the scene of {day(self.scene)} is damaged. Add a fresh copy."
            obstacle = Obstacle(kind="no_data", detail=detail, scene_ids=(self.scene.id,))
            raise Obstructed(obstacle) from error


def screen(views: Sequence[View], site: PixelGrid) -> None:
    """Mark the cloud and shadow that each date's flags missed, in one window of a site."""
    is_plot = min(site.width, site.height) * site.resolution_m < _SURROUNDINGS_M
    if not (is_plot and any(_shows_cloud(view.scene) for view in views)):
        _screen(views, site)
        return
    # A plot holds too little of a cloud to tell it by, so it is judged with the land around it.
    grid, margin = (
        views[0].grid,
        min(math.ceil(_SURROUNDINGS_M / site.resolution_m), _MOST_AROUND_PX),
    )
    around = grid.crop(Window(-margin, -margin, grid.width + 2 * margin, grid.height + 2 * margin))
    wider = [View(view.scene, around, view.layers) for view in views]
    _screen(wider, site)
    for view, wide in zip(views, wider, strict=True):
        view.sky[:] = wide.sky[margin:-margin, margin:-margin]


def screen_small_clouds(view: View, site: PixelGrid) -> None:
    """Mark what `screen` leaves, in a scene with no cloud band, at the risk of hiding roofs."""
    if view.scene.cloud_band or not _shows_cloud(view.scene):
        return
    step = max(1, round(_SCREEN_M / site.resolution_m))
    seen = clouds.Colours(*(view.reflectance(name, step) for name in clouds.Colours._fields))
    passed = view.sky[::step, ::step] == CLEAR
    _mark(view.sky, clouds.cumulus(seen, passed, site.resolution_m * step), step, HAZE)


def _screen(views: Sequence[View], site: PixelGrid) -> None:
    step = max(1, round(_SCREEN_M / site.resolution_m))
    pixel_m = site.resolution_m * step
    reflectance = cache(lambda date, name: views[date].reflectance(name, step))
    for date, view in enumerate(views):
        if not _needs_screening(view, site):
            continue
        seen = clouds.Colours(*(reflectance(date, name) for name in clouds.Colours._fields))
        passed = (view.sky[::step, ::step] == CLEAR) & np.isfinite(seen.red)
        if not shows_haze(view.scene):
            _mark(view.sky, clouds.overcast(seen, passed, pixel_m), step, HAZE)
            continue
        cloud = clouds.missed_cloud(seen, passed, pixel_m, tight_flags=_scl(view.scene))
        _mark(view.sky, cloud, step, HAZE)
        other = 1 - date
        if len(views) == 2 and _reflects(views[other].scene, "red", "nir"):
            red, nir = reflectance(other, "red"), reflectance(other, "nir")
            passed &= views[other].sky[::step, ::step] == CLEAR
            _mark(view.sky, clouds.missed_shadow(seen, red, nir, passed, pixel_m), step, SHADOW)


def _needs_screening(view: View, site: PixelGrid) -> bool:
    """On a large site, a window in which a cloud band flags nothing is taken to be clear.

    A model has no such credit, since it can miss an even veil altogether.
    """
    if not _shows_cloud(view.scene):
        return False
    is_small = site.width * site.height <= _ALWAYS_SCREENED_PX
    has_own_band = view.scene.cloud_band and not has_learned_clouds(view.scene)
    return is_small or not has_own_band or bool((view.sky == FLAGGED).any())


def _mark(sky: Bytes, found: clouds.Mask, step: int, fate: int) -> None:
    if found.any():
        height, width = sky.shape
        everywhere = found.repeat(step, axis=1).repeat(step, axis=0)[:height, :width]
        sky[everywhere & (sky == CLEAR)] = fate
