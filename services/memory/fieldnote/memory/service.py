"""The memory service. Notes live in Postgres first, and Hindsight catches up when it can."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import UTC, datetime, time
from functools import partial
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Executable, Select, Text, cast, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.inquiries import Inquiry, InquiryEnded, PreferenceStated
from fieldnote.common.contracts.insights import RecalledCalls, RecallInsights, ReflectOnCall
from fieldnote.common.contracts.memory import (
    CheckMemory,
    ContextNoted,
    MemoryHealth,
    PlotRecollection,
    RecallContext,
    RecallPlotContext,
    Recollection,
    Task,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plot_views import plots
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.memory import insights, lore
from fieldnote.memory.hindsight import Banks, HindsightDown, Scope
from fieldnote.memory.notes import preference_notes, task_note, task_of
from fieldnote.memory.shelves import INSIGHTS, INSTALLATION, USERS, VILLAGES
from fieldnote.memory.tables import metadata, notes

_RECALL_SECONDS = 8
_INSIGHT_SECONDS = 3
_LORE_SECONDS = 3
"""A verdict does not depend on lore, and so waits little for it."""

service: Service[Banks] = Service(
    "memory", tables=metadata, lifespan=lambda platform: aclosing(Banks(platform.settings))
)


@service.handles(InquiryEnded)
async def note_task(event: InquiryEnded, db: AsyncConnection, _: Settings) -> list[Event]:
    user_id, task = event.inquiry.user_id, task_of(event.answer)
    if task is None:
        return []
    note = task_note(user_id, task, await _previous_task(db, event.inquiry), datetime.now(UTC))
    return [ContextNoted(user_id=user_id, note=note)] if note else []


@service.handles(PreferenceStated)
async def note_preference(event: PreferenceStated, db: AsyncConnection, _: Settings) -> list[Event]:
    stated = preference_notes(event, datetime.now(UTC))
    return [ContextNoted(user_id=event.inquiry.user_id, note=note) for note in stated]


@service.applies(ContextNoted)
def _(event: ContextNoted, time: datetime) -> list[Executable]:
    note = event.note
    return [upsert(notes, id=note.id, user_id=event.user_id, noted_at=note.noted_at, note=note)]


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
    return MemoryHealth(hindsight=await context.state.state())


for shelf in (USERS, VILLAGES, INSIGHTS):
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


async def _previous_task(db: AsyncConnection, inquiry: Inquiry) -> Task | None:
    if inquiry.conversation_id is None:
        return None
    answers = views.answers.c
    asked_at = select(answers.asked_at).where(answers.inquiry_id == inquiry.id).scalar_subquery()
    return task_of(
        await db.scalar(
            select(answers.answer)
            .where(answers.conversation_id == inquiry.conversation_id, answers.asked_at < asked_at)
            .where(answers.answer["interpretation", "region"].astext.is_not(None))
            .order_by(answers.asked_at.desc())
            .limit(1)
        )
    )
