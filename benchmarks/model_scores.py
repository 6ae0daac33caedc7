"""Score `detect`, through the HTTP API, on labelled pictures that are uploaded as GeoTIFFs.

    python -m benchmarks.model_scores DATA_FOLDER [TARGET ...] [--harder]

The data's layout and public sources are in docs/models.md. Pictures are pooled, not averaged.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import httpx
import numpy as np
from PIL import Image

from benchmarks.pictures import analyse, upload
from benchmarks.stack import running_stack
from fieldnote.common.runtime.shapes import Objects
from training.imagery.labelled import Picture, pictures
from training.imagery.scores import OBJECT_METHODS, TASKS, Tally

Case = tuple[str, list[Picture], dict[str, Any]]
"""A name, the pictures, and how they are uploaded."""


def coarsened(picture: Picture, resolution_m: float) -> Picture:
    """With the detail of larger pixels, on its own grid, so that its labels still fit."""
    size = picture.pixels.shape[:0:-1]
    small = [round(side * picture.resolution_m / resolution_m) for side in size]
    bands = (Image.fromarray(band).resize(small, Image.Resampling.BOX) for band in picture.pixels)
    return replace(picture, pixels=np.stack([band.resize(size) for band in bands]))


def linear(picture: Picture) -> Picture:
    """As a sensor's 16-bit counts, with haze and no gamma."""
    return replace(picture, pixels=(300 + 4000 * (picture.pixels / 255) ** 2.2).astype(np.uint16))


def widened(picture: Picture) -> Picture:
    """The same picture, saved with 16 bits."""
    return replace(picture, pixels=picture.pixels.astype(np.uint16) * 257)


def with_alpha(picture: Picture) -> Picture:
    opaque = np.full_like(picture.pixels[:1], 255)
    return replace(picture, pixels=np.concatenate([picture.pixels[:3], opaque]))


def usual_cases(data: Path, target: str, val: list[Picture]) -> Iterator[Case]:
    if target == "vehicles":
        for size_m in 0.1, 0.15, 0.2:
            yield f"taken as {size_m} m", [replace(one, resolution_m=size_m) for one in val], {}
        return
    yield "val", val, {}
    if target == "buildings":
        every = [*pictures(data, TASKS[target], "train"), *val]
        yield "all of Kampala", [one for one in every if "kampala" in one.record["id"]], {}


def harder_cases(target: str, val: list[Picture]) -> Iterator[Case]:
    alpha = {"profile": {"photometric": "rgb", "alpha": "yes"}}
    yield "nodata 0", val, {"profile": {"nodata": 0}}
    yield "RGB and alpha", list(map(with_alpha, val)), alpha | {"bands": "red,green,blue"}
    if target == "trees":
        yield "NIR tagged as alpha", val, alpha
    yield "16-bit picture", list(map(widened, val)), {}
    yield "16-bit linear", list(map(linear, val)), {}
    size_m = 0.5 if target == "vehicles" else 1
    yield f"detail of {size_m} m", [coarsened(one, size_m) for one in val], {}


def score(client: httpx.Client, target: str, chosen: list[Picture], **options: Any) -> str:
    count, sum_up = OBJECT_METHODS[target]
    tally: Tally = Counter()
    for picture in chosen:
        scene = upload(client, picture.pixels, picture.resolution_m, **options)
        result = analyse(client, "detect", target, scene)
        shapes, properties = result.features()
        counts = count(Objects.of(shapes, [each["confidence"] for each in properties]), picture)
        measures = result.evidence["measures"]
        tally.update(counts, held=measures["count_low"] <= counts["true"] <= measures["count_high"])
    scores = ", ".join(f"{name} {value:.3f}" for name, value in sum_up(tally).items())
    return f"{scores}; the range held the true count in {tally['held']} of {len(chosen)} pictures"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("targets", nargs="*", default=OBJECT_METHODS, metavar="TARGET")
    parser.add_argument("--harder", action="store_true", help="also as other files hold them")
    args = parser.parse_args()
    with running_stack() as client:
        for target in args.targets:
            val = list(pictures(args.data, TASKS[target], "val"))
            harder = harder_cases(target, val) if args.harder else ()
            for name, chosen, options in (*usual_cases(args.data, target, val), *harder):
                print(f"{target}, {name}: {score(client, target, chosen, **options)}", flush=True)


if __name__ == "__main__":
    main()
