"""The sides of a comparison, from whichever way they were given."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby
from uuid import UUID

from fieldnote.common.contracts.comparisons import MOST_SIDES
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.analyses import find_analysis
from fieldnote.gateway.http.analysis_bodies import GivenSide, NewAnalysis, Side

Days = Mapping[UUID, date]
"""Of the scenes that are named. Those of one day are its tiles."""

_WAYS = "sides", "region_ids", "evidence_ids"
_TIMES = {"scene_ids", "start", "end"}


def sides_of(body: NewAnalysis, days: Days) -> Sequence[GivenSide]:
    if len(ways := [way for way in _WAYS if getattr(body, way)]) > 1:
        raise Refusal(f"{', '.join(ways)}: give only one of these.")
    if body.sides:
        return body.sides
    if body.region_ids:
        return [GivenSide(region_id=region_id) for region_id in body.region_ids]
    if body.evidence_ids:
        given = body.model_dump(include=set(Side.model_fields) - {"analysis"})
        return [GivenSide(evidence_id=evidence_id, **given) for evidence_id in body.evidence_ids]
    return [GivenSide(scene_ids=tuple(scene_ids)) for scene_ids in _periods(body, days)]


def completed(side: Side, body: NewAnalysis, days: Days) -> Side:
    """With the comparison's fields where it has none, and the analysis that those imply."""
    own = {name: value for name, value in side if value is not None and name in Side.model_fields}
    replaced = {"analysis", *(_TIMES if own.keys() & _TIMES else ())}
    shared = {name: getattr(body, name) for name in Side.model_fields.keys() - replaced}
    whole = Side(**shared | own)
    return whole.model_copy(update={"analysis": whole.analysis or _implied(whole, days)})


def _periods(body: NewAnalysis, days: Days) -> list[list[UUID]]:
    """Three or four days are two changes. Any other number are a side each."""
    oldest_first, target = sorted(body.scene_ids or (), key=days.__getitem__), _target(body)
    by_day = [list(tiles) for _, tiles in groupby(oldest_first, days.__getitem__)]
    if len(by_day) in (3, 4) and find_analysis("change", target):
        return [by_day[0] + by_day[1], by_day[-2] + by_day[-1]]
    if target == "any":
        raise Refusal("scene_ids: `any` is a change, so comparing it takes 3 or 4 scenes.")
    sides = by_day if len(by_day) > 1 else [[scene_id] for scene_id in oldest_first]
    if not 2 <= len(sides) <= MOST_SIDES:
        raise Refusal(
            f"scene_ids: `compare` takes 2 to {MOST_SIDES}, or else region_ids, evidence_ids "
            "or sides."
        )
    return sides


def _implied(side: Side, days: Days) -> str:
    dates, target = len({days[scene_id] for scene_id in side.scene_ids or ()}), _target(side)
    if dates > 2:
        return "trend"
    if dates == 2 or (not dates and (side.start or side.direction or target == "any")):
        return "change"
    if target == "landcover":
        return "landcover"
    return "state" if find_analysis("state", target) else "detect"


def _target(side: Side) -> str:
    return table_name(side.target or "vegetation")


def table_name(target: str) -> str:
    """`Built-up` is `built_up`."""
    return "_".join(target.lower().replace("-", " ").split())
