"""Scenes as they are shown to a reader."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import CLEAR, FLAGGED
from fieldnote.imagery.page import PAPER
from fieldnote.imagery.views import View, bands_of, is_picture

TRUE_COLOUR = ("red", "green", "blue")
_GAMMA = 0.65
_THICKEST_VEIL = 0.1
_VEILED = 0.8
"""The share of the darkest reflectance that is taken for the veil."""


def take_photos(
    views: Sequence[View], bands: Sequence[str], index: str, outside: Mask
) -> tuple[list[Image.Image], str]:
    """One of each date, and words for what they show. Every scene has `bands`."""
    if all(bands_of(view.scene).keys() >= set(TRUE_COLOUR) for view in views):
        colours, shown = _stretched(views, TRUE_COLOUR), "True colour"
    elif index:
        colours = [ramp(view, bands) for view in views]
        shown = f"{index}, from brown (low) to green (high)"
    else:
        colours = [grey.repeat(3, axis=2) for grey in _stretched(views, bands[:1])]
        shown = f"The {bands[0]} band"
    return [_photo(colour, outside) for colour in colours], shown


def shared_bands(scenes: Sequence[Scene]) -> list[str]:
    """Red first, which tells ground from plants best."""
    shared = set.intersection(*(set(bands_of(scene)) for scene in scenes))
    return sorted(shared, key=lambda name: (name != "red", name))


def whites_of(views: Sequence[View], bands: Sequence[str]) -> list[float]:
    """Calibrated dates share one stretch, so that a difference on the page is one on the ground."""
    whites = []
    for view in views:
        clear = ~view.lacks(bands) & (view.sky == CLEAR)
        usual, white = np.percentile(_stack(view, bands)[clear] if clear.any() else 1, (75, 99))
        if view.scene.level != "uncalibrated":
            white = min(white, max(0.3, 2.5 * usual))  # Or unflagged cloud would darken the land.
        whites.append(float(white) or 1)
    if all(view.scene.level != "uncalibrated" for view in views):
        return [float(np.clip(max(whites), 0.12, 0.6))] * len(views)
    return whites


def blacks_of(views: Sequence[View], bands: Sequence[str]) -> Floats:
    """For each band, about the veil that the air lays over even the darkest ground."""
    pixels = np.concatenate([_stack(view, bands)[~view.lacks(bands)] for view in views])
    if not len(pixels) or any(view.scene.level == "uncalibrated" for view in views):
        return np.zeros(len(bands))
    darkest = np.percentile(pixels, 0.5, axis=0).clip(0, _THICKEST_VEIL)
    # Above the air the veil is blue. Once it is corrected for, a dark band is the ground's colour.
    if views[0].scene.level == "surface":
        darkest[:] = darkest.min()
    return np.asarray(_VEILED * darkest)


def stretch(view: View, bands: Sequence[str], white: float, black: Floats | float = 0) -> Floats:
    """Each band from 0 to 1, and NaN where there is no data."""
    shares = ((_stack(view, bands) - black) / (white - black)).clip(0, 1)
    return np.asarray(shares ** (1 if is_picture(view.scene) else _GAMMA))


def _stretched(views: Sequence[View], bands: Sequence[str]) -> list[Floats]:
    whites = whites_of(views, bands)
    return [stretch(view, bands, white) for view, white in zip(views, whites, strict=True)]


def _stack(view: View, bands: Sequence[str]) -> Floats:
    stack = np.dstack([view.reflectance(name) for name in bands])
    return np.where(view.lacks(bands)[..., None], np.nan, np.nan_to_num(stack))


def ramp(view: View, bands: Sequence[str]) -> Floats:
    low, high = map(view.reflectance, bands)
    with np.errstate(divide="ignore", invalid="ignore"):
        index = (high - low) / (high + low)
    stops = (-0.1, 0.3, 0.6, 0.95)
    ramp = ((0.5, 0.92, 0.5, 0.03), (0.35, 0.86, 0.7, 0.3), (0.2, 0.62, 0.3, 0.14))
    colours = np.dstack([np.interp(index, stops, levels) for levels in ramp])
    colours[view.sky == FLAGGED] = 0.9  # Or cloud would look like bare ground.
    return colours


def _photo(colour: Floats, outside: Mask) -> Image.Image:
    """What lies outside the region fades, and what has no data is left blank."""
    paper = np.array(PAPER)
    pixels = np.where(np.isnan(colour).any(axis=2, keepdims=True), paper, colour * 255)
    pixels[outside] = 0.45 * pixels[outside] + 0.55 * paper
    return Image.fromarray(pixels.astype(np.uint8))
