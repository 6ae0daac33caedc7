"""Which scenes could show a place, going by their bounds."""

from collections.abc import Sequence
from itertools import combinations

from fieldnote.common.contracts.catalogue import Bounds, Scene


def overlap(one: Bounds, other: Bounds) -> bool:
    if one[1] > other[3] or other[1] > one[3]:
        return False
    return _spans(one, other[0]) or _spans(other, one[0])


def scenes_over(bounds: Bounds, scenes: Sequence[Scene]) -> list[Scene]:
    """Failing any, those over its mirror image: imagery then says that the axes are swapped."""
    west, south, east, north = bounds
    found = [scene for scene in scenes if overlap(scene.bounds, bounds)]
    return found or [s for s in scenes if overlap(s.bounds, (south, west, north, east))]


def show_one_place(scenes: Sequence[Scene]) -> bool:
    return all(overlap(*pair) for pair in combinations({scene.bounds for scene in scenes}, 2))


def _spans(bounds: Bounds, longitude: float) -> bool:
    west, _, east, _ = bounds
    return west <= longitude <= east if west <= east else longitude >= west or longitude <= east
