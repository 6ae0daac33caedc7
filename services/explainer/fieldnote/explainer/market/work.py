"""The explainer's part in a turn about a market. It reads the evidence through the analyst."""

from collections.abc import Sequence

from sqlalchemy import select

from fieldnote.common.contracts.belief_views import calls
from fieldnote.common.contracts.beliefs import DescribeBeliefs, ListBeliefs
from fieldnote.common.contracts.inquiries import AnswerWritten
from fieldnote.common.contracts.market_talk import MarketPlanFinished, MarketTurnQuestioned
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.prices import DescribeTrackRecords
from fieldnote.common.contracts.research import DescribeRun
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.explainer.market import answers

part: Service[None] = Service("explainer")


@part.works(MarketPlanFinished)
async def explain_market(event: MarketPlanFinished, context: Context[None]) -> list[Event]:
    answer = answers.answer(event.request, event.result, await _load_cited(event, context))
    return [AnswerWritten(inquiry=event.inquiry, answer=answer)]


@part.works(MarketTurnQuestioned)
async def ask_back_about_market(event: MarketTurnQuestioned, context: Context[None]) -> list[Event]:
    standing = (await context.bus.ask(ListBeliefs())).items if event.about == "topic" else ()
    return [AnswerWritten(inquiry=event.inquiry, answer=answers.question(event, standing))]


async def _load_cited(event: MarketPlanFinished, context: Context[None]) -> answers.Cited:
    bus, result, ids = context.bus, event.result, answers.belief_ids(event.result)
    found = (await bus.ask(DescribeBeliefs(ids=ids))).items if ids else ()
    beliefs = {belief.id: belief for belief in found}
    run_id, record = result.run_id, None
    if ids and event.request.task in ("why", "certainty"):
        run_id = beliefs[ids[0]].run_id
    if result.record_id:
        [record] = (await bus.ask(DescribeTrackRecords(ids=(result.record_id,)))).items
    run = await bus.ask(DescribeRun(run_id=run_id)) if run_id else None
    subjects = await _load_subjects(context) if run and not run.sources else ()
    return answers.Cited(beliefs, run, record, subjects)


async def _load_subjects(context: Context[None]) -> Sequence[str]:
    async with context.database.connect() as db:
        return (await db.scalars(select(calls.c.subject).distinct())).all()
