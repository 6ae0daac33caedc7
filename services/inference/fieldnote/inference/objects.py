"""Objects from a model's output, and the rule by which one on a seam counts once."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from fieldnote.common.runtime.shapes import Objects, Shapes
from fieldnote.inference import kernels
from fieldnote.inference.kernels import Floats

_SAME = 0.5
"""Two outlines are of one object if they share more than this of the smaller."""
_VALLEY, _LEAST_PART_PX = 0.25, 40
"""How far confidence must dip between two parts of a core, and how large each must be."""
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DISC = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def footprints(
    body: NDArray[np.bool_], cores: NDArray[Any], probability: Floats, kind: int = 0
) -> Objects:
    """One object for each core, with the body that is nearest to it, and for each bare body.

    `cores` is a mask, or confidences that are 0 outside cores. A valley in those parts a core.
    """
    labels, count = _label_cores(np.pad(cores * body, 1))
    body = np.pad(body, 1)
    if not (count := kernels.grow(labels, count, body)):
        return Objects.gather([])
    corners, owners = kernels.rings(labels)
    rings = np.asarray(shapely.linearrings(corners[:, :2] - 1, indices=corners[:, 2]))
    order = np.argsort(owners, kind="stable")
    outlines = shapely.polygons(rings[order], indices=owners[order] - 1)
    return Objects.of(outlines, kernels.means(labels[1:-1, 1:-1], count, probability), kind)


def points(maps: Floats, threshold: float, spacing_px: float) -> Objects:
    """At each peak of the first map: a disc, or a box if two more maps give widths and heights."""
    rows, columns = kernels.peaks(maps[0], threshold, max(spacing_px, 1.5)).T
    centres, confidence = np.column_stack([columns, rows]) + 0.5, maps[0, rows, columns]
    if len(maps) == 1:
        return Objects.of(shapely.polygons(centres[:, None] + spacing_px * _DISC), confidence)
    return distinct(Objects.of(_boxes(centres, maps[1:, rows, columns].T), confidence))


def distinct(found: Objects) -> Objects:
    """Without those that repeat a more confident one."""
    found = found[np.argsort(-found.confidence, kind="stable")]
    better, worse = _overlapping(found)
    one, other = found.outlines[better], found.outlines[worse]
    same = _shared(one, other) > _SAME * np.minimum(shapely.area(one), shapely.area(other))
    kept = np.ones(len(found), bool)
    for winner, loser in zip(better[same], worse[same], strict=True):
        kept[loser] &= not kept[winner]
    return found[kept]


def stitch(pieces: Objects, windows: Shapes) -> Objects:
    """Unite pieces that agree on the ground that both of their windows showed."""
    first, second = _overlapping(pieces)
    apart = ~shapely.equals_exact(windows[first], windows[second])
    first, second = first[apart], second[apart]
    one, other = pieces.outlines[first], pieces.outlines[second]
    seen = np.minimum(_shared(one, windows[second]), _shared(other, windows[first]))
    same = _shared(one, other) > _SAME * seen
    links = coo_array((same[same], (first[same], second[same])), (len(pieces),) * 2)
    _, wholes = connected_components(links, directed=False)
    _, leaders = np.unique(wholes, return_index=True)
    outlines = pieces.outlines[leaders]
    for follower in np.setdiff1d(np.arange(len(pieces)), leaders):
        outlines[wholes[follower]] |= pieces.outlines[follower]
    areas = shapely.area(pieces.outlines)
    confidence = np.bincount(wholes, areas * pieces.confidence) / np.bincount(wholes, areas)
    return Objects(outlines, confidence, pieces.classes[leaders])


def _label_cores(cores: NDArray[Any]) -> tuple[kernels.Labels, int]:
    if cores.dtype == bool:
        labels, count = ndimage.label(cores)
        return labels, count
    heights = (cores * 255).astype(np.uint8)  # Bytes sort in linear time.
    pixels = np.flatnonzero(heights)
    downwards = pixels[np.argsort(255 - heights.take(pixels), kind="stable")]
    return kernels.hills(heights, downwards, round(255 * _VALLEY), _LEAST_PART_PX)


def _overlapping(found: Objects) -> NDArray[np.intp]:
    """Pairs of one class whose bounds overlap: the earlier of each, in order, and the later."""
    pairs = shapely.STRtree(found.outlines).query(found.outlines)
    return pairs[:, (pairs[0] < pairs[1]) & (found.classes[pairs[0]] == found.classes[pairs[1]])]


def _shared(first: Shapes, second: Shapes) -> NDArray[np.float64]:
    return np.asarray(shapely.area(shapely.intersection(first, second)))


def _boxes(centres: NDArray[Any], sizes: NDArray[Any]) -> Any:
    return shapely.box(*(centres - sizes / 2).T, *(centres + sizes / 2).T)
