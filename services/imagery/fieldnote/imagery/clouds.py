"""What a cloud band flags, what a cloud model is right about, and what either missed.

No single pixel tells a cloud from a grey roof, or a shadow from a dark tree. So each test needs a
solid block of pixels with the full signature, and grows from there. docs/measuring.md has more.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from fieldnote.imagery.kernel import CLEAR, FLAGGED, NO_DATA, Bytes

Mask = NDArray[np.bool_]
Reflectance = NDArray[np.float32]

_HAZY_BLUE = 0.07
_HAZY_EXCESS = 0.035
"""Of blue over half of red. Clear land lies near 0, whether it is dark forest or bright sand."""
BRIGHTEST_WATER = 0.15
"""In NIR."""
_THIN_VEIL = 0.75
_GREEN_NDVI = 0.3
_WHITE_BLUE, _PALE_BLUE = 0.3, 0.18
_CUMULUS_NDVI = 0.08
_OVERCAST_SHARE = 0.25
_SHADED_NIR = 0.6
_HALF_SHADED_NIR = 0.8
_RED_RISE = 0.02
_GREEN_IN_SHADE_NDVI = 0.4
_SHADE_NDVI_DROP = 0.1
_NOISE_SLOPES = 0.35
"""In noise, a third of the lines of three pixels steadily rise or fall, and more do at edges."""
_BEYOND_CHANCE = 1.5
"""Times the root of the number of lines, this is about three standard errors of that count."""
_CORE_M, _WIDE_CORE_M, _CLOUD_MARGIN_M, _SHADOW_MARGIN_M = 60, 200, 60, 20
_BEYOND_ROOFS_M = 300
"""Hardly any white roof fills a square of this side."""
_LEARNED_BLUE = 0.1
_STRIPPED_NDVI = 0.1
REACH_M = 3000
"""How far from a sure cloud fainter clouds, and the shadows that a model marks, are believed."""


class Colours(NamedTuple):
    blue: Reflectance
    red: Reflectance
    nir: Reflectance


class Marks(NamedTuple):
    """A cloud model's."""

    cloud: Mask
    sure: Mask
    """Cloud of which it has no doubt."""
    shadow: Mask


@cache
def flag_table(scheme: str) -> Bytes:
    """CLEAR, FLAGGED or NO_DATA for each 16-bit value, and last for pixels beyond the file."""
    code = np.arange(2**16)
    match scheme:
        case "scl":
            fill, clear = code == 0, np.isin(code, (4, 5, 6))
        case "fmask":  # land, water, shadow, snow, cloud
            fill, clear = code > 4, code <= 1
        case "qa_pixel":  # fill, dilated cloud, cirrus, cloud, shadow, snow
            fill, clear = code & 1 == 1, code & 0b111110 == 0
        case "pixel_qa":  # fill, clear, water, shadow, snow, cloud
            fill, clear = code & 1 == 1, code & 0b111000 == 0
        case "bqa":  # fill; cloud in bit 4; two bits of confidence in shadow, snow and cirrus
            doubts = [code >> bit & 0b11 < 3 for bit in (7, 9, 11)]
            fill, clear = code & 1 == 1, (code & 0b10000 == 0) & np.all(doubts, axis=0)
        case "learned":  # What the model did not see is left to the tests by colour.
            return np.append(np.where(code == 1, FLAGGED, CLEAR), CLEAR).astype(np.uint8)
        case _:
            raise ValueError(f"unknown cloud scheme {scheme!r}")
    table = np.select([fill, clear], [NO_DATA, CLEAR], FLAGGED)
    return np.append(table, NO_DATA).astype(np.uint8)


def missed_cloud(seen: Colours, passed: Mask, pixel_m: float, *, tight_flags: bool) -> Mask:
    """In surface reflectance: vegetation that shows through a blue veil, or a wide white sheet.

    With `tight_flags`, which have no margin of their own, also the rim of a flagged cloud.
    """
    veiled = _veiled(seen, 1)
    if not (suspect := veiled & passed).any():
        return suspect
    cores = _solid(suspect & (ndvi(seen.red, seen.nir) > _GREEN_NDVI), _CORE_M / pixel_m)
    cores |= _solid(suspect & _white(seen), _WIDE_CORE_M / pixel_m)
    if tight_flags:
        flagged = _solid(veiled & ~passed, _WIDE_CORE_M / pixel_m)
        cores |= suspect & widen(flagged, _WIDE_CORE_M / pixel_m)
    if not (cores.any() and has_slopes(seen.blue)):
        return np.zeros_like(cores)
    return _grow(cores, _veiled(seen, _THIN_VEIL), _CLOUD_MARGIN_M / pixel_m)


def overcast(seen: Colours, passed: Mask, pixel_m: float) -> Mask:
    """Above the atmosphere all land looks veiled, so only much thick cloud is beyond doubt."""
    white = _white(seen) & passed
    if white.sum() <= _OVERCAST_SHARE * passed.sum() or not has_slopes(seen.blue):
        return np.zeros_like(passed)
    return _grow(_solid(white, _WIDE_CORE_M / pixel_m), white, _WIDE_CORE_M / pixel_m)


