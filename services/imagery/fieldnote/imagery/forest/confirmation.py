"""What a further date says of a loss. Haze, shadow and floods pass, and a felling does not."""

from typing import NamedTuple

import numpy as np

from fieldnote.imagery.clouds import Mask, Reflectance, ndvi
from fieldnote.imagery.forest.neighbours import mean_near
from fieldnote.imagery.kernel import CLEAR
from fieldnote.imagery.views import View

REGROWTH_DAYS = 90
"""No clearing greens over sooner."""
_STILL_DOWN = 0.5
"""Of the least fall."""
_LEAST_STANDING_PX = 25
_GAP, _UNTOUCHED = 0.2, 0.1
"""How far red has moved, as a logarithm, beside that of the forest still standing."""


class Verdicts(NamedTuple):
    """Where neither holds, the date cannot tell."""

    confirmed: Mask
    refuted: Mask


def judge(
    first: View, further: View, standing: Mask, least_fall: float, *, may_have_regrown: bool
) -> Verdicts:
    """The forest still `standing` shows what haze and the season alone have done."""
    red, nir = first.reflectance("red"), first.reflectance("nir")
    later_red, later_nir = further.reflectance("red"), further.reflectance("nir")
    seen = (further.sky == CLEAR) & (later_red > 0) & (later_nir > 0) & (red > 0)
    fall = ndvi(red, nir) - ndvi(later_red, later_nir)
    down = seen & (fall - max(_usual(fall, seen & standing), 0) >= _STILL_DOWN * least_fall)
    green = seen & (fall < _STILL_DOWN * least_fall)
    if not may_have_regrown:
        return Verdicts(down, green)
    # Herbs can bring the index back in a year, but a gap stays brighter, or its rim shades it.
    moved = np.log(np.where(seen, later_red, 1) / np.where(seen, red, 1))
    unlike = mean_near(np.abs(moved - _usual(moved, seen & standing)), seen & ~standing, 3)
    return Verdicts(down | (seen & (unlike >= _GAP)), green & (unlike < _UNTOUCHED))


def _usual(values: Reflectance, among: Mask) -> float:
    return float(np.median(values[among])) if np.count_nonzero(among) >= _LEAST_STANDING_PX else 0
