"""The router's part in a turn about a market, and in a research run."""

from datetime import datetime

from sqlalchemy import Executable, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.market_talk import (
    MarketPlanFinished,
    MarketPlanMade,
    MarketRequest,
    MarketResult,
    MarketTurnUnderstood,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import unless
from fieldnote.common.contracts.research import (
    ResearchConcluded,
    ResearchPlanned,
    ResearchRequest,
    ResearchRequested,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.markets import named
from fieldnote.router.market.errand import MarketErrand
from fieldnote.router.market.record import Record, cited_by, last_call
from fieldnote.router.market.years import settle_year
from fieldnote.router.tables import market_plans

part: Service[None] = Service("router")


@part.handles(ResearchRequested)
async def plan_research(event: ResearchRequested, db: AsyncConnection, _: Settings) -> list[Event]:
    return [ResearchPlanned(inquiry=event.inquiry, request=event.request)]


@part.works(MarketTurnUnderstood)
async def plan_market_turn(event: MarketTurnUnderstood, context: Context[None]) -> list[Event]:
    inquiry, request = event.inquiry, event.request
    in_mind = await _call_in_mind(event, context)
    if in_mind and request.task == "track_record" and not request.whole_record:
        request = request.model_copy(update={"topic": named(in_mind.about), "topic_assumed": True})
    request = await _with_year(request, in_mind, context)
    if result := await MarketErrand(inquiry, request, context, in_mind).run():
        return [MarketPlanFinished(inquiry=inquiry, request=request, result=result)]
    end = request.times.end
    research = ResearchRequest(
        topic=request.topic,
        as_of=end and min(end.last, context.settings.today()),
        budget=request.budget,
        side=request.side,
    )
    return [
        MarketPlanMade(inquiry=inquiry, request=request),
        ResearchPlanned(inquiry=inquiry, request=research),
    ]


@part.handles(ResearchConcluded)
async def join_run(event: ResearchConcluded, db: AsyncConnection, _: Settings) -> list[Event]:
    inquiry = event.inquiry
    asked = await db.scalar(select(market_plans.c.request).filter_by(inquiry_id=inquiry.id))
    request = asked or MarketRequest(task="research", topic=event.brief.request.topic)
    result = MarketResult(run_id=inquiry.id)
    return [MarketPlanFinished(inquiry=inquiry, request=request, result=result)]


@part.applies(MarketPlanMade)
def keep_plan(event: MarketPlanMade, _: datetime) -> list[Executable]:
    return [upsert(market_plans, inquiry_id=event.inquiry.id, request=event.request)]


async def _call_in_mind(event: MarketTurnUnderstood, context: Context[None]) -> Belief | None:
    request = event.request
    if request.topic or request.every_market:
        return None
    cited = await cited_by(request.follows, context) if request.follows else []
    return cited[0] if cited else await last_call(event.inquiry.user_id, context)


async def _with_year(
    request: MarketRequest, in_mind: Belief | None, context: Context[None]
) -> MarketRequest:
    if request.times.yearless:
        with unless("invalid"):  # The errand reports a topic that cannot be read.
            spans = await Record(context, request.topic or None).spans()
            foremost = await Record(context, named(in_mind.about)).spans() if in_mind else []
            return request.model_copy(update={"times": settle_year(request.times, spans, foremost)})
    return request
