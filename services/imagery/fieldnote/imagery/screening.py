"""Which tests for missed cloud suit a scene, and marking what they find in its view."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.imagery import clouds
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import CLEAR, FLAGGED, HAZE, SHADOW, Bytes
from fieldnote.imagery.views import View, bands_of

_SCREEN_M = 20
"""The tests for missed cloud look at one pixel in about this many metres."""
_ALWAYS_SCREENED_PX = 2048**2
_SURROUNDINGS_M, _MOST_AROUND_PX = 500, 500
_FINEST_SCREENED_M = 2
"""Finer pictures are picked for a clear sky, and their roofs and yards fill whole samples."""


def shows_haze(scene: Scene) -> bool:
    """Whether haze can be told from the ground. Only surface products have an SCL."""
    return _shows_cloud(scene) and (scene.level == "surface" or _scl(scene))


def has_learned_clouds(scene: Scene) -> bool:
    return scene.cloud_band is not None and scene.cloud_band.scheme == "learned"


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


def _shows_cloud(scene: Scene) -> bool:
    return _reflects(scene, *clouds.Colours._fields) and scene.resolution_m >= _FINEST_SCREENED_M


def _reflects(scene: Scene, *bands: str) -> bool:
    return scene.level != "uncalibrated" and bands_of(scene).keys() >= set(bands)


def _scl(scene: Scene) -> bool:
    return scene.cloud_band is not None and scene.cloud_band.scheme == "scl"
