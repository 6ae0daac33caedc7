"""Joins neighbours' plots into one region, in which no owner can be told from the rest. No I/O.

A farmer can move a plot or change its crop, ask again and subtract. So the other owners' plots are
first parted into blocks that each hide their owners, whoever asks, and a pool is whole blocks.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID, uuid5

import shapely
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.crops import LEAST_OWNERS
from fieldnote.common.contracts.plots import Plot

_MOST_CHARACTERS = 500_000
"""Of outlines, so that they fit in one message."""
_REACH_DEGREES = 0.05
"""About 5 km. Across a gap of twice that lies other weather, or a mistaken outline."""


class Pool(NamedTuple):
    outline: str
    owners: int
    largest_share: float
    same_crop: bool


class _Field(NamedTuple):
    owner_id: UUID
    crop: str
    shape: BaseGeometry


def pool_of(plot: Plot, village: Sequence[Plot]) -> Pool | None:
    """The block of the same crop if there is one, or else every block."""
    others = sorted((p for p in village if p.owner_id != plot.owner_id), key=lambda p: p.id)
    sizes = accumulate(len(other.outline) for other in others)
    fitting = [one for one, size in zip(others, sizes, strict=True) if size <= _MOST_CHARACTERS]
    own = _field(plot)
    blocks = _blocks(_cluster(own, list(map(_field, fitting))))
    pooled = blocks.get(own.crop) or [field for block in blocks.values() for field in block]
    if not pooled:
        return None
    ground, owned = _ground(pooled), _owned(pooled)
    return Pool(
        shapely.to_geojson(ground), len(owned), max(owned) / ground.area, own.crop in blocks
    )


def showing_id(user_id: UUID, plot: Plot) -> UUID:
    """The same for all of a user's plots that would be compared with one pool."""
    return uuid5(user_id, f"{plot.village_id} {plot.seasons[-1].crop}")


def hides_each(largest: float, whole: float) -> bool:
    """A mean says too much about an owner who has over half of the ground behind it."""
    return largest <= whole / 2


def _field(plot: Plot) -> _Field:
    return _Field(plot.owner_id, plot.seasons[-1].crop, shapely.from_geojson(plot.outline))


def _cluster(own: _Field, others: list[_Field]) -> list[_Field]:
    """Of the groups of fields that lie together, the one that the plot lies among."""
    spots = [shapely.set_precision(field.shape.centroid, 0.01) for field in others]
    reach = shapely.union_all([spot.buffer(_REACH_DEGREES, quad_segs=2) for spot in set(spots)])
    for part in shapely.get_parts(reach):
        if part.distance(own.shape) <= _REACH_DEGREES:
            return [field for field, spot in zip(others, spots, strict=True) if part.covers(spot)]
    return []


def _blocks(fields: list[_Field]) -> dict[str | None, list[_Field]]:
    """By crop. The crops that have too few growers make one more, under None, if they can."""
    by_crop: dict[str | None, list[_Field]] = defaultdict(list)
    for field in fields:
        by_crop[field.crop].append(field)
    blocks = {crop: block for crop, block in by_crop.items() if _hides_owners(block)}
    rest = [field for field in fields if field.crop not in blocks]
    return blocks | {None: rest} if _hides_owners(rest) else blocks


def _hides_owners(fields: list[_Field]) -> bool:
    owned = _owned(fields)
    return len(owned) >= LEAST_OWNERS and hides_each(max(owned), _ground(fields).area)


def _owned(fields: list[_Field]) -> list[float]:
    areas: dict[UUID, float] = defaultdict(float)
    for field in fields:
        areas[field.owner_id] += field.shape.area
    return list(areas.values())


def _ground(fields: list[_Field]) -> BaseGeometry:
    return shapely.union_all([field.shape for field in fields])
