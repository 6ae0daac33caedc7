"""Two whole Sentinel-2 tiles, laid out and compressed as the public COGs are."""

from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from affine import Affine
from numpy.typing import NDArray
from scipy import ndimage

SIDE_PX = 10_980
DAYS = "20170815", "20170901"
BANDS = "B04", "B08", "SCL"
# As in every product since 2022.
SCALE, OFFSET = 0.0001, -0.1

Pixels = NDArray[Any]


def path_of(folder: Path, day: str, band: str) -> Path:
    return folder / f"T15RTN_{day}T170851_{band}.tif"


def make_tiles(folder: Path, data: Path | None, compression: str = "deflate") -> None:
    """Mirror a patch of land until it fills a tile. It is wider than a block, so none repeats."""
    random = np.random.default_rng(0)
    land = _real_land(data) if data else _seeded_land(random)
    for day, (red, nir) in zip(DAYS, land, strict=True):
        for band, pixels in (("B04", red), ("B08", nir)):
            padding = [(0, SIDE_PX - side) for side in pixels.shape]
            stored = np.where(pixels > 0, pixels + round(-OFFSET / SCALE), pixels)
            _write(
                path_of(folder, day, band), np.pad(stored, padding, "symmetric"), 1024, compression
            )
        cloud = ndimage.zoom(random.normal(size=(61, 61)), SIDE_PX / 2 / 61, order=1)
        scl = np.where(cloud > 1, 9, 4).astype(np.uint8)
        _write(path_of(folder, day, "SCL"), scl, 512, compression)


def _real_land(data: Path) -> list[list[Pixels]]:
    """Houston before and after Hurricane Harvey: see reference_values.py for the source."""

    def read(day: str, band: str) -> Pixels:
        with rasterio.open(data / "harvey-flood" / f"Sentinel2_{day}_{band}.jp2") as file:
            pixels: Pixels = file.read(1)
        # The border holds compression noise.
        return pixels[40:-40, 40:-40]

    return [[read(day, "B4"), read(day, "B8")] for day in DAYS]


def _seeded_land(random: np.random.Generator) -> list[list[Pixels]]:
    """Fields of 300 m, a fifth of which change, under a sensor's noise."""
    first = random.uniform(size=(60, 60))
    second = np.where(random.uniform(size=first.shape) < 0.2, 1 - first, first)
    return [
        [
            (bare + np.kron(cover, np.ones((30, 30))) * gain + random.normal(0, 60, (1800, 1800)))
            .clip(1)
            .astype(np.uint16)
            for bare, gain in ((1500, -1150), (2200, 1800))
        ]
        for cover in (first, second)
    ]


def _write(path: Path, pixels: Pixels, block: int, compression: str) -> None:
    metres = 10 * SIDE_PX / len(pixels)
    with rasterio.open(
        path,
        "w",
        driver="COG",
        width=len(pixels),
        height=len(pixels),
        count=1,
        dtype=pixels.dtype,
        crs="EPSG:32615",
        transform=Affine(metres, 0, 399_960, 0, -metres, 3_400_020),
        nodata=0,
        blocksize=block,
        compress=compression,
        predictor="no" if compression == "none" else "yes",
        resampling="nearest",
        num_threads="all_cpus",
    ) as file:
        file.write(pixels, 1)
        if pixels.dtype == np.uint16:
            file.scales, file.offsets = [SCALE], [OFFSET]
