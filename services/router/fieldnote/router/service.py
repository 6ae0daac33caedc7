"""The router: plans a request, sends its steps to their services, and joins what comes back."""

from datetime import datetime

from sqlalchemy import Executable, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import (
    AnalysisRequested,
    EvidenceMeasured,
    Inquiry,
    MeasurementRefused,
    Plan,
    PlanAbandoned,
    PlanMade,
    TurnUnderstood,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.router import comparing, joining, tables
from fieldnote.router.errands import work as errands
from fieldnote.router.farm import work as farm
from fieldnote.router.market import work as market

service: Service[None] = Service("router", tables=tables.metadata)
service.include(errands.part, farm.part, market.part)


@service.works(TurnUnderstood)
async def plan_turn(event: TurnUnderstood, context: Context[None]) -> list[Event]:
    if event.request.errand and event.request.errand.task == "watch":
        return await errands.start_watch(event, context)
    plan = await comparing.plan(event.inquiry, event.request, context)
    return await _begin(event.inquiry, plan, context)


@service.works(AnalysisRequested)
async def plan_analysis(event: AnalysisRequested, context: Context[None]) -> list[Event]:
    plan = await comparing.plan(event.inquiry, event.request, context)
    return await _begin(event.inquiry, plan, context)


@service.works(MeasurementRefused)
async def plan_again(event: MeasurementRefused, context: Context[None]) -> list[Event]:
    if for_a_crop := await farm.plan_again(event, context):
        return for_a_crop
    async with context.database.connect() as db:
        failed = await _load_plan(db, event.inquiry)
    return await _begin(event.inquiry, await comparing.plan_again(failed, event, context), context)


@service.handles(EvidenceMeasured)
async def join_result(
    event: EvidenceMeasured, db: AsyncConnection, settings: Settings
) -> list[Event]:
    if for_a_crop := await farm.join(db, event.inquiry, settings):
        return for_a_crop
    return [await joining.advance(db, event.inquiry, await _load_plan(db, event.inquiry))]


@service.applies(PlanMade)
def _(event: PlanMade, time: datetime) -> list[Executable]:
    return [upsert(tables.plans, inquiry_id=event.inquiry.id, plan=event.plan)]


async def _begin(
    inquiry: Inquiry, plan: Plan | PlanAbandoned, context: Context[None]
) -> list[Event]:
    if isinstance(plan, PlanAbandoned):
        return [plan]
    async with context.database.connect() as db:
        return [PlanMade(inquiry=inquiry, plan=plan), await joining.advance(db, inquiry, plan)]


async def _load_plan(db: AsyncConnection, inquiry: Inquiry) -> Plan:
    found = await db.scalars(select(tables.plans.c.plan).filter_by(inquiry_id=inquiry.id))
    plan: Plan = found.one()
    return plan
