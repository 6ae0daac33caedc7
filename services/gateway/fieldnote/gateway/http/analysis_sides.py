"""The sides of a comparison, from whichever way they were given."""

from collections.abc import Sequence
from uuid import UUID

from fieldnote.common.contracts.comparisons import MOST_SIDES
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.analyses import find_analysis
from fieldnote.gateway.http.analysis_bodies import GivenSide, NewAnalysis, Side

_WAYS = "sides", "region_ids", "evidence_ids"
_TIMES = {"scene_ids", "start", "end"}


def sides_of(body: NewAnalysis, oldest_first: Sequence[UUID]) -> Sequence[GivenSide]:
    if len(ways := [way for way in _WAYS if getattr(body, way)]) > 1:
        raise Refusal(f"{', '.join(ways)}: give only one of these.")
    if body.sides:
        return body.sides
    if body.region_ids:
        return [GivenSide(region_id=region_id) for region_id in body.region_ids]
    if body.evidence_ids:
        given = body.model_dump(include=set(Side.model_fields) - {"analysis"})
        return [GivenSide(evidence_id=evidence_id, **given) for evidence_id in body.evidence_ids]
    return [GivenSide(scene_ids=tuple(scene_ids)) for scene_ids in _periods(body, oldest_first)]


def completed(side: Side, body: NewAnalysis) -> Side:
    """With the comparison's fields where it has none, and the analysis that those imply."""
    own = {name: value for name, value in side if value is not None and name in Side.model_fields}
    replaced = {"analysis", *(_TIMES if own.keys() & _TIMES else ())}
    shared = {name: getattr(body, name) for name in Side.model_fields.keys() - replaced}
    whole = Side(**shared | own)
    return whole.model_copy(update={"analysis": whole.analysis or _implied(whole)})


def _periods(body: NewAnalysis, scene_ids: Sequence[UUID]) -> list[Sequence[UUID]]:
    """Three or four scenes are two changes. Any other number are a date each."""
    if not 2 <= len(scene_ids) <= MOST_SIDES:
        raise Refusal(
            f"scene_ids: `compare` takes 2 to {MOST_SIDES}, or else region_ids, evidence_ids "
            "or sides."
        )
    if len(scene_ids) in (3, 4) and find_analysis("change", (body.target or "vegetation").lower()):
        return [scene_ids[:2], scene_ids[-2:]]
    if (body.target or "").lower() == "any":
        raise Refusal("scene_ids: `any` is a change, so comparing it takes 3 or 4 scenes.")
    return [[scene_id] for scene_id in scene_ids]


def _implied(side: Side) -> str:
    scenes, target = len(side.scene_ids or ()), (side.target or "vegetation").lower()
    if scenes > 2:
        return "trend"
    if scenes == 2 or (not scenes and (side.start or side.direction or target == "any")):
        return "change"
    if target == "landcover":
        return "landcover"
    return "state" if find_analysis("state", target.replace("-", "_")) else "detect"
