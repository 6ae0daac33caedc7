"""Getting a scene's layers ready for the object store."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.rasters import Layer, Raster, check_complete, read_layers
from fieldnote.imagery.intake.sensors import CLOUD_SCHEMES
from fieldnote.imagery.intake.tiling import Copy, north_up, plan_copy, write_copies

MAX_SCENE_BYTES = 16 * 2**30


@dataclass(frozen=True)
class Ready:
    """A layer in a north-up, tiled GeoTIFF: the uploaded file, or a copy in the scratch folder."""

    layer: Layer
    fill: float | None = None

    def keep(self, store: ObjectStore) -> str:
        return store.keep(self.layer.file.path, self.layer.file.sha256)


def prepare(
    layers: Mapping[str, Layer], alphas: Mapping[Raster, Layer], scratch: Path
) -> dict[str, Ready]:
    _check_size(layers)
    ready: dict[Layer, Ready] = {}
    copies: dict[Raster, list[Copy]] = {}
    for name, layer in layers.items():
        masked = layer.raster in alphas or layer.raster.has_internal_mask
        if copy := plan_copy(layer, masked=masked, classes=name in CLOUD_SCHEMES):
            copies.setdefault(layer.raster, []).append(copy)
        else:
            check_complete(layer)
            ready[layer] = Ready(layer)
    for raster, planned in copies.items():
        paths = write_copies(planned, alphas.get(raster), scratch)
        for copy, path in zip(planned, paths, strict=True):
            with path.open("rb") as content:
                sha256 = hashlib.file_digest(content, "sha256").hexdigest()
            (written,) = read_layers(replace(raster.file, path=path, sha256=sha256))
            ready[copy.layer] = Ready(written, copy.fill)
    return {name: ready[layer] for name, layer in layers.items()}


def _check_size(layers: Mapping[str, Layer]) -> None:
    grids = ((north_up(layer.raster), np.dtype(layer.dtype)) for layer in layers.values())
    size = sum(grid.width * grid.height * dtype.itemsize for grid, dtype in grids)
    if size > MAX_SCENE_BYTES:
        raise Refusal(
            f"The scene holds {size >> 30} GB of pixels, and the limit is "
            f"{MAX_SCENE_BYTES >> 30} GB. Cut it to your area, or skip bands with `bands`.",
            "too_large",
        )
