"""From stored values to reflectance: who is believed, and what the pixels can disprove."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.products import Factors, Level, Product, first
from fieldnote.imagery.intake.rasters import Layer, Pixels
from fieldnote.imagery.intake.sensors import SENTINEL_2, is_landsat

OFFSET_IN_DOUBT = (
    "No offset is stated, so none was applied. If the values hold the 1000 that "
    "Sentinel-2 now adds, add the scene again with an offset of -0.1."
)

_LEAST_DIVISOR = 100
_REFLECTANCE = Factors(1)
_TEN_THOUSANDTHS = Factors(0.0001)
_SENTINEL_2_OFFSET = Factors(0.0001, -0.1)
_LANDSAT_LEVEL_2 = Factors(0.0000275, -0.2)
_OLI_LEVEL_1 = Factors(0.00002, -0.1)
_MAX_REFLECTANCE = 2
"""Snow and cloud can exceed 1, but a scene's typical pixel is never above this."""


@dataclass(frozen=True)
class Clues:
    layers: Mapping[str, Layer]
    product: Product
    """All sources merged, less their factors."""
    metadata: Sequence[Product]
    samples: Mapping[str, Pixels]
    """Stored values of a few bands, NaN where there is no measurement."""

    @property
    def red(self) -> Pixels:
        """The measurements of red, or of whichever band stands in for it."""
        values = self.samples.get("red", next(iter(self.samples.values())))
        return values[np.isfinite(values)]

    def beside_red(self, name: str) -> Pixels:
        """A band's sample if it pairs with red's, pixel for pixel. Otherwise all unknown."""
        red, values = self.samples.get("red"), self.samples.get(name)
        paired = red is not None and values is not None and red.shape == values.shape
        return self.samples[name] if paired else np.array([np.nan])

    def percentile(self, rank: float) -> float:
        return float(np.percentile(self.red, rank)) if self.red.size else math.nan


@dataclass(frozen=True)
class Calibration:
    factors: Mapping[str, Factors]
    level: Level
    about_scale: str | None = None
    about_offset: str | None = None

    @property
    def assumptions(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.about_scale, self.about_offset)))


class Given(NamedTuple):
    """The user's word, which stands whatever the pixels say."""

    scale: float | None
    offset: float | None
    """In reflectance or, if below -1, in stored values."""


def given_factors(scale: float | None, offset: float | None) -> Given:
    """People also copy them as Sentinel-2's metadata writes them: 10000 and -1000."""
    rule = "reflectance = value * scale + offset"
    if scale is not None and _LEAST_DIVISOR <= scale < math.inf:
        scale = 1 / scale
    if scale is not None and not 0 < scale <= 1:
        raise Refusal(f"`scale` must be above 0 and at most 1, such as 0.0001, as {rule}.")
    if offset is not None and not -math.inf < offset <= 1:
        raise Refusal(
            f"`offset` must be at most 1, as {rule}. For the 1000 that Sentinel-2 adds, give -0.1."
        )
    return Given(scale, offset)


def calibrate(clues: Clues, given: Given) -> Calibration:
    scale, offset = given
    found = _stated(clues) or _usual(clues) or _from_data_type(clues)
    found = _checked_against_pixels(found, clues)
    level = found.level
    if scale is not None and clues.percentile(50) * scale > _MAX_REFLECTANCE:
        level = "uncalibrated"
    elif scale is not None and level == "uncalibrated" and not _is_8_bit(clues):
        level = "unknown"
    return Calibration(
        {name: _overruled(each, given) for name, each in found.factors.items()},
        level,
        about_scale=found.about_scale if scale is None else None,
        about_offset=found.about_offset if offset is None else None,
    )


def _overruled(found: Factors, given: Given) -> Factors:
    """A scale given alone keeps the stored value that stands for zero reflectance."""
    scale = given.scale or found.scale
    if given.offset is None:
        return Factors(scale, found.offset * (scale / found.scale))
    return Factors(scale, given.offset * scale if given.offset < -1 else given.offset)


def _for_all(
    clues: Clues, factors: Factors, about_scale: str | None, about_offset: str | None = None
) -> Calibration:
    level = clues.product.level or "unknown"
    return Calibration(dict.fromkeys(clues.layers, factors), level, about_scale, about_offset)


def _stated(clues: Clues) -> Calibration | None:
    """From the product's metadata, or else the files' own tags."""
    # Collection 1 surface reflectance comes with the MTL of the Level 1 product it was made from.
    sources = [
        product.factors
        for product in clues.metadata
        if product.encoding in (None, clues.product.encoding)
    ]
    if _is_8_bit(clues) and clues.product.encoding != "landsat_level_1":
        sources = []  # A picture made from the product.
    tagged = {name: _tagged(layer) for name, layer in clues.layers.items()}
    sources.append({name: factors for name, factors in tagged.items() if factors})
    for source in sources:
        if fallback := first(source.get(name) for name in clues.samples):
            factors = {name: source.get(name, fallback) for name in clues.layers}
            return Calibration(factors, clues.product.level or "unknown")
    return None


