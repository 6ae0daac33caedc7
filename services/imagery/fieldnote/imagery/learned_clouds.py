"""A cloud model's map, checked against the pixels, as the cloud band of a scene that has none."""

from dataclasses import replace

import numpy as np
import rasterio
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import CloudBand, Scene
from fieldnote.common.vocabulary.cloud_models import CLASSES, cloud_model_for
from fieldnote.imagery import clouds
from fieldnote.imagery.dark_ground import sought
from fieldnote.imagery.site import Site
from fieldnote.imagery.study import Study
from fieldnote.imagery.views import View, bands_of

_CLOUD, _SHADOW = (1 + CLASSES.index(name) for name in ("clouds", "shadows"))
_SURE = 0.95 * 255


def with_learned_clouds(study: Study) -> Study:
    return replace(study, scenes=[_with_band(study, scene) for scene in study.scenes])


def _with_band(study: Study, scene: Scene) -> Scene:
    """A model that failed has no output."""
    card = cloud_model_for(scene, study.measurement.models)
    outputs = {(each.run.picture.scene_id, each.run.model.digest): each for each in study.outputs}
    output = card and outputs.get((scene.id, card.digest))
    if not (output and output.uses and (maps := output.maps)):
        return scene
    grid, path = study.layers.grid(maps), study.scratch / f"{scene.id}.clouds.tif"
    with rasterio.open(
        path,
        "w",
        **grid.profile,
        count=1,
        dtype="uint8",
        tiled=True,
        compress="deflate",
    ) as band:
        for row in Site(grid, (0, 0), None, 1).windows():
            for window in row:
                band.write(_hidden(study, scene, maps, window).astype(np.uint8), 1, window=window)
    learned = CloudBand(scheme="learned", file=study.layers.borrow(path), index=1)
    return scene.model_copy(update={"cloud_band": learned})


def _hidden(study: Study, scene: Scene, maps: str, window: Window) -> clouds.Mask:
    """A window is judged with the land around it, where the cloud that shades it may lie."""
    layers = study.layers
    grid = layers.grid(maps)
    wide = grid.widen(window, round(clouds.REACH_M / grid.resolution_m))
    around = grid.crop(wide)
    sure = layers.values(maps, 1 + _CLOUD, around) >= _SURE
    if not sure.any():
        return np.zeros((window.height, window.width), np.bool_)
    likeliest, view = layers.values(maps, 1, around), View(scene, around, layers)
    changed = sought(view, study.analysis.bands)
    for other in study.scenes:
        if other.id != scene.id and bands_of(other).keys() >= {"red", "nir"}:
            then = View(other, around, layers).reflectance
            now = view.reflectance
            changed |= clouds.stripped(now("red"), now("nir"), (then("red"), then("nir")))
    marks = clouds.Marks(likeliest == _CLOUD, sure, likeliest == _SHADOW)
    hidden = clouds.believed(marks, view.reflectance("blue"), changed, grid.resolution_m)
    top, left = window.row_off - wide.row_off, window.col_off - wide.col_off
    return hidden[top : top + window.height, left : left + window.width]
