"""Time fetching a region's window from a STAC API, against pystac-client with rasterio.

    python -m benchmarks.finding [--side PIXELS] [--delay SECONDS] [--runs N]

The catalogue is a stand-in on loopback that waits before each reply, as a distant one does. Its
tile is made up, in blocks of 1024 pixels like Earth Search's. Each run asks for a day that nobody
has read. The peer reads the same four windows and saves them; Fieldnote also calibrates them,
screens them for haze and stores the scene.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import rasterio
from pystac_client import ItemSearch
from rasterio.features import bounds, geometry_window
from rasterio.warp import transform_geom

from tests.integration.stac import StacStandIn
from tests.integration.stack import Stack
from tests.integration.tiles import Tile

BANDS = "scl", "blue", "red", "nir"
CASES = (("a field", 30, 1), ("a field, 12 dates", 30, 12), ("400 km²", 2000, 1))
"""Each has a name, the side of its region in pixels, and a number of dates."""
GDAL = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR"}

Fetch = Callable[[dict[str, Any], list[date]], None]


def by_fieldnote(client: httpx.Client) -> Fetch:
    def fetch(region: dict[str, Any], days: list[date]) -> None:
        period = {"from": str(days[0]), "to": str(days[-1]), "limit": len(days)}
        found = client.post("/v1/scenes/find", json={"region_id": region["id"], **period}).json()
        if len(found["scenes"]) != len(days):
            raise RuntimeError(found)

    return fetch


def by_peer(stac: StacStandIn, folder: Path) -> Fetch:
    def fetch(region: dict[str, Any], days: list[date]) -> None:
        search = ItemSearch(
            f"{stac.url}/search",
            collections="sentinel-2-l2a",
            bbox=bounds(region["outline"]),
            datetime=f"{days[0]}/{days[-1]}",
        )
        for item in search.items_as_dicts():
            for band in BANDS:
                save_window(item["assets"][band]["href"], region["outline"], folder / f"{band}.tif")

    return fetch


def save_window(url: str, outline: dict[str, Any], path: Path) -> None:
    with rasterio.Env(**GDAL), rasterio.open(url) as remote:
        window = geometry_window(remote, [transform_geom("EPSG:4326", remote.crs, outline)])
        place = {"width": window.width, "height": window.height}
        profile = remote.profile | place | {"transform": remote.window_transform(window)}
        with rasterio.open(path, "w", **profile) as file:
            file.write(remote.read(window=window))


def new_days(stac: StacStandIn, tile: Tile, files: dict[str, bytes]) -> Iterator[date]:
    for number in count():
        day = date(2020, 1, 1) + timedelta(days=number)
        assets = stac.add(tile, day)["assets"]
        for band, content in files.items():
            stac.put(assets[band]["href"], lambda content=content: content)
        yield day


def measure(
    fetch: Fetch, region: dict[str, Any], days: list[date], stac: StacStandIn
) -> list[float]:
    """Seconds and megabytes."""
    started, sent = time.perf_counter(), stac.bytes_sent
    fetch(region, days)
    return [time.perf_counter() - started, (stac.bytes_sent - sent) / 1e6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096)
    parser.add_argument("--delay", type=float, default=0.1)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    tile = Tile.at(22.1, 45.2, options.side)
    values = tile.bands(noise=100)
    files = {band: tile.cog(values[band], blocksize=1024, predictor=2) for band in BANDS}
    print(f"The four files of a date hold {sum(map(len, files.values())) / 1e6:.1f} MB.")
    with (
        TemporaryDirectory() as folder,
        StacStandIn() as stac,
        Stack(Path(folder, "home"), {"FIELDNOTE_STAC_URL": stac.url}) as stack,
        stack.wait_for_hindsight().client() as client,
    ):
        stac.delay_s, stac.page_size, unread = options.delay, 100, new_days(stac, tile, files)
        ways = {"Fieldnote": by_fieldnote(client), "peer": by_peer(stac, Path(folder))}
        for name, side, dates in CASES:
            outline = tile.box(1040, 1040, side, side)
            region = client.post("/v1/regions", json={"name": name, "geometry": outline}).json()
            for way, fetch in ways.items():
                periods = ([next(unread) for _ in range(dates)] for _ in range(options.runs))
                runs = [measure(fetch, region | {"outline": outline}, p, stac) for p in periods]
                seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
                print(f"{name:20}{way:10}{seconds:6.2f} s{megabytes:7.1f} MB")


if __name__ == "__main__":
    main()
