"""Time map tiles of a whole Sentinel-2 tile that has no overviews, from afar to close by.

python -m benchmarks.scene_tiles [--compression NAME]
"""

import argparse
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tile_pair import DAYS, make_tiles, path_of
from fieldnote.common.contracts.catalogue import AddScene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.scenes import read_scene
from fieldnote.imagery.maps.scene_tiles import draw_scene_tile
from tests.unit.imagery.showing import tile_place


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compression", default="deflate")
    with TemporaryDirectory() as name:
        folder, store = Path(name), ObjectStore(Path(name, "objects"))
        make_tiles(folder, None, parser.parse_args().compression)
        # Three files of one size cost what true colour does.
        paths = [path_of(folder, DAYS[0], band) for band in ("B04", "B08")]
        paths.append(path_of(folder, DAYS[1], "B04"))
        with store.scratch() as scratch:
            files = []
            for band, path in zip(("red", "green", "blue"), paths, strict=True):
                with path.open("rb") as content:
                    files.append(store.stage(f"{band}.tif", content, scratch))
            scene = read_scene(AddScene(files=tuple(files), acquired="2017-08-15"), store)
        west, south, east, north = scene.bounds

        def milliseconds(z: int, step: int) -> float:
            x, y = map(int, tile_place((west + east) / 2, (south + north) / 2, z))
            started = time.perf_counter()
            draw_scene_tile(scene, None, z, x + step, y, store)
            return 1000 * (time.perf_counter() - started)

        print(f"The scene's first tile: {milliseconds(8, 0):.0f} ms")
        for z in range(8, 17):
            median = statistics.median(milliseconds(z, step * (z > 9)) for step in (-1, 0, 1))
            print(f"Zoom {z}: {median:.0f} ms")


if __name__ == "__main__":
    main()
