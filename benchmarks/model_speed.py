"""Time a whole detection of buildings beside the same network in a PyTorch sliding-window script.

    python -m benchmarks.model_speed DATA_FOLDER [--sides 1024 3072] [--runs 3] [--tiles 512 1024]

A job starts with a stored GeoTIFF and ends with GeoJSON outlines in longitude and latitude. Over
HTTP that is POST /v1/analyses and then GET features.geojson, on a running stack. Every run has a
scene of its own, so nothing can be reused. Contenders take turns, each in its own process, and none
is timed on its start or first job.

Scenes are tiled, deflated, at 0.3 m, and repeat the buildings' `val` pictures (see docs/models.md).
Both sides use a GPU when there is one. Needs PyTorch, as training does, and Linux.
"""

import argparse
import json
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import numpy as np
import rasterio
import shapely
from numpy.typing import NDArray
from PIL import Image
from pyproj import Transformer
from rasterio.windows import Window

from benchmarks.client import add, request_analysis
from benchmarks.memory import peak_mb
from benchmarks.stack import running_stack
from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference.engine import Job
from fieldnote.inference.manifest import SHIPPED
from fieldnote.inference.model import Model
from fieldnote.inference.scene import Pixels, Scene
from training.imagery.labelled import pictures
from training.imagery.scores import MATCHING_IOU

RESOLUTION_M, BANDS = 0.3, ("red", "green", "blue")
CRS, TRANSFORM = "EPSG:32637", rasterio.Affine(RESOLUTION_M, 0, 5e5, 0, -RESOLUTION_M, 1e5)
TO_LONLAT = Transformer.from_crs(CRS, "EPSG:4326", always_xy=True)
STRIP_PX = 512
LEAST_AGREEMENT = 0.85


class Scenes(NamedTuple):
    first: Path
    """Warms a contender up."""
    by_side: dict[int, list[Path]]


class Timing(NamedTuple):
    seconds: float
    geojson: str
    peak_mb: float | None


Detector = Callable[[Path], str]
"""From a scene to its GeoJSON."""
Contender = Callable[[Path], Timing]


def write_scenes(folder: Path, data: Path, sides: Sequence[int], runs: int) -> Scenes:
    parts = []
    for picture in pictures(data, "buildings", "val"):
        image = Image.fromarray(picture.pixels.transpose(1, 2, 0))
        size = [round(n * picture.resolution_m / RESOLUTION_M) for n in image.size]
        parts.append(np.tile(np.asarray(image.resize(size)), (3, 1, 1))[:STRIP_PX])
    write = partial(write_scene, folder, np.hstack(parts[::-1]).transpose(2, 0, 1))
    by_side = {side: [write(side, run) for run in range(runs)] for side in sides}
    return Scenes(write(min(sides), runs), by_side)


def write_scene(folder: Path, row: NDArray[np.uint8], side: int, shift: int) -> Path:
    path = folder / f"{side}-{shift}.tif"
    layout = {"tiled": True, "compress": "deflate", "num_threads": "all_cpus", "dtype": "uint8"}
    with rasterio.open(path, "w", "GTiff", side, side, 3, CRS, TRANSFORM, **layout) as file:
        for top in range(0, side, STRIP_PX):
            strip = row.take(np.arange(side) + 3 * top + shift, 2, mode="wrap")[:, : side - top]
            file.write(strip, window=Window(0, top, side, strip.shape[1]))
    return path


def over_http(client: httpx.Client, scenes: Scenes) -> Contender:
    paths = [scenes.first, *(path for each in scenes.by_side.values() for path in each)]
    fields = {"acquired": "2022-06-01", "bands": ",".join(BANDS)}
    ids = {path: add(client, "scenes", [path], **fields) for path in paths}

    def detect(scene: Path) -> str:
        request = {"analysis": "detect", "target": "buildings", "scene_ids": [ids[scene]]}
        evidence = request_analysis(client, **request)["evidence"]
        if scene == scenes.first:
            print("The service ran on", evidence["inputs"]["models"][0]["provider"])
        return client.get(f"/v1/evidence/{evidence['id']}/features.geojson").raise_for_status().text

    return lambda scene: timed(detect, scene)._replace(peak_mb=None)


@cache
def engine() -> Detector:
    model = Model(SHIPPED / "buildings")
    print("The engine ran on", model.provider)

    def read(path: Path, bands: Sequence[str], rows: slice, columns: slice) -> Pixels:
        with rasterio.open(path) as file:
            numbers = [BANDS.index(band) + 1 for band in bands]
            return np.ma.asarray(file.read(numbers, window=Window.from_slices(rows, columns)))

    def detect(path: Path) -> str:
        with rasterio.open(path) as file:
            scene = Scene(file.shape, RESOLUTION_M, BANDS, partial(read, path))
        return to_geojson(Job(model, scene).detect())

    return detect


