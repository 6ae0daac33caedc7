"""The raster of classes that a piece of evidence keeps."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import rasterio
from rasterio.windows import Window

from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.legend import BACKGROUND, OUTSIDE, UNSEEN, Legend, palette
from fieldnote.imagery.patches import Strip

_STRIP_PIXELS = 2**22


def write_strips(path: Path, grid: PixelGrid, legend: Legend, strips: Iterable[Strip]) -> None:
    # Blocks this flat seldom straddle two strips, so nearly all are compressed once.
    with rasterio.open(
        path,
        "w",
        **grid.profile,
        count=1,
        dtype="uint8",
        nodata=OUTSIDE,
        blockysize=16,
        compress="zstd",
        zstd_level=1,
    ) as raster:
        raster.write_colormap(1, dict(enumerate(palette(legend).tolist())))
        names = {UNSEEN: "not seen", BACKGROUND: "neither"} | {k.code: k.name for k in legend}
        raster.update_tags(**{f"CLASS_{code}": name for code, name in names.items()})
        for top, classes in strips:
            raster.write(classes[None], window=Window(0, top, grid.width, len(classes)))


def read_strips(path: Path) -> Iterator[Strip]:
    with rasterio.open(path, driver="GTiff") as raster:
        rows = max(1, _STRIP_PIXELS // raster.width)
        for top in range(0, raster.height, rows):
            window = Window(0, top, raster.width, min(rows, raster.height - top))
            yield Strip(top, raster.read(1, window=window))
