"""Step 4: try each draft against the record, and reflect on the main one."""

import asyncio
from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.beliefs.critic import PRICES_COMPARED, Case, challenge
from fieldnote.analyst.beliefs.insight import ask_memory
from fieldnote.analyst.beliefs.store import load_by_id, load_standing
from fieldnote.analyst.beliefs.tables import runs
from fieldnote.analyst.model import critic as model_critic
from fieldnote.analyst.prices.series import price_move
from fieldnote.analyst.sources.store import load_citations
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.beliefs import MarketCall
from fieldnote.common.contracts.insights import ReflectOnCall
from fieldnote.common.contracts.research import Challenge, Critique, InsightDrafted
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.language_model import ModelFailed


async def criticise(event: InsightDrafted, context: Context[Tools]) -> Critique:
    if not event.insight.calls:
        return Critique(challenges=(), reflection="recalled")
    (reflection, suspects), (by_model, warnings) = await asyncio.gather(
        _reflect(event, context), _ask_model(event.insight.calls[0], context)
    )
    async with context.database.connect() as db:
        cases = await _load_cases(db, event, suspects)
    by_rules = [each for case in cases for each in challenge(case)]
    return Critique(challenges=(*by_rules, *by_model), reflection=reflection, warnings=warnings)


async def _reflect(
    event: InsightDrafted, context: Context[Tools]
) -> tuple[Literal["hindsight", "recalled", "unavailable"], Sequence[UUID]]:
    insight = event.insight
    if not insight.memory_answered:
        return "unavailable", ()
    if context.state.model:
        query = ReflectOnCall(call=insight.calls[0], budget=event.brief.request.budget)
        if (raised := await ask_memory(context, query)).available:
            return "hindsight", (*raised.call_ids, *insight.recalled)
    return "recalled", insight.recalled


async def _ask_model(
    call: MarketCall, context: Context[Tools]
) -> tuple[list[Challenge], tuple[str, ...]]:
    """Its challenges, or a warning."""
    if not (model := context.state.model):
        return [], ()
    async with context.database.connect() as db:
        citations = await load_citations(db, [vote.signal_id for vote in call.votes])
    try:
        return await model_critic.challenge(model, call, citations), ()
    except ModelFailed as failure:
        return [], (failure.detail,)


async def _load_cases(
    db: AsyncConnection, event: InsightDrafted, suspect_ids: Sequence[UUID]
) -> list[Case]:
    drafts = event.insight.calls
    gathering = await db.scalar(select(runs.c.gathering).filter_by(id=event.inquiry.id))
    standing = await load_standing(db, event.brief.topic, event.brief.as_of)
    latest = standing | {call.about: call for call in drafts}
    suspects = await load_by_id(db, suspect_ids)
    return [
        Case(
            call,
            support=await load_citations(db, call.supporting),
            providers=gathering.providers if gathering else (),
            before=standing.get(call.about),
            related=[
                other
                for key, other in latest.items()
                if key != call.about and key.period == call.about.period
            ],
            suspects=suspects,
            prices=await price_move(db, call.about, call.held_on - PRICES_COMPARED, call.held_on),
            latest_prices=await price_move(
                db, call.about, call.as_of - PRICES_COMPARED, call.as_of
            ),
        )
        for call in drafts
    ]
