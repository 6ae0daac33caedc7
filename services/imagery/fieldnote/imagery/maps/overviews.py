"""Small copies of large scenes. Most stored bands have no overviews of their own."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import rasterio

from fieldnote.common.contracts.catalogue import Band, CloudBand, Scene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.products import made_once
from fieldnote.imagery.views import bands_of

BandT = TypeVar("BandT", Band, CloudBand)

_SIDE_PX = 2048


def overview_of(scene: Scene, bands: Sequence[str], store: ObjectStore) -> Scene:
    """The same scene with only these bands, each at most `_SIDE_PX` across."""
    return scene.model_copy(
        update={
            "bands": tuple(_shrunk(bands_of(scene)[name], store) for name in bands),
            "cloud_band": scene.cloud_band and _shrunk(scene.cloud_band, store),
        }
    )


def _shrunk(band: BandT, store: ObjectStore) -> BandT:
    grid = Layers(store).grid(band.file)
    if (small := grid.within(_SIDE_PX)) == grid:
        return band

    def write(path: Path) -> None:
        with Layers(store, overviews=True) as layers:
            values = layers.thinned(band.file, band.index, (small.height, small.width))
        layout = {"count": 1, "dtype": values.dtype, "tiled": True}
        with rasterio.open(path, "w", **small.profile, **layout) as file:
            file.write(values, 1)

    key = made_once(f"overviews/{Path(band.file).name}-{band.index}.tif", store, write)
    return band.model_copy(update={"file": key, "index": 1})
