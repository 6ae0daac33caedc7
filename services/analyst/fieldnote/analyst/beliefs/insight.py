"""Step 3: recall, weigh and recommend."""

import asyncio
from collections.abc import Mapping
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.beliefs.drafting import draft_calls
from fieldnote.analyst.beliefs.store import load_by_id, load_past_votes, load_standing
from fieldnote.analyst.beliefs.voices import Stories
from fieldnote.analyst.beliefs.wording import advice
from fieldnote.analyst.model.insight import recommend
from fieldnote.analyst.sources.store import load_citations, load_stories
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall
from fieldnote.common.contracts.insights import RecalledCalls, RecallInsights, ReflectOnCall
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import Brief, Insight, SignalsExtracted
from fieldnote.common.contracts.sources import Citation
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.language_model import ModelFailed

_RECALL_SECONDS = 4
_NO_MEMORY = (
    "Long-term memory did not answer, so no earlier insight was recalled."
    " The finding does not depend on it."
)


async def draft_insight(event: SignalsExtracted, context: Context[Tools]) -> Insight:
    brief = event.brief
    if not event.extraction.signal_ids:
        return Insight(calls=())
    recalled, (calls, citations) = await asyncio.gather(
        _recall(brief, context), _draft(event, context)
    )
    warnings = [_NO_MEMORY] if recalled is None else []
    remark, model = None, context.state.model
    if model and calls:
        try:
            remark = await recommend(model, brief, calls, citations)
        except ModelFailed as failure:
            warnings.append(failure.detail)
    return Insight(
        calls=tuple(calls),
        recommendation=advice(calls[0], brief.request.side) if calls else None,
        recalled=recalled or (),
        writer=model.name if model and remark else "rules",
        warnings=tuple(warnings),
        remark=remark,
        memory_answered=recalled is not None,
    )


async def ask_memory(
    context: Context[Tools], query: RecallInsights | ReflectOnCall, seconds: float | None = None
) -> RecalledCalls:
    """Whatever ails memory, the run goes on."""
    try:
        return await context.bus.ask(query, timeout=seconds)
    except Refusal:
        return RecalledCalls(available=False)


async def _recall(brief: Brief, context: Context[Tools]) -> tuple[UUID, ...] | None:
    query = RecallInsights(topic=brief.topic, as_of=brief.as_of, budget=brief.request.budget)
    recalled = await ask_memory(context, query, _RECALL_SECONDS)
    if not recalled.available:
        return None
    async with context.database.connect() as db:
        calls = await load_by_id(db, recalled.call_ids)
    return tuple(call.id for call in calls if call.held_on <= brief.as_of)


async def _draft(
    event: SignalsExtracted, context: Context[Tools]
) -> tuple[list[MarketCall], list[Citation]]:
    """The calls, and the citations that had a say in them."""
    brief = event.brief
    async with context.database.connect() as db:
        standing = await load_standing(db, brief.topic, brief.as_of)
        citations, stories = await _load_evidence(db, event, standing)
    calls = await asyncio.to_thread(
        draft_calls, event.inquiry.id, brief, citations, stories, standing
    )
    by_id = {each.id: each for each in citations}
    return calls, [by_id[vote.signal_id] for call in calls for vote in call.votes]


async def _load_evidence(
    db: AsyncConnection, event: SignalsExtracted, standing: Mapping[BeliefKey, MarketCall]
) -> tuple[list[Citation], Stories]:
    """A run gathers only the newest sources. What stands is weighed with them, and so is the
    original of any that reprints an old story."""
    gathered = await load_citations(db, event.extraction.signal_ids)
    at_hand = {each.source.id for each in gathered}
    upheld = {vote.signal_id: vote.source_id for call in standing.values() for vote in call.votes}
    past = upheld | await load_past_votes(db, event.brief.topic, event.brief.as_of)
    stories = await load_stories(db, at_hand.union(past.values()))
    told = {stories.get(source_id, source_id) for source_id in at_hand}
    earlier = [
        signal_id
        for signal_id, source_id in past.items()
        if source_id not in at_hand and (signal_id in upheld or stories.get(source_id) in told)
    ]
    return [*gathered, *await load_citations(db, earlier)], stories
