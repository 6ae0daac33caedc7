"""Reading any band onto any grid, by nearest neighbour."""

import math
import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.crs import CRS
from rasterio.env import set_gdal_config
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fieldnote.common.runtime.cores import CORES
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.blocks import read_blocks
from fieldnote.imagery.gdal import without_sidecars
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.kernel import Bytes, compiled

Pixels = NDArray[Any]
Shape = tuple[int, int]

WORKERS = min(CORES, 8)
# Each block is needed once, so the cache only has to hold the windows in hand.
_CACHE_BYTES = WORKERS * 32 * 2**20
_MOST_PIXELS_A_READ = 16 * 2**20
_LATTICE_PX = 32
_UNSIGNED = ("uint8", "uint16")
_MOST_OPEN = 48
"""Files, for each thread. A series has more than a process may hold open."""


class Layers:
    """The stored rasters that one job reads. Each thread gets its own GDAL handles.

    Overviews may hold averages, so only a picture may use them.
    """

    def __init__(self, store: ObjectStore, *, overviews: bool = False) -> None:
        self._store = store
        self._overviews = overviews
        self._handles: dict[int, dict[str, DatasetReader]] = {}
        self._grids: dict[str, PixelGrid] = {}
        self._paths: dict[str, Path] = {}

    def __enter__(self) -> Self:
        set_gdal_config("GDAL_CACHEMAX", _CACHE_BYTES)
        # Once glibc has seen a block this large freed, it keeps smaller ones for reuse. Else each
        # window's arrays go back to the system and are faulted in again, which costs a tenth.
        np.empty(31 * 2**20, np.uint8)
        return self

    def __exit__(self, *_: object) -> None:
        for own in self._handles.values():
            for handle in own.values():
                handle.close()

    def borrow(self, path: Path) -> str:
        """A key under which to read a scratch file."""
        self._paths[path.name] = path
        return path.name

    def grid(self, key: str) -> PixelGrid:
        if key not in self._grids:
            self._grids[key] = _grid_at(str(self._path(key)))
        return self._grids[key]

    def values(self, key: str, index: int, onto: PixelGrid) -> Pixels:
        """Stored values as uint16 or float32, and NaN beyond the file's edge."""
        file, window = self._open(key), self.grid(key).window_of(onto)
        if window and file.dtypes[0] in _UNSIGNED:
            return _read_unsigned(file, index, window).astype(np.uint16, copy=False)

        def read(window: Window, shape: Shape) -> Pixels:
            values: Pixels = file.read(index, window=window, out_shape=shape, out_dtype=np.float32)
            return values

        return self._resample(self.grid(key), onto, read, np.nan)

    def thinned(self, key: str, index: int, shape: Shape) -> Pixels:
        """Stored values of the whole file, in their own type."""
        values: Pixels = self._open(key).read(index, out_shape=shape)
        return values

    def is_all_numbers(self, key: str, onto: PixelGrid) -> bool:
        """Whether `values` is sure to hold no NaN, which is known without reading them."""
        return self._open(key).dtypes[0] in _UNSIGNED and bool(self.grid(key).window_of(onto))

    def codes(self, key: str, index: int, onto: PixelGrid, table: Pixels) -> Pixels:
        """`table[value]` for each stored value, and the table's last entry beyond the edge."""

        def read(window: Window, shape: Shape) -> Pixels:
            file = self._open(key)
            if shape == (window.height, window.width):
                return look_up(_read_unsigned(file, index, window), table)
            return look_up(file.read(index, window=window, out_shape=shape, out_dtype="u2"), table)

        return self._resample(self.grid(key), onto, read, table[-1])

    def _resample(
        self, source: PixelGrid, onto: PixelGrid, read: Callable[[Window, Shape], Pixels], fill: Any
    ) -> Pixels:
        if window := source.window_of(onto):
            return read(window, (onto.height, onto.width))
        across, down = locate(onto, source)
        columns, in_columns = _whole(across, source.width)
        rows, in_rows = _whole(down, source.height)
        left, top = columns.min(), rows.min()
        width, height = columns.max() + 1 - left, rows.max() + 1 - top
        columns, rows = columns - left, rows - top

        # A far finer source is thinned as it is read.
        most = 9 * onto.width * onto.height if self._overviews else _MOST_PIXELS_A_READ
        thinning = math.ceil(math.sqrt(width * height / most))
        shape = math.ceil(height / thinning), math.ceil(width / thinning)
        raw = read(Window(left, top, width, height), shape)
        if thinning > 1:
            columns, rows = columns * shape[1] // width, rows * shape[0] // height

        if source.crs != onto.crs:
            raw = raw[rows, columns]
        else:
            raw = pick(raw, rows.ravel(), columns.ravel())
        if not (in_columns.all() and in_rows.all()):
            raw[~(in_columns & in_rows)] = fill
        return np.asarray(raw)

    def _open(self, key: str) -> DatasetReader:
        own = self._handles.setdefault(threading.get_ident(), {})
        if key not in own:
            if len(own) == _MOST_OPEN:
                own.pop(next(iter(own))).close()
            options = {} if self._overviews else {"OVERVIEW_LEVEL": "NONE"}
            with without_sidecars():
                own[key] = rasterio.open(self._path(key), driver="GTiff", **options)
        return own[key]

    def _path(self, key: str) -> Path:
        if key not in self._paths:
            self._paths[key] = self._store.path(key)
        return self._paths[key]


