"""From a request to a plan, or to the reason why there can be none."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.inquiries import (
    Inquiry,
    MeasurementRefused,
    Plan,
    PlanAbandoned,
    PlannedScene,
)
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.runtime.context import Platform
from fieldnote.router import blending, catalogue, choice, footprints, searching
from fieldnote.router.candidates import Candidate
from fieldnote.router.completing import completed, one_a_day
from fieldnote.router.needs import Needs, cloud_models_for, needs_of
from fieldnote.router.supply import Supply

_MOST_PASSED_OVER = 4


async def plan(
    inquiry: Inquiry, request: ImageryRequest, platform: Platform
) -> Plan | PlanAbandoned:
    abandon = partial(PlanAbandoned, inquiry=inquiry, request=request)
    needs = await needs_of(request, platform)
    if needs is None:
        return abandon(reason="unsupported")
    named = await catalogue.named_scenes(request.scene_ids, platform)
    if len(named) < len(request.scene_ids):
        return abandon(reason="scene_removed")
    # A caller's scenes are used as they are. An earlier turn's may not suit this analysis.
    if inquiry.conversation_id is None:
        named = await one_a_day(named, request, needs, platform)
    if needs.analysis.takes(len(named)) and (inquiry.conversation_id is None or needs.suit(*named)):
        return await _plan(request, needs, named, platform, chosen=False)

    stored = await catalogue.scenes_of_place(request, named, platform)
    if request.region is None and not footprints.show_one_place(stored):
        return abandon(reason="several_places")
    timely = [scene for scene in stored if choice.is_timely(scene, request, needs.analysis)]
    candidates, notes = await catalogue.survey(timely, request, needs, platform), list[str]()
    region = request.region and await catalogue.region_of(request.region, platform)
    # Where only its mirror image has scenes, the user must first say which place is meant.
    if region and not footprints.are_mirrored(region.bounds, stored):
        supply = Supply(request, needs, region, platform, blending.pooled(candidates))
        await searching.top_up(supply, named)
        known = {candidate.scene.id for candidate in candidates}
        found = [each for each in supply.candidates if each.scene.id not in known]
        candidates, notes = [*found, *candidates], supply.notes
        stored = [*(each.scene for each in found), *stored]
    planned = await _plan_among(inquiry, request, needs, stored, candidates, platform)
    return planned.model_copy(update={"notes": tuple(notes)})


async def plan_again(
    failed: Plan, refused: MeasurementRefused, platform: Platform
) -> Plan | PlanAbandoned:
    """A survey sees one date, and misses shadow. Try other scenes that fit, or offer them."""
    request, obstacle = failed.request, refused.obstacle
    needs = await needs_of(request, platform)
    if needs is None:
        return PlanAbandoned(inquiry=refused.inquiry, request=request, reason="unsupported")
    passed_over: tuple[UUID, ...] = (*failed.passed_over, *obstacle.scene_ids)
    tried = await catalogue.named_scenes([scene.id for scene in failed.scenes], platform)
    stored = await catalogue.scenes_of_place(request, tried, platform)
    spoilt = {s.acquired for s in tried if s.origin == "joined" and s.id in passed_over}
    others = [s for s in stored if s.id not in passed_over and s.acquired not in spoilt]
    candidates = await catalogue.survey(others, request, needs, platform)
    usable = choice.usable(blending.pooled(candidates))

    may_retry = (
        failed.scenes_chosen and obstacle.scene_ids and len(passed_over) <= _MOST_PASSED_OVER
    )
    if may_retry and (chosen := choice.choose(request, needs, usable)):
        scenes = await completed(chosen, candidates, request, needs, platform)
        again = await _plan(request, needs, scenes, platform, chosen=True)
        return again.model_copy(update={"passed_over": passed_over, "notes": failed.notes})
    return PlanAbandoned(
        inquiry=refused.inquiry,
        request=request,
        reason="obstacle",
        obstacle=obstacle,
        usable=_offer(usable),
        notes=failed.notes,
    )


async def _plan_among(
    inquiry: Inquiry,
    request: ImageryRequest,
    needs: Needs,
    stored: Sequence[Scene],
    candidates: Sequence[Candidate],
    platform: Platform,
) -> Plan | PlanAbandoned:
    abandon = partial(PlanAbandoned, inquiry=inquiry, request=request)
    dates = needs.analysis.dates
    if not stored:
        return abandon(reason="no_scenes")
    if not any(map(needs.suit, stored)):
        # Other dates would not help. Imagery's refusal of the finest names what would.
        finest = min([c.scene for c in candidates] or stored, key=lambda scene: scene.resolution_m)
        return await _plan(request, needs, [finest] * dates, platform, chosen=False)
    pooled = blending.pooled(candidates)
    # A scene that shows nothing is measured as a last resort, since its refusal names the cause.
    for among in ([each for each in pooled if each.sight.covered], pooled):
        if chosen := choice.choose(request, needs, among):
            scenes = await completed(chosen, candidates, request, needs, platform)
            picked = len(among) > len(chosen) or any(s.origin == "catalogue" for s in chosen)
            return await _plan(request, needs, scenes, platform, chosen=picked)
    one_date = dates == 2 and len({scene.acquired for scene in stored}) == 1
    others = blending.pooled(await catalogue.survey(stored, request, needs, platform))
    return abandon(
        reason="one_date" if one_date else "no_scenes_then", usable=_offer(choice.usable(others))
    )


async def _plan(
    request: ImageryRequest,
    needs: Needs,
    scenes: Sequence[Scene],
    platform: Platform,
    *,
    chosen: bool,
) -> Plan:
    return Plan(
        request=request,
        scenes=_planned(scenes),
        scenes_chosen=chosen,
        models=(*needs.team_for(scenes), *await cloud_models_for(scenes, platform)),
        chosen_for=choice.chosen_for(request, scenes),
    )


def _offer(usable: Sequence[Candidate]) -> tuple[PlannedScene, ...]:
    by_day = {candidate.day: candidate.scene for candidate in usable}
    return _planned([by_day[day] for day in sorted(by_day)])


def _planned(scenes: Sequence[Scene]) -> tuple[PlannedScene, ...]:
    return tuple(PlannedScene.model_validate(scene, from_attributes=True) for scene in scenes)
