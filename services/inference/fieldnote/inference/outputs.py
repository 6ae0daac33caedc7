"""A graph's output for one tile, in whichever common layout, as probabilities or as boxes."""

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from scipy.special import expit, softmax

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.shapes import Objects
from fieldnote.common.vocabulary.analyses import BACKGROUND
from fieldnote.inference.kernels import Floats
from fieldnote.inference.manifest import Manifest

_SLACK = 0.05
"""How far rounding may carry a probability past 0 or 1."""
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
_Candidates = tuple[Floats, Floats, NDArray[np.intp], Floats]
"""Rows of centre x and y, width and height; then confidences, classes and angles."""


def maps(output: Floats, manifest: Manifest, tile: tuple[int, ...]) -> Floats:
    """At the tile's size, with one for each class if the model gives `classes`."""
    planes = output[None] if output.ndim == 2 else output
    classes = manifest.classes
    counts = {"footprints": [1, 2], "points": [1, 3]}.get(manifest.output, [len(classes)])
    is_binary = len(classes) == 2 and BACKGROUND in classes and len(planes) == 1
    if planes.ndim != 3 or not _is_shrunken(planes.shape[1:], tile):
        raise _misfit(manifest, output, f"no map of a tile of {list(tile)}. Change `output`")
    if len(planes) not in counts and not is_binary:
        raise _misfit(
            manifest,
            output,
            f"{len(planes)} maps, and not {' or '.join(map(str, counts))}. Change `output`, or "
            f"name a class for each map in `classes`, `{BACKGROUND}` included",
        )
    if planes.shape[1:] != tile:
        planes = np.stack([_enlarged(plane, *tile) for plane in planes])
    if manifest.output == "points":  # Further maps are sizes.
        planes[:1] = _probabilities(planes[:1], manifest)
        return planes
    planes = _probabilities(planes, manifest)
    if is_binary:
        return np.concatenate([1 - planes if name == BACKGROUND else planes for name in classes])
    return planes


def boxes(output: Floats, manifest: Manifest, tile: tuple[int, ...]) -> Objects:
    """Every candidate that reaches the threshold, in the tile's pixels."""
    places, confidence, kinds, angles = _candidates(output, manifest)
    if np.abs(places).max(initial=0) < 2:  # They are shares of the tile.
        places = places * np.tile(tile[::-1], 2)[:, None]
    wanted = np.array(manifest.classes) != BACKGROUND
    kept = (confidence >= manifest.threshold) & wanted[kinds] & (places[2:] > 0).all(axis=0)
    x, y, width, height = places[:, kept, None]
    turn = np.exp(1j * angles[kept, None])
    corners = x + 1j * y + turn * (width * _CORNERS.real + 1j * height * _CORNERS.imag)
    outlines = shapely.polygons(np.stack([corners.real, corners.imag], axis=-1))
    return Objects.of(outlines, confidence[kept], kinds[kept])


def _candidates(output: Floats, manifest: Manifest) -> _Candidates:
    count, rotated = len(manifest.classes), manifest.rotated
    if output.ndim != 2:
        raise _misfit(manifest, output, "no table of boxes. Change `output`")
    if _is_final(output.T, rotated):
        return _final_candidates(output.T, manifest)
    table = output if len(output) == 4 + count + rotated else output.T
    if len(table) == 4 + count + rotated:
        scores = _probabilities(table[4 : 4 + count], manifest)
    elif len(table) == 5 + count and not rotated:
        scores = _probabilities(table[4:5], manifest) * _probabilities(table[5:], manifest)
    else:
        raise _misfit(
            manifest,
            output,
            f"no table of boxes of {count} classes. List every class in `classes`, and set "
            "`rotated` only if the boxes have angles",
        )
    return table[:4], scores.max(axis=0), scores.argmax(axis=0), table[-1] * rotated


def _final_candidates(table: Floats, manifest: Manifest) -> _Candidates:
    """From a graph that has chosen each box's class. A class below 0 marks an unused row."""
    table = table[:, table[5] >= 0]
    if table[5].max(initial=0) >= len(manifest.classes):
        raise _misfit(manifest, table.T, "of more classes than `classes` lists")
    near, far = table[:2], table[2:4]
    places = table[:4] if manifest.rotated else np.vstack([(near + far) / 2, far - near])
    confidence = _probabilities(table[4:5], manifest)[0]
    return places, confidence, table[5].astype(int), table[-1] * manifest.rotated


def _is_final(table: Floats, rotated: bool) -> bool:
    """By its whole class numbers and its corners, since other layouts can have the same shape."""
    if len(table) != 6 + rotated or (table[5] % 1).any():
        return False
    in_order = (table[2:4] >= table[:2]).all(axis=0)
    return rotated or bool(2 * np.count_nonzero(in_order) >= table.shape[1])


def _probabilities(scores: Floats, manifest: Manifest) -> Floats:
    if manifest.activation == "softmax" and len(scores) > 1:
        return np.asarray(softmax(scores, axis=0))
    if manifest.activation != "none":
        return np.asarray(expit(scores))
    if not -_SLACK <= scores.min(initial=0) <= scores.max(initial=0) <= 1 + _SLACK:
        raise Refusal(
            f"The model {manifest.name} gives scores outside 0 to 1. If they are logits, set "
            "`activation` in its manifest to `sigmoid` or `softmax`."
        )
    return scores


def _enlarged(plane: Floats, height: int, width: int) -> Floats:
    return np.asarray(Image.fromarray(plane).resize((width, height), Image.Resampling.BILINEAR))


def _is_shrunken(shape: tuple[int, ...], tile: tuple[int, ...]) -> bool:
    """By a whole factor, which may be 1. Any other map is a crop, and would be misplaced."""
    factor = round(tile[0] / max(shape[0], 1))
    return min(shape) > 1 and all(
        abs(a * factor - b) <= factor for a, b in zip(shape, tile, strict=True)
    )


def _misfit(manifest: Manifest, output: Floats, fault: str) -> Refusal:
    return Refusal(f"The model {manifest.name} gives {list(output.shape)}, which is {fault}.")
