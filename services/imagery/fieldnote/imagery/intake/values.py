"""What a scene's stored values mean: which are no measurement, and how the others are scaled."""

from collections.abc import Collection, Mapping, Sequence

from fieldnote.imagery.intake.calibration import Calibration, Clues, Given, calibrate
from fieldnote.imagery.intake.nodata import (
    black_border,
    is_photograph,
    measurements,
    nodata_values,
    piled_up,
)
from fieldnote.imagery.intake.products import Product
from fieldnote.imagery.intake.rasters import Layer, Pixels
from fieldnote.imagery.intake.storage import Ready


def telling_bands(names: Collection[str]) -> list[str]:
    """Those whose pixels are worth sampling."""
    return [name for name in ("red", "green", "blue", "nir") if name in names] or [*names][:1]


def read_values(
    given: Given,
    bands: Mapping[str, Layer],
    ready: Mapping[str, Ready],
    raw: Mapping[str, Pixels],
    product: Product,
    metadata: Sequence[Product],
) -> tuple[dict[str, tuple[float, ...]], Calibration]:
    """Each band's nodata values, and its calibration. `raw` samples the telling bands."""
    main = next(iter(raw))
    photograph = is_photograph(bands[main], raw[main], product)
    undeclared = (
        black_border([ready[name].layer for name in raw])
        if photograph
        else {value for values in raw.values() for value in piled_up(values)}
    )
    nodata = {
        name: nodata_values(layer, product, [*undeclared, ready[name].fill], photograph=photograph)
        for name, layer in bands.items()
    }
    samples = {name: measurements(values, nodata[name]) for name, values in raw.items()}
    return nodata, calibrate(Clues(bands, product, metadata, samples), given)
