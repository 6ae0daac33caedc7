"""The router's part in a turn about a plot."""

import asyncio
from contextlib import suppress
from datetime import date, datetime

from sqlalchemy import Executable, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.crops import CropReported
from fieldnote.common.contracts.farm_talk import (
    CropPlan,
    CropPlanMade,
    FarmPlanFinished,
    FarmRequest,
    FarmResult,
    FarmTurnUnderstood,
    SprayViewRequested,
)
from fieldnote.common.contracts.inquiries import Inquiry, MeasurementRefused, Plan, StepPlanned
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plot_views import treatments
from fieldnote.common.contracts.plots import Plot
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.router import steps
from fieldnote.router.farm.errand import Errand
from fieldnote.router.farm.looking import Look, instead_of, why_unseen
from fieldnote.router.farm.pooling import showing_id
from fieldnote.router.farm.reports import report_of
from fieldnote.router.farm.tables import crop_plans, crop_reports, shown_pools

_PATIENCE_S = 5
"""For scenes to be found around a spray. The record has been made, and its reply is waiting."""

part: Service[None] = Service("router")


@part.works(FarmTurnUnderstood)
async def run_errand(event: FarmTurnUnderstood, context: Context[None]) -> list[Event]:
    """A record is committed before any satellite is asked about it."""
    follows_up = await _answers_a_follow_up(event.request, context)
    for request in (event.first, event.request) if event.first else (event.request,):
        errand = Errand(event.inquiry, request, context)
        result = await errand.run()
        if result.refusal:
            break
    done = FarmPlanFinished(**dict(event) | {"request": request}, result=result)
    if result.refusal or not request.plot or not (follows_up or request.task == "crop_trend"):
        return [done]
    plot = await errand.plot(request.plot)
    if request.task == "crop_trend":
        return await _look(done, plot, context)
    if plot.outline:
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_PATIENCE_S):
                return await _look(done, plot, context)
    return [done]


@part.works(SprayViewRequested)
async def view_spray(event: SprayViewRequested, context: Context[None]) -> list[Event]:
    request = FarmRequest(task="crop_trend", plot=event.plot)
    result = FarmResult(treatment=event.treatment)
    done = FarmPlanFinished(
        inquiry=event.inquiry, language=event.language, request=request, result=result
    )
    plot = await Errand(event.inquiry, request, context).plot(event.plot)
    return await _look(done, plot, context)


async def join(db: AsyncConnection, inquiry: Inquiry, settings: Settings) -> list[Event]:
    """What follows a measurement. No events, if it was not for a turn about a plot."""
    plan = await _load_plan(db, inquiry)
    return await _advance(db, inquiry, plan, settings.today()) if plan else []


async def plan_again(refused: MeasurementRefused, platform: Platform) -> list[Event]:
    """What follows a refusal. No events, if it was not for a turn about a plot."""
    inquiry = refused.inquiry
    async with platform.database.connect() as db:
        plan = await _load_plan(db, inquiry)
        if plan is None:
            return []
        measured = await views.load_evidence(db, [steps.evidence_id(steps.first_step(plan.own))])
    if measured and plan.neighbours and plan.neighbours.plan:
        other = await instead_of(plan.neighbours.plan, refused, platform)
        left = plan.neighbours.model_copy(
            update={"plan": other if isinstance(other, Plan) else None}
        )
        return await _begin(inquiry, plan.model_copy(update={"neighbours": left}), platform)
    if plan.result.treatment:
        return [_finished(inquiry, plan, unseen="no_scenes")]
    own = await instead_of(plan.own, refused, platform)
    if isinstance(own, Plan):
        return await _begin(inquiry, plan.model_copy(update={"own": own}), platform)
    blamed = own.model_copy(update={"obstacle": refused.obstacle})
    return [_finished(inquiry, plan, unseen=why_unseen(blamed))]


@part.applies(CropPlanMade)
def keep_plan(event: CropPlanMade, _: datetime) -> list[Executable]:
    plan = event.plan
    kept = upsert(crop_plans, inquiry_id=event.inquiry.id, plan=plan)
    if plan.neighbours is None:
        return [kept]
    showing = plan.showing_id or showing_id(event.inquiry.user_id, plan.plot)
    return [kept, upsert(shown_pools, id=showing, neighbours=plan.neighbours)]


@part.applies(CropReported)
def keep_report(event: CropReported, _: datetime) -> list[Executable]:
    return [upsert(crop_reports, id=event.report.id, evidence=event.report)]


async def _answers_a_follow_up(request: FarmRequest, platform: Platform) -> bool:
    """As against one that adds a cause to an outcome, or corrects it."""
    if request.task != "report_outcome" or request.subject is None:
        return False
    unanswered = select(treatments.c.id).filter_by(id=request.subject.id, outcome=None)
    async with platform.database.connect() as db:
        return await db.scalar(unanswered) is not None


async def _look(so_far: FarmPlanFinished, plot: Plot, platform: Platform) -> list[Event]:
    found = await Look(so_far, plot, platform).plan()
    if isinstance(found, CropPlan):
        return await _begin(so_far.inquiry, found, platform)
    return [_finished(so_far.inquiry, so_far, unseen=found)]


async def _begin(inquiry: Inquiry, plan: CropPlan, platform: Platform) -> list[Event]:
    async with platform.database.connect() as db:
        following = await _advance(db, inquiry, plan, platform.settings.today())
    return [CropPlanMade(inquiry=inquiry, plan=plan), *following]


async def _advance(
    db: AsyncConnection, inquiry: Inquiry, plan: CropPlan, today: date
) -> list[Event]:
    """Send the first step that has no evidence yet, or finish."""
    found = []
    for each in filter(None, (plan.own, plan.neighbours.plan if plan.neighbours else None)):
        step = steps.first_step(each)
        evidence_id = steps.evidence_id(step)
        if not (evidence := await views.load_evidence(db, [evidence_id])):
            return [StepPlanned(inquiry=inquiry, evidence_id=evidence_id, measurement=step)]
        found += evidence
    own, *pooled = found
    if report := report_of(plan, own, next(iter(pooled), None), today):
        return [CropReported(report=report), _finished(inquiry, plan, cross_id=report.id)]
    return [_finished(inquiry, plan, unseen="no_scenes")]


def _finished(inquiry: Inquiry, turn: CropPlan | FarmPlanFinished, **found: object) -> Event:
    ending = {"inquiry": inquiry, "result": turn.result.model_copy(update=found)}
    return FarmPlanFinished.model_validate(dict(turn) | ending)


async def _load_plan(db: AsyncConnection, inquiry: Inquiry) -> CropPlan | None:
    query = select(crop_plans.c.plan).filter_by(inquiry_id=inquiry.id)
    plan: CropPlan | None = await db.scalar(query)
    return plan
