"""The outline of what a result found: all of it, or one patch."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.evidence import Evidence, MapClass
from fieldnote.common.contracts.places import Patches
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.legend import CODES
from fieldnote.imagery.outlines import to_lonlat, whole_patches
from fieldnote.imagery.patches import CLASS, HECTARES, LARGEST_KEPT, Census, Strip, sieve
from fieldnote.imagery.results import read_strips

MOST_PATCHES = 20_000

_WAYS = {"decrease": "loss", "increase": "gain"}
_OWN_WORDS = {
    ("burn", "decrease"): "burnt ground",
    ("burn", "increase"): "regrowth",
    ("burn", None): "burnt ground",
    ("buildings", "increase"): "new buildings",
    ("any", None): "change",
}


class Found(NamedTuple):
    shape: BaseGeometry
    subject: str
    """Such as "vegetation loss"."""


def found_in(evidence: Evidence, asked: Patches, store: ObjectStore) -> Found:
    kinds = [
        kind
        for kind in evidence.legend
        if asked.direction in (None, kind.direction) and asked.label in (None, kind.name)
    ]
    # The grades of one direction, such as a burn's severities, make one patch.
    first_of = {kind.direction or kind.name: kind.code for kind in reversed(kinds)}
    merged = np.zeros(CODES + 1, np.uint8)
    merged[[kind.code for kind in kinds]] = [first_of[k.direction or k.name] for k in kinds]

    def strips() -> Iterator[Strip]:
        for top, classes in read_strips(store.path(evidence.raster)):
            yield Strip(top, merged[classes])

    census = Census(grid := PixelGrid.of(evidence.inputs.grid), kinds)
    for _ in census.watch(strips()):
        pass
    _check_count(int(census.counts.sum()), asked.rank)
    read = strips
    if asked.rank:
        sizes = np.sort(np.concatenate([each[:, HECTARES] for each in census.largest.values()]))
        read = partial(sieve, strips, grid, sizes[-asked.rank])
    outlines, patches = map(np.concatenate, zip(*whole_patches(read, grid), strict=True))
    chosen = np.argsort(-patches[:, HECTARES], kind="stable")
    if asked.rank:
        chosen = chosen[asked.rank - 1 : asked.rank]
    shape = shapely.MultiPolygon([*shapely.get_parts(to_lonlat(outlines[chosen], grid))])
    present = [kind for kind in kinds if kind.code in patches[chosen, CLASS]]
    return Found(shape, _subject(evidence, present))


def _check_count(count: int, rank: int | None) -> None:
    if not count:
        raise Refusal("That result found no such ground.")
    if rank is None and count > MOST_PATCHES:
        raise Refusal(
            f"That result has {count:,} patches, and at most {MOST_PATCHES:,} can make a region. "
            "Keep only the major ones first.",
            "too_large",
        )
    if rank and rank > count:
        raise Refusal(f"That result has only {count} {'patch' if count == 1 else 'patches'}.")
    if rank and rank > LARGEST_KEPT:
        raise Refusal(f"Only the {LARGEST_KEPT} largest patches can be picked out.")


def _subject(evidence: Evidence, kinds: Sequence[MapClass]) -> str:
    target, (kind, *others) = evidence.inputs.measurement.target, kinds
    if own := _OWN_WORDS.get((target, None if others else kind.direction)):
        return own
    if others or evidence.comparison:
        return "findings"
    if evidence.inputs.measurement.analysis == "landcover" or target == "landcover":
        return kind.name
    return f"{target.replace('_', '-')} {_WAYS.get(kind.direction or '', '')}".strip()
