"""What unnamed bands most likely are, from their number and their pixels."""

import re
from collections.abc import Sequence

import numpy as np

from fieldnote.imagery.intake.footprints import resolution_m
from fieldnote.imagery.intake.rasters import Layer, Pixels, sample
from fieldnote.imagery.intake.sensors import (
    MSI,
    NAIP,
    NUMBERED_BANDS,
    SENTINEL_2,
    SKIP,
    band_number,
    common_name,
    is_landsat,
)

RGBN = ("red", "green", "blue", "nir")
BGRN = ("blue", "green", "red", "nir")

_SENTINEL_2_STACKS = {
    10: "b2 b3 b4 b5 b6 b7 b8 b8a b11 b12",
    11: "b1 b2 b3 b4 b5 b6 b7 b8 - b11 b12",  # The ninth is B8A in some tools and B9 in others.
    12: "b1 b2 b3 b4 b5 b6 b7 b8 b8a b9 b11 b12",
    13: "b1 b2 b3 b4 b5 b6 b7 b8 b8a b9 b10 b11 b12",
}
_LANDSAT_PIXEL_M = 30
_MIN_PIXELS = 30
_MIN_CORRELATION = 0.15


def guess_sensor(labelled: Sequence[tuple[str, Layer]]) -> str | None:
    """From band numbers that only one sensor has. Landsat's B8 is finer than its other bands."""
    sizes = {band_number(label): resolution_m(layer.raster) for label, layer in labelled}
    labels = {label.lower() for label, _ in labelled}
    if sizes.keys() & {"b8a", "b12"} or any(common_name(label) == "scl" for label in labels):
        return SENTINEL_2
    if labels & {"sr_b6", "st_b10"}:
        return "Landsat 8"
    if "b8" in sizes and sizes["b8"] == sizes.get("b4"):
        padded = any("b08" in label for label in labels)
        return SENTINEL_2 if padded or sizes["b8"] < 25 else None
    return None


def is_transparency(layer: Layer) -> bool:
    """NAIP's NIR is often tagged as alpha too, but a true alpha band is nearly all on or off."""
    if layer.colour != "alpha" and layer.description.lower() not in ("alpha", "datamask"):
        return False
    if common_name(layer.description):
        return False
    values = sample(layer)
    opaque = values.max()
    return opaque in (0, 1, 255, 65535) and bool(np.isin(values, (0, opaque)).mean() > 0.9)


def guess_stack(layers: Sequence[Layer], sensor: str | None) -> tuple[str, ...] | None:
    """Names for all the layers of one file, or None where a guess would be a gamble."""
    count = len(layers)
    colours = tuple(layer.colour for layer in layers[:3])
    if count in (5, 11, 12, 13, 14) and not is_landsat(sensor) and holds_scene_classes(layers[-1]):
        rest = guess_stack(layers[:-1], sensor)
        return rest and (*rest, "scl")
    if count == 4 and (order := _order_in_name(layers[0], sensor)):
        return order
    if count in (3, 4) and sorted(colours) == ["blue", "green", "red"]:
        return (*colours, "nir")[:count]
    if count == 4:
        return order_of_four(_usable(layers))
    if is_landsat(sensor) and count == 6:
        return (*BGRN, "swir16", "swir22")
    if is_landsat(sensor) and count == 7:
        return tuple(NUMBERED_BANDS[sensor].values())[:count]
    may_be_landsat = sensor is None and resolution_m(layers[0].raster) == _LANDSAT_PIXEL_M
    if sensor in (None, SENTINEL_2) and count in _SENTINEL_2_STACKS and not may_be_landsat:
        return tuple(MSI.get(number, SKIP) for number in _SENTINEL_2_STACKS[count].split())
    return None


def holds_scene_classes(layer: Layer) -> bool:
    """Fmask's classes and yes-or-no masks are small numbers too, but start at 0 and end by 4."""
    values = sample(layer)
    codes = values[np.isfinite(values) & (values != layer.nodata)]
    in_range = codes.size and np.isin(codes, range(12)).all()
    return bool(in_range and (codes.min() > 1 or codes.max() > 4))


def _order_in_name(layer: Layer, sensor: str | None) -> tuple[str, ...] | None:
    name = layer.file.name.name.lower()
    if sensor == NAIP or re.search(r"rgb[-_]?[ni]", name):
        return RGBN
    return BGRN if re.search(r"bgr[-_]?n|analytic", name) else None


def order_of_four(pixels: Pixels) -> tuple[str, ...] | None:
    """Tell red from blue by how soil looks, which holds under haze too."""
    land = pixels[3] > 1.2 * np.maximum(pixels[0], pixels[2])
    if land.sum() < max(_MIN_PIXELS, land.size / 10):
        return None
    unclouded = pixels[1] < 2 * np.median(pixels[1])
    one, green, three, nir = pixels[:, land & unclouded]
    if nir.size < _MIN_PIXELS:
        return None
    # Only red can be far brighter than green.
    for order, red in ((RGBN, one), (BGRN, three)):
        if np.median(red / green) > 1.3:
            return order
    # Where plants thin out, red gains on blue. So red also varies more.
    greenness, gap = nir / (nir + one + three), one - three
    if not greenness.std() or not gap.std():
        return None
    correlation = np.corrcoef(greenness, gap)[0, 1]
    if correlation < -_MIN_CORRELATION and one.std() > three.std():
        return RGBN
    if correlation > _MIN_CORRELATION and three.std() > one.std():
        return BGRN
    return None


def _usable(layers: Sequence[Layer]) -> Pixels:
    pixels = np.stack([sample(layer) for layer in layers])
    usable = np.isfinite(pixels) & (pixels > 0) & (pixels != layers[0].nodata)
    return pixels[:, usable.all(axis=0)]
