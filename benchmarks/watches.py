"""How long a watch takes to start and to raise a notice, through HTTP, on made-up forests.

python -m benchmarks.watches
"""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

import httpx
import numpy as np

from benchmarks.stack import running_stack
from tests.integration.stack import wait_for
from tests.integration.tiles import Tile

_SIDES = (316, 1000)
"""In pixels of 10 m: 1,000 and 10,000 ha."""
_BANDS = ("blue", "red", "nir")


def main() -> None:
    with running_stack() as client:
        for place, side in enumerate(_SIDES):
            print(f"{side * side / 100:,.0f} ha")
            _watch(client, Tile.at(20 + place, 45, side))


def _watch(client: httpx.Client, tile: Tile) -> None:
    def notices() -> int:
        return len(client.get("/v1/notices").json()["items"])

    outline = {"name": f"Wood {tile.size}", "geometry": tile.box(0, 0, tile.size, tile.size)}
    region_id = client.post("/v1/regions", json=outline).json()["id"]
    _upload(client, tile, "2023-07-01", cut=0)
    with _timed("start the watch"):
        terms = {"region_id": region_id, "direction": "decrease", "limit_ha": 1}
        watch_id = client.post("/v1/watches", json=terms).json()["id"]
    for label, day, cut in (
        ("a first loss", "2024-07-01", 20),
        ("a further one", "2024-07-11", 40),
    ):
        told = notices()
        _upload(client, tile, day, cut)
        with _timed(f"from the upload of {label} to its notice"):
            wait_for(lambda: notices() > told, 300)  # noqa: B023
    with _timed("check now, with nothing new"):
        client.post(f"/v1/watches/{watch_id}/check").raise_for_status()


def _upload(client: httpx.Client, tile: Tile, day: str, cut: int) -> None:
    bands = tile.bands(np.where(tile.patch(10, 10, cut, cut), 0.15, 0.85))
    file = ("wood.tif", tile.cog(np.stack([bands[name] for name in _BANDS])))
    fields = {"acquired": day, "bands": ",".join(_BANDS)}
    client.post("/v1/scenes", files={"file": file}, data=fields).raise_for_status()


@contextmanager
def _timed(label: str) -> Iterator[None]:
    start = perf_counter()
    yield
    print(f"  {label}: {perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
