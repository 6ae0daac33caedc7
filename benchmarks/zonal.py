"""Time a table of mean NDVI by polygon through HTTP, against rasterstats and exactextract.

    python -m benchmarks.zonal [DATA_FOLDER] [--zones N] [--side PIXELS] [--runs N]

Everyone starts from the same GeoJSON file and ends with the table. The peers read the band files,
and Fieldnote the scene that was added from them. Each of its runs adds the polygons anew, as named
regions, and also screens for cloud, maps the vegetation and writes a raster.
`--zones 50000 --side 10980` is a whole Sentinel-2 tile. Needs Linux, for the peak of memory, and
the `bench` dependency group.
"""

import argparse
import csv
import json
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import rasterio
import shapely
from affine import Affine
from exactextract import exact_extract
from exactextract.raster import NumPyRasterSource
from numpy.typing import NDArray
from pyproj import Transformer
from rasterstats import zonal_stats

from benchmarks.client import add, request_analysis
from benchmarks.memory import peak_mb
from benchmarks.tile_pair import DAYS, OFFSET, SCALE, SIDE_PX, make_tiles, path_of
from fieldnote.imagery.grid import STRAIGHT_DEGREES
from tests.integration.stack import Stack

BANDS = "B04", "B08"
Figures = NDArray[np.float64]
"""For each polygon, its number of valid pixels and their mean."""


def cut_scene(folder: Path, side: int) -> list[Path]:
    """The top left corner of the first tile."""
    (folder / "scene").mkdir()
    paths = [path_of(folder / "scene", DAYS[0], band) for band in BANDS]
    for band, path in zip(BANDS, paths, strict=True):
        with rasterio.open(path_of(folder, DAYS[0], band)) as tile:
            layout = tile.profile | {
                "width": side,
                "height": side,
                "compress": "deflate",
                "predictor": 2,
            }
            with rasterio.open(path, "w", **layout, num_threads="all_cpus") as file:
                file.write(tile.read(window=((0, side), (0, side))))
                file.scales, file.offsets = tile.scales, tile.offsets
    return paths


