"""The explainer reads evidence from Postgres and nothing from memory."""

from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.farm_talk import (
    EmergencyHeard,
    FarmPlanFinished,
    FarmTurnQuestioned,
    FarmTurnSetAside,
)
from fieldnote.common.contracts.inquiries import (
    Answer,
    AnswerWritten,
    PlanAbandoned,
    PlanFinished,
    PreferenceStated,
    TurnQuestioned,
    TurnSetAside,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.language_model import open_language_model
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.explainer import apologies, places, replies
from fieldnote.explainer.errands import work as errands
from fieldnote.explainer.farm import answers, results
from fieldnote.explainer.findings import describe
from fieldnote.explainer.market import work as market
from fieldnote.explainer.rewording import work as rewording

service = Service("explainer", lifespan=lambda platform: open_language_model(platform.settings))
service.include(errands.part, market.part, places.part, rewording.part)


@service.handles(PlanFinished)
async def explain(event: PlanFinished, db: AsyncConnection, settings: Settings) -> list[Event]:
    plan = event.plan
    answer = Answer(
        status="answered",
        text=describe(plan, await views.load_evidence(db, event.evidence_ids)),
        interpretation=apologies.interpret(plan.request, plan.scenes),
        evidence_ids=event.evidence_ids,
    )
    answer = errands.amend(answer, plan.request, event.inquiry)
    return [rewording.written(event.inquiry, answer, settings)]


@service.handles(PlanAbandoned)
async def apologise(event: PlanAbandoned, db: AsyncConnection, _: Settings) -> list[Event]:
    answer = apologies.apology(event, await views.load_added_models(db))
    return [AnswerWritten(inquiry=event.inquiry, answer=answer)]


@service.handles(TurnQuestioned)
async def ask_back(event: TurnQuestioned, db: AsyncConnection, _: Settings) -> list[Event]:
    return [AnswerWritten(inquiry=event.inquiry, answer=replies.question(event.clarification))]


@service.handles(TurnSetAside)
async def reply_aside(event: TurnSetAside, db: AsyncConnection, _: Settings) -> list[Event]:
    answer = replies.aside(event, await views.load_added_models(db))
    return [AnswerWritten(inquiry=event.inquiry, answer=answer)]


@service.handles(PreferenceStated)
async def acknowledge(event: PreferenceStated, db: AsyncConnection, _: Settings) -> list[Event]:
    if event.in_passing:
        return []
    return [AnswerWritten(inquiry=event.inquiry, answer=replies.acknowledgement(event))]


@service.handles(FarmPlanFinished)
async def explain_plot(
    event: FarmPlanFinished, db: AsyncConnection, settings: Settings
) -> list[Event]:
    return [rewording.written(event.inquiry, await results.explain(event, db, settings), settings)]


@service.handles(FarmTurnQuestioned)
async def ask_back_about_plot(
    event: FarmTurnQuestioned, db: AsyncConnection, settings: Settings
) -> list[Event]:
    return [AnswerWritten(inquiry=event.inquiry, answer=answers.question(event, settings))]


@service.handles(FarmTurnSetAside)
async def reply_aside_about_plots(
    event: FarmTurnSetAside, db: AsyncConnection, settings: Settings
) -> list[Event]:
    return [AnswerWritten(inquiry=event.inquiry, answer=answers.aside(event, settings))]


@service.handles(EmergencyHeard)
async def give_first_steps(
    event: EmergencyHeard, db: AsyncConnection, settings: Settings
) -> list[Event]:
    return [AnswerWritten(inquiry=event.inquiry, answer=answers.emergency(event, settings))]
