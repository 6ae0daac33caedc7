"""A model's scores on labelled pictures, through the engine. Pictures are pooled, not averaged."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference.engine import Job
from fieldnote.inference.model import Model
from fieldnote.inference.scene import Scene
from training.imagery.labelled import COVER_OF_PATCH, FINE_COVER, Picture

TASKS = {
    "buildings": "buildings",
    "trees": "trees",
    "vehicles": "objects",
    "landcover": "scenes",
    "landcover-fine": "landcover",
}
"""The folder of each model's labels."""
TREE_REACH_M = 6
MATCHING_IOU = 0.5
_PLAIN_PATCHES = {"Forest", "SeaLake", "Residential", "Industrial", "AnnualCrop", "Pasture"}

Tally = Counter[str]
Scores = dict[str, float]
Method = tuple[Callable[[Any, Picture], dict[str, int]], Callable[[Tally], Scores]]
"""Counts from one picture's objects or job, and scores from the counts of all."""


def score(model: Model, pictures: Iterable[Picture]) -> Scores:
    name = model.manifest.name
    count, sum_up = (OBJECT_METHODS | _MAP_METHODS)[name]
    tally: Tally = Counter()
    for picture in pictures:
        scene = Scene.of(picture.pixels, picture.resolution_m, picture.bands)
        job = Job(model, scene)
        tally.update(count(job.detect() if name in OBJECT_METHODS else job, picture))
    return {key: round(float(value), 3) for key, value in sum_up(tally).items()} if tally else {}


def paint(found: Objects, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Each object's number, from 1, on the pixels whose centres it holds."""
    numbers = np.zeros(shape, np.int64)
    for number, outline in enumerate(found.outlines, 1):
        left, top, right, bottom = np.round(outline.bounds).astype(int).clip(0, shape[::-1] * 2)
        y, x = np.ogrid[top:bottom, left:right]
        numbers[top:bottom, left:right][shapely.intersects_xy(outline, x + 0.5, y + 0.5)] = number
    return numbers


def class_map(job: Job, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    classes = np.zeros(job.view.shape, np.uint8)
    for (rows, columns), (maps, _) in job.each(job.probabilities):
        classes[rows.own, columns.own] = maps.argmax(axis=0)
    nearest = ((np.arange(n) + 0.5) / step for n, step in zip(shape, job.view.step, strict=True))
    return classes[np.ix_(*(places.astype(int) for places in nearest))]


def _footprints(objects: Objects, picture: Picture) -> dict[str, int]:
    true = picture.layers["mask"].astype(np.int64)
    found = paint(objects, true.shape)
    shape = found.max() + 1, true.max() + 1
    shared = np.bincount((found * shape[1] + true).ravel(), minlength=np.prod(shape)).reshape(shape)
    found_px, true_px = shared.sum(axis=1)[1:], shared.sum(axis=0)[1:]
    union = np.maximum(found_px[:, None] + true_px - shared[1:, 1:], 1)
    close = (shared[1:, 1:] / union >= MATCHING_IOU)[found_px > 0][:, true_px > 0]
    pixels = {"both": shared[1:, 1:].sum(), "found_px": found_px.sum(), "true_px": true_px.sum()}
    return _match(close) | pixels


def _points(objects: Objects, picture: Picture) -> dict[str, int]:
    found = shapely.get_coordinates(shapely.centroid(objects.outlines))
    true = np.reshape(picture.record["points"], (-1, 2)) + 0.5
    return _match(cdist(found, true) * picture.resolution_m <= TREE_REACH_M)


def _boxes(objects: Objects, picture: Picture) -> dict[str, int]:
    found = objects.outlines[:, None]
    true = np.array([shapely.box(*box[:4]) for box in picture.record["boxes"]], object)
    shared = shapely.area(shapely.intersection(found, true))
    return _match(shared / (shapely.area(found) + shapely.area(true) - shared) >= MATCHING_IOU)


def _patch(job: Job, picture: Picture) -> dict[str, int]:
    label = picture.record["label"]
    if label not in COVER_OF_PATCH:
        return {}
    largest = np.bincount(class_map(job, job.view.shape).ravel()).argmax()
    right = job.classes[largest] == COVER_OF_PATCH[label]
    plain = label in _PLAIN_PATCHES or label in job.classes
    return {"all": 1, "right": int(right), "plain": int(plain), "plain right": int(plain and right)}


def _cover(job: Job, picture: Picture) -> dict[str, int]:
    true = picture.layers["mask"]
    found, tally = class_map(job, true.shape), {}
    for number, name in enumerate(FINE_COVER):
        said, labelled = (found == number) & (true < len(FINE_COVER)), true == number
        tally |= {
            f"both {name}": (said & labelled).sum(),
            f"either {name}": (said | labelled).sum(),
        }
    return tally | {"all": (true < len(FINE_COVER)).sum(), "right": (found == true).sum()}


def _match(close: NDArray[Any]) -> dict[str, int]:
    """The most pairs that can be made, with each object in at most one."""
    matched = close[linear_sum_assignment(close, maximize=True)].sum()
    return {"matched": matched, "found": close.shape[0], "true": close.shape[1]}


def _of_objects(tally: Tally) -> Scores:
    return {
        "f1": 2 * tally["matched"] / max(tally["found"] + tally["true"], 1),
        "precision": tally["matched"] / max(tally["found"], 1),
        "recall": tally["matched"] / max(tally["true"], 1),
    }


def _of_footprints(tally: Tally) -> Scores:
    either = tally["found_px"] + tally["true_px"] - tally["both"]
    area_ratio = tally["found_px"] / max(tally["true_px"], 1)
    return {"iou": tally["both"] / max(either, 1), "area_ratio": area_ratio} | _of_objects(tally)


def _of_patches(tally: Tally) -> Scores:
    return {
        "accuracy": tally["plain right"] / max(tally["plain"], 1),
        "accuracy_with_mixed_classes": tally["right"] / tally["all"],
    }


def _of_cover(tally: Tally) -> Scores:
    ious = {f"iou_{n}": tally[f"both {n}"] / max(tally[f"either {n}"], 1) for n in FINE_COVER}
    return {"accuracy": tally["right"] / tally["all"], "iou": np.mean([*ious.values()])} | ious


OBJECT_METHODS: dict[str, Method] = {
    "buildings": (_footprints, _of_footprints),
    "trees": (_points, _of_objects),
    "vehicles": (_boxes, _of_objects),
}
_MAP_METHODS: dict[str, Method] = {
    "landcover": (_patch, _of_patches),
    "landcover-fine": (_cover, _of_cover),
}
