"""The runs of models that a measurement needs, and the pictures that they are shown."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from uuid import UUID

import numpy as np
import rasterio

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.runs import Picture, Run
from fieldnote.common.vocabulary.analyses import main_models
from fieldnote.common.vocabulary.cloud_models import cloud_model_for
from fieldnote.imagery.clouds import REACH_M
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import CLEAR
from fieldnote.imagery.layers import Pixels
from fieldnote.imagery.site import Site
from fieldnote.imagery.study import Study
from fieldnote.imagery.views import View, bands_of, grid_of, is_picture

_MARGIN_PX, _LEAST_MARGIN_M = 64, 30
"""A model also sees this much around the region, so that it finds an object on the edge whole."""
_SQUARE = 0.02


def prepare_runs(study: Study, inquiry_id: UUID) -> list[Run]:
    """Those of the cloud models come last."""
    scenes, runs = dict.fromkeys(study.scenes), []
    if cards := main_models(study.measurement.models):
        wanted = dict.fromkeys(study.analysis.outputs, True)
        for scene in scenes:
            picture = _make_picture(study, scene, cards, inquiry_id)
            runs += [Run(picture=picture, model=card, **wanted) for card in cards]
    for scene in scenes:
        if card := cloud_model_for(scene, study.measurement.models):
            picture = _make_picture(study, scene, [card], inquiry_id, REACH_M)
            runs.append(Run(picture=picture, model=card, maps=True))
    return runs


def _make_picture(
    study: Study,
    scene: Scene,
    cards: Sequence[ModelCard],
    inquiry_id: UUID,
    margin_m: float = _LEAST_MARGIN_M,
) -> Picture:
    asked_for = dict.fromkeys(band for card in cards for band in card.bands)
    bands = tuple(band for band in asked_for if band in bands_of(scene))
    site = _surroundings(study.site, grid_of(scene, bands, study.layers), margin_m)
    path = study.scratch / f"{scene.id}-{cards[0].digest[:12]}.tif"
    _write(path, study, scene, bands, site)
    file = study.store.hand_over(path, inquiry_id, f"{study.evidence_id}/{path.name}")
    return Picture(scene_id=scene.id, file=file, bands=bands, grid=site.grid.describe())


def _surroundings(site: Site, own: PixelGrid, margin_m: float) -> Site:
    """The site and a margin, in the scene's own pixels as far as they are square."""
    shape = site.grid.box if site.shape is None else site.shape & site.grid.box
    if own.crs != site.grid.crs:
        shape = own.project(site.grid.unproject(shape))
    margin_px = max(_MARGIN_PX, margin_m / own.resolution_m)
    margin = margin_px * max(own.transform.a, -own.transform.e)
    shape = shape.simplify(margin / 8).buffer(margin, quad_segs=2)
    window = own.window_around(shape)
    assert window, "the site lies in every scene"
    grid = own.crop(window)
    (across, down), side = grid.size_m, grid.resolution_m
    if not math.isclose(across / grid.width, down / grid.height, rel_tol=_SQUARE):
        grid = grid.resize(max(round(across / side), 1), max(round(down / side), 1))
    return replace(site, grid=grid, origin=(0, 0), shape=shape)


def _write(path: Path, study: Study, scene: Scene, bands: Sequence[str], site: Site) -> None:
    grid, finished = site.grid, is_picture(scene)
    with rasterio.open(
        path,
        "w",
        driver="GTiff",
        crs=grid.crs,
        transform=grid.transform,
        width=grid.width,
        height=grid.height,
        count=len(bands),
        dtype="uint8" if finished else "float32",
        nodata=0 if finished else np.nan,
        tiled=True,
        interleave="band",
        photometric="minisblack",
        sparse_ok=True,
        bigtiff="if_safer",
    ) as picture:
        for row in site.windows():
            for window in row:
                part = grid.crop(window)
                if (inside := site.inside(part)).any():
                    pixels = _pixels(View(scene, part, study.layers), bands, inside, finished)
                    picture.write(pixels, window=window)
            study.report((window.row_off + window.height) / grid.height)


def _pixels(view: View, bands: Sequence[str], inside: Pixels, finished: bool) -> Pixels:
    shown = (inside != 0) & (view.sky == CLEAR) & ~view.lacks(bands)
    if not finished:
        return np.where(shown, [view.reflectance(name) for name in bands], np.float32("nan"))
    # Black becomes the next shade up, since 0 marks no data.
    stored = np.fmax([view.channel(name).values for name in bands], 1)
    return np.asarray(stored.astype(np.uint8) * shown)