@cache
def script(tile_px: int) -> Detector:
    start = time.perf_counter()
    from benchmarks.sliding_window import SlidingWindow  # Keeps PyTorch out of the others' memory.

    window = SlidingWindow(tile_px)
    print(f"The script took {time.perf_counter() - start:.1f} s to start on {window.device}")
    return lambda path: to_geojson(window.detect(path))


def to_geojson(found: Objects) -> str:
    outlines = shapely.transform(
        found.outlines, lambda at: np.column_stack(TO_LONLAT.transform(*TRANSFORM @ at.T)).round(8)
    )
    features = ",".join(
        f'{{"type":"Feature","properties":{{"confidence":{confidence:.3f}}},"geometry":{shape}}}'
        for shape, confidence in zip(shapely.to_geojson(outlines), found.confidence, strict=True)
    )
    return f'{{"type":"FeatureCollection","features":[{features}]}}'


def timed(detect: Detector, scene: Path) -> Timing:
    start = time.perf_counter()
    geojson = detect(scene)
    return Timing(time.perf_counter() - start, geojson, peak_mb())


def in_own_process(stack: ExitStack, load: Callable[[], Detector]) -> Contender:
    process = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
    return lambda scene: process.submit(_load_and_time, load, scene).result()


def _load_and_time(load: Callable[[], Detector], scene: Path) -> Timing:
    return timed(load(), scene)


def outlines_of(timing: Timing) -> NDArray[np.object_]:
    features = json.loads(timing.geojson)["features"]
    return np.array([shapely.geometry.shape(feature["geometry"]) for feature in features])


def agreement(ours: NDArray[np.object_], theirs: NDArray[np.object_]) -> float:
    """The share of all outlines that match one of the other side."""
    first, second = shapely.STRtree(theirs).query(ours)
    shared = shapely.area(shapely.intersection(ours[first], theirs[second]))
    either = shapely.area(ours[first]) + shapely.area(theirs[second]) - shared
    return 2 * np.count_nonzero(shared > MATCHING_IOU * either) / (len(ours) + len(theirs))


def report(side: int, turns: Sequence[dict[str, Timing]], peers: Collection[str]) -> float:
    """Gives the least agreement between the two sides."""
    print(f"\n{side} px square: median seconds (least to most)")
    last = turns[-1]
    outlines = {name: outlines_of(timing) for name, timing in last.items()}
    seconds = {name: [turn[name].seconds for turn in turns] for name in last}
    for name, runs in seconds.items():
        peak = f", {last[name].peak_mb:.0f} MB" if last[name].peak_mb else ""
        print(
            f"  {name:24}{median(runs):7.2f} ({min(runs):.2f} to {max(runs):.2f}), "
            f"{len(outlines[name])} buildings{peak}"
        )
    shares = []
    for name, peer in product([name for name in last if name not in peers], peers):
        ratio = median(seconds[peer]) / median(seconds[name])
        shares.append(agreement(outlines[name], outlines[peer]))
        print(f"  {name}: {ratio:.2f} times as fast as {peer}; {shares[-1]:.1%} the same")
    return min(shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sides", type=int, nargs="+", default=[1024, 3072])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--tiles", type=int, nargs="+", default=[512, 1024], help="the script's")
    parser.add_argument("--http", action=argparse.BooleanOptionalAction, default=True)
    args = parser.parse_args()
    with TemporaryDirectory() as folder, ExitStack() as stack:
        scenes = write_scenes(Path(folder), args.data, sorted(args.sides), args.runs)
        peers = {
            f"PyTorch, {tile_px} px tiles": in_own_process(stack, partial(script, tile_px))
            for tile_px in args.tiles
        }
        contenders = {"Engine": in_own_process(stack, engine)} | peers
        if args.http:
            contenders["Over HTTP"] = over_http(stack.enter_context(running_stack()), scenes)

        def take_turns(scene: Path) -> dict[str, Timing]:
            return {name: contender(scene) for name, contender in contenders.items()}

        take_turns(scenes.first)
        shares = [
            report(side, list(map(take_turns, paths)), peers)
            for side, paths in scenes.by_side.items()
        ]
    if min(shares) < LEAST_AGREEMENT:
        raise SystemExit("The two sides do not find the same buildings.")


if __name__ == "__main__":
    main()
