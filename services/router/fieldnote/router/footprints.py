"""Which scenes could show a place, going by their bounds."""

from collections.abc import Sequence
from itertools import combinations

from fieldnote.common.contracts.catalogue import Bounds, Scene
from fieldnote.common.vocabulary.bounds import overlap


def shared(one: Bounds, other: Bounds) -> float:
    """The share of the smaller that lies within the other."""
    (width, height), (other_width, other_height) = _size(one), _size(other)
    start = (other[0] - one[0] + 180) % 360 - 180
    across = min(width, start + other_width) - max(0, start)
    down = min(one[3], other[3]) - max(one[1], other[1])
    return max(across, 0) * max(down, 0) / min(width * height, other_width * other_height)


def scenes_over(bounds: Bounds, scenes: Sequence[Scene]) -> list[Scene]:
    """Failing any, uploads over its mirror image: imagery then says that the axes are swapped."""
    west, south, east, north = bounds
    found = [scene for scene in scenes if overlap(scene.bounds, bounds)]
    mirror = south, west, north, east
    return found or [s for s in scenes if s.origin == "upload" and overlap(s.bounds, mirror)]


def are_mirrored(bounds: Bounds, scenes: Sequence[Scene]) -> bool:
    """Of those that `scenes_over` gave."""
    return bool(scenes) and not overlap(scenes[0].bounds, bounds)


def show_one_place(scenes: Sequence[Scene]) -> bool:
    return all(overlap(*pair) for pair in combinations({scene.bounds for scene in scenes}, 2))


def _size(bounds: Bounds) -> tuple[float, float]:
    west, south, east, north = bounds
    return (east - west) % 360 or 360, north - south
