"""Sides that ask about one time are measured on the same days, where each has a clear view."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.inquiries import Inquiry, Plan
from fieldnote.common.runtime.context import Platform
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.router import blending, catalogue, choice, planning
from fieldnote.router.candidates import Candidate
from fieldnote.router.completing import completed
from fieldnote.router.needs import Needs, needs_of

_NEAR = timedelta(days=30)
_WORTH_GOING_BACK = timedelta(days=60)
"""For the very same days, when the sides' own are near each other."""


@dataclass(frozen=True)
class Leeway:
    """The scenes that a side could use instead."""

    plan: Plan
    needs: Needs
    surveyed: Sequence[Candidate]

    @cached_property
    def candidates(self) -> list[Candidate]:
        return choice.usable(blending.pooled(self.surveyed))

    def choose_among(self, days: set[date]) -> list[Scene]:
        allowed = [candidate for candidate in self.candidates if candidate.day in days]
        return choice.choose(self.plan.request, self.needs, allowed) if allowed else []


async def on_same_dates(inquiry: Inquiry, sides: Sequence[Plan], platform: Platform) -> list[Plan]:
    planned = list(sides)
    for group in out_of_step(sides):
        free = {at: await _leeway(sides[at], platform) for at in group if _is_free(sides[at])}
        fixed = [sides[at] for at in group if at not in free]
        for at, scenes in zip(free, agree(list(free.values()), fixed), strict=False):
            planned[at] = await _with_scenes(inquiry, free[at], scenes, platform)
    return planned


def out_of_step(sides: Sequence[Plan]) -> list[list[int]]:
    """Groups of sides that ask about one time, and yet have different dates."""
    groups = defaultdict(list)
    for at, side in enumerate(sides):
        asked = side.request
        dates = analysis_of(asked.analysis, asked.target).dates
        groups[dates, asked.start, asked.end, asked.oldest].append(at)

    def differ_only_by_chance(group: list[int]) -> bool:
        # One task in one place, asked twice, is a comparison of two times.
        tasks = {(r.analysis, r.target, r.region) for r in (sides[at].request for at in group)}
        return len(tasks) == len(group) and len({frozenset(_days(sides[at])) for at in group}) > 1

    return list(filter(differ_only_by_chance, groups.values()))


def agree(free: Sequence[Leeway], fixed: Sequence[Plan]) -> list[list[Scene]]:
    """Scenes of the same days for each free side, or none at all."""
    if not free:
        return []
    offers = [*({c.day for c in side.candidates} for side in free), *map(_days, fixed)]
    days = {scene.acquired for scene in free[0].choose_among(set.intersection(*offers))}
    chosen = [side.choose_among(days) for side in free]
    if not all(chosen):
        return []
    ends = [max(_days(plan)) for plan in (*(side.plan for side in free), *fixed)]
    are_near = max(ends) - min(ends) <= _NEAR
    return [] if are_near and min(ends) - max(days) > _WORTH_GOING_BACK else chosen


def _days(plan: Plan) -> set[date]:
    return {scene.acquired for scene in plan.scenes}


def _is_free(side: Plan) -> bool:
    return side.scenes_chosen and side.request.region is not None


async def _leeway(side: Plan, platform: Platform) -> Leeway:
    request = side.request
    needs = await needs_of(request, platform)
    assert needs, "it has been planned once"
    stored = await catalogue.scenes_of_place(request, (), platform)
    timely = [
        scene
        for scene in stored
        if scene.id not in side.passed_over and choice.is_timely(scene, request, needs.analysis)
    ]
    return Leeway(side, needs, await catalogue.survey(timely, request, needs, platform))


async def _with_scenes(
    inquiry: Inquiry, leeway: Leeway, scenes: Sequence[Scene], platform: Platform
) -> Plan:
    side = leeway.plan
    scenes = await completed(scenes, leeway.surveyed, side.request, leeway.needs, platform)
    pinned = side.request.model_copy(update={"scene_ids": tuple(scene.id for scene in scenes)})
    moved = await planning.plan(inquiry, pinned, platform)
    if not isinstance(moved, Plan):
        return side
    return side.model_copy(update={"scenes": moved.scenes, "models": moved.models})
