"""The router: plans a request, sends its steps to their services, and joins what comes back."""

from datetime import datetime

from sqlalchemy import Executable, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.evidence import Measurement
from fieldnote.common.contracts.farm_talk import FarmPlanFinished, FarmTurnUnderstood
from fieldnote.common.contracts.inquiries import (
    AnalysisRequested,
    EvidenceMeasured,
    Inquiry,
    MeasurementRefused,
    Plan,
    PlanAbandoned,
    PlanFinished,
    PlanMade,
    StepPlanned,
    TurnUnderstood,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.router import planning, steps, tables
from fieldnote.router.errands import work as errands
from fieldnote.router.farm import Errand
from fieldnote.router.market import work as market

service: Service[None] = Service("router", tables=tables.metadata)
service.include(errands.part, market.part)


@service.works(TurnUnderstood)
async def plan_turn(event: TurnUnderstood, context: Context[None]) -> list[Event]:
    plan = await planning.plan(event.inquiry, event.request, context)
    return await _begin(event.inquiry, plan, context)


@service.works(FarmTurnUnderstood)
async def run_errand(event: FarmTurnUnderstood, context: Context[None]) -> list[Event]:
    for request in (event.first, event.request) if event.first else (event.request,):
        result = await Errand(event.inquiry, request, context).run()
        if result.refusal:
            break
    return [FarmPlanFinished(**dict(event) | {"request": request}, result=result)]


@service.works(AnalysisRequested)
async def plan_analysis(event: AnalysisRequested, context: Context[None]) -> list[Event]:
    plan = await planning.plan(event.inquiry, event.request, context)
    return await _begin(event.inquiry, plan, context)


@service.works(MeasurementRefused)
async def plan_again(event: MeasurementRefused, context: Context[None]) -> list[Event]:
    async with context.database.connect() as db:
        failed = await _load_plan(db, event.inquiry)
    return await _begin(event.inquiry, await planning.plan_again(failed, event, context), context)


@service.handles(EvidenceMeasured)
async def join_result(event: EvidenceMeasured, db: AsyncConnection, _: Settings) -> list[Event]:
    return [await _advance(db, event.inquiry, await _load_plan(db, event.inquiry))]


@service.applies(PlanMade)
def _(event: PlanMade, time: datetime) -> list[Executable]:
    return [upsert(tables.plans, inquiry_id=event.inquiry.id, plan=event.plan)]


async def _begin(
    inquiry: Inquiry, plan: Plan | PlanAbandoned, context: Context[None]
) -> list[Event]:
    if isinstance(plan, PlanAbandoned):
        return [plan]
    async with context.database.connect() as db:
        return [PlanMade(inquiry=inquiry, plan=plan), await _advance(db, inquiry, plan)]


async def _advance(db: AsyncConnection, inquiry: Inquiry, plan: Plan) -> Event:
    """Send the first step that has no evidence yet, or finish."""
    done = []
    step: Measurement | None = steps.first_step(plan)
    while step:
        evidence_id = steps.evidence_id(step)
        found = await views.load_evidence(db, [evidence_id])
        if not found:
            return StepPlanned(inquiry=inquiry, evidence_id=evidence_id, measurement=step)
        done.append(evidence_id)
        step = steps.step_after(plan, found[0])
    return PlanFinished(inquiry=inquiry, plan=plan, evidence_ids=tuple(reversed(done)))


async def _load_plan(db: AsyncConnection, inquiry: Inquiry) -> Plan:
    found = await db.scalars(select(tables.plans.c.plan).filter_by(inquiry_id=inquiry.id))
    plan: Plan = found.one()
    return plan
