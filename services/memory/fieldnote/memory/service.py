"""The memory service. Notes live in Postgres first, and Hindsight catches up when it can."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import UTC, datetime, time
from functools import partial
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Select, Text, cast, select

from fieldnote.common.contracts.insights import RecalledCalls, RecallInsights, ReflectOnCall
from fieldnote.common.contracts.memory import (
    CheckMemory,
    MemoryHealth,
    PlotRecollection,
    RecallContext,
    RecallPlotContext,
    Recollection,
)
from fieldnote.common.contracts.plot_views import plots
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.gauges import READ_EVERY_S
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.telemetry import log
from fieldnote.memory import erasing, forgetting, insights, lore, noting, rebuilding
from fieldnote.memory.hindsight import Banks, HindsightDown, Scope
from fieldnote.memory.lag import HINDSIGHT_UP
from fieldnote.memory.shelves import INSIGHTS, INSTALLATION, USERS, VILLAGES
from fieldnote.memory.tables import metadata, notes

_SHELVES = (USERS, VILLAGES, INSIGHTS)
_RECALL_SECONDS = 8
_INSIGHT_SECONDS = 3
_LORE_SECONDS = 3
"""A verdict does not depend on lore, and so waits little for it."""

service: Service[Banks] = Service(
    "memory", tables=metadata, lifespan=lambda platform: aclosing(Banks(platform.settings))
)
service.include(noting.part, forgetting.part, erasing.part, rebuilding.part)


@service.answers(RecallContext)
async def recall(query: RecallContext, context: Context[Banks]) -> Recollection:
    own = select(notes.c.note).filter_by(user_id=query.user_id)
    ranking = partial(USERS.rank, query.user_id, query.query, context)
    found = await _in_ranked_order(own, ranking, _RECALL_SECONDS, context)
    return Recollection(available=found is not None, notes=tuple(found or ()))


@service.answers(RecallPlotContext)
async def recall_plot(query: RecallPlotContext, context: Context[Banks]) -> PlotRecollection:
    async with context.database.connect() as db:
        village = select(plots.c.village_id).filter_by(id=query.plot_id)
        village_id = (await db.scalars(village)).one()
    # Postgres decides what may be shown, whatever tags Hindsight holds.
    entry = VILLAGES.entries.c
    open_to_plot = (entry.plot_id == query.plot_id) | (entry.kind == "tip")
    readable = select(entry.note).where(entry.owner_id == village_id, open_to_plot)
    ranking = partial(
        VILLAGES.rank,
        village_id,
        lore.query(query.target),
        context,
        lore.tags_open_to(query.plot_id),
    )
    found = await _in_ranked_order(readable, ranking, _LORE_SECONDS, context)
    return PlotRecollection(
        available=found is not None, notes=lore.fitting(found or (), query.target)
    )


@service.answers(RecallInsights)
async def recall_insights(query: RecallInsights, context: Context[Banks]) -> RecalledCalls:
    topic, call = query.topic, INSIGHTS.entries.c
    related = call.subject == topic.subject
    if topic.sector != insights.NO_SECTOR:
        related |= call.note["sector"].astext == topic.sector
    ranking = partial(
        context.state.rank_within,
        query=insights.query(topic),
        scope=Scope(
            barred=insights.tags_after(query.as_of, context.settings.today()),
            wanted=insights.tags_related_to(topic),
        ),
        now=datetime.combine(query.as_of, time(), UTC),
        budget=query.budget,
    )
    held = call.held_on <= query.as_of
    found = await _find_calls(related & held, topic.subject, ranking, _INSIGHT_SECONDS, context)
    most = insights.MOST_RECALLED[query.budget]
    return RecalledCalls(available=found is not None, call_ids=tuple(found or ())[:most])


@service.answers(ReflectOnCall)
async def reflect(query: ReflectOnCall, context: Context[Banks]) -> RecalledCalls:
    draft, settings = query.call, context.settings
    if not settings.llm_url or not settings.may_call(settings.llm_url):
        return RecalledCalls(available=False)
    reflecting = partial(
        context.state.reflect,
        question=insights.question(draft),
        scope=Scope(barred=insights.tags_after(draft.as_of, settings.today())),
        budget=query.budget,
    )
    held = INSIGHTS.entries.c.held_on <= draft.as_of
    subject = draft.about.subject
    found = await _find_calls(held, subject, reflecting, settings.llm_timeout_s, context)
    return RecalledCalls(available=found is not None, call_ids=tuple(found or ()))


@service.answers(CheckMemory)
async def check(query: CheckMemory, context: Context[Banks]) -> MemoryHealth:
    return MemoryHealth(
        hindsight=await context.state.state(),
        pending=sum(shelf.lag.pending for shelf in _SHELVES),
        lag_s=max(shelf.lag.seconds() for shelf in _SHELVES),
    )


@service.every(seconds=READ_EVERY_S)
async def watch_hindsight(context: Context[Banks]) -> None:
    HINDSIGHT_UP.set(await context.state.state() == "up")


for shelf in _SHELVES:
    service.every(seconds=2)(shelf.catch_up)


async def _in_ranked_order(
    stored: Select[Any],
    ranking: Callable[[], Awaitable[list[str]]],
    seconds: float,
    context: Context[Banks],
) -> list[Any] | None:
    """The stored notes that Hindsight ranks, or None if it does not answer in time."""
    async with context.database.connect() as db:
        known = {str(note.id): note for note in await db.scalars(stored)}
    if not known:
        return []
    ranked = await _in_time(ranking(), seconds)
    return None if ranked is None else [known[id_] for id_ in ranked if id_ in known]


async def _find_calls(
    eligible: ColumnElement[bool],
    subject: str,
    ask: Callable[[str], Awaitable[list[str]]],
    seconds: float,
    context: Context[Banks],
) -> list[UUID] | None:
    """The eligible calls that Hindsight names, or None if it does not answer in time."""
    call = INSIGHTS.entries.c
    stored = select(call.id).where(eligible)
    async with context.database.connect() as db:
        if not await db.scalar(stored.limit(1)):
            return []
    urgent = eligible & (call.subject == subject)
    named = await _in_time(INSIGHTS.search(INSTALLATION, ask, context, urgent), seconds)
    if named is None:
        return None
    async with context.database.connect() as db:
        found = await db.scalars(stored.where(cast(call.id, Text).in_(named)))
        return sorted(found, key=lambda id_: named.index(str(id_)))


async def _in_time(search: Awaitable[list[str]], seconds: float) -> list[str] | None:
    try:
        async with asyncio.timeout(seconds):
            return await search
    except (HindsightDown, TimeoutError) as error:
        log.warning("could not recall", error=repr(error))
        return None
