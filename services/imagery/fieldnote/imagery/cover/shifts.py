"""Which differences between two dates' maps are changes on the ground. Most are not."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.cover.rules import Look, likeliest
from fieldnote.imagery.cover.spectra import Spectrum, contrast
from fieldnote.imagery.cover.texture import side_px
from fieldnote.imagery.kernel import Bytes

SURE = 0.8
"""The least probability that the two dates have unlike classes."""
LEAST_NDVI_MOVE = 0.15
_LEAST_CONTRAST = 0.12
"""Of a band with itself on the other date. It is a ratio of about 1.27."""
_SLACK_M = 3
"""How far two pictures may be out of line, or a roof may lean. It is at least a pixel."""
_SLIVER_M = 2
_LEAFINESS = {"trees": 2, "crops": 1, "grass": 1, "vegetation": 1}
_FIELDS = "crops", "grass", "bare"


class Shifts(NamedTuple):
    before: Bytes
    after: Bytes
    """Positions among the classes. Where nothing changed, both hold the likeliest of both dates."""
    seasonal: Mask
    """Fields that were only harvested, dried up or grew green."""


def compare(before: Look, after: Look, pixel_m: float) -> Shifts:
    classes, old, new = list(before.chances), before.likeliest, after.likeliest
    side = slack_px(pixel_m)
    changed = (old != new) & _surely_unlike(before, after)
    leafiness = np.array([_LEAFINESS.get(name, 0) for name in classes], np.int8)
    changed &= _borne_out(before.seen, after.seen, np.sign(leafiness[new] - leafiness[old]))
    # Along an edge that only moved, each date has the other's class close by.
    changed &= ~(_has_near(old, new, side) & _has_near(new, old, side))
    changed = ndimage.grey_opening(changed, side_px(_SLIVER_M, pixel_m))

    is_field = np.isin(classes, _FIELDS)
    seasonal = changed & is_field[old] & is_field[new] & before.farmland & after.farmland
    changed &= ~seasonal
    both = likeliest([before.chances[name] + after.chances[name] for name in classes])
    return Shifts(np.where(changed, old, both), np.where(changed, new, both), seasonal)


def slack_px(pixel_m: float) -> int:
    """The side of the square in which a pixel's ground may lie on the other date."""
    return max(side_px(2 * _SLACK_M, pixel_m), 3)


def _surely_unlike(before: Look, after: Look) -> Mask:
    """Crops and grass count as alike, since one picture often cannot tell them apart."""
    old, new = before.chances, after.chances
    alike = sum(old[name] * new[name] for name in old)
    if "crops" in old:
        alike += old["crops"] * new["grass"] + old["grass"] * new["crops"]
    return np.asarray(alike <= 1 - SURE)


def _borne_out(before: Spectrum, after: Spectrum, leafier: Bytes) -> Mask:
    """The pixel itself must differ. If it gained or lost leaves, NDVI must have moved that way."""
    pairs = zip(before.bands, after.bands, strict=True)
    differs: Mask = np.any([abs(contrast(*pair)) >= _LEAST_CONTRAST for pair in pairs], axis=0)
    if before.ndvi is None or after.ndvi is None:
        return differs
    return np.where(leafier, (after.ndvi - before.ndvi) * leafier >= LEAST_NDVI_MOVE, differs)


def _has_near(classes: Bytes, wanted: Bytes, side: int) -> Mask:
    found = np.zeros(classes.shape, np.bool_)
    for kind in range(wanted.max() + 1):
        found |= (wanted == kind) & ndimage.maximum_filter(classes == kind, side)
    return found
