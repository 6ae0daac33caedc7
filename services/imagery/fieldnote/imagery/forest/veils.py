"""Water and haze, which lower the NDVI of a forest that still stands."""

import numpy as np

from fieldnote.imagery.clouds import Colours, Mask, cumulus, ndvi, silty
from fieldnote.imagery.cover.texture import side_px
from fieldnote.imagery.forest.neighbours import mean_near

_VEIL_BLUE, _VEIL_TINT, _LEAFY_NDVI = 0.02, 0.85, 0.25
_AROUND_M, _TELLING_SHARE = 780, 0.15


def obscured(first: Colours, second: Colours, fallen: Mask, pixel_m: float) -> Mask:
    """Where water or haze shows, or explains much of what fell nearby. Blue may be all NaN.

    Crowns that stand in a flood or under a cloud's thin edge look just like a thinned stand. Only
    their surroundings tell them apart.
    """
    bluer, redder = second.blue - first.blue, second.red - first.red
    # Soil adds more red than blue.
    veiled = (bluer > _VEIL_BLUE) & (bluer > _VEIL_TINT * redder)
    veiled &= ndvi(second.red, second.nir) > _LEAFY_NDVI
    plain = veiled | silty(second.red, second.nir) | cumulus(second, np.isfinite(bluer), pixel_m)
    return plain | (mean_near(plain, fallen, side_px(_AROUND_M, pixel_m)) >= _TELLING_SHARE)
