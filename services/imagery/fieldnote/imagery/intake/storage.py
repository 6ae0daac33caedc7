"""Putting an accepted scene's layers in the object store."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.rasters import Layer, Raster
from fieldnote.imagery.intake.sensors import CLOUD_SCHEMES
from fieldnote.imagery.intake.tiling import Copy, plan_copy, write_copies

MAX_SCENE_BYTES = 16 * 2**30


@dataclass(frozen=True)
class Stored:
    key: str
    index: int
    fill: float | None = None


def check_scene_size(layers: Mapping[str, Layer]) -> None:
    size = sum(
        layer.raster.width * layer.raster.height * np.dtype(layer.dtype).itemsize
        for layer in layers.values()
    )
    if size > MAX_SCENE_BYTES:
        raise Refusal(
            f"The scene holds {size >> 30} GB of pixels, and the limit is "
            f"{MAX_SCENE_BYTES >> 30} GB. Cut it to your area, or skip bands with `bands`.",
            "too_large",
        )


def store_layers(
    layers: Mapping[str, Layer], alphas: Mapping[Raster, Layer], store: ObjectStore, scratch: Path
) -> dict[Layer, Stored]:
    """Nothing is kept until every copy is written, since a damaged file may show only then."""
    copies: dict[Raster, list[Copy]] = {}
    unchanged = []
    for name, layer in layers.items():
        masked = layer.raster in alphas or layer.raster.has_internal_mask
        if copy := plan_copy(layer, masked=masked, classes=name in CLOUD_SCHEMES):
            copies.setdefault(layer.raster, []).append(copy)
        else:
            unchanged.append(layer)
    written = [
        pair
        for raster, planned in copies.items()
        for pair in zip(planned, write_copies(planned, alphas.get(raster), scratch), strict=True)
    ]
    return {
        **{copy.layer: Stored(store.keep(path), 1, copy.fill) for copy, path in written},
        **{
            layer: Stored(store.keep(layer.file.path, layer.file.sha256), layer.index)
            for layer in unchanged
        },
    }
