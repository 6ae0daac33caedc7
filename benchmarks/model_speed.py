"""Time a whole detection of buildings beside the same network in a PyTorch sliding-window script.

    python -m benchmarks.model_speed DATA_FOLDER [--cpu] [--sides 1024 8192] [--engine-only]

The scene is a tiled, deflated GeoTIFF at 0.3 m that repeats the buildings' `val` pictures (see
docs/models.md). A job reads, tiles, runs, blends and traces outlines. Each contender has a fresh
process. The script has folded batch norms, channels last and the engine's own tracing; on a GPU
also half precision, batches, and blending on the device. Needs Linux, for the peak of memory.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import rasterio
import shapely
from PIL import Image
from rasterio.windows import Window

from benchmarks.memory import peak_mb
from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference.engine import TILE_OVERLAP_PX, Job
from fieldnote.inference.manifest import SHIPPED, read_manifest
from fieldnote.inference.model import GPU_BATCH, Model
from fieldnote.inference.objects import footprints
from fieldnote.inference.scene import Pixels, Scene
from fieldnote.inference.tiling import blend_weights, fitted_size, spans
from training.imagery.labelled import pictures

RESOLUTION_M = 0.3
BANDS = ("red", "green", "blue")
REPEATS = 3

Detect = Callable[[Path], Objects]


def write_scene(path: Path, side: int, data: Path) -> None:
    parts = []
    for picture in pictures(data, "buildings", "val"):
        image = Image.fromarray(picture.pixels.transpose(1, 2, 0))
        size = [round(n * picture.resolution_m / RESOLUTION_M) for n in image.size]
        parts.append(np.tile(np.asarray(image.resize(size)), (3, 1, 1))[:512])
    row = np.hstack(parts[::-1]).transpose(2, 0, 1)
    grid = {"crs": "EPSG:32637", "transform": rasterio.Affine.scale(RESOLUTION_M, -RESOLUTION_M)}
    layout = {"tiled": True, "compress": "deflate", "num_threads": "all_cpus", "dtype": "uint8"}
    with rasterio.open(path, "w", "GTiff", side, side, 3, **grid, **layout) as file:
        for top in range(0, side, 512):
            strip = row.take(np.arange(side) + 3 * top, axis=2, mode="wrap")[:, : side - top]
            file.write(strip, window=Window(0, top, side, strip.shape[1]))


def engine(gpu: bool) -> tuple[str, Detect]:
    model = Model(SHIPPED / "buildings", gpu=gpu)

    def read(path: Path, bands: Sequence[str], rows: slice, columns: slice) -> Pixels:
        with rasterio.open(path) as file:
            numbers = [BANDS.index(band) + 1 for band in bands]
            return np.ma.asarray(file.read(numbers, window=Window.from_slices(rows, columns)))

    def detect(path: Path) -> Objects:
        with rasterio.open(path) as file:
            return Job(model, Scene(file.shape, RESOLUTION_M, BANDS, partial(read, path))).detect()

    return model.provider, detect


def script(gpu: bool) -> tuple[str, Detect]:
    import torch

    from training.imagery.restore import restore

    gpu = gpu and torch.cuda.is_available()
    device, kind, batch = ("cuda", torch.half, GPU_BATCH) if gpu else ("cpu", torch.float, 1)
    network = restore("buildings").to(device, kind, memory_format=torch.channels_last)
    manifest = read_manifest(SHIPPED / "buildings")

    @torch.inference_mode()
    def detect(path: Path) -> Objects:
        with rasterio.open(path) as file:
            pixels = torch.from_numpy(file.read()).to(device)
        side = pixels.shape[1]
        cuts = spans(side, fitted_size(side, 512, TILE_OVERLAP_PX, 32), TILE_OVERLAP_PX)
        fades = [torch.from_numpy(fade).to(device) for fade in blend_weights(cuts)]
        tiles = list(product(zip([cut.whole for cut in cuts], fades, strict=True), repeat=2))
        total = torch.zeros(2, side, side, device=device)
        for first in range(0, len(tiles), batch):
            some = tiles[first : first + batch]
            given = torch.stack([pixels[:, y, x] for (y, _), (x, _) in some]).to(kind) / 255
            maps = network(given.contiguous(memory_format=torch.channels_last)).sigmoid()
            for ((y, down), (x, across)), tile in zip(some, maps, strict=True):
                total[:, y, x] += tile * down[:, None] * across
        body = (total[0] >= manifest.threshold).cpu().numpy()
        cores = (total[1] >= manifest.core_threshold).cpu().numpy()
        found = footprints(body, cores, total[0].cpu().numpy())
        return found[shapely.area(found.outlines) * RESOLUTION_M**2 >= manifest.min_area_m2]

    return f"PyTorch on {device}", detect


def measure(contender: Callable[[bool], tuple[str, Detect]], gpu: bool, scenes: list[Path]) -> None:
    name, detect = contender(gpu)
    for scene in scenes:
        seconds, busy = [], []
        for _ in range(1 + REPEATS):
            start, used = time.perf_counter(), time.process_time()
            found = detect(scene)
            seconds.append(time.perf_counter() - start)
            busy.append(time.process_time() - used)
        first, *later = seconds
        print(
            f"{name:22} {scene.stem:>6} px: first {first:.3f} s, then {median(later):.3f} s "
            f"({min(later):.3f} to {max(later):.3f}), {median(busy[1:]):.2f} processor s, "
            f"{peak_mb():.0f} MB, {len(found)} buildings",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cpu", action="store_true", help="even if there is a GPU")
    parser.add_argument("--sides", type=int, nargs="+", default=[1024, 8192])
    parser.add_argument("--engine-only", action="store_true", help="needs no PyTorch")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        scenes = [Path(folder, f"{side}.tif") for side in args.sides]
        for scene, side in zip(scenes, args.sides, strict=True):
            write_scene(scene, side, args.data)
        for contender in [engine] if args.engine_only else [engine, script]:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(measure, contender, not args.cpu, scenes).result()


if __name__ == "__main__":
    main()
