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
from fieldnote.router import catalogue, choice, footprints
from fieldnote.router.needs import Needs, cloud_models_for, needs_of

_MOST_PASSED_OVER = 4


async def plan(
    inquiry: Inquiry, request: ImageryRequest, platform: Platform
) -> Plan | PlanAbandoned:
    abandon = partial(PlanAbandoned, inquiry=inquiry, request=request)
    needs = await needs_of(request, platform)
    if needs is None:
        return abandon(reason="unsupported")
    dates = needs.analysis.dates
    named = await catalogue.named_scenes(request.scene_ids, platform)
    if len(named) < len(request.scene_ids):
        return abandon(reason="scene_removed")
    # A caller's scenes are used as they are. An earlier turn's may not suit this analysis.
    if len(named) == dates and (inquiry.conversation_id is None or needs.suit(*named)):
        return await _plan(request, needs, named, platform, chosen=False)

    stored = await catalogue.scenes_of_place(request, named, platform)
    if not stored:
        return abandon(reason="no_scenes")
    if request.region is None and not footprints.show_one_place(stored):
        return abandon(reason="several_places")
    periods = (request.start, request.end)[-dates:]
    timely = [s for s in stored if any(choice.falls_in(s, period) for period in periods)]
    if not any(map(needs.suit, stored)):
        # Other dates would not help. Imagery's refusal of the finest names what would.
        finest = min(timely or stored, key=lambda scene: scene.resolution_m)
        return await _plan(request, needs, [finest] * dates, platform, chosen=False)
    candidates = await catalogue.survey(timely, request, needs, platform)
    showing = [candidate for candidate in candidates if candidate.sight.covered]
    # A scene that shows nothing is measured as a last resort, since its refusal names the cause.
    for among in (showing, candidates):
        if chosen := _choose(request, needs, among):
            return await _plan(request, needs, chosen, platform, chosen=len(among) > dates)
    one_date = dates == 2 and len({scene.acquired for scene in stored}) == 1
    return abandon(
        reason="one_date" if one_date else "no_scenes_then",
        usable=_offer(choice.usable(await catalogue.survey(stored, request, needs, platform))),
    )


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
    others = [scene for scene in stored if scene.id not in passed_over]
    usable = choice.usable(await catalogue.survey(others, request, needs, platform))

    may_retry = (
        failed.scenes_chosen and obstacle.scene_ids and len(passed_over) <= _MOST_PASSED_OVER
    )
    if may_retry and (chosen := _choose(request, needs, usable)):
        return await _plan(request, needs, chosen, platform, chosen=True, passed_over=passed_over)
    return PlanAbandoned(
        inquiry=refused.inquiry,
        request=request,
        reason="obstacle",
        obstacle=obstacle,
        usable=_offer(usable),
    )


def _choose(
    request: ImageryRequest, needs: Needs, candidates: Sequence[choice.Candidate]
) -> list[Scene]:
    if needs.analysis.dates == 2:
        return choice.choose_pair(request, candidates, needs.mismatch)
    return choice.choose_one(request, candidates)


async def _plan(
    request: ImageryRequest,
    needs: Needs,
    scenes: Sequence[Scene],
    platform: Platform,
    *,
    chosen: bool,
    passed_over: tuple[UUID, ...] = (),
) -> Plan:
    return Plan(
        request=request,
        scenes=_planned(scenes),
        scenes_chosen=chosen,
        passed_over=passed_over,
        models=(*needs.team_for(scenes), *await cloud_models_for(scenes, platform)),
        chosen_for=choice.chosen_for(request, scenes),
    )


def _offer(usable: Sequence[choice.Candidate]) -> tuple[PlannedScene, ...]:
    by_day = {candidate.day: candidate.scene for candidate in usable}
    return _planned([by_day[day] for day in sorted(by_day)])


def _planned(scenes: Sequence[Scene]) -> tuple[PlannedScene, ...]:
    return tuple(PlannedScene.model_validate(scene, from_attributes=True) for scene in scenes)
