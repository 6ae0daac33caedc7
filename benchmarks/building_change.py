"""Score new and gone buildings, through the HTTP API, on pairs made from labelled pictures.

    python -m benchmarks.building_change DATA_FOLDER [--split train] [--seeds 3]

The data's layout and public sources are in docs/models.md. No labelled pairs of real dates are
open, so real pairs are only counted: crops of Claremont in 2018 and 2020, where little was built.
"""

import argparse
from collections import Counter
from itertools import islice, product
from pathlib import Path

import httpx
import numpy as np
import shapely

from benchmarks.made_pairs import Pair, edited, retaken
from benchmarks.pictures import Result, analyse, upload
from benchmarks.stack import running_stack
from training.imagery.labelled import Picture, pictures

_REACH_M = 2
"""Around a known change, since the second date is shifted."""
_LATER_PIXELS_M = 0.3, 0.6
_REAL_PAIRS = 20


def compare(client: httpx.Client, before: Picture, after: Picture) -> Result:
    scenes = (
        upload(client, picture.pixels, picture.resolution_m, acquired=day)
        for picture, day in ((before, "2020-06-01"), (after, "2022-06-01"))
    )
    return analyse(client, "change", "buildings", *scenes)


def tally(result: Result, pair: Pair | None = None) -> Counter[str]:
    """A feature is right if its centre is on a change of its kind that no other has claimed."""
    measures = result.evidence["measures"]
    counts = Counter(
        reported=measures["new_count"] + measures["gone_count"],
        detected=measures["count_before"] + measures["count_after"],
    )
    if pair is None:
        return counts
    shapes, properties = result.features()
    for name, numbers in pair.changes.items():
        rows, columns = numbers.nonzero()
        claimed = set()
        for centre in shapely.centroid(shapes[[each["label"] == name for each in properties]]):
            metres = np.hypot(columns - centre.x, rows - centre.y) * pair.before.resolution_m
            if metres.min(initial=np.inf) <= _REACH_M:
                claimed.add(numbers[rows, columns][metres.argmin()])
        counts.update(right=len(claimed), made=len(set(numbers[rows, columns])))
    return counts


def made_pairs(client: httpx.Client, labelled: list[Picture], seeds: int) -> None:
    tallies: dict[str, Counter[str]] = {}
    for seed, picture in product(range(seeds), labelled):
        random = np.random.default_rng(seed)
        pair = edited(picture, random)
        cases = {"edited": (pair, pair.after)}
        for size_m in _LATER_PIXELS_M:
            cases[f"edited, retaken at {size_m} m"] = pair, retaken(pair.after, random, size_m)
            cases[f"unchanged, retaken at {size_m} m"] = None, retaken(pair.before, random, size_m)
        for case, (known, after) in cases.items():
            result = compare(client, pair.before, after)
            tallies.setdefault(case, Counter()).update(tally(result, known))
    for case, counts in tallies.items():
        show(case, counts)


def real_pairs(client: httpx.Client, data: Path) -> None:
    crops = {picture.record["id"]: picture for picture in pictures(data, "trees", "train")}
    names = [name for name in crops if name.startswith("claremont_2018")]
    names = [name for name in names if name.replace("2018", "2020") in crops]
    counts: Counter[str] = Counter()
    # The rule was tuned on every other pair, from the first.
    for name in islice(names[1::2], _REAL_PAIRS):
        counts.update(tally(compare(client, crops[name], crops[name.replace("2018", "2020")])))
    show("Claremont, 2018 and 2020", counts)


def show(case: str, counts: Counter[str]) -> None:
    line = f"{case}: {counts['reported']} of {counts['detected']} detections called new or gone"
    if made := counts["made"]:
        precision, recall = counts["right"] / max(counts["reported"], 1), counts["right"] / made
        line += f", of {made} made: precision {precision:.2f}, recall {recall:.2f}"
    print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="val")
    parser.add_argument("--seeds", type=int, default=2, help="sets of edits for each picture")
    args = parser.parse_args()
    with running_stack() as client:
        made_pairs(client, list(pictures(args.data, "buildings", args.split)), args.seeds)
        real_pairs(client, args.data)


if __name__ == "__main__":
    main()
