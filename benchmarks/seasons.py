"""False alarms and misses of a trend's verdict, on seeded series and on real ones.

    python -m benchmarks.seasons [NRT_CUBE MIGDA_FOLDER]

NRT_CUBE      nrt/data/sentinel2_cube_subset_romania_10m.nc, from the PyPI wheel nrt 0.2.1
MIGDA_FOLDER  github.com/ropensci/rOPTRAM @ 5791cb34af9d, inst/extdata/migda

Both contain modified Copernicus Sentinel data. Nobody has mapped the cube's clearings, so the
reference is a rule: a pixel's median NDVI of a summer against that of the summers before it.
"""

import sys
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import rasterio

from fieldnote.imagery.legend import DECREASE
from fieldnote.imagery.trends.verdict import judge
from tests.unit.imagery.land import Land
from tests.unit.imagery.seasons import COVERS, made_series

SERIES = 100
SPACINGS = {"5 days": 5, "16 days": 16, "45 days": 45}
LEAST = 0.1
EARLY = timedelta(45)
"""A hazy date can bring a break forward. One that is dated earlier still is a false one."""


def made() -> None:
    print("cover, a pass every: false alarms | misses | breaks dated rightly | drifts found")
    for cover in COVERS:
        for name, spacing in SPACINGS.items():
            counts = Counter[str]()
            for seed in range(SERIES):
                days, values, _ = made_series(cover, spacing, seed)
                counts["false"] += judge(days, values, LEAST).verdict in ("break", "drift")
                days, values, when = made_series(cover, spacing, seed, cleared=True)
                found = [each for each in judge(days, values, LEAST).breaks if each.confirmed]
                counts["missed"] += not any(
                    each.size < 0 and each.by >= when - EARLY for each in found
                )
                counts["dated"] += any(each.after <= when <= each.by for each in found)
                days, values, _ = made_series(cover, spacing, seed, drift=-0.04)
                counts["drifts"] += judge(days, values, LEAST).verdict == "drift"
            shares = (counts[kind] / SERIES for kind in ("false", "missed", "dated", "drifts"))
            print(f"{cover}, {name}:", " | ".join(f"{share:.1%}" for share in shares))


def cube(path: Path, land: Land) -> None:
    with rasterio.Env(GDAL_NETCDF_BOTTOMUP="NO"):
        bands = [rasterio.open(f"netcdf:{path}:{name}") for name in ("B2", "B4", "B8", "SCL")]
        blue, red, nir, scl = (band.read().astype(np.uint16) for band in bands)
        since = (int(bands[0].tags(n)["NETCDF_DIM_time"]) for n in bands[0].indexes)
        days = [date(2015, 8, 1) + timedelta(count) for count in since]
    scenes = [
        land.scene(np.dstack([blue[at], red[at], nir[at]]), str(day), flags=scl[at])
        for at, day in enumerate(days)
    ]
    evidence = _trend("The cube", scenes, land)
    used = {point.day for point in evidence.trend.points}
    ndvi = np.where(np.isin(scl, (4, 5, 6)), (1.0 * nir - red) / (1.0 * nir + red + 1e-9), np.nan)
    summers = np.array(
        [
            np.nanmedian(
                ndvi[[d in used and d.year == year and 6 <= d.month <= 8 for d in days]], 0
            )
            for year in range(2015, 2021)
        ]
    )
    fall = np.nanmax(np.fmax.accumulate(summers)[:-1] - summers[1:], axis=0)
    found, cleared, intact = land.classes(evidence) == DECREASE, fall >= 0.25, fall < 0.1
    print(f"  missed {1 - found[cleared].mean():.1%} of {cleared.sum():,} pixels that fell by 0.25")
    print(f"  marked {found[intact].mean():.2%} of {intact.sum():,} that never fell by 0.1")


def migda(folder: Path, land: Land) -> None:
    scenes = []
    for path in sorted(folder.glob("*.tif"), key=lambda path: path.name.split("_")[1]):
        with rasterio.open(path) as file:
            day = date.fromisoformat(path.name.split("_")[1])
            scenes.append(land.scene(np.dstack(file.read([2, 4, 8])), str(day), nodata=(65535,)))
    _trend("Migda", scenes, land)
    ends = (land.analyse("trend", "vegetation", *scenes[:n]) for n in range(2, len(scenes) + 1))
    print("  ended at each date in turn:", dict(Counter(each.trend.verdict for each in ends)))


def _trend(name: str, scenes: list[Any], land: Land) -> Any:
    land.analyse("trend", "vegetation", *scenes[-12:])
    started = time.perf_counter()
    evidence = land.analyse("trend", "vegetation", *scenes)
    print(
        f"{name}: {evidence.trend.verdict} on {len(evidence.trend.points)} of {len(scenes)} dates, "
        f"{evidence.measures['decrease_ha']:.2f} ha fell, {time.perf_counter() - started:.2f} s"
    )
    return evidence


if __name__ == "__main__":
    if sys.argv[1:]:
        with TemporaryDirectory() as scratch:
            cube(Path(sys.argv[1]), Land(Path(scratch)))
            migda(Path(sys.argv[2]), Land(Path(scratch)))
    made()