@lru_cache(maxsize=4096)
def _grid_at(path: str) -> PixelGrid:
    """A stored file never changes, and opening a small one costs as much as reading it.

    The path is text, since a remembered `Path` would keep its file on this disk.
    """
    with without_sidecars(), rasterio.open(path, driver="GTiff") as file:
        return PixelGrid(_name(file.crs.to_wkt()), file.transform, *file.shape[::-1])


def _read_unsigned(file: DatasetReader, index: int, window: Window) -> Pixels:
    values = read_blocks(file, index, window)
    return file.read(index, window=window, out_dtype="u2") if values is None else values


@compiled
def look_up(codes: Pixels, table: Bytes) -> Bytes:
    """`table.take(codes, mode="clip")`, which would first widen every code to 64 bits."""
    flat, last = codes.ravel(), np.uint64(len(table) - 1)
    found = np.empty(len(flat), np.uint8)
    for at in range(len(flat)):
        found[at] = table[min(np.uint64(flat[at]), last)]
    return found.reshape(codes.shape)


@compiled
def pick(raw: Pixels, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Pixels:
    """`raw[np.ix_(rows, columns)]`. A coarser band repeats its rows, so those are only copied."""
    picked = np.empty((len(rows), len(columns)), raw.dtype)
    for y in range(len(rows)):
        source, above, row = raw[rows[y]], picked[y - 1], picked[y]
        if y and rows[y] == rows[y - 1]:
            for x in range(len(row)):
                row[x] = above[x]
        else:
            for x in range(len(row)):
                row[x] = source[np.uint64(columns[x])]
    return picked


@lru_cache(maxsize=64)
def _name(wkt: str) -> str:
    code = CRS.from_wkt(wkt).to_epsg(confidence_threshold=90)
    return f"EPSG:{code}" if code else wkt


def locate(grid: PixelGrid, source: PixelGrid) -> tuple[Floats, Floats]:
    """The source's column and row under each pixel's centre, as arrays that broadcast."""
    columns, rows = (np.arange(0.5, size, dtype=np.float64) for size in (grid.width, grid.height))
    if grid.crs == source.crs:
        return source.from_map(*grid.to_map(columns[None, :], rows[:, None]))
    # Projecting every pixel is slow, and between close points a projection is as good as linear.
    lattice = np.meshgrid(
        *(np.arange(size // _LATTICE_PX + 2.0) * _LATTICE_PX for size in (grid.width, grid.height))
    )
    across, down = (
        _interpolate(_interpolate(np.nan_to_num(known, posinf=-1, neginf=-1).T, columns).T, rows)
        for known in source.from_lonlat(*grid.to_lonlat(*lattice))
    )
    return across, down


def _interpolate(lattice: Floats, rows: Floats) -> Floats:
    above = (rows // _LATTICE_PX).astype(np.intp)
    share = (rows / _LATTICE_PX - above)[:, None]
    between: Floats = lattice[above] + share * np.diff(lattice, axis=0)[above]
    return between


def _whole(positions: Floats, size: int) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    # The nudge sends every centre that lies on an edge the same way.
    positions = positions + 1e-6
    return positions.clip(0, size - 1).astype(np.intp), (positions >= 0) & (positions < size)
