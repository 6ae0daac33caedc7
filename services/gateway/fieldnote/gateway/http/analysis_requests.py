"""From the body of an analysis to a request for the router, or to what is wrong with it."""

from collections.abc import Collection
from datetime import date
from uuid import UUID

from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, Period, Ranking, RegionName
from fieldnote.common.vocabulary.analyses import find_analysis
from fieldnote.common.vocabulary.classes import class_name
from fieldnote.gateway.http.analysis_bodies import GivenSide, NewAnalysis, Side, Span
from fieldnote.gateway.http.analysis_sides import completed, sides_of, table_name
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.routes.regions import find_region
from fieldnote.gateway.tables import citations

_RULES = {"threshold", "min_index", "min_patch_ha"}


async def request_of(body: NewAnalysis, caller: Caller) -> ImageryRequest:
    if body.analysis.lower() == "compare":
        request = await _comparison(body, caller)
    elif body.sides or body.region_ids or body.evidence_ids:
        raise Refusal("sides, region_ids and evidence_ids are only for the analysis `compare`.")
    else:
        request = await _single(body, caller)
    if body.by_zone and not (
        request.region and (await find_region(request.region.id, caller)).zones
    ):
        raise Refusal("by_zone: give the region_id of a file with two or more polygons.")
    if body.ranking and not (body.by_zone or request.sides):
        raise Refusal("ranking: there is nothing to rank without `by_zone` or `compare`.")
    ranking = body.ranking and Ranking(**dict(body.ranking))
    return request.model_copy(update={"by_zone": body.by_zone, "ranking": ranking})


async def _comparison(body: NewAnalysis, caller: Caller) -> ImageryRequest:
    named = {scene_id for part in (body, *(body.sides or ())) for scene_id in part.scene_ids or ()}
    days = await _days(named, caller)
    sides = []
    for side in sides_of(body, days):
        whole = (
            await _as_measured(side, caller) if side.evidence_id else completed(side, body, days)
        )
        sides.append(await _single(whole, caller))
    targets, regions = {side.target for side in sides}, {side.region for side in sides}
    return ImageryRequest(
        analysis="compare",
        target=targets.pop() if len(targets) == 1 else None,
        region=regions.pop() if len(regions) == 1 else None,
        sides=tuple(sides),
    )


async def _single(body: Side, caller: Caller) -> ImageryRequest:
    analysis = (body.analysis or "").lower()
    if analysis == "zonal":
        raise Refusal("analysis: for a zonal table, name what to measure and set `by_zone`.")
    if analysis == "compare":
        raise Refusal("sides: a comparison cannot be a side of another.")
    if body.scene_ids and (body.start or body.end):
        raise Refusal("start, end: give these or scene_ids, not both.")
    if not (body.scene_ids or body.region_id):
        raise Refusal("scene_ids: name the scenes, or give a region_id to have them chosen.")
    days = await _days(body.scene_ids or (), caller)
    region = body.region_id and await find_region(body.region_id, caller)
    request = ImageryRequest(
        **body.model_dump(include={*_RULES, "direction"}),
        analysis=analysis,
        target=await _target(analysis, body.target, caller),
        scene_ids=body.scene_ids or (),
        region=region and RegionName(id=region.id, name=region.name),
        start=_period(body.start, "start"),
        end=_period(body.end, "end"),
        cover=body.cover and body.cover.lower(),
    )
    _check(request, len(set(days.values())))
    return request


async def _as_measured(side: GivenSide, caller: Caller) -> Side:
    """Asked for again, it is found under the same id."""
    if fixed := side.model_dump(exclude_none=True).keys() - {"evidence_id", "direction", "cover"}:
        raise Refusal(f"{min(fixed)}: a side with an evidence_id is taken as it was measured.")
    cited = select(citations.c.evidence_id).filter_by(user_id=caller.user.id)
    own = (
        select(views.evidence).filter_by(id=side.evidence_id).where(views.evidence.c.id.in_(cited))
    )
    evidence: Evidence = (
        await caller.find(own, f"evidence {side.evidence_id} of imagery")
    ).evidence
    rules = evidence.inputs.measurement
    if rules.of:
        parts = ", ".join(map(str, rules.of))
        raise Refusal(f"The evidence {evidence.id} is made of others. Compare those: {parts}.")
    measured = rules.model_dump(include={*_RULES, "analysis", "target", "scene_ids", "region_id"})
    return side.model_copy(update=measured)


async def _days(scene_ids: Collection[UUID], caller: Caller) -> dict[UUID, date]:
    if not scene_ids:
        return {}
    stored = views.scenes.c
    async with caller.platform.database.connect() as db:
        found = await db.execute(select(stored.id, stored.acquired).where(stored.id.in_(scene_ids)))
    days = {scene.id: scene.acquired for scene in found}
    if missing := [scene_id for scene_id in scene_ids if scene_id not in days]:
        raise Refusal(f"There is no scene {missing[0]}.", "not_found")
    return days


async def _target(analysis: str, written: str | None, caller: Caller) -> str | None:
    """A class may be in any case or number, or be called by another of its words."""
    if analysis == "detect" and written is None:
        raise Refusal("target: say what to detect, such as `buildings`.")
    if analysis == "landcover":
        return None
    written = written or "vegetation"
    known = find_analysis(analysis, name := class_name(written))
    if not (known and known.by_class):
        return table_name(written)
    async with caller.platform.database.connect() as db:
        cards = await views.load_added_models(db)
    if any(name in card.classes for card in cards):
        return name
    return next((card.synonyms[name] for card in cards if name in card.synonyms), name)


def _period(days: Span | None, field: str) -> Period | None:
    if days is None:
        return None
    period = Period(first=days.first or date.min, last=days.last or date.max)
    if period.first > period.last:
        raise Refusal(f"{field}: its first day is after its last.")
    return period


def _check(request: ImageryRequest, days: int) -> None:
    """An analysis that is not in the table goes on, and is answered `unsupported`."""
    known, scenes = find_analysis(request.analysis, request.target), len(request.scene_ids)
    if known is None:
        return
    # Scenes of one day are its tiles, which the router joins.
    if scenes and not (known.takes(scenes) or known.takes(days)):
        more = f" to {known.dates + known.further_dates:,}" if known.further_dates else ""
        raise Refusal(f"scene_ids: `{known.analysis}` takes {known.dates}{more}, not {scenes}.")
    if known.dates == 2 and request.threshold is not None and request.threshold <= 0:
        raise Refusal("threshold: give the size of the movement, above 0, whichever way it goes.")
