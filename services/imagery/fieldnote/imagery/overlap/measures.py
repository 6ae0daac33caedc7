"""The figures of a comparison."""

from collections.abc import Sequence

import numpy as np

from fieldnote.common.contracts.comparisons import ClassPair, Standing
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.derivation import Source
from fieldnote.imagery.figures import Measures
from fieldnote.imagery.legend import BACKGROUND
from fieldnote.imagery.overlap.crossing import (
    BOTH,
    FIRST_ONLY,
    SECOND_ONLY,
    Crossing,
    classes_under,
)
from fieldnote.imagery.patches import DECIMALS

_SIDES = "first", "second"
_PAIRS_KEPT = 40


def standing(source: Source, name: str) -> Standing:
    measures = source.evidence.measures
    kinds = [kind for kind in source.evidence.legend if kind.code in source.codes]
    area_ha = sum(kind.area_ha for kind in kinds)
    return Standing(
        name=name,
        valid_ha=measures["valid_ha"],
        unseen_percent=measures["unseen_percent"],
        area_ha=round(area_ha, DECIMALS),
        percent=round(min(100 * area_ha / measures["valid_ha"], 100), DECIMALS),
        count=sum(kind.patches for kind in kinds) if source.evidence.objects else None,
        mean=measures.get("mean") if source.rules.analysis == "state" else None,
    )


def side_by_side(standings: Sequence[Standing], *, alike: bool) -> Measures:
    """A difference is the second less the first."""
    valid_ha = sum(each.valid_ha for each in standings)
    whole_ha = sum(each.valid_ha / (1 - each.unseen_percent / 100) for each in standings)
    measures: Measures = {
        "sides": len(standings),
        "valid_ha": valid_ha,
        "unseen_percent": max(0.0, 100 * (1 - valid_ha / whole_ha)),
    }
    if len(standings) > 2:
        return measures
    first, second = (each.model_dump(exclude={"name"}, exclude_none=True) for each in standings)
    measures |= {f"first_{name}": value for name, value in first.items()}
    measures |= {f"second_{name}": value for name, value in second.items()}
    if alike:
        compared = [name for name in first if name not in ("valid_ha", "unseen_percent")]
        measures |= {f"difference_{name}": second[name] - first[name] for name in compared}
    return measures | {"both_seen_ha": 0.0, "overlap_ha": 0.0}


def shared(crossing: Crossing, store: ObjectStore) -> Measures:
    """Of the ground that both saw, if there is any."""
    by_class = np.bincount(crossing.paints().ravel(), crossing.hectares.ravel(), SECOND_ONLY + 1)
    if not (seen_ha := by_class[BACKGROUND:].sum()):
        return {}
    measures: Measures = {
        "valid_ha": seen_ha,
        "unseen_percent": 100 * (1 - seen_ha / by_class[1:].sum()),
        "both_seen_ha": seen_ha,
        "overlap_ha": by_class[BOTH],
        "overlap_percent": 100 * by_class[BOTH] / seen_ha,
    }
    pair = crossing.first, crossing.second
    for side, code, own, other in zip(
        _SIDES, (FIRST_ONLY, SECOND_ONLY), pair, pair[::-1], strict=True
    ):
        measures[f"{side}_only_ha"] = by_class[code]
        measures[f"{side}_both_seen_ha"] = own_ha = by_class[BOTH] + by_class[code]
        if own_ha:
            measures[f"overlap_percent_of_{side}"] = 100 * by_class[BOTH] / own_ha
        if (found := own.objects(store)) is not None:
            asked = found[np.isin(found.classes, own.codes)]
            under = classes_under(asked, own.grid, other, crossing.layers)
            measures[f"{side}_count_seen"] = int(np.count_nonzero(under >= BACKGROUND))
            measures[f"{side}_count_within"] = int(np.isin(under, other.codes).sum())
    return measures


def class_pairs(crossing: Crossing) -> tuple[ClassPair, ...]:
    found = (
        ClassPair(first=one.name, second=other.name, area_ha=round(area_ha, DECIMALS))
        for one in crossing.first.evidence.legend
        for other in crossing.second.evidence.legend
        if one.code in crossing.first.codes and other.code in crossing.second.codes
        if (area_ha := float(crossing.hectares[one.code, other.code]))
    )
    return tuple(sorted(found, key=lambda each: -each.area_ha)[:_PAIRS_KEPT])
