"""A trend through the HTTP API beside a plain rasterio and numpy script, on made-up series.

    python -m benchmarks.trend_speed

Each side is timed from files on disk to a series and a map, best of three. The script runs in this
process, so it pays for no imports. Uploading is not timed.
"""

import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import rasterio
from scipy import ndimage

from benchmarks import trend_peer
from benchmarks.client import add, request_analysis
from benchmarks.stack import running_stack
from tests.unit.imagery.land import CLOUD, FOREST, SOIL, TEN_METRES, UTM

SERIES = (100, 140), (1024, 36), (3240, 36)
"""Pixels along a side, and dates."""
THRESHOLDS = 0.2, 0.2001, 0.2002
"""The same request would reuse its evidence."""


def write_series(folder: Path, side: int, dates: int) -> list[Path]:
    """Three years of a wood that sheds its leaves, with clouds. A corner is felled in the last."""
    chance, paths = np.random.default_rng(0), []
    profile = {"width": side, "height": side, "count": 4, "dtype": "uint16", "crs": UTM}
    profile |= {"transform": TEN_METRES, "nodata": 0}
    for number in range(dates):
        days = 3 * 365 * number // dates
        leaf = 0.75 - 0.25 * np.cos(2 * np.pi * days / 365)
        bands = np.empty((4, side, side), np.uint16)
        bands[:] = np.array([*np.add(SOIL, leaf * np.subtract(FOREST, SOIL)), 4])[:, None, None]
        if number > 0.7 * dates:
            bands[:3, : side // 5, : side // 5] = np.array(SOIL)[:, None, None]
        cloud = ndimage.zoom(chance.random((4, 4)) > 0.9, side / 4, order=0)
        bands[:, cloud] = np.array([*CLOUD, 9])[:, None]
        bands[:3] += chance.integers(0, 100, (3, side, side), np.uint16)
        paths.append(folder / f"{date(2020, 1, 1) + timedelta(days)}.tif")
        packing = {"tiled": True, "compress": "deflate", "zlevel": 1, "predictor": 2}
        with rasterio.open(paths[-1], "w", interleave="band", **profile, **packing) as file:
            file.write(bands)
            file.descriptions = "blue", "red", "nir", "scl"
    return paths


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def row(client: httpx.Client, folder: Path, side: int, dates: int) -> str:
    ids = [add(client, "scenes", [path]) for path in write_series(folder, side, dates)]
    ask = partial(request_analysis, client, analysis="trend", target="vegetation", scene_ids=ids)
    ours = [timed(partial(ask, threshold=threshold)) for threshold in THRESHOLDS]
    theirs = [timed(partial(trend_peer.trend, folder)) for _ in THRESHOLDS]
    trend = ours[0][1]["evidence"]["trend"]
    means = [point["seen_mean"] for point in trend["points"]]
    our_s, their_s = (min(seconds for seconds, _ in runs) for runs in (ours, theirs))
    return (
        f"{dates} dates of {side} x {side}: Fieldnote {our_s:.2f} s, script {their_s:.2f} s; "
        f"{trend['verdict']}; means differ by {np.abs(np.subtract(means, theirs[0][1])).max():.1g}"
    )


def main() -> None:
    with running_stack() as client:
        for side, dates in SERIES:
            with TemporaryDirectory() as folder:
                print(row(client, Path(folder), side, dates), flush=True)


if __name__ == "__main__":
    main()