def _tagged(layer: Layer) -> Factors | None:
    tags = {**layer.raster.tags, **layer.tags}
    try:
        if added := tags.get("BOA_ADD_OFFSET") or tags.get("RADIO_ADD_OFFSET"):
            scale, offset = 0.0001, float(added) / 10000
        elif (layer.scale, layer.offset) != (1, 0):
            scale, offset = layer.scale, layer.offset
        else:
            scale, offset = float(tags.get("SCALE_FACTOR", 1)), float(tags.get("ADD_OFFSET", 0))
    except ValueError:
        return None
    if offset == -1000:  # Sentinel-2's, left in stored units.
        return _SENTINEL_2_OFFSET
    return Factors(scale, offset) if 0 < scale < 1 and abs(offset) <= 1 else None


def _usual(clues: Clues) -> Calibration | None:
    """From the kind of product that the names point to."""
    product, encoding = clues.product, clues.product.encoding
    if _is_8_bit(clues):
        return None
    if product.has_offset:
        return _assumed(clues, _SENTINEL_2_OFFSET, "Sentinel-2 since baseline 04.00")
    if encoding == "landsat_level_1" and product.sensor in ("Landsat 8", "Landsat 9"):
        return _assumed(clues, _OLI_LEVEL_1, "Landsat Level 1")
    # In Collection 2, black is stored as 7273.
    is_raised = is_landsat(product.sensor) and not encoding and clues.percentile(1) > 6000
    if encoding == "landsat_level_2" or is_raised:
        return _assumed(clues, _LANDSAT_LEVEL_2, "Landsat Collection 2")
    return None


def _assumed(clues: Clues, factors: Factors, product: str = "") -> Calibration:
    return _for_all(
        clues,
        factors,
        f"No scale is stated, so {np.format_float_positional(factors.scale)} was assumed.",
        f"An offset of {factors.offset:g} was assumed, as in {product}." if product else None,
    )


def _from_data_type(clues: Clues) -> Calibration:
    if _holds_reflectance(clues):
        sentence = "The values were taken to be reflectance already (a scale of 1)."
        return _for_all(clues, _REFLECTANCE, sentence)
    if clues.product.encoding == "landsat_level_1" and clues.percentile(100) <= 255:
        steps = 256
        sentence = "No scale is stated. Add the scene with its MTL file to calibrate it."
    elif _is_8_bit(clues) or clues.percentile(50) * _TEN_THOUSANDTHS.scale > _MAX_REFLECTANCE:
        steps = 256 if _is_8_bit(clues) else 65536
        sentence = "No scale is stated, so one was assumed from the data type."
    else:
        return _assumed(clues, _TEN_THOUSANDTHS)
    # A power of two scales without rounding, so an index that ties with a threshold stays tied.
    return replace(_for_all(clues, Factors(1 / steps), sentence), level="uncalibrated")


def _is_8_bit(clues: Clues) -> bool:
    return all(clues.layers[name].dtype in ("uint8", "int8") for name in clues.samples)


def _holds_reflectance(clues: Clues) -> bool:
    is_float = all(clues.layers[name].dtype.startswith("float") for name in clues.samples)
    return is_float and clues.percentile(50) <= _MAX_REFLECTANCE


def _checked_against_pixels(found: Calibration, clues: Clues) -> Calibration:
    """People rescale files and keep their names and metadata, so either may be out of date."""
    factors = found.factors[next(iter(clues.samples))]
    if _holds_reflectance(clues):
        return _from_data_type(clues)
    if np.allclose((factors.scale, factors.offset), (0.0001, -0.1)):
        if witness := _who_says_offset_is_gone(clues):
            sentence = f"Sentinel-2's offset was not applied: {witness} that it is already removed."
            return _for_all(clues, _TEN_THOUSANDTHS, found.about_scale, sentence)
    elif clues.percentile(50) * factors.scale + factors.offset < -0.05:
        sentence = "The product's offset was not applied: it would make most pixels negative."
        return replace(_from_data_type(clues), about_offset=sentence)
    elif factors == _TEN_THOUSANDTHS and found.about_scale and _may_hide_offset(clues):
        return replace(found, about_offset=OFFSET_IN_DOUBT)
    return found


def _who_says_offset_is_gone(clues: Clues) -> str | None:
    if _too_dark_for_offset(clues):
        return "dark pixels show"
    # Earth Search's flag is sometimes wrong, so it counts only where the pixels cannot speak.
    if clues.product.offset_said_removed and not _has_dense_vegetation(clues):
        return "the catalogue says"
    return None


def _may_hide_offset(clues: Clues) -> bool:
    product = clues.product
    undecided = product.sensor in (SENTINEL_2, None) and product.has_offset is None
    return undecided and not _too_dark_for_offset(clues)


def _too_dark_for_offset(clues: Clues) -> bool:
    """With the offset, 1000 is black. Water dips a little below it, but land does not."""
    blue, red, nir = map(clues.beside_red, ("blue", "red", "nir"))
    dark_land = ((red < 980) & (nir - red > 1000)) | ((blue < 980) & (red > 1500))
    very_dark = max(np.count_nonzero(values < 800) for values in clues.samples.values())
    return bool(dark_land.sum() > clues.red.size / 100 or very_dark > clues.red.size / 10)


def _has_dense_vegetation(clues: Clues) -> bool:
    """Its red would be under 1000, had the offset been removed."""
    dense = clues.beside_red("nir") - clues.beside_red("red") > 2500
    return bool(dense.sum() > clues.red.size / 20)
