"""Stored values that are no measurement, whether or not the file declares them."""

import math

import numpy as np

from fieldnote.imagery.intake.products import Product
from fieldnote.imagery.intake.rasters import Layer, Pixels
from fieldnote.imagery.intake.sensors import is_landsat

_ESPA_SATURATED = 20000
# These can also be measurements, so they count as fill only where they pile up.
_SUSPECTS = (9999, 32767, 65535, float(np.finfo("float32").min), float(np.finfo("float32").max))


def piled_up(values: Pixels) -> set[float]:
    """The usual fill values that are far more common than the values next to them."""
    return {
        suspect
        for suspect in _SUSPECTS
        if (count := np.count_nonzero(values == suspect)) >= 4
        and count > 2 * (np.count_nonzero(np.abs(values - suspect) <= 10) - count)
    }


def nodata_values(layer: Layer, product: Product) -> set[float]:
    """Fill and saturation, as declared or as usual for the data type and product."""
    declared = layer.nodata
    values = {declared} if declared is not None and math.isfinite(declared) else set()
    if layer.dtype == "uint8":
        # In aerial photographs 0 and 255 are real: deep shadow and a white roof.
        return values | {0, 255} if is_landsat(product.sensor) else values
    if declared is None:
        values.add(0)
    if product.encoding == "espa":
        values.add(_ESPA_SATURATED)
    return values | ({65535} if np.dtype(layer.dtype).kind == "u" else {-9999, -32768})
