"""The files of a run: the picture that comes in, and the maps that go out."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil, floor
from pathlib import Path

import numpy as np
import rasterio
from affine import Affine
from numpy.typing import NDArray
from rasterio.env import set_gdal_config
from rasterio.io import DatasetWriter
from rasterio.windows import Window

from fieldnote.common.contracts.runs import Picture
from fieldnote.inference.engine import Block, Job, Sight
from fieldnote.inference.scene import Pixels, Scene

Bytes = NDArray[np.uint8]

# GDAL would otherwise keep a twentieth of the machine's memory.
_CACHE_BYTES = 64 * 2**20
_STRIP_PX = 256


@contextmanager
def open_picture(picture: Picture, path: Path) -> Iterator[Scene]:
    set_gdal_config("GDAL_CACHEMAX", _CACHE_BYTES)
    one_reader = threading.Lock()
    with rasterio.open(path, driver="GTiff") as file:

        def read(bands: Sequence[str], rows: slice, columns: slice) -> Pixels:
            numbers = [picture.bands.index(band) + 1 for band in bands]
            with one_reader:
                pixels = file.read(numbers, window=Window.from_slices(rows, columns))
            # No value equals NaN, but the engine skips it unmasked.
            return np.ma.MaskedArray(pixels, pixels == file.nodata)

        def filled() -> list[tuple[slice, slice]]:
            """The file is sparse: it stores no tile that is all nodata."""
            with one_reader:
                return [
                    window.toslices()
                    for (row, column), window in file.block_windows(1)
                    if file.get_tag_item(f"BLOCK_OFFSET_{column}_{row}", "TIFF", 1)
                ]

        yield Scene(file.shape, picture.grid.resolution_m, picture.bands, read, filled)


def holds_data(scene: Scene, job: Job, block: Block) -> bool:
    """Whether any of the block's own pixels does. Most blocks show it in their first strip."""
    (top, bottom), (left, right) = (
        (floor(span.own.start * step), min(ceil(span.own.stop * step), side))
        for span, step, side in zip(block, job.view.step, scene.shape, strict=True)
    )
    strips = (
        scene.read(scene.bands[:1], slice(row, min(row + _STRIP_PX, bottom)), slice(left, right))
        for row in range(top, bottom, _STRIP_PX)
    )
    return any(np.isfinite(strip.compressed()).any() for strip in strips)


def create_maps(path: Path, picture: Picture, job: Job) -> DatasetWriter:
    """A file for `Output.maps`, in which whatever is not written was not seen."""
    (height, width), (down, across) = job.view.shape, job.view.step
    return rasterio.open(
        path,
        "w",
        driver="GTiff",
        crs=picture.grid.crs,
        transform=Affine(*picture.grid.transform) @ Affine.scale(across, down),
        width=width,
        height=height,
        count=1 + job.map_count,
        dtype="uint8",
        tiled=True,
        interleave="band",
        photometric="minisblack",
        sparse_ok=True,
        bigtiff="if_safer",
    )


def map_bands(sight: Sight, count: int) -> Bytes:
    """A block of `Output.maps`. A footprint that has no map of cores is its own core."""
    maps = sight.maps[:count]
    bands = np.zeros((1 + count, *sight.valid.shape), np.uint8)
    highest = maps.max(axis=0)
    for number in reversed(range(len(maps))):  # `argmax` would first transpose them all.
        bands[0][maps[number] == highest] = number + 1
    bands[1:] = maps.clip(0, 1) * 255 + 0.5
    bands *= sight.valid
    return bands
