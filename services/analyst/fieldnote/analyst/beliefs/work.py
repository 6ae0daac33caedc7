"""Steps 3 and 4 of a run, its conclusion, and the reading of beliefs."""

from datetime import datetime

from sqlalchemy import Executable, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.beliefs.critique import criticise
from fieldnote.analyst.beliefs.findings import conclude
from fieldnote.analyst.beliefs.insight import draft_insight
from fieldnote.analyst.beliefs.listing import describe_beliefs, list_beliefs, list_changes
from fieldnote.analyst.beliefs.runs import describe_run
from fieldnote.analyst.beliefs.store import load_standing
from fieldnote.analyst.beliefs.tables import calls, runs, votes
from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.sources.store import load_stories
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.beliefs import (
    BeliefChanges,
    Beliefs,
    CallMade,
    DescribeBeliefs,
    ListBeliefChanges,
    ListBeliefs,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.research import (
    DescribeRun,
    InsightCriticised,
    InsightDrafted,
    ResearchConcluded,
    ResearchRun,
    RunStep,
    SignalsExtracted,
    SourcesGathered,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings

part: Service[Tools] = Service("analyst")


@part.works(SignalsExtracted)
async def draft(event: SignalsExtracted, context: Context[Tools]) -> list[Event]:
    insight = await draft_insight(event, context)
    return [InsightDrafted(inquiry=event.inquiry, brief=event.brief, insight=insight)]


@part.works(InsightDrafted)
async def review(event: InsightDrafted, context: Context[Tools]) -> list[Event]:
    return [InsightCriticised(**dict(event), critique=await criticise(event, context))]


@part.handles(InsightCriticised)
async def settle(event: InsightCriticised, db: AsyncConnection, _: Settings) -> list[Event]:
    """What stands is read again here, under the subject's lock."""
    brief, drafts = event.brief, event.insight.calls
    standing = await load_standing(db, brief.topic, brief.as_of)
    compared = [call for d in drafts if d.about in standing for call in (d, standing[d.about])]
    stories = await load_stories(db, {vote.source_id for call in compared for vote in call.votes})
    made, conclusion = conclude(drafts, event.critique.challenges, standing, stories)
    return [
        *(CallMade(call=call) for call in made),
        ResearchConcluded(inquiry=event.inquiry, brief=brief, conclusion=conclusion),
    ]


@part.applies(SourcesGathered)
def open_run(event: SourcesGathered, time: datetime) -> list[Executable]:
    row = {"brief": event.brief, "gathering": event.gathering}
    return [insert(runs).values(id=event.inquiry.id, started_at=time, **row)]


def keep_step(event: RunStep, time: datetime) -> list[Executable]:
    results = {name: value for name, value in event if name not in RunStep.model_fields}
    return [update(runs).filter_by(id=event.inquiry.id).values(results)]


for step in (SignalsExtracted, InsightDrafted, InsightCriticised, ResearchConcluded):
    part.applies(step)(keep_step)


@part.applies(CallMade)
def keep_call(event: CallMade, time: datetime) -> list[Executable]:
    call = event.call
    row = call.model_dump(include=set(calls.c.keys())) | call.about.model_dump()
    cast = [
        vote.model_dump(include={"source_id", "signal_id"})
        | {"call_id": call.id, "weight": call.signed(vote)}
        for vote in call.votes
    ]
    kept: list[Executable] = [insert(calls).values(**row, learned_at=time, call=call)]
    return [*kept, insert(votes).values(cast)] if cast else kept


@part.answers(ListBeliefs)
async def read_beliefs(query: ListBeliefs, context: Context[Tools]) -> Beliefs:
    day = query.as_of or context.settings.today()
    topic = read_topic(query.topic, day) if query.topic else None
    async with context.database.connect() as db:
        return Beliefs(items=tuple(await list_beliefs(db, query, topic)))


@part.answers(ListBeliefChanges)
async def read_changes(query: ListBeliefChanges, context: Context[Tools]) -> BeliefChanges:
    day = query.last or context.settings.today()
    topic = read_topic(query.topic, day) if query.topic else None
    async with context.database.connect() as db:
        return BeliefChanges(items=tuple(await list_changes(db, query, topic)))


@part.answers(DescribeBeliefs)
async def read_described(query: DescribeBeliefs, context: Context[Tools]) -> Beliefs:
    async with context.database.connect() as db:
        return Beliefs(items=tuple(await describe_beliefs(db, query.ids)))


@part.answers(DescribeRun)
async def read_run(query: DescribeRun, context: Context[Tools]) -> ResearchRun:
    async with context.database.connect() as db:
        return await describe_run(db, query.run_id)
