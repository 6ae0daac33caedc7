"""Water and burn scars, which masks take for shadow, and which an index of them must see."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fieldnote.imagery.clouds import BRIGHTEST_WATER, Mask, Reflectance
from fieldnote.imagery.kernel import CLEAR, FLAGGED, SHADOW
from fieldnote.imagery.views import View

WATER_BANDS, BURN_BANDS = ("nir", "green"), ("swir22", "nir")

_DARK, _CLOUD_SHADOW, _UNCLASSIFIED = 2, 3, 7
_BRIGHTEST_CHAR = 0.2
"""In NIR, where any cloud is brighter."""
_SUNLIT_SWIR = 0.06


class _Sign(NamedTuple):
    shows: Callable[[Reflectance, Reflectance], Mask]
    """Takes the index's two bands."""
    overrules: tuple[int, ...]
    """Classes of Sentinel-2's SCL."""


def _water(nir: Reflectance, green: Reflectance) -> Mask:
    return (nir < green) & (nir < BRIGHTEST_WATER)


def _char(swir: Reflectance, nir: Reflectance) -> Mask:
    """The sky sheds hardly any SWIR, so ground that is bright in it is in no shade."""
    return (swir > _SUNLIT_SWIR) & (swir > 0.8 * nir) & (nir < _BRIGHTEST_CHAR)


_SIGNS: dict[tuple[str, ...], _Sign] = {
    # A street under a cloud's shadow has the colours of water, so that flag stands.
    WATER_BANDS: _Sign(_water, (_DARK, _UNCLASSIFIED)),
    BURN_BANDS: _Sign(_char, (_DARK, _CLOUD_SHADOW, _UNCLASSIFIED)),
}


def sought(view: View, bands: Sequence[str]) -> Mask:
    """The dark ground that these bands look for, if any. Above the air, shade looks like it."""
    sign = _SIGNS.get(tuple(bands))
    if sign is None or view.scene.level != "surface":
        return np.zeros((view.grid.height, view.grid.width), np.bool_)
    return sign.shows(*map(view.reflectance, bands))


def reveal(view: View, bands: Sequence[str]) -> None:
    """Clear the sky over what was hidden for being dark, if it is what these bands look for."""
    sign, cloud_band = _SIGNS.get(tuple(bands)), view.scene.cloud_band
    if sign is None or view.scene.level == "uncalibrated" or not view.sky.any():
        return
    doubted = view.sky == SHADOW
    if cloud_band and cloud_band.scheme == "scl":
        table = np.isin(np.arange(256), sign.overrules).astype(np.uint8)
        doubted |= (view.sky == FLAGGED) & view.flags(cloud_band, table).view(np.bool_)
    if doubted.any():
        view.sky[doubted & sign.shows(*map(view.reflectance, bands))] = CLEAR
