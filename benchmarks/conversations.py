"""Hold the conversations of a cases file through the HTTP API, and count the turns read rightly.

    python -m benchmarks.conversations benchmarks/conversations.jsonl

docs/conversation.md describes the file. The pixels are seeded noise: only the reading is judged.
"""

import json
import statistics
import time
from collections import Counter
from collections.abc import Iterator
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
from fieldnote.common.vocabulary.analyses import ANALYSES, Analysis

REGIONS = ("North Farm", "Kondapur Lake", "East Ridge", "Old Town")
DATES = ("2023-03-10", "2024-03-12", "2025-03-08")
CRS, WEST, NORTH, PIXEL_M = "EPSG:32644", 220_000, 1_935_000, 0.5
BLOCK, BLOCKS = 60, 8
"""Each region is a square of BLOCKS by BLOCKS fields, each BLOCK pixels wide and green or bare."""

Json = dict[str, Any]
_TASK = ("analysis", "target")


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
        green = random.random((BLOCKS, BLOCKS * len(REGIONS))) < 0.7
        fields = green.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)
        bands = np.stack(
            [np.where(fields, *pair) for pair in ((40, 110), (70, 100), (35, 80), (170, 125))]
        )
        path = folder / f"{day}.tif"
        with rasterio.open(
            path, "w", "GTiff", *fields.shape[::-1], count=4, dtype="uint8", crs=CRS,
            transform=from_origin(WEST, NORTH, PIXEL_M, PIXEL_M), photometric="minisblack",
        ) as scene:  # fmt: skip
            scene.write((bands + random.integers(0, 5, bands.shape)).astype("uint8"))
        add(client, "scenes", [path], acquired=day, bands="red,green,blue,nir")

    side, ids = BLOCK * BLOCKS * PIXEL_M, {}
    for i, name in enumerate(REGIONS):
        inside = box(WEST + i * side, NORTH - side, WEST + (i + 1) * side, NORTH).buffer(-10)
        outline = box(*transform_bounds(CRS, "EPSG:4326", *inside.bounds))
        ids[name] = post(client, "/v1/regions", name=name, geometry=mapping(outline))["id"]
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
    }
    rows = [row for row in ANALYSES.values() if _could_mean(expect, row)]
    if not expect or "status" in expect:
        group, wanted = "questions back, refusals and asides", expect
    elif rows:
        group = "vegetation" if rows[0].index else "counts, land cover and other changes"
        wanted = expect | {"status": "answered"}
    else:
        group = "analyses that do not run yet, by interpretation"
        wanted = {name: value for name, value in expect.items() if name not in ("years", "reuses")}
    faults = {
        name: (value, got.get(name)) for name, value in wanted.items() if got.get(name) != value
    }
    misplaced = "region" in faults or expect.get("status") == "needs_clarification"
    return Outcome(group, faults, bool(got["region"]) and misplaced, reused, seconds)


def _could_mean(expect: Json, row: Analysis) -> bool:
    """A row with no target of its own takes any, once the case names its analysis."""
    if not row.target:
        return expect.get("analysis") == row.analysis
    return all(expect.get(name, value) == value for name, value in row if name in _TASK)


@click.command()
@click.argument("cases_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(cases_file: Path) -> None:
    cases = [json.loads(line) for line in cases_file.read_text(encoding="utf-8").splitlines()]
    with running_stack() as client, TemporaryDirectory() as folder:
        regions = install(client, Path(folder))
        outcomes = [outcome for case in cases for outcome in converse(client, case, regions)]

    right = Counter(outcome.group for outcome in outcomes if not outcome.faults)
    for group, total in Counter(outcome.group for outcome in outcomes).items():
        click.echo(f"{group}: {right[group]} of {total} right")
    click.echo(f"all turns: {right.total()} of {len(outcomes)} right")
    click.echo(f"answers about the wrong place: {sum(outcome.wrong_place for outcome in outcomes)}")
    if times := [outcome.seconds * 1000 for outcome in outcomes if outcome.reused]:
        click.echo(f"{len(times)} turns reused evidence: median {statistics.median(times):.0f} ms")


if __name__ == "__main__":
    main()
