"""Joining what the models see in a neighbourhood with what a pixel's colours say."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.cover.spectra import Plane, Spectrum, ramp
from fieldnote.imagery.cover.texture import featureless, side_px, texture_reach_px
from fieldnote.imagery.kernel import Bytes

Chances = Mapping[str, Plane]

COARSE = ("water", "trees", "crops", "grass", "built", "bare")
FINE = ("water", "vegetation", "buildings", "roads", "bare")
_WOODS_M = 300
"""The side of the square in which a pixel's surroundings are judged to be forest."""
_SHADOW_M = 6
"""Most shadows are narrower than this."""
_STREET_M = 50
_DOUBT = 0.03
"""Added to each of a model's probabilities, so that a plain sign can overrule it."""
_ROOF = 8
"""The most by which the building model raises the odds of a building. It misses whole districts
that are unlike those it learnt from, so it never lowers them."""


@dataclass(frozen=True)
class Look:
    """The cover of some ground on one date."""

    chances: Chances
    """In the order of `COARSE` or `FINE`. They add up to 1 at each pixel."""
    seen: Spectrum
    farmland: Mask
    """Where the model sees fields rather than woods or a town, and they are not sand or burnt."""

    @cached_property
    def likeliest(self) -> Bytes:
        return likeliest(self.chances.values())


def coarse_cover(model: Chances, seen: Spectrum, pixel_m: float) -> Look:
    """`model` is 0 where it saw nothing."""
    trees, crops, grass, built = (model[name] + _DOUBT for name in COARSE[1:5])
    farmland = (crops + grass > trees + built) & (seen.barren < 0.5)
    plants = _plants(trees, crops, grass, seen)
    # A gap in a forest is no field.
    woods = _mean_around(plants["trees"], np.sign(sum(model.values())), side_px(_WOODS_M, pixel_m))
    clearing = plants["crops"] * ramp(woods, 0.45, 0.65)
    plants |= {"crops": plants["crops"] - clearing, "grass": plants["grass"] + clearing}

    blank = featureless(seen, pixel_m)
    paved, water = _paved(seen, blank), seen.wet(model["built"])
    bare = np.maximum(seen.barren, blank * seen.earthy)
    if water is None:  # The model takes any even surface for water.
        water = model["water"] * (1 - seen.leaves) * (1 - bare) * (1 - paved)
    else:  # In a town, what is narrow and dark is a street in shade.
        wide = ndimage.grey_opening(water, side_px(_STREET_M, pixel_m))
        water = np.maximum(wide, water * ramp(model["built"] * seen.shade, 0.6, 0.3))
    if seen.ndvi is not None:
        bare = np.maximum(bare, 1 - seen.leaves)
        built = built * (1 - 0.95 * ramp(seen.ndvi, 0.6, 0.8))
    built = np.maximum(built / (trees + crops + grass + built), paved)
    cover = _first("water", water, _first("built", built, _first("bare", bare, plants)))
    return Look({name: cover[name] for name in COARSE}, seen, farmland)


def fine_cover(model: Chances, roofs: Plane | None, seen: Spectrum, pixel_m: float) -> Look:
    """`roofs` is the building model's map, where the pixels are fine enough for it."""
    weights = {name: model[name] + _DOUBT for name in FINE[1:]}
    if seen.nir is None:  # Leaves may be grey or dark brown, but tracks among them are light.
        tracks = weights["vegetation"] * seen.earthy * ramp(seen.red, 0.12, 0.16)
        weights["bare"] += tracks
        weights["vegetation"] = weights["vegetation"] * (1 + 30 * seen.leaves) - tracks
    else:
        weights["vegetation"] *= _odds(seen.leaves, 30)
    blank = featureless(seen, pixel_m)
    paved = _paved(seen, blank)
    # Where the model only guesses, the colour of earth is bare, and grey is not.
    weights["bare"] += 3 * blank * seen.earthy
    weights["roads"] += weights["bare"] * 2 * paved
    if roofs is not None:
        weights["buildings"] *= 1 + (_ROOF - 1) * roofs**2
    water = _fine_water(model, seen, blank, pixel_m) * (1 - paved)
    cover = _first("water", water, _shares(weights))
    return Look({name: cover[name] for name in FINE}, seen, np.zeros(seen.red.shape, np.bool_))


def likeliest(chances: Iterable[Plane]) -> Bytes:
    """Its position among the classes."""
    return np.asarray(np.argmax(list(chances), axis=0), np.uint8)


def reach_px(classes: tuple[str, ...], pixel_m: float) -> int:
    """How far away a pixel can bear on another's class."""
    reach_m = _SHADOW_M if classes == FINE else _WOODS_M / 2
    return max(side_px(reach_m, pixel_m) + 1, texture_reach_px(pixel_m))


def _plants(trees: Plane, crops: Plane, grass: Plane, seen: Spectrum) -> dict[str, Plane]:
    """A canopy shades itself, so it is darker than low plants. Conifers are dark in NIR too."""
    trees = trees * _odds(ramp(seen.brightness, 0.08, 0.04), 4)
    if seen.calibrated:
        trees *= 1 - 0.9 * seen.open_ground
    plants = _shares({"trees": trees, "crops": crops, "grass": grass})
    if seen.nir is None or not seen.calibrated:
        return plants
    conifers = ramp(seen.brightness, 0.06, 0.04) * ramp(seen.nir, 0.3, 0.22)
    if seen.swir16 is not None:  # A thin crop on dark soil is bright in SWIR.
        conifers *= ramp(seen.swir16, 0.23, 0.18)
    return _first("trees", conifers, plants)


def _fine_water(model: Chances, seen: Spectrum, blank: Plane, pixel_m: float) -> Plane:
    """The model misses most ponds. NIR finds them, but takes narrow shadows for ponds too."""
    wet = seen.wet(model["buildings"] + model["roads"])
    modelled = model["water"] * (1 - blank * seen.leaves)
    if wet is None or seen.ndwi is None:
        return np.asarray(np.maximum(modelled, blank * ramp(seen.blue / seen.red, 1.3, 1.5)))
    if not seen.calibrated:  # To a camera, asphalt has an NDWI of up to 0.45.
        wet = ramp(seen.ndwi, 0.45, 0.55)
    wide = ndimage.grey_opening(wet, side_px(_SHADOW_M, pixel_m))
    return np.asarray(np.maximum(wide, modelled * ramp(seen.ndwi, -0.15, 0)))


def _paved(seen: Spectrum, blank: Plane) -> Plane:
    """Noise tints single pixels, so specks among grey ones count as grey."""
    return np.asarray(blank * ndimage.grey_closing(seen.grey, 3))


def _odds(sign: Plane, most: float) -> Plane:
    """`most` where the sign is plain, and its inverse where it is absent."""
    return np.asarray(most ** (2 * sign - 1))


def _mean_around(values: Plane, known: Plane, side: int) -> Plane:
    total, count = (ndimage.uniform_filter(each, side) for each in (values * known, known))
    return np.asarray(total / np.maximum(count, side**-2))


def _first(name: str, chance: Plane, others: Chances) -> dict[str, Plane]:
    """One class takes its chance, and all the others share what is left."""
    left = 1 - chance
    chances = {other: share * left for other, share in others.items()}
    return chances | {name: chances.get(name, 0) + chance}


def _shares(weights: Chances) -> dict[str, Plane]:
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items()}
