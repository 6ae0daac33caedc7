"""Two dates made from one picture of labelled buildings, so that the changes are known."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from training.imagery.labelled import Picture

_LEAST_M2, _MOST_M2 = 20, 600
_SHARE_CHANGED = 0.2
_TRIES = 200


@dataclass(frozen=True)
class Pair:
    before: Picture
    after: Picture
    changes: dict[str, NDArray[np.int32]]
    """For `gone` and `new`: a number for each building, on its pixels before any shift."""


def edited(picture: Picture, random: np.random.Generator) -> Pair:
    """Some buildings are painted out of one date with open ground, and others pasted onto it."""
    labels, pixel_m = picture.layers["mask"], picture.resolution_m
    dates = picture.pixels.copy(), picture.pixels.copy()
    changes = np.zeros((2, *labels.shape), np.int32)
    taken = ndimage.maximum_filter(labels > 0, round(2 / pixel_m))
    areas = np.bincount(labels.ravel())[1:] * pixel_m**2
    suitable = 1 + np.flatnonzero((areas >= _LEAST_M2) & (areas <= _MOST_M2))
    for number in suitable[random.random(len(suitable)) < _SHARE_CHANGED]:
        roof = np.argwhere(labels == number)
        eaves = np.argwhere(ndimage.maximum_filter(labels == number, round(1.5 / pixel_m)))
        shift = _to_open_ground(eaves, taken, random)
        if shift is None:
            continue
        stands_on, here, there = random.integers(2), tuple(eaves.T), tuple((eaves + shift).T)
        if random.random() < 0.5:
            dates[1 - stands_on][:, *here] = picture.pixels[:, *there]
            changes[stands_on, *roof.T] = number
        else:
            dates[stands_on][:, *there] = picture.pixels[:, *here]
            changes[stands_on, *(roof + shift).T], taken[there] = number, True
    before, after = (replace(picture, pixels=pixels) for pixels in dates)
    return Pair(before, after, {"gone": changes[0], "new": changes[1]})


def retaken(picture: Picture, random: np.random.Generator, resolution_m: float) -> Picture:
    """Under other light and colour, with grain, up to 3 m off each way, and with other pixels."""
    shift = random.uniform(-3, 3, 2) / picture.resolution_m
    pixels = ndimage.shift(picture.pixels, (0, *shift), order=1, mode="nearest")
    size = [round(side * picture.resolution_m / resolution_m) for side in pixels.shape[:0:-1]]
    values = np.stack([Image.fromarray(band).resize(size) for band in pixels]) / 255
    gain = random.uniform(0.7, 1.15) * random.uniform(0.88, 1.12, (len(values), 1, 1))
    values = gain * values ** random.uniform(0.7, 1.4) + random.uniform(0, 0.12)
    values += random.normal(0, 0.02, values.shape)
    pixels = (255 * values.clip(0, 1)).astype(np.uint8)
    return replace(picture, pixels=pixels, resolution_m=resolution_m)


def _to_open_ground(
    pixels: NDArray[np.intp], taken: NDArray[np.bool_], random: np.random.Generator
) -> NDArray[np.intp] | None:
    shifts = random.integers(-pixels.min(axis=0), taken.shape - pixels.max(axis=0), (_TRIES, 2))
    return next((shift for shift in shifts if not taken[*(pixels + shift).T].any()), None)
