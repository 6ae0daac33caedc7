"""Time a file of compartments through HTTP, and the turns and lists that follow it.

    python -m benchmarks.compartments

The compartments are made-up neighbours of 1 ha, with eight corners each.
"""

import json
import math
import time
from collections.abc import Callable
from statistics import median

import httpx
import shapely

from benchmarks.stack import running_stack

COUNTS = (50, 5_000, 50_000)
_SIDE_DEGREES = 0.0009
_REPEATS = 15


def estate(count: int) -> bytes:
    across = math.ceil(math.sqrt(count))
    features = []
    for number in range(count):
        row, column = divmod(number, across)
        west, south, east, north = (n * _SIDE_DEGREES for n in (column, row, column + 1, row + 1))
        shape = shapely.box(west, south, east, north).segmentize(0.6 * _SIDE_DEGREES)
        properties = {"comp_no": number + 1, "species": "teak"}
        features.append(
            {"type": "Feature", "properties": properties, "geometry": shape.__geo_interface__}
        )
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def seconds(call: Callable[[], httpx.Response], repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        call().raise_for_status()
        return time.perf_counter() - start

    return median(once() for _ in range(repeats))


def measure(client: httpx.Client, count: int) -> dict[str, float]:
    """With no scenes, a turn ends once its place has been found."""
    turns = f"/v1/conversations/{client.post('/v1/conversations').json()['id']}/turns"
    upload = {"file": ("estate.geojson", estate(count))}
    question = {"text": "Where did vegetation decrease in compartment 42?"}
    timings = {
        "upload": seconds(lambda: client.post("/v1/regions", files=upload)),
        "first turn": seconds(lambda: client.post(turns, json=question)),
        "turn": seconds(lambda: client.post(turns, json=question), _REPEATS),
        "list": seconds(lambda: client.get("/v1/regions"), _REPEATS),
        "by name": seconds(lambda: client.get("/v1/regions?name=compartment 42"), _REPEATS),
    }
    for region in client.get("/v1/regions?name=estate").json()["items"]:
        client.delete(f"/v1/regions/{region['id']}")
    return timings


def main() -> None:
    with running_stack() as client:
        for count in COUNTS:
            timings = (f"{name} {1000 * s:,.0f} ms" for name, s in measure(client, count).items())
            print(f"{count:7,}", *timings, sep="  ")


if __name__ == "__main__":
    main()
