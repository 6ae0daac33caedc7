"""An offset that no file states. One date cannot prove it, but a second of the same ground can."""

from collections.abc import Sequence

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.intake.calibration import OFFSET_IN_DOUBT
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.views import View, bands_of
from fieldnote.imagery.wording import day

_SAMPLE_PX = 512
_DARK_IN_LEAVES = "red", "green", "swir22"
_DENSE = 0.25
"""NIR less red, in dense vegetation. An offset leaves that difference as it is."""
_LEAST_DENSE_SHARE = 0.05
_DARK_RISE = 0.08, 0.12
_LEAST_NIR_RISE = 0.04


def unstated_offset(scenes: Sequence[Scene], site: PixelGrid, layers: Layers) -> Obstacle | None:
    """Plants that are dense on both dates do not grow brighter by 0.1 in both red and NIR."""
    in_doubt = [OFFSET_IN_DOUBT in scene.assumptions for scene in scenes]
    shared = [name for name in _DARK_IN_LEAVES if all(name in bands_of(s) for s in scenes)]
    if sorted(in_doubt) != [False, True] or not shared:
        return None
    low = shared[0]
    suspect, other = scenes if in_doubt[0] else scenes[::-1]
    width, height = min(site.width, _SAMPLE_PX), min(site.height, _SAMPLE_PX)
    middle = site.crop(
        Window((site.width - width) // 2, (site.height - height) // 2, width, height)
    )
    views = View(suspect, middle, layers), View(other, middle, layers)
    dark, nir = (np.array([view.reflectance(name) for view in views]) for name in (low, "nir"))
    dense = (nir - dark > _DENSE).all(axis=0)
    if dense.mean() < _LEAST_DENSE_SHARE:
        return None
    dark_rise, nir_rise = (np.median(band[0, dense] - band[1, dense]) for band in (dark, nir))
    if not _DARK_RISE[0] < dark_rise < _DARK_RISE[1] or nir_rise < _LEAST_NIR_RISE:
        return None
    detail = (
        f"Vegetation is about 0.1 brighter on {day(suspect)} than on {day(other)}, in both {low} "
        "and NIR. That points to haze, or to the 1000 that Sentinel-2 now adds to its values. If "
        "the sky was clear, add that scene again with its XML file, or with an offset of -0.1."
    )
    return Obstacle(kind="no_data", detail=detail, scene_ids=(suspect.id,))