def cumulus(seen: Colours, passed: Mask, pixel_m: float) -> Mask:
    """Unlike a white roof, a small cloud has a wide pale rim, or is brighter in NIR than in red.

    Near one that is too large for a roof, thin ones count too.
    """
    pale = (seen.blue > _PALE_BLUE) & (seen.blue > 0.83 * seen.red)
    white = pale & passed & (seen.blue > _WHITE_BLUE)
    leafy = ndvi(seen.red, seen.nir) > _CUMULUS_NDVI
    cores = _solid(white & leafy, _CORE_M / pixel_m)
    cores |= white & _solid(pale, _WIDE_CORE_M / pixel_m)
    if not (cores.any() and has_slopes(seen.blue)):
        return np.zeros_like(passed)
    if (sure := _solid(white, _BEYOND_ROOFS_M / pixel_m)).any():
        cores |= _solid(pale & passed & leafy, _CORE_M / pixel_m) & widen(sure, REACH_M / pixel_m)
    rims = pale & widen(cores, 2 * _WIDE_CORE_M / pixel_m)
    return _grow(cores, rims, _CLOUD_MARGIN_M / pixel_m)


def missed_shadow(
    seen: Colours, other_red: Reflectance, other_nir: Reflectance, passed: Mask, pixel_m: float
) -> Mask:
    """Vegetation far darker than on the other date, yet still green, and lit by the blue sky.

    Felling and harvest raise red. Burnt ground and flood water are redder than blue, or not green.
    """
    dimmed = (seen.nir < _HALF_SHADED_NIR * other_nir) & (seen.red < other_red + _RED_RISE)
    shaded = dimmed & passed & (seen.nir < _SHADED_NIR * other_nir) & (seen.blue > seen.red)
    if not shaded.any():
        return shaded
    index = ndvi(seen.red, seen.nir)
    green = index > _GREEN_IN_SHADE_NDVI
    cores = _solid(
        shaded & green & (index < ndvi(other_red, other_nir) - _SHADE_NDVI_DROP), _CORE_M / pixel_m
    )
    shadow = _grow(cores, dimmed & green, _SHADOW_MARGIN_M / pixel_m)
    if not shadow.any():
        return shadow
    # Both the light and the lit ground must vary, or the ground itself has changed.
    nir = np.where(shadow & dimmed & (other_nir > 0), seen.nir, np.nan)
    return shadow if has_slopes(nir / other_nir) and has_slopes(nir) else np.zeros_like(shadow)


def believed(marks: Marks, blue: Reflectance, changed: Mask, pixel_m: float) -> Mask:
    """What a model marked, less the bright fields and dark ground that it takes for cloud or shade.

    Its marks count only near a solid, bright cloud of which it is sure. What is known to have
    `changed` is no shadow.
    """
    sure = _solid(marks.sure & (blue > _LEARNED_BLUE), _CORE_M / pixel_m)
    near = widen(sure, REACH_M / pixel_m)
    cloud, shadow = (_grow(marked & near, marked, 1) for marked in (marks.cloud, marks.shadow))
    return cloud | (shadow & ~changed)


def stripped(red: Reflectance, nir: Reflectance, other: tuple[Reflectance, Reflectance]) -> Mask:
    """Green on the other date and not at all on this one. Flood or fire does that; shade cannot."""
    bare = (ndvi(red, nir) < _STRIPPED_NDVI) & (ndvi(*other) > _GREEN_IN_SHADE_NDVI)
    # Trees stand in a flood, so three such pixels speak for the nine that they are among.
    return np.asarray(ndimage.convolve(bare.view(np.uint8), np.ones((3, 3), np.uint8)) >= 3)


def silty(red: Reflectance, nir: Reflectance) -> Mask:
    """Flood water, which silt makes as pale as haze. No cloud is so dark in NIR."""
    return (nir < red) & (nir < BRIGHTEST_WATER)


def has_slopes(values: NDArray[np.floating]) -> bool:
    """Cloud and its shadow fade from place to place. Flat colours and mere noise do not."""
    steps = np.diff(values, axis=0), np.diff(values.T, axis=0)
    bends = [step[1:] * step[:-1] for step in steps]
    slopes = sum(np.count_nonzero(bend > 0) for bend in bends)
    lines = slopes + sum(np.count_nonzero(bend < 0) for bend in bends)
    return bool(slopes > _NOISE_SLOPES * lines + _BEYOND_CHANCE * lines**0.5)


def ndvi(red: Reflectance, nir: Reflectance) -> Reflectance:
    with np.errstate(divide="ignore", invalid="ignore"):
        return (nir - red) / (nir + red)


def _veiled(seen: Colours, strength: float) -> Mask:
    excess = seen.blue - seen.red / 2
    pale = (seen.blue > strength * _HAZY_BLUE) & (excess > strength * _HAZY_EXCESS)
    return pale & ~silty(seen.red, seen.nir)


def _white(seen: Colours) -> Mask:
    return (seen.blue > _WHITE_BLUE) & (seen.blue > 0.9 * seen.red)


def _solid(mask: Mask, side_px: float) -> Mask:
    """The centres of the squares that the mask fills."""
    return ~widen(~mask, max(1, side_px // 2))


def _grow(cores: Mask, through: Mask, margin_px: float) -> Mask:
    """The parts of `through` that hold a core, with a margin."""
    if not cores.any():
        return cores
    parts, count = ndimage.label(through | cores)
    has_core = np.zeros(count + 1, np.bool_)
    has_core[parts[cores]] = True
    return widen(has_core[parts], margin_px)


def widen(mask: Mask, margin_px: float) -> Mask:
    """Shifting whole arrays, twice as far each time, is far quicker than ndimage's filters."""
    wide, margin = mask.copy(), round(margin_px)
    for lines in (wide, wide.T):
        reach = 0
        while shift := min(reach + 1, margin - reach):
            before = lines.copy("K")
            lines[shift:] |= before[:-shift]
            lines[:-shift] |= before[shift:]
            reach += shift
    return wide
