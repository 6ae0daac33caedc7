"""Reading the blocks of a remote GeoTIFF that a region touches."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import rasterio
import shapely
from rasterio.io import DatasetReader
from rasterio.windows import Window, union

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.finding.area import MARGIN_PX, Area
from fieldnote.imagery.finding.items import Asset, Item
from fieldnote.imagery.finding.remote import Link, RemoteTiff, Span
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.intake.rasters import Layer, Pixels, opened, read_layers
from fieldnote.imagery.intake.uploads import File
from fieldnote.imagery.layers import Pixels as Stored

MOST_PIXELS = 40_000_000
STORAGE = {"tiled": True, "compress": "zstd", "zstd_level": 1, "interleave": "band"}

_LEAST_CELL_PX = 128
"""Smaller blocks, such as single rows, are asked for in groups."""
_SAMPLED_CELLS, _SAMPLE_SIDE = 9, 256


@dataclass(frozen=True)
class Clip:
    """One band over a region."""

    source: Layer
    grid: PixelGrid
    values: Stored
    sample: Pixels
    """Of whole blocks, which tell more of a calibration than one field does."""

    def write(self, path: Path) -> None:
        stored = {"count": 1, "dtype": self.source.dtype, "nodata": self.source.nodata}
        with rasterio.open(path, "w", **self.grid.profile, **stored, **STORAGE) as file:
            file.write(self.values, 1)


def read_clip(item: Item, band: str, area: Area, link: Link) -> Clip | None:
    """None if the file does not reach the region."""
    asset = item.assets[band]
    with _remote(item, asset, link) as (remote, layer):
        raster = layer.raster
        crs = raster.crs.to_string()
        grid = PixelGrid(crs, raster.transform, raster.width, raster.height)
        shape = grid.project(area.outline)
        around = grid.window_around(shape)
        if not around or not (cells := _cells(layer, grid, around, shape)):
            return None
        window = grid.widen(around, MARGIN_PX).intersection(union(*cells))
        if window.width * window.height > MOST_PIXELS:
            raise Refusal(f"the region takes over {MOST_PIXELS:,} of its pixels", "too_large")
        with opened(layer.file) as dataset:
            spans = [span for cell in cells for span in _spans(dataset, asset.index, cell)]
        remote.copy(spans)
        return Clip(layer, grid.crop(window), *_decode(layer, cells, window))


@contextmanager
def _remote(item: Item, asset: Asset, link: Link) -> Iterator[tuple[RemoteTiff, Layer]]:
    remote = RemoteTiff(asset.url, f"{item.id} {item.version}", link)
    try:
        remote.copy_header()
        layers = read_layers(File(PurePosixPath(item.id), remote.path, sha256=""))
        at = layers[0].raster.transform
        if asset.index > len(layers):
            raise Refusal("a file has fewer bands than its item lists")
        if layers[0].raster.is_rotated or at.a < 0 or at.e > 0:
            raise Refusal("a file is not north-up")
        yield remote, layers[asset.index - 1]
    finally:
        remote.path.unlink()


def _cells(layer: Layer, grid: PixelGrid, around: Window, shape: Any) -> list[Window]:
    height, width = (side * math.ceil(_LEAST_CELL_PX / side) for side in layer.raster.block_shape)
    (top, bottom), (left, right) = around.toranges()
    corners = product(
        range(top - top % height, bottom, height), range(left - left % width, right, width)
    )
    cells = (grid.widen(Window(column, row, width, height), 0) for row, column in corners)
    shapely.prepare(shape)
    return [cell for cell in cells if shape.intersects(grid.crop(cell).box)]


def _spans(dataset: DatasetReader, index: int, cell: Window) -> list[Span]:
    """Where a cell's blocks lie in the file, with those that follow each other as one."""
    height, width = dataset.block_shapes[0]
    (top, bottom), (left, right) = cell.toranges()
    spans: list[Span] = []
    for row, column in product(range(top, bottom, height), range(left, right, width)):
        tags = (f"BLOCK_{fact}_{column // width}_{row // height}" for fact in ("OFFSET", "SIZE"))
        block = Span(*(int(dataset.get_tag_item(tag, "TIFF", bidx=index) or 0) for tag in tags))
        if spans and sum(spans[-1]) == block.start:
            spans[-1] = Span(spans[-1].start, spans[-1].size + block.size)
        elif block.size:
            spans.append(block)
    return spans


def _decode(layer: Layer, cells: Sequence[Window], window: Window) -> tuple[Stored, Pixels]:
    values = np.full((window.height, window.width), layer.nodata or 0, layer.dtype)
    samples = []
    with opened(layer.file) as dataset:
        for number, cell in enumerate(cells):
            block, shared = dataset.read(layer.index, window=cell), cell.intersection(window)
            values[_within(window, shared)] = block[_within(cell, shared)]
            if number % math.ceil(len(cells) / _SAMPLED_CELLS) == 0:
                step = math.ceil(math.sqrt(block.size) / _SAMPLE_SIDE)
                samples.append(block[::step, ::step].ravel())
    return values, np.concatenate(samples).astype(np.float64)


def _within(whole: Window, part: Window) -> tuple[slice, slice]:
    left, top = part.col_off - whole.col_off, part.row_off - whole.row_off
    return slice(top, top + part.height), slice(left, left + part.width)
