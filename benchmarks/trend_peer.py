"""The mean NDVI of each date and a slope for each pixel, as a notebook would work them out.

    python benchmarks/trend_peer.py FOLDER

It shares no code with Fieldnote, and does less: no test for haze, season or breaks, and no patches.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray


def ndvi(path: Path) -> NDArray[np.float32]:
    with rasterio.open(path) as file:
        red, nir, scl = file.read([2, 3, 4])
    clear = (scl >= 4) & (scl <= 6) & (red > 0) & (nir > 0)
    red, nir = red.astype(np.float32), nir.astype(np.float32)
    index: NDArray[np.float32] = np.full_like(red, np.nan)
    np.divide(nir - red, nir + red, out=index, where=clear)
    return index


def trend(folder: Path) -> list[float]:
    paths = sorted(folder.glob("*.tif"))
    days = np.array([date.fromisoformat(path.stem).toordinal() for path in paths])
    years = ((days - days.mean()) / 365.25).astype(np.float32)
    with ThreadPoolExecutor(2) as pool:
        cube = np.stack(list(pool.map(ndvi, paths)))
    seen = np.isfinite(cube)
    np.copyto(cube, 0, where=~seen)
    count, t, tt = np.tensordot([years**0, years, years**2], seen.astype(np.float32), 1)
    y, ty = np.tensordot([years**0, years], cube, 1)
    with rasterio.open(paths[0]) as first:
        profile = first.profile | {"count": 1, "dtype": "float32", "nodata": None}
    with rasterio.open(folder / "slope.out", "w", **profile) as file:
        file.write((count * ty - t * y) / (count * tt - t**2), 1)
    return list(map(float, cube.sum((1, 2), np.float64) / seen.sum((1, 2))))


if __name__ == "__main__":
    print(json.dumps(trend(Path(sys.argv[1]))))
