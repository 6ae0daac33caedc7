"""Where trees stand, from red and NIR alone.

A crop is as green as a wood. But crowns shade one another, so a canopy is darker and rougher than
a crop, and where it is neither it runs on unbroken for longer than fields do.
"""

import numpy as np

from fieldnote.imagery.clouds import Mask, Reflectance, has_slopes, widen
from fieldnote.imagery.cover.texture import side_px
from fieldnote.imagery.forest.neighbours import mean_near

REACH_M = 400
"""How far away a pixel can bear on whether another is forest."""
_STAND_M, _FIELD_M, _WIDE_M = 50, 110, 510
_MOST_RED, _CONIFER_NIR = 0.09, 0.25
_DARK, _DIM, _PALE = 0.085, 0.11, 0.135
"""Tones: the geometric mean of red and NIR."""
_EVEN, _UNEVEN, _PATCHY, _ROUGH, _EDGE = 0.03, 0.04, 0.048, 0.08, 0.15
"""The mean bend of a band's logarithm from pixel to pixel, and the most that one pixel adds."""
_CLOSED_RED, _CLOSED_NDVI = 0.037, 0.75
_UNBROKEN, _MOSTLY = 0.8, 0.6
_ALIKE = 1.2
_BLACK = 1e-3


def canopy(red: Reflectance, nir: Reflectance, green: Mask, pixel_m: float) -> Mask:
    """The part of `green` that is forest, in reflectance with no haze. NaN is unseen."""
    known, stand = np.isfinite(red + nir), _side(_STAND_M, pixel_m)
    rough, is_blank = _roughness(nir, stand), not has_slopes(nir)
    red, nir = np.fmax(red, _BLACK), np.fmax(nir, _BLACK)
    green, tone = green & known & (red < _MOST_RED), np.sqrt(red * nir)
    if is_blank:  # Where a picture has no texture at all, colour alone must decide.
        return _stands(green & (tone < _PALE), green, known, stand)
    trees = (tone < _DARK) & (rough > _UNEVEN)
    trees |= (nir < _CONIFER_NIR) & (rough > _PATCHY)
    trees |= (tone < _DIM) & (rough > _ROUGH)

    closed = green & (red < _CLOSED_RED) & (nir - red > _CLOSED_NDVI * (nir + red))
    wide = _side(_WIDE_M, pixel_m)
    if (unbroken := closed & (mean_near(closed, known, wide) > _UNBROKEN)).any():
        # A field on the edge of a wood is brighter than the wood.
        alike = mean_near(tone, closed, stand) < _ALIKE * mean_near(tone, closed, wide)
        trees |= unbroken & alike & (mean_near(rough, closed, wide) > _EVEN)
    return _stands(green & trees, green, known, stand)


def rough_canopy(red: Reflectance, green: Mask, pixel_m: float) -> Mask:
    """Uncalibrated values say nothing of darkness, and a camera's NIR is often saturated."""
    stand = _side(_STAND_M, pixel_m)
    trees = (_roughness(red, stand) > _ROUGH) | (not has_slopes(red))
    return _stands(green & trees, green, np.isfinite(red), stand)


def rim_of_field(lost: Mask, trees: Mask, pixel_m: float) -> Mask:
    """Where most of what was lost nearby was no forest. A wood shades the field beside it."""
    return mean_near(~trees, lost, _side(_FIELD_M, pixel_m)) >= 1 - _MOSTLY


def _stands(trees: Mask, green: Mask, known: Mask, side: int) -> Mask:
    """Single crowns and hedges go, and a pale crown among dark ones joins them."""
    cores = mean_near(trees, known, side + 2) > _MOSTLY
    return np.asarray(green & (cores | (trees & widen(cores, side // 2))))


def _roughness(band: Reflectance, side: int) -> Reflectance:
    """In the direction in which it is least, since a field's edge is smooth along itself."""
    level = np.pad(np.log(band.clip(min=_BLACK)), 1, constant_values=np.nan)
    height, width = band.shape

    def shifted(down: int, across: int) -> Reflectance:
        return level[1 + down : 1 + down + height, 1 + across : 1 + across + width]

    def along(down: int, across: int) -> Reflectance:
        bend = np.abs(shifted(down, across) + shifted(-down, -across) - 2 * shifted(0, 0))
        return mean_near(np.fmin(bend, _EDGE), np.isfinite(bend), side)

    return np.asarray(np.minimum.reduce([along(*way) for way in ((0, 1), (1, 0), (1, 1), (1, -1))]))


def _side(metres: float, pixel_m: float) -> int:
    return max(side_px(metres, pixel_m), 3)
