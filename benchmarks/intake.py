"""Time the reading of one Sentinel-2 band in each layout, and of ten times its pixels.

    python -m benchmarks.intake [DATA_FOLDER]

The pixels are those of `tile_pair`. Each layout is read once, in a fresh process, with the upload
already staged. Needs Linux, for the peak of memory.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import rasterio
import rasterio.shutil
from rasterio.windows import Window

from benchmarks.memory import peak_mb
from benchmarks.tile_pair import DAYS, SIDE_PX, make_tiles, path_of
from fieldnote.common.contracts.catalogue import AddScene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.scenes import read_scene


def layouts(cog: Path) -> dict[str, Path]:
    striped, jp2, tenfold = (cog.with_name(name) for name in ("a.tif", "b.jp2", "c.tif"))
    rasterio.shutil.copy(cog, striped, driver="GTiff")
    rasterio.shutil.copy(cog, jp2, driver="JP2OpenJPEG", quality=100, reversible=True)
    with rasterio.open(striped) as source:
        pixels = source.read()
        with rasterio.open(tenfold, "w", **source.profile | {"height": 10 * SIDE_PX}) as file:
            for row in range(0, file.height, SIDE_PX):
                file.write(pixels, window=Window(0, row, SIDE_PX, SIDE_PX))
    return {"COG": cog, "striped": striped, "JP2": jp2, "striped, ten tiles": tenfold}


def measure(path: Path) -> tuple[float, float]:
    """Seconds, and megabytes added to the peak of memory."""
    with TemporaryDirectory() as root:
        store = ObjectStore(Path(root))
        with store.scratch() as scratch, path.open("rb") as content:
            upload = store.stage(path.name, content, scratch)
            before, start = peak_mb(), time.perf_counter()
            read_scene(AddScene(files=(upload,), acquired=DAYS[0], bands="red"), store)
            return time.perf_counter() - start, peak_mb() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    data = parser.parse_args().data
    with TemporaryDirectory() as folder:
        make_tiles(Path(folder), data)
        for name, path in layouts(path_of(Path(folder), DAYS[0], "B04")).items():
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                seconds, megabytes = process.submit(measure, path).result()
            print(f"{name:20} {seconds:5.1f} s {megabytes:5.0f} MB")


if __name__ == "__main__":
    main()
