"""The runs of models that a measurement needs, and the pictures that they are shown."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from uuid import UUID, uuid5

import numpy as np
import rasterio
import shapely
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.runs import Output, Picture, Run
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.common.vocabulary.analyses import ANALYSES, main_models
from fieldnote.common.vocabulary.cloud_models import cloud_model_for
from fieldnote.imagery.clouds import REACH_M
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import CLEAR
from fieldnote.imagery.layers import WORKERS, Layers, Pixels
from fieldnote.imagery.past_runs import recall
from fieldnote.imagery.site import Site
from fieldnote.imagery.study import Study
from fieldnote.imagery.views import View, bands_of, grid_of, is_picture

_MARGIN_PX, _LEAST_MARGIN_M = 64, 30
"""A model also sees this much around the region, so that it finds an object on the edge whole."""
_SQUARE = 0.02


def prepare_runs(study: Study, inquiry_id: UUID) -> list[Run | Output]:
    """Each run that has to be made, or else the output that it had before."""
    scenes, prepared = dict.fromkeys(study.scenes), []
    if cards := main_models(study.measurement.models):
        for scene in scenes:
            prepared += _prepare(study, scene, cards, inquiry_id, optional=False)
    for scene in scenes:
        if card := cloud_model_for(scene, study.measurement.models):
            prepared += _prepare(study, scene, [card], inquiry_id, optional=True)
    return prepared


def _prepare(
    study: Study, scene: Scene, cards: Sequence[ModelCard], inquiry_id: UUID, *, optional: bool
) -> list[Run | Output]:
    """The runs of one picture. Only a cloud model is optional."""
    asked_for = dict.fromkeys(band for card in cards for band in card.bands)
    bands = tuple(band for band in asked_for if band in bands_of(scene))
    margin_m = REACH_M if optional else _LEAST_MARGIN_M
    site = _surroundings(study.site, grid_of(scene, bands, study.layers), margin_m)
    path = study.scratch / f"{_picture_id(scene, bands, site)}.tif"
    file = study.store.work_key(inquiry_id, path.name)
    picture = Picture(scene_id=scene.id, file=file, bands=bands, grid=site.grid.describe())

    needed = ("maps",) if optional else study.analysis.outputs
    prepared = []
    for card in cards:
        wanted = dict.fromkeys(needed + _useful_later(study, card), True)
        run = Run(picture=picture, model=card, optional=optional, **wanted)
        prepared.append(recall(run, needed, study.store, inquiry_id) or run)
    if any(isinstance(each, Run) for each in prepared):
        _write(path, study, scene, bands, site)
        study.store.hand_over(path, inquiry_id, path.name)
    return prepared


def _useful_later(study: Study, card: ModelCard) -> tuple[str, ...]:
    """What a change of the target would take, unless maps of other classes come with that."""
    change = ANALYSES.get(("change", target := study.measurement.target))
    return change.outputs if change and card.classes == (target,) else ()


def _picture_id(scene: Scene, bands: Sequence[str], site: Site) -> UUID:
    """Any method's version may have been raised for a change in how models are run."""
    versions = [row.method_version for row in ANALYSES.values()]
    grid, outline = site.grid.describe().model_dump_json(), shapely.to_wkb(site.shape, hex=True)
    return uuid5(scene.id, f"{versions} {bands} {grid} {outline}")


def _surroundings(site: Site, own: PixelGrid, margin_m: float) -> Site:
    """The site and a margin, in the scene's own pixels as far as they are square."""
    shape = site.grid.box if site.shape is None else site.shape & site.grid.box
    if own.crs != site.grid.crs:
        shape = own.project(site.grid.unproject(shape))
    margin_px = max(_MARGIN_PX, margin_m / own.resolution_m)
    margin = margin_px * max(own.transform.a, -own.transform.e)
    shape = shape.normalize().simplify(margin / 8).buffer(margin, quad_segs=2)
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
        **grid.profile,
        count=len(bands),
        dtype="uint8" if finished else "float32",
        nodata=0 if finished else np.nan,
        tiled=True,
        interleave="band",
        photometric="minisblack",
        sparse_ok=True,
        bigtiff="if_safer",
    ) as picture:
        windows = [window for row in site.windows() for window in row]
        read = partial(_pixels, study.layers, scene, bands, site)
        parts = in_parallel(read, windows, WORKERS, ahead=WORKERS)
        for window, pixels in zip(windows, parts, strict=True):
            if pixels is not None:
                picture.write(pixels, window=window)
            if not window.col_off:
                study.report(window.row_off / grid.height)


def _pixels(
    layers: Layers, scene: Scene, bands: Sequence[str], site: Site, window: Window
) -> Pixels | None:
    """None if the window lies outside the site."""
    part = site.grid.crop(window)
    if not (inside := site.inside(part)).any():
        return None
    view = View(scene, part, layers)
    shown = (inside != 0) & (view.sky == CLEAR) & ~view.lacks(bands)
    if not is_picture(scene):
        return np.where(shown, [view.reflectance(name) for name in bands], np.float32("nan"))
    # Black becomes the next shade up, since 0 marks no data.
    stored = np.fmax([view.channel(name).values for name in bands], 1)
    return np.asarray(stored.astype(np.uint8) * shown)
