"""Where ground has no texture. A model judges by texture, so there it only guesses."""

import numpy as np
from scipy import ndimage

from fieldnote.imagery.cover.spectra import Plane, Spectrum, ramp

_YARD_M = 15
"""Most roofs and yards show some feature in a square of this side."""
_LEAST_SIDE_PX = 15
"""Fewer pixels cannot tell noise from texture."""
_FAR_PX = 4
_ROUNDING = 1e-8


def featureless(seen: Spectrum, pixel_m: float) -> Plane:
    """Wide patches of flat colour or mere noise, up to their edges.

    On real ground, however even, pixels differ more the further apart they are.
    """
    tone, side = seen.red + seen.green + seen.blue, _side_px(pixel_m)
    near, far = (_roughness(tone, lag, side) for lag in (1, _FAR_PX))
    cores = ndimage.minimum_filter(ramp(far / (near + _ROUNDING), 1.25, 1.1), side // 2 | 1)
    return np.asarray(ndimage.maximum_filter(cores, side + 2 * (side // 4 + _FAR_PX)))


def texture_reach_px(pixel_m: float) -> int:
    """How far away a pixel can bear on whether another is featureless."""
    return 2 * _side_px(pixel_m)


def side_px(metres: float, pixel_m: float) -> int:
    """Odd, so that a square of this side has a centre."""
    return round(metres / pixel_m) | 1


def _side_px(pixel_m: float) -> int:
    return max(side_px(_YARD_M, pixel_m), _LEAST_SIDE_PX)


def _roughness(tone: Plane, lag: int, side: int) -> Plane:
    """The mean square of the difference between pixels that are `lag` apart."""
    weights = [1, *[0] * (lag - 1), -1]
    steps = sum(ndimage.correlate1d(tone, weights, axis) ** 2 for axis in (0, 1))
    return np.asarray(ndimage.uniform_filter(steps, side))
