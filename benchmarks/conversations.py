"""Hold the conversations of a cases file through the HTTP API, and count the turns read rightly.

    python -m benchmarks.conversations benchmarks/conversations.jsonl

docs/conversation.md describes the file. The pixels are seeded noise: only the reading is judged.
"""

import json
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import httpx
import numpy as np
import rasterio
from rasterio.transform import from_origin
from rasterio.warp import transform_bounds
from shapely import box
from shapely.geometry import mapping

from benchmarks.client import add
from benchmarks.stack import running_stack

REGIONS = ("North Farm", "Kondapur Lake", "East Ridge", "Old Town")
ZONES = 4
"""The compartments of the first region."""
DATES = ("2023-03-10", "2024-03-12", "2025-03-08")
CRS, WEST, NORTH, PIXEL_M = "EPSG:32644", 220_000, 1_935_000, 0.5
BLOCK, BLOCKS = 60, 8
"""Each region is a square of BLOCKS by BLOCKS fields, each BLOCK pixels wide and of one cover."""
BANDS = "red,green,blue,nir,swir16,swir22"
COVERS = np.array(
    [
        (200, 400, 200, 3000, 1300, 600),  # forest
        (600, 1000, 500, 3800, 2200, 1200),  # crops
        (2200, 1800, 1400, 2600, 3200, 2700),  # bare
        (400, 700, 600, 200, 100, 80),  # water
        (600, 500, 400, 900, 1800, 2000),  # burnt
    ]
)
"""Reflectance times 10,000, in each of BANDS."""

Json = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    group: str
    faults: Json
    wrong_place: bool
    reused: bool
    seconds: float


def install(client: httpx.Client, folder: Path) -> dict[str, str]:
    """Add the scenes and regions, and return the regions' ids by name."""
    random = np.random.default_rng(0)
    for day in DATES:
        covers = random.integers(len(COVERS), size=(BLOCKS, BLOCKS * len(REGIONS)))
        fields = covers.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)
        bands = np.moveaxis(COVERS[fields], -1, 0)
        path = folder / f"{day}.tif"
        with rasterio.open(
            path, "w", "GTiff", *fields.shape[::-1], count=len(bands), dtype="uint16", crs=CRS,
            transform=from_origin(WEST, NORTH, PIXEL_M, PIXEL_M), photometric="minisblack",
        ) as scene:  # fmt: skip
            scene.write((bands + random.integers(0, 60, bands.shape)).astype("uint16"))
        add(client, "scenes", [path], acquired=day, bands=BANDS, scale="0.0001")

    side, ids = BLOCK * BLOCKS * PIXEL_M, {}
    for i, name in enumerate(REGIONS):
        west, south = WEST + i * side + 10, NORTH - side + 10
        step = (side - 20) / (ZONES if i == 0 else 1)
        strips = [
            box(*transform_bounds(CRS, "EPSG:4326", x, south, x + step, south + side - 20))
            for x in np.arange(west, west + side - 21, step)
        ]
        features = [
            {"type": "Feature", "properties": {"compartment": n}, "geometry": mapping(strip)}
            for n, strip in enumerate(strips, 1)
        ]
        outline = {"type": "FeatureCollection", "features": features}
        ids[name] = post(client, "/v1/regions", name=name, geometry=outline)["id"]
    return ids


def post(client: httpx.Client, path: str, key: str | None = None, **body: object) -> Json:
    headers = {"Prefer": "wait=120"} | ({"Authorization": f"Bearer {key}"} if key else {})
    response = client.post(path, json=body, headers=headers, timeout=150)
    return dict(response.raise_for_status().json())


def converse(client: httpx.Client, case: Json, regions: dict[str, str]) -> Iterator[Outcome]:
    key = post(client, "/v1/users", name=case["id"], role="staff")["key"]
    conversation, cited = None, set()
    for step in case["turns"]:
        if conversation is None or step.get("new_conversation"):
            conversation = post(client, "/v1/conversations", key)["id"]
        began = time.perf_counter()
        turn = post(
            client,
            f"/v1/conversations/{conversation}/turns",
            key,
            text=step["say"],
            region_id=regions.get(step.get("select")),
        )
        seconds = time.perf_counter() - began
        evidence = [item["id"] for item in turn["evidence"]]
        outcome = judge(step["expect"], turn, bool(evidence) and evidence[0] in cited, seconds)
        cited.update(evidence)
        if outcome.faults:
            click.echo(f"{case['id']} {step['say']!r}: (expected, got) {outcome.faults}")
        yield outcome


def judge(expect: Json, turn: Json, reused: bool, seconds: float) -> Outcome:
    read = turn["interpretation"] or {}
    got = read | {
        "status": turn["status"],
        "region": (read.get("region") or {}).get("name"),
        "years": [int(day[:4]) for day in read.get("dates", [])],
        "reuses": reused,
        "zones": bool(turn["evidence"]) and turn["evidence"][0]["kind"] == "zonal",
        "sides": len(turn["evidence"]) - 1,
    }
    wanted = {"status": "answered"} | expect if expect else {}
    faults = {
        name: (value, got.get(name)) for name, value in wanted.items() if got.get(name) != value
    }
    misplaced = "region" in faults or expect.get("status") == "needs_clarification"
    group = "questions back, refusals and asides"
    if wanted.get("status") == "answered":
        group = expect.get("analysis", "other answers")
    return Outcome(group, faults, bool(got["region"]) and misplaced, reused, seconds)


def report(outcomes: Sequence[Outcome]) -> None:
    right = Counter(outcome.group for outcome in outcomes if not outcome.faults)
    for group, total in Counter(outcome.group for outcome in outcomes).items():
        click.echo(f"{group}: {right[group]} of {total} right")
    click.echo(f"all turns: {right.total()} of {len(outcomes)} right")
    click.echo(f"answers about the wrong place: {sum(outcome.wrong_place for outcome in outcomes)}")
    if times := [outcome.seconds * 1000 for outcome in outcomes if outcome.reused]:
        click.echo(f"{len(times)} turns reused evidence: median {statistics.median(times):.0f} ms")


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def main(files: tuple[Path, ...]) -> None:
    with running_stack() as client, TemporaryDirectory() as folder:
        regions = install(client, Path(folder))
        for file in files:
            click.echo(file)
            cases = map(json.loads, file.read_text(encoding="utf-8").splitlines())
            report([outcome for case in cases for outcome in converse(client, case, regions)])


if __name__ == "__main__":
    main()
