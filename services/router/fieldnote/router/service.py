"""The router: plans a request, sends its steps to imagery, and joins what comes back."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from sqlalchemy import Executable, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import Scene, SurveyScenes
from fieldnote.common.contracts.evidence import Measurement
from fieldnote.common.contracts.inquiries import (
    AnalysisRequested,
    EvidenceMeasured,
    Inquiry,
    MeasurementRefused,
    Plan,
    PlanAbandoned,
    PlanFinished,
    PlanMade,
    PlannedScene,
    StepPlanned,
    TurnUnderstood,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.analyses import ANALYSES
from fieldnote.router import choice, footprints, steps, tables

service: Service[None] = Service("router", tables=tables.metadata)


async def make_plan(
    asked: TurnUnderstood | AnalysisRequested, context: Context[None]
) -> list[Event]:
    inquiry, request = asked.inquiry, asked.request
    abandon = partial(PlanAbandoned, inquiry=inquiry, request=request)
    analysis = ANALYSES.get((request.analysis, request.target or ""))
    if analysis is None:
        return [abandon(reason="unsupported")]

    scenes = await _named_scenes(request, context)
    chosen = False
    if len(scenes) != analysis.dates:
        stored = await _scenes_of_place(request, context)
        if not stored:
            return [abandon(reason="no_scenes")]
        if request.region is None and not footprints.show_one_place(stored):
            return [abandon(reason="several_places")]
        periods = (request.start, request.end)[-analysis.dates :]
        timely = [s for s in stored if any(choice.falls_in(s, period) for period in periods)]
        candidates = await _survey(timely, request, context)
        choose = choice.choose_pair if analysis.dates == 2 else choice.choose_one
        scenes, chosen = choose(request, candidates), len(candidates) > analysis.dates
        if not scenes:
            usable = await _usable(stored, request, context)
            one_date = analysis.dates == 2 and len({scene.acquired for scene in stored}) == 1
            return [abandon(reason="one_date" if one_date else "no_scenes_then", usable=usable)]

    plan = Plan(request=request, scenes=_planned(scenes), scenes_chosen=chosen)
    async with context.database.connect() as db:
        return [PlanMade(inquiry=inquiry, plan=plan), await _advance(db, inquiry, plan)]


service.works(TurnUnderstood)(make_plan)
service.works(AnalysisRequested)(make_plan)


@service.handles(EvidenceMeasured)
async def join_result(event: EvidenceMeasured, db: AsyncConnection) -> list[Event]:
    return [await _advance(db, event.inquiry, await _load_plan(db, event.inquiry))]


@service.works(MeasurementRefused)
async def offer_other_dates(event: MeasurementRefused, context: Context[None]) -> list[Event]:
    async with context.database.connect() as db:
        plan = await _load_plan(db, event.inquiry)
    request = plan.request
    others = [
        scene
        for scene in await _scenes_of_place(request, context)
        if scene.id not in event.obstacle.scene_ids
    ]
    if request.region is None:
        tried = await _named_scenes(request, context) or others
        others = [s for s in others if all(footprints.overlap(s.bounds, t.bounds) for t in tried)]
    return [
        PlanAbandoned(
            inquiry=event.inquiry,
            request=request,
            reason="obstacle",
            obstacle=event.obstacle,
            usable=await _usable(others, request, context),
        )
    ]


@service.applies(PlanMade)
def _(event: PlanMade, time: datetime) -> list[Executable]:
    return [insert(tables.plans).values(inquiry_id=event.inquiry.id, plan=event.plan)]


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


async def _named_scenes(request: ImageryRequest, context: Context[None]) -> list[Scene]:
    """Oldest first, less any that have been removed since."""
    if not request.scene_ids:
        return []
    async with context.database.connect() as db:
        found = await db.scalars(
            select(views.scenes.c.scene).where(views.scenes.c.id.in_(request.scene_ids))
        )
    by_id: dict[object, Scene] = {scene.id: scene for scene in found}
    named = [by_id[scene_id] for scene_id in request.scene_ids if scene_id in by_id]
    return sorted(named, key=lambda scene: scene.acquired)


async def _scenes_of_place(request: ImageryRequest, context: Context[None]) -> list[Scene]:
    """The last added first, so that a scene uploaded again with a correction is preferred."""
    everything = select(views.scenes.c.scene).order_by(views.scenes.c.added_at.desc())
    async with context.database.connect() as db:
        scenes = list(await db.scalars(everything))
        if request.region is None:
            return scenes
        region = await db.scalar(select(views.regions.c.region).filter_by(id=request.region.id))
    if region is None:
        raise Refusal(f"The region {request.region.name} has been removed.", "not_found")
    return footprints.scenes_over(region.bounds, scenes)


async def _survey(
    scenes: Sequence[Scene], request: ImageryRequest, context: Context[None]
) -> list[choice.Candidate]:
    survey = await context.bus.ask(
        SurveyScenes(
            scene_ids=tuple(scene.id for scene in scenes),
            region_id=request.region.id if request.region else None,
            target=request.target or "",
        )
    )
    candidates = list(map(choice.Candidate, scenes, survey.sights))
    # When none shows the place, one is measured anyway: its refusal names the cause.
    return [c for c in candidates if c.sight.covered] or candidates


async def _usable(
    scenes: Sequence[Scene], request: ImageryRequest, context: Context[None]
) -> tuple[PlannedScene, ...]:
    return _planned(choice.usable(await _survey(scenes, request, context)))


def _planned(scenes: Sequence[Scene]) -> tuple[PlannedScene, ...]:
    return tuple(PlannedScene.model_validate(scene, from_attributes=True) for scene in scenes)
