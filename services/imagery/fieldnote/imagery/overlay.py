"""What a piece of evidence found, on any grid, to be laid over imagery."""

import threading
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Objects
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import Bytes
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import CODES, OUTSIDE, palette
from fieldnote.imagery.sketch import Sketch

# The last entry stands for pixels beyond the raster.
_SAME_CLASS = np.array([*range(CODES), OUTSIDE], np.uint8)
# A map asks for a dozen tiles at once, and one of them should load what all need.
_loading = threading.Lock()


def read_classes(key: str, onto: PixelGrid, layers: Layers) -> Bytes:
    return layers.codes(key, 1, onto, _SAME_CLASS)


def paint_overlay(
    evidence: Evidence, classes: Bytes, onto: PixelGrid, store: ObjectStore
) -> Image.Image:
    """Objects are drawn from their outlines, as a raster merges neighbours and drops the small."""
    if evidence.objects is None:
        return Image.fromarray(palette(evidence.legend)[classes])
    path = store.path(evidence.objects)
    with _loading:
        sketch = _sketch(path, PixelGrid.of(evidence.inputs.grid))
    unseen = Image.fromarray(palette(())[classes])
    return Image.alpha_composite(unseen, sketch.draw(onto, evidence.legend))


@lru_cache(maxsize=4)
def _sketch(path: Path, grid: PixelGrid) -> Sketch:
    return Sketch.of(Objects.load(path), grid)
