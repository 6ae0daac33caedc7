"""Stored values that are no measurement, whether or not the file declares them."""

from collections.abc import Collection, Iterable

import numpy as np

from fieldnote.imagery.intake.products import Product
from fieldnote.imagery.intake.rasters import Layer, Pixels, corners
from fieldnote.imagery.intake.sensors import is_landsat

_ESPA_SATURATED = 20000
_FLOAT_MAX = float(np.finfo("float32").max)
# These can also be measurements, so they count as fill only where they pile up.
_SUSPECTS = (9999, 32767, 65535)
_BEYOND_ANY_SENSOR = 2**20
_WHITE = 65535
_LIGHT_SHARE = 0.01
"""A sensor's 11 to 14 bits never reach the upper half of 16, and nor does reflectance."""


def piled_up(values: Pixels) -> set[float]:
    """The usual fill values, and huge ones, that are far more common than those next to them."""
    huge = values[np.isfinite(values) & (np.abs(values) > _BEYOND_ANY_SENSOR)]
    extremes = (float(huge.min()), float(huge.max())) if huge.size else ()
    return {
        suspect
        for suspect in (*_SUSPECTS, *extremes)
        if (count := np.count_nonzero(values == suspect)) >= 4
        and count > 2 * (np.count_nonzero(np.abs(values - suspect) <= 10) - count)
    }


def is_photograph(layer: Layer, values: Pixels, product: Product) -> bool:
    """Whether its values span their type, whose ends are then deep shadow and a white roof."""
    if layer.dtype == "uint8":
        return not is_landsat(product.sensor)
    if layer.dtype != "uint16" or product.sensor or product.encoding:
        return False
    return bool(np.mean((values > _WHITE / 2) & (values < _WHITE)) > _LIGHT_SHARE)


def black_border(layers: Collection[Layer]) -> set[float]:
    """A photograph that was turned or clipped is filled out with black, which reaches a corner."""
    if any(layer.nodata is not None for layer in layers):
        return set()
    return set() if np.any([*map(corners, layers)], axis=0).all() else {0}


def nodata_values(
    layer: Layer, product: Product, found: Iterable[float | None], *, photograph: bool
) -> tuple[float, ...]:
    """Fill and saturation: as declared, as `found`, and as usual for the data type and product."""
    values = {layer.nodata, *found}
    if layer.dtype == "uint8" and not photograph:
        values |= {0, 255}
    elif not photograph:
        values |= {65535} if np.dtype(layer.dtype).kind == "u" else {-9999, -32768}
        values |= {0} if layer.nodata is None else set()
        values |= {_ESPA_SATURATED} if product.encoding == "espa" else set()
    return tuple(sorted(each for each in values if each is not None and abs(each) <= _FLOAT_MAX))


def measurements(values: Pixels, nodata: Iterable[float]) -> Pixels:
    """NaN in place of nodata, and of 0, which says nothing about calibration."""
    return np.where(np.isin(values, [0, *nodata]), np.nan, values)
