"""Time vegetation change on two whole Sentinel-2 tiles, against the scripts it would replace.

    python -m benchmarks.whole_tile [DATA_FOLDER] [--runs N] [--compression NAME] [--no-http]

The peers find the hectares alone. Fieldnote also counts patches and writes the result raster.
Every run is a fresh process, timed after its imports, with the files in the page cache. Needs
Linux, for the peak of memory, and the `bench` dependency group.
"""

import argparse
import os
import statistics
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
import rasterio
import rioxarray
from pydantic import TypeAdapter

from benchmarks.client import add, analyse
from benchmarks.memory import peak_mb
from benchmarks.stack import running_stack
from benchmarks.tile_pair import BANDS, DAYS, OFFSET, SCALE, make_tiles, path_of
from fieldnote.common.contracts.catalogue import AddScene, Scene
from fieldnote.common.contracts.evidence import Evidence, Measurement
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.scenes import read_scene
from fieldnote.imagery.measure import Task, warm_up

THRESHOLD = 0.2
PIXEL_HA = 0.01
SCENES = TypeAdapter(list[Scene])


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    added_mb: float
    hectares: float


def numpy_script(folder: Path) -> float:
    def read(day: str, band: str) -> Any:
        with rasterio.open(path_of(folder, day, band), num_threads="all_cpus") as file:
            return file.read(1)

    def ndvi(day: str) -> Any:
        red, nir, scl = (read(day, band) for band in BANDS)
        clear = ((scl >= 4) & (scl <= 6)).repeat(2, axis=0).repeat(2, axis=1)
        red, nir = (band.astype(np.float32) * SCALE + OFFSET for band in (red, nir))
        return np.where(clear & (red > 0) & (nir > 0), (nir - red) / (nir + red), np.float32("nan"))

    before, after = map(ndvi, DAYS)
    return float(np.count_nonzero(before - after >= THRESHOLD) * PIXEL_HA)


def dask_script(folder: Path) -> float:
    def ndvi(day: str) -> Any:
        red, nir, scl = (
            rioxarray.open_rasterio(path_of(folder, day, band), chunks=2048, lock=False)[0]
            for band in BANDS
        )
        clear = ((scl >= 4) & (scl <= 6)).data.repeat(2, axis=0).repeat(2, axis=1)
        red, nir = (band.astype(np.float32) * SCALE + OFFSET for band in (red, nir))
        return ((nir - red) / (nir + red)).where((red > 0) & (nir > 0) & clear.rechunk(red.chunks))

    before, after = map(ndvi, DAYS)
    return float((before - after >= THRESHOLD).sum().compute(scheduler="threads") * PIXEL_HA)


def fieldnote(folder: Path) -> float:
    scenes = SCENES.validate_json((folder / "scenes.json").read_bytes())
    measurement = Measurement(
        analysis="change",
        target="vegetation",
        scene_ids=tuple(scene.id for scene in scenes),
        region_id=None,
        threshold=THRESHOLD,
        min_index=-1,
        min_patch_ha=0,
        method_version=1,
    )
    evidence = Task(
        uuid4(), measurement, scenes, None, ObjectStore(folder), lambda _: None
    ).measure()
    assert isinstance(evidence, Evidence), evidence
    return evidence.measures["decrease_ha"]


def add_scenes(folder: Path) -> None:
    store, scenes = ObjectStore(folder), []
    for day in DAYS:
        with store.scratch() as scratch:
            files = []
            for band in BANDS:
                with path_of(folder, day, band).open("rb") as file:
                    files.append(store.stage(Path(file.name).name, file, scratch))
            scenes.append(read_scene(AddScene(files=tuple(files)), store))
    (folder / "scenes.json").write_bytes(SCENES.dump_json(scenes))


def timed(script: Callable[[Path], float], folder: Path) -> Run:
    warm_up()
    warnings.filterwarnings("ignore", "invalid value", RuntimeWarning)  # The peers divide 0 by 0.
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    resident, start, cpu_start = peak_mb(), time.perf_counter(), time.process_time()
    hectares = script(folder)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    return Run(seconds, cpu_seconds, peak_mb() - resident, hectares)


def race(folder: Path, runs: int) -> dict[str, Run]:
    """The median of each figure, over runs that take turns."""
    results: dict[str, list[Run]] = {}
    for script in (numpy_script, dask_script, fieldnote) * runs:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            run = process.submit(timed, script, folder).result()
        results.setdefault(script.__name__, []).append(run)
    return {
        name: Run(*map(statistics.median, zip(*found, strict=True)))
        for name, found in results.items()
    }


def over_http(folder: Path, runs: int) -> tuple[float, float]:
    """The median seconds of POST /v1/analyses, and its hectares."""
    seconds = []
    with running_stack() as client:
        ids = [add(client, "scenes", [path_of(folder, day, b) for b in BANDS]) for day in DAYS]
        for run in range(runs):
            start = time.perf_counter()
            # The very same threshold would be answered from stored evidence.
            answer = analyse(client, ids, None, THRESHOLD + run * 1e-9)
            seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), answer["evidence"]["measures"]["decrease_ha"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="default: seeded pixels")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--compression", default="deflate", help="or zstd, lzw, none")
    parser.add_argument("--http", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        make_tiles(folder, options.data, options.compression)
        add_scenes(folder)
        os.sync()  # Or the first runs share the machine with the writing of the tiles.
        results = race(folder, options.runs)
        print(f"{'':18}{'seconds':>9}{'CPU s':>9}{'added MB':>10}{'hectares':>14}")
        for name, run in results.items():
            print(f"{name:18}{{:9.2f}}{{:9.2f}}{{:10.0f}}{{:14,.2f}}".format(*run))
        hectares = [run.hectares for run in results.values()]
        if options.http:
            seconds, found = over_http(folder, options.runs)
            print(f"{'fieldnote, HTTP':18}{seconds:9.2f}{found:33,.2f}")
            hectares.append(found)

    if max(hectares) > min(hectares) * 1.001:
        raise SystemExit("The hectares disagree.")
    ours = results.pop("fieldnote")
    for name, peer in results.items():
        print(
            f"{peer.seconds / ours.seconds:.2f} times as fast as {name}, "
            f"with {ours.added_mb / peer.added_mb:.0%} of its added memory"
        )


if __name__ == "__main__":
    main()
