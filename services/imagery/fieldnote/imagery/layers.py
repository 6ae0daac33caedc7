"""Reading any band onto any grid, by nearest neighbour."""

import math
import os
import threading
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.env import set_gdal_config
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.grid import Floats, PixelGrid

Pixels = NDArray[Any]
Decode = Callable[[Pixels], Pixels]

WORKERS = min(os.cpu_count() or 1, 8)
# Each block is needed once, so the cache only has to hold the windows in hand.
_CACHE_BYTES = WORKERS * 32 * 2**20
_MOST_PIXELS_A_READ = 16 * 2**20
_LATTICE_PX = 32


class Layers:
    """The stored rasters that one job reads. Each thread gets its own GDAL handles.

    Overviews may hold averages, so only a picture may use them.
    """

    def __init__(self, store: ObjectStore, *, overviews: bool = False) -> None:
        self._store = store
        self._overviews = overviews
        self._handles: dict[tuple[int, str], DatasetReader] = {}
        self._grids: dict[str, PixelGrid] = {}

    def __enter__(self) -> Self:
        set_gdal_config("GDAL_CACHEMAX", _CACHE_BYTES)
        return self

    def __exit__(self, *_: object) -> None:
        for handle in self._handles.values():
            handle.close()

    def grid(self, key: str) -> PixelGrid:
        if key not in self._grids:
            file = self._open(key)
            self._grids[key] = PixelGrid(file.crs.to_string(), file.transform, *file.shape[::-1])
        return self._grids[key]

    def values(self, key: str, index: int, onto: PixelGrid) -> NDArray[np.float32]:
        """Stored values, and NaN beyond the file's edge."""
        return self._read(key, index, onto, np.float32(np.nan), np.float32, lambda raw: raw)

    def codes(self, key: str, index: int, onto: PixelGrid, table: Pixels) -> Pixels:
        """`table[value]` for each stored value, and the table's last entry beyond the edge."""
        return self._read(
            key, index, onto, table[-1], np.uint16, lambda raw: table.take(raw, mode="clip")
        )

    def _read(
        self, key: str, index: int, onto: PixelGrid, fill: Any, dtype: type, decode: Decode
    ) -> Pixels:
        source = self.grid(key)
        columns, rows = _locate(onto, source)
        columns, in_columns = _whole(columns, source.width)
        rows, in_rows = _whole(rows, source.height)
        left, top = columns.min(), rows.min()
        width, height = columns.max() + 1 - left, rows.max() + 1 - top
        columns, rows = columns - left, rows - top

        # A far finer source is thinned as it is read.
        most = 9 * onto.width * onto.height if self._overviews else _MOST_PIXELS_A_READ
        thinning = math.ceil(math.sqrt(width * height / most))
        shape = math.ceil(height / thinning), math.ceil(width / thinning)
        window = Window(left, top, width, height)
        raw = decode(self._open(key).read(index, window=window, out_shape=shape, out_dtype=dtype))
        if thinning > 1:
            columns, rows = columns * shape[1] // width, rows * shape[0] // height

        if source.crs != onto.crs:
            raw = raw[rows, columns]
        elif not (_consecutive(columns) and _consecutive(rows)):
            raw = raw.take(columns.ravel(), axis=1).take(rows.ravel(), axis=0)
        if not (in_columns.all() and in_rows.all()):
            raw[~(in_columns & in_rows)] = fill
        return raw

    def _open(self, key: str) -> DatasetReader:
        owner = threading.get_ident(), key
        if owner not in self._handles:
            options = {} if self._overviews else {"OVERVIEW_LEVEL": "NONE"}
            with rasterio.Env(GDAL_DISABLE_READDIR_ON_OPEN="EMPTY_DIR", GDAL_PAM_ENABLED="NO"):
                path = self._store.path(key)
                self._handles[owner] = rasterio.open(path, driver="GTiff", **options)
        return self._handles[owner]


def _locate(grid: PixelGrid, source: PixelGrid) -> tuple[Floats, Floats]:
    """The source's column and row under each pixel's centre, as arrays that broadcast."""
    columns, rows = np.arange(grid.width) + 0.5, np.arange(grid.height) + 0.5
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


def _consecutive(indices: NDArray[np.intp]) -> bool:
    return bool((np.diff(indices.ravel()) == 1).all())