def draw_zones(path: Path, scene: Path, count: int) -> None:
    """Fields of all shapes that fill the scene, with a track between them."""
    with rasterio.open(scene) as file:
        land, crs = shapely.box(*file.bounds), file.crs
    seeds = np.random.default_rng(0).uniform(land.bounds[:2], land.bounds[2:], (count, 2))
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(seeds), extend_to=land))
    fields = _reprojected(shapely.buffer(shapely.intersection(cells, land), -3), crs, "EPSG:4326")
    # The peers project only corners, whereas a long edge of GeoJSON is a curve on the grid.
    fields = shapely.segmentize(fields, STRAIGHT_DEGREES)
    features = [
        {"type": "Feature", "properties": {"name": f"Field {n}"}, "geometry": json.loads(field)}
        for n, field in enumerate(shapely.to_geojson(fields), 1)
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def with_rasterstats(bands: list[Path], zones: Path) -> Figures:
    ndvi, transform, shapes = _load(bands, zones)
    rows = zonal_stats(shapes, ndvi, affine=transform, nodata=np.nan, stats=["count", "mean"])
    return np.array([(row["count"], row["mean"]) for row in rows], float)


def with_exactextract(bands: list[Path], zones: Path) -> Figures:
    ndvi, transform, shapes = _load(bands, zones)
    raster = NumPyRasterSource(ndvi, *rasterio.transform.array_bounds(*ndvi.shape, transform))
    features = [{"type": "Feature", "geometry": shape.__geo_interface__} for shape in shapes]
    rows = exact_extract(raster, features, ["count", "mean"])
    return np.array([(row["properties"]["count"], row["properties"]["mean"]) for row in rows])


def with_fieldnote(client: httpx.Client, scene_id: str, zones: Path, laps: list[float]) -> Figures:
    """Under a new name, so that no evidence is reused. `laps` gains the time of the table alone."""
    region_id = add(client, "regions", [zones], name=f"Estate {len(laps)}")
    start = time.perf_counter()
    answer = request_analysis(
        client, analysis="state", scene_ids=[scene_id], region_id=region_id, by_zone=True
    )
    table = client.get(f"/v1/evidence/{answer['evidence']['id']}/table.csv").raise_for_status()
    rows = csv.DictReader(table.content.decode("utf-8-sig").splitlines())
    figures = np.array([(row["valid_pixels"], row["mean"] or "nan") for row in rows], float)
    laps.append(time.perf_counter() - start)
    return figures


def _load(bands: list[Path], zones: Path) -> tuple[NDArray[np.float32], Affine, list[Any]]:
    reflectances = []
    for path in bands:
        with rasterio.open(path, num_threads="all_cpus") as file:
            stored, transform, crs = file.read(1), file.transform, file.crs
        valid = stored > round(-OFFSET / SCALE)
        reflectances.append(np.where(valid, stored * np.float32(SCALE) + OFFSET, np.float32("nan")))
    red, nir = reflectances
    shapes = shapely.get_parts(shapely.from_geojson(zones.read_bytes()))
    return (nir - red) / (nir + red), transform, list(_reprojected(shapes, "EPSG:4326", crs))


def _reprojected(shapes: Any, source: Any, target: Any) -> Any:
    carry = Transformer.from_crs(source, target, always_xy=True).transform
    return shapely.transform(shapes, lambda points: np.column_stack(carry(*points.T)))


def _timed(work: Callable[[], Figures], pid: int | str) -> tuple[float, float, Figures]:
    """Seconds, and the megabytes that it added to the process."""
    Path(f"/proc/{pid}/clear_refs").write_text("5")  # Resets the peak.
    resident, start = peak_mb(pid), time.perf_counter()
    figures = work()
    return time.perf_counter() - start, peak_mb(pid) - resident, figures


def race(stack: Stack, bands: list[Path], zones: Path, runs: int) -> None:
    laps: list[float] = []
    with stack.client() as client:
        start, scene_id = time.perf_counter(), add(client, "scenes", bands)
        print(f"Adding the scene to Fieldnote, once: {time.perf_counter() - start:.2f} s")
        ours = partial(with_fieldnote, client, scene_id, zones, laps)
        runners: dict[str, tuple[Callable[[], Figures], int | str]] = {
            "rasterstats": (partial(with_rasterstats, bands, zones), "self"),
            "exactextract": (partial(with_exactextract, bands, zones), "self"),
            "fieldnote": (ours, stack.pid("imagery")),
        }
        results: dict[str, list[Any]] = {name: [] for name in runners}
        for name in [*runners] * runs:
            results[name].append(_timed(*runners[name]))
    report(results, statistics.median(laps))


def report(results: dict[str, list[Any]], table_alone: float) -> None:
    reference = results["rasterstats"][0][2]
    seconds = {name: statistics.median(run[0] for run in runs) for name, runs in results.items()}
    print(f"{'':14}{'seconds':>9}{'added MB':>10}{'other counts':>14}{'worst mean':>12}")
    for name, runs in results.items():
        counts, means = np.abs(runs[0][2] - reference).T
        memory, differing = max(run[1] for run in runs), np.count_nonzero(counts)
        print(f"{name:14}{seconds[name]:9.2f}{memory:10.0f}{differing:14,}{np.nanmax(means):12.1e}")
    ours = seconds.pop("fieldnote")
    print(f"Of which the table alone, once the polygons are added: {table_alone:.2f} s")
    for name, theirs in seconds.items():
        whole, alone = theirs / ours, theirs / table_alone
        print(f"{whole:.1f} times as fast as {name} from file to table, {alone:.1f} for the table")
    if not np.allclose(results["fieldnote"][0][2], reference, rtol=0, atol=1e-5, equal_nan=True):
        raise SystemExit("The figures disagree with those of rasterstats.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="default: seeded pixels")
    parser.add_argument("--zones", type=int, default=5000)
    parser.add_argument("--side", type=int, default=2000, help=f"up to {SIDE_PX}")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        make_tiles(folder, options.data, "none")
        bands = cut_scene(folder, options.side)
        draw_zones(zones := folder / "zones.geojson", bands[0], options.zones)
        with Stack(folder / "home") as stack:
            race(stack.wait_for_hindsight(), bands, zones, options.runs)


if __name__ == "__main__":
    main()
