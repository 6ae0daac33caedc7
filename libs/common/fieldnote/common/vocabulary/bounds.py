"""Boxes of longitude and latitude, which may cross the antimeridian."""

from fieldnote.common.contracts.catalogue import Bounds


def overlap(one: Bounds, other: Bounds) -> bool:
    if one[1] > other[3] or other[1] > one[3]:
        return False
    return _spans(one, other[0]) or _spans(other, one[0])


def _spans(bounds: Bounds, longitude: float) -> bool:
    west, _, east, _ = bounds
    return west <= longitude <= east if west <= east else longitude >= west or longitude <= east
