"""The gateway's own writes, and the HTTP server in front of every service."""

import asyncio
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from sqlalchemy import ColumnElement, Executable, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import (
    AnalysisRequested,
    Answer,
    AnswerWritten,
    AskTurn,
    ConversationOpened,
    DeliveryParked,
    FailInquiry,
    InquiryEnded,
    OpenConversation,
    RequestAnalysis,
    TurnAsked,
    TurnStarted,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.research import RequestResearch, ResearchRequested
from fieldnote.common.contracts.watches import WatchNewsTold
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.deliveries import work_is_owed
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.tables import events as log
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.emergencies import hear_emergency
from fieldnote.gateway import lifecycle, news, sessions, spray_views, tables, users
from fieldnote.gateway.erasure import work as erasure
from fieldnote.gateway.http.listening import listen
from fieldnote.gateway.http.server import create_app
from fieldnote.gateway.operating import dead_letters, metrics
from fieldnote.gateway.queries import open_beside, open_inquiries
from fieldnote.gateway.speech import notes as voice_notes
from fieldnote.gateway.tables import inquiries

service: Service[None] = Service("gateway", tables=tables.metadata)
service.include(sessions.part)
service.include(spray_views.part)
service.include(users.part)
service.include(erasure.part)
service.include(voice_notes.part)
service.include(dead_letters.part, metrics.part)


@service.runs
async def serve(context: Context[None]) -> None:
    await users.provide_admin_key(context)
    # It takes a while, and the service is already answering calls.
    await listen(await asyncio.to_thread(create_app, context), context.settings)


@service.handles(OpenConversation)
async def open_conversation(
    command: OpenConversation, db: AsyncConnection, _: Settings
) -> list[Event]:
    return [ConversationOpened(conversation_id=uuid4(), user_id=command.user_id)]


@service.handles(AskTurn)
async def ask_turn(command: AskTurn, db: AsyncConnection, settings: Settings) -> list[Event]:
    def is_emergency() -> bool:
        return bool(hear_emergency(command.utterance.text, load_catalogue(settings.catalogue)))

    ahead = await open_beside(db, command.inquiry)
    urgent = bool(ahead) and await asyncio.to_thread(is_emergency)
    return lifecycle.ask(command, ahead, urgent=urgent)


@service.handles(RequestAnalysis)
async def request_analysis(
    command: RequestAnalysis, db: AsyncConnection, _: Settings
) -> list[Event]:
    return [AnalysisRequested(inquiry=command.inquiry, request=command.request)]


@service.handles(RequestResearch)
async def request_research(
    command: RequestResearch, db: AsyncConnection, _: Settings
) -> list[Event]:
    """A schedule derives its run's id, so that a timer which fires twice makes one run."""
    if await db.scalar(select(inquiries.c.id).filter_by(id=command.inquiry.id)):
        raise Refusal("That run has already been asked for.", "conflict")
    return [ResearchRequested(inquiry=command.inquiry, request=command.request)]


@service.handles(AnswerWritten)
async def end_with_answer(event: AnswerWritten, db: AsyncConnection, _: Settings) -> list[Event]:
    inquiry, untold = event.inquiry, await news.load_untold(db, event.inquiry, event.answer)
    answer = news.with_news(event.answer, untold)
    events = lifecycle.end(inquiry, answer, await open_beside(db, inquiry))
    told = WatchNewsTold(user_id=inquiry.user_id, notice_ids=tuple(each.id for each in untold))
    return [told, *events] if events and untold else events


@service.handles(FailInquiry)
async def end_without_answer(command: FailInquiry, db: AsyncConnection, _: Settings) -> list[Event]:
    failure = Answer(status="failed", text=command.cause)
    events = lifecycle.end(command.inquiry, failure, await open_beside(db, command.inquiry))
    if not events:
        raise Refusal("It has already ended.", "conflict")
    return events


@service.works(DeliveryParked)
async def fail_parked(event: DeliveryParked, context: Context[None]) -> list[Event]:
    await _fail(inquiries.c.id == event.correlation_id, event.cause, context)
    return []


@service.every(seconds=2)
async def fail_overdue(context: Context[None]) -> None:
    """A large job logs each of its parts, so it may run for as long as it advances."""
    seconds = context.settings.inquiry_deadline_s
    since = datetime.now(UTC) - timedelta(seconds=seconds)
    advanced = exists().where(log.c.correlation_id == inquiries.c.id, log.c.time >= since)
    overdue = (inquiries.c.started_at < since) & ~advanced
    await _fail(overdue, f"No progress was made within the limit of {seconds:g} seconds.", context)


@service.every(seconds=2)
async def fail_interrupted(context: Context[None]) -> None:
    """Replay restores an inquiry that was running, but not the work that was owed to it."""
    stranded = inquiries.c.started_at.is_not(None) & ~work_is_owed(inquiries.c.id)
    await _fail(stranded, "This was interrupted. Please ask again.", context)


async def _fail(condition: ColumnElement[bool], cause: str, context: Context[None]) -> None:
    async with context.database.connect() as db:
        found = await open_inquiries(db, condition)
    for each in found:
        with unless("conflict"):
            await context.bus.send(FailInquiry(inquiry=each.inquiry, cause=cause))


@service.applies(ConversationOpened)
def _(event: ConversationOpened, time: datetime) -> list[Executable]:
    row = {"id": event.conversation_id, "user_id": event.user_id, "created_at": time}
    return [insert(tables.conversations).values(row)]


@service.applies(TurnAsked)
def _(event: TurnAsked, time: datetime) -> list[Executable]:
    row = event.inquiry.model_dump(exclude={"role"})
    return [insert(inquiries).values(**row, asked_at=time, utterance=event.utterance)]


@service.applies(TurnStarted)
def _(event: TurnStarted, time: datetime) -> list[Executable]:
    return [update(inquiries).filter_by(id=event.inquiry.id).values(started_at=time)]


@service.applies(AnalysisRequested)
def _(event: AnalysisRequested, time: datetime) -> list[Executable]:
    row = event.inquiry.model_dump(exclude={"role"})
    return [insert(inquiries).values(**row, asked_at=time, started_at=time)]


@service.applies(ResearchRequested)
def _(event: ResearchRequested, time: datetime) -> list[Executable]:
    row = event.inquiry.model_dump(exclude={"role"})
    return [insert(inquiries).values(**row, asked_at=time, started_at=time, research=event.request)]


@service.applies(InquiryEnded)
def _(event: InquiryEnded, time: datetime) -> list[Executable]:
    inquiry = event.inquiry
    cite = insert(tables.citations).values(user_id=inquiry.user_id, inquiry_id=inquiry.id)
    return [
        update(inquiries).filter_by(id=inquiry.id).values(answer=event.answer),
        *(cite.values(evidence_id=evidence_id) for evidence_id in event.answer.evidence_ids),
    ]


@service.applies(WatchNewsTold)
def _(event: WatchNewsTold, time: datetime) -> list[Executable]:
    return [upsert(tables.told_news, notice_id=notice_id) for notice_id in event.notice_ids]
