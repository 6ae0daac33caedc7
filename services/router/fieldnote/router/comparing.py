"""Planning any request. A comparison has a plan for each side, on the same dates if it can."""

from collections.abc import Sequence

from fieldnote.common.contracts.comparisons import MOST_SIDES
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.contracts.inquiries import (
    Inquiry,
    LeftOut,
    MeasurementRefused,
    Plan,
    PlanAbandoned,
)
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.runtime.context import Platform
from fieldnote.router import joining, planning
from fieldnote.router.same_dates import on_same_dates


async def plan(
    inquiry: Inquiry, request: ImageryRequest, platform: Platform
) -> Plan | PlanAbandoned:
    if request.analysis != "compare":
        return await planning.plan(inquiry, request, platform)
    if len(request.sides) > MOST_SIDES:
        detail = (
            f"I can compare {MOST_SIDES} at a time, and that is {len(request.sides):,}. "
            "Add them as one file of compartments, and I can rank any number."
        )
        obstacle = Obstacle(kind="too_large", detail=detail)
        return PlanAbandoned(inquiry=inquiry, request=request, reason="obstacle", obstacle=obstacle)
    if len(request.sides) < 2:
        return PlanAbandoned(inquiry=inquiry, request=request, reason="unsupported")
    sides = [await planning.plan(inquiry, side, platform) for side in request.sides]
    return await _together(inquiry, request, sides, (), platform)


async def plan_again(
    failed: Plan, refused: MeasurementRefused, platform: Platform
) -> Plan | PlanAbandoned:
    if not failed.sides:
        return await planning.plan_again(failed, refused, platform)
    async with platform.database.connect() as db:
        at = await joining.side_in_hand(db, failed)
    if at is None:
        return PlanAbandoned(**dict(refused), request=failed.request, reason="obstacle")
    again = await planning.plan_again(failed.sides[at], refused, platform)
    sides = [*failed.sides[:at], again, *failed.sides[at + 1 :]]
    return await _together(refused.inquiry, failed.request, sides, failed.left_out, platform)


async def _together(
    inquiry: Inquiry,
    request: ImageryRequest,
    outcomes: Sequence[Plan | PlanAbandoned],
    left_out: Sequence[LeftOut],
    platform: Platform,
) -> Plan | PlanAbandoned:
    """It goes on without the sides that failed, as long as two are left."""
    failures = [each for each in outcomes if isinstance(each, PlanAbandoned)]
    sides = [each for each in outcomes if isinstance(each, Plan)]
    if len(sides) < 2:
        return failures[0]
    sides = await on_same_dates(inquiry, sides, platform)
    scenes = {scene.id: scene for side in sides for scene in side.scenes}
    return Plan(
        request=request,
        scenes=tuple(sorted(scenes.values(), key=lambda scene: scene.acquired)),
        scenes_chosen=any(side.scenes_chosen for side in sides),
        sides=tuple(sides),
        left_out=(*left_out, *(LeftOut(request=f.request, obstacle=f.obstacle) for f in failures)),
    )
