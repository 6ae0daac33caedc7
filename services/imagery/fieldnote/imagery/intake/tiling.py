"""Band files as the measuring code wants them: north-up, tiled, with gaps held as values."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import rasterio
from affine import Affine
from numpy.typing import NDArray
from rasterio.windows import Window

from fieldnote.imagery.intake.rasters import Layer, Raster, driver_of, opened

TILE = 512
_TINY_PIXELS = TILE * TILE
_MAX_KEPT_TILE = 2048
_CHUNK_BYTES, _MAX_CHUNK_BYTES = 2**25, 2**28
# Uncompressed: reflectance is noisy, so even ZSTD saves only a quarter and triples each read.
_LAYOUT = {"tiled": True, "blockxsize": TILE, "blockysize": TILE, "sparse_ok": True}


@dataclass(frozen=True)
class Copy:
    """How one layer is written to a file of its own."""

    layer: Layer
    dtype: str
    fill: float | None
    """Stands for the pixels that are masked, or outside a rotated raster."""


@dataclass(frozen=True)
class Grid:
    transform: Affine
    width: int
    height: int


def plan_copy(layer: Layer, *, masked: bool, classes: bool) -> Copy | None:
    """None if the uploaded file serves as it is. `classes` marks a cloud band."""
    raster, dtype = layer.raster, np.dtype(layer.dtype)
    if classes and dtype.kind == "f":
        return Copy(layer, "uint16", 0)
    if not masked and not raster.is_rotated:
        return None if _is_ready(raster) else Copy(layer, layer.dtype, None)
    if classes:
        return Copy(layer, layer.dtype, 0)
    if dtype.kind == "f":
        return Copy(layer, layer.dtype, math.nan)
    if dtype.kind == "u" and dtype.itemsize <= 2:
        # Every 8-bit value can be a measurement, so the fill needs a wider type.
        return Copy(layer, "uint16", 65535)
    return Copy(layer, np.promote_types(dtype, "int16").name, -32768)


def write_copies(copies: Sequence[Copy], alpha: Layer | None, folder: Path) -> list[Path]:
    """Copy layers of one raster in a single pass over it, a chunk at a time."""
    raster = copies[0].layer.raster
    grid = north_up(raster)
    paths = [folder / uuid4().hex for _ in copies]
    with ExitStack() as stack:
        profile = {"driver": "GTiff", "crs": raster.crs.to_wkt(), "count": 1, **vars(grid)}
        outputs = [
            stack.enter_context(rasterio.open(path, "w", dtype=copy.dtype, **profile, **_LAYOUT))
            for path, copy in zip(paths, copies, strict=True)
        ]
        for window in _chunks(raster, grid, np.dtype(copies[0].layer.dtype).itemsize):
            pixels, hidden = _read(copies, alpha, grid, window)
            for output, copy, values in zip(outputs, copies, pixels, strict=True):
                output.write(_filled(values, hidden, copy)[np.newaxis], window=window)
    return paths


def _filled(values: NDArray[Any], hidden: NDArray[np.bool_], copy: Copy) -> NDArray[Any]:
    if copy.fill is None:
        return values
    with np.errstate(invalid="ignore"):
        filled = values.astype(copy.dtype)
    filled[hidden | np.isnan(values)] = copy.fill
    return filled


def _is_ready(raster: Raster) -> bool:
    rows, columns = raster.block_shape
    tiled = max(rows, columns) <= _MAX_KEPT_TILE and (columns != raster.width or rows == columns)
    return (
        driver_of(raster.file) == "GTiff"
        and not raster.has_sidecar
        and north_up(raster).transform == raster.transform
        and (tiled or raster.width * raster.height <= _TINY_PIXELS)
    )


def north_up(raster: Raster) -> Grid:
    old, (left, bottom, right, top) = raster.transform, raster.extent
    if not raster.is_rotated:
        transform = Affine(abs(old.a), 0, left, 0, -abs(old.e), top)
        return Grid(transform, raster.width, raster.height)
    side = math.sqrt(abs(old.determinant))
    width, height = (math.ceil(round(span / side, 6)) for span in (right - left, top - bottom))
    return Grid(Affine(side, 0, left, 0, -side, top), width, height)


def _chunks(raster: Raster, grid: Grid, item_bytes: int) -> Iterator[Window]:
    """Whole output tiles, shaped so that each block of the source is decoded about once."""
    rows, columns = (math.ceil(side / TILE) * TILE for side in raster.block_shape)
    if raster.is_rotated:
        rows = columns = 2 * TILE
    else:
        column_bytes = rows * item_bytes * raster.count
        columns *= max(1, _CHUNK_BYTES // (column_bytes * columns))
        columns = min(columns, TILE * max(1, _MAX_CHUNK_BYTES // (column_bytes * TILE)))
    for row in range(0, grid.height, rows):
        for column in range(0, grid.width, columns):
            yield Window(column, row, columns, rows).crop(grid.height, grid.width)


def _read(
    copies: Sequence[Copy], alpha: Layer | None, grid: Grid, window: Window
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The source pixel under each centre of the window, and which of them hold nothing."""
    raster = copies[0].layer.raster
    to_source = ~raster.transform @ grid.transform
    x = np.arange(window.width)[np.newaxis, :] + window.col_off + 0.5
    y = np.arange(window.height)[:, np.newaxis] + window.row_off + 0.5
    rotated = raster.is_rotated
    exact = to_source @ (x, y) if rotated else ((to_source @ (x, 0))[0], (to_source @ (0, y))[1])
    columns, rows = (np.floor(axis).astype(np.int32) for axis in exact)
    hidden = ((columns < 0) | (columns >= raster.width)) | ((rows < 0) | (rows >= raster.height))
    columns, rows = columns.clip(0, raster.width - 1), rows.clip(0, raster.height - 1)
    area = Window.from_slices((rows.min(), rows.max() + 1), (columns.min(), columns.max() + 1))
    flip = np.s_[:: int(np.sign(-raster.transform.e)), :: int(np.sign(raster.transform.a))]
    pick = (rows - rows.min(), columns - columns.min()) if rotated else flip
    # Closing the file after each chunk empties GDAL's block cache, which may grow to gigabytes.
    with opened(raster.file) as source:
        pixels = source.read([copy.layer.index for copy in copies], window=area)[:, *pick]
        if alpha:
            hidden |= source.read(alpha.index, window=area)[pick] == 0
        if raster.has_internal_mask:
            hidden |= source.read_masks(1, window=area)[pick] == 0
    return pixels, hidden
