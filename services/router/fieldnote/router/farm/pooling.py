"""Joins neighbours' plots into one region, in which no owner can be told from the rest. No I/O."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

import shapely

from fieldnote.common.contracts.crops import LEAST_OWNERS
from fieldnote.common.contracts.plots import Plot

_MOST_CHARACTERS = 500_000
"""Of outlines, so that they fit in one message."""
_FURTHEST_DEGREES = 0.1
"""About 11 km. A plot beyond it has other weather, or a mistaken outline."""


class Pool(NamedTuple):
    outline: str
    owners: int
    largest_share: float
    same_crop: bool


def pool_of(plot: Plot, village: Sequence[Plot]) -> Pool | None:
    """Those with the same crop if they are enough, or else all."""
    here = shapely.from_geojson(plot.outline)
    others = {
        other: shapely.from_geojson(other.outline)
        for other in village
        if other.outline and other.owner_id != plot.owner_id
    }
    away = {other: here.distance(shape) for other, shape in others.items()}
    near = sorted(away, key=lambda other: (away[other], other.id))
    near = [other for other in near if away[other] <= _FURTHEST_DEGREES]
    alike = [other for other in near if other.seasons[-1].crop == plot.seasons[-1].crop]
    for among in (alike, near):
        sizes = accumulate(len(other.outline) for other in among)
        pooled = [one for one, size in zip(among, sizes, strict=True) if size <= _MOST_CHARACTERS]
        owned: dict[UUID, float] = defaultdict(float)
        for other in pooled:
            owned[other.owner_id] += others[other].area
        ground = shapely.union_all([others[other] for other in pooled])
        if len(owned) >= LEAST_OWNERS and hides_each(max(owned.values()), ground.area):
            share = max(owned.values()) / ground.area
            return Pool(shapely.to_geojson(ground), len(owned), share, among is alike)
    return None


def hides_each(largest: float, whole: float) -> bool:
    """A mean says too much about an owner who has over half of the ground behind it."""
    return largest <= whole / 2
