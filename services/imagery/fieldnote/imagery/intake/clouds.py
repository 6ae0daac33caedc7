"""Choosing a scene's cloud band."""

import re
from collections.abc import Mapping

import numpy as np

from fieldnote.imagery.intake.rasters import Layer, sample
from fieldnote.imagery.intake.sensors import CLOUD_SCHEMES, Scheme

_CLASSES = {"scl": range(12), "fmask": (0, 1, 2, 3, 4, 255)}
# Before Collection 1, BQA's bits meant other things.
_PRE_COLLECTION = re.compile(r"L[CEOT]\d{14}[A-Z]{3}")


def find_cloud_band(layers: Mapping[str, Layer]) -> tuple[Scheme | None, tuple[str, ...]]:
    """The best mask whose values fit its name, and a sentence if one had to be passed over."""
    offered = [(scheme, layers[scheme]) for scheme in CLOUD_SCHEMES if scheme in layers]
    for scheme, layer in offered:
        if _fits(scheme, layer):
            return scheme, ()
    return None, tuple(
        f"The {scheme.upper()} band was not used, since it does not hold the usual codes."
        for scheme, _ in offered
    )


def _fits(scheme: Scheme, layer: Layer) -> bool:
    if scheme not in _CLASSES:
        return not (scheme == "bqa" and _PRE_COLLECTION.match(str(layer.file)))
    values = sample(layer)
    codes = values[np.isfinite(values) & (values != layer.nodata) & (values != 0)]
    return not codes.size or bool(np.isin(codes, _CLASSES[scheme]).mean() > 0.5)
