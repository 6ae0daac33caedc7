"""Following a plan: each step is sent once those before it have their evidence."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.comparisons import OVERLAP
from fieldnote.common.contracts.evidence import Evidence, Measurement
from fieldnote.common.contracts.inquiries import Inquiry, Plan, PlanFinished, StepPlanned
from fieldnote.router import steps


async def advance(db: AsyncConnection, inquiry: Inquiry, plan: Plan) -> StepPlanned | PlanFinished:
    """Send the first step that has no evidence yet, or finish."""
    found = await _follow(db, plan)
    if isinstance(found, Measurement):
        return StepPlanned(inquiry=inquiry, evidence_id=steps.evidence_id(found), measurement=found)
    # Two sides may be the two ways of one change.
    cited = dict.fromkeys(evidence.id for evidence in found)
    return PlanFinished(inquiry=inquiry, plan=plan, evidence_ids=tuple(cited))


async def side_in_hand(db: AsyncConnection, plan: Plan) -> int | None:
    """The first of a comparison's sides that has no evidence. Only its step has been sent."""
    results = await _results(db, plan.sides)
    return next((at for at, found in enumerate(results) if isinstance(found, Measurement)), None)


async def _follow(db: AsyncConnection, plan: Plan) -> list[Evidence] | Measurement:
    """The plan's evidence with the main one first, or the step that it waits for."""
    found = await _compared(db, plan) if plan.sides else (await _results(db, [plan]))[0]
    if isinstance(found, Measurement) or not await _wants_zones(db, plan, found[0]):
        return found
    return await _topped(db, found, steps.zonal_step(plan.request, found[0]))


async def _compared(db: AsyncConnection, plan: Plan) -> list[Evidence] | Measurement:
    sides = []
    for found in await _results(db, plan.sides):
        if isinstance(found, Measurement):
            return found
        sides.append(found[0])
    return await _topped(db, sides, steps.comparison_step(plan, sides))


async def _results(
    db: AsyncConnection, plans: Sequence[Plan]
) -> list[list[Evidence] | Measurement]:
    """What each plan measures from its own scenes."""
    firsts = [steps.first_step(plan) for plan in plans]
    stored = await _stored(db, firsts)
    results: list[list[Evidence] | Measurement] = []
    for plan, first in zip(plans, firsts, strict=True):
        if not (evidence := stored.get(steps.evidence_id(first))):
            results.append(first)
        elif second := steps.step_after(plan, evidence):
            results.append(await _topped(db, [evidence], second))
        else:
            results.append([evidence])
    return results


async def _topped(
    db: AsyncConnection, done: Sequence[Evidence], step: Measurement
) -> list[Evidence] | Measurement:
    stored = await _stored(db, [step])
    return [*stored.values(), *done] if stored else step


async def _stored(db: AsyncConnection, wanted: Sequence[Measurement]) -> dict[UUID, Evidence]:
    found = await views.load_evidence(db, [steps.evidence_id(step) for step in wanted])
    return {evidence.id: evidence for evidence in found}


async def _wants_zones(db: AsyncConnection, plan: Plan, evidence: Evidence) -> bool:
    """Of a comparison, it is the overlap that is split by zone."""
    region_id = evidence.inputs.measurement.region_id
    if not (plan.request.by_zone and region_id):
        return False
    if plan.sides and all(kind.name != OVERLAP for kind in evidence.legend):
        return False
    region = await db.scalar(select(views.regions.c.region).filter_by(id=region_id))
    return bool(region and region.zones)
