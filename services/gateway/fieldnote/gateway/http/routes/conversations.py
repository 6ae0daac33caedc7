"""Conversations and their turns."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field
from sqlalchemy import select

from fieldnote.common.contracts.inquiries import Answer, AskTurn, OpenConversation, Utterance
from fieldnote.common.contracts.requests import Correction
from fieldnote.gateway.http.backlog import check_room_for_turn
from fieldnote.gateway.http.bodies import Body, Sentence
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.cited import Citing, PublicEvidence
from fieldnote.gateway.http.corrections import Choices, NewCorrection, check_correction, choices_for
from fieldnote.gateway.http.farming import find_plot
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.regions import find_region
from fieldnote.gateway.http.waiting import Inquiries, InquiryRow, Outcome, Wait
from fieldnote.gateway.tables import conversations, inquiries


class Conversation(BaseModel):
    id: UUID
    created_at: datetime
    title: str | None = Field(description="Its first question, once it has one.")


class NewTurn(Body):
    text: Sentence
    region_id: UUID | None = Field(None, description="What is selected on screen.")
    plot_id: UUID | None = Field(None, description="What is selected on screen.")
    language: (
        Annotated[str, Field(pattern=r"^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8}){0,3}$")] | None
    ) = None
    just_selected: bool = Field(
        False, description="The selection counts as new, even if the last turn had the same one."
    )
    correction: NewCorrection | None = Field(
        None, description="Asks an earlier turn again. `text` is then shown, and not read."
    )


class Turn(Outcome):
    conversation_id: UUID
    question: str
    options: tuple[str, ...]
    evidence: list[PublicEvidence]
    correction: Correction | None = Field(None, description="What it asked, if it was one.")


def _turn(row: InquiryRow, answer: Answer, evidence: list[PublicEvidence]) -> Turn:
    return Turn(
        **dict(answer),
        id=row.id,
        conversation_id=row.conversation_id,
        question=row.utterance.text,
        evidence=evidence,
        correction=row.utterance.correction,
    )


citing = Citing(_turn)
turns = Inquiries("turn", "turns", inquiries.c.conversation_id.is_not(None), Turn, citing.one)
router = APIRouter(tags=["conversations"])
router.include_router(turns.router)

_TITLED = select(
    conversations,
    select(inquiries.c.utterance["text"].astext)
    .where(inquiries.c.conversation_id == conversations.c.id)
    .order_by(inquiries.c.asked_at)
    .limit(1)
    .scalar_subquery()
    .label("title"),
)


@router.post("/conversations", status_code=201)
async def open_conversation(caller: Caller) -> Conversation:
    opened = await caller.send(OpenConversation(user_id=caller.user.id))
    return await get_conversation(opened.conversation_id, caller)


@router.get("/conversations")
async def list_conversations(caller: Caller, pager: Pager) -> Page[Conversation]:
    own = _TITLED.filter_by(user_id=caller.user.id)
    rows, cursor = await pager.read(own, conversations.c.created_at)
    return Page(items=[Conversation.model_validate(row._asdict()) for row in rows], next=cursor)


@router.get("/conversations/{conversation_id}")
async def get_conversation(conversation_id: UUID, caller: Caller) -> Conversation:
    own = _TITLED.filter_by(id=conversation_id, user_id=caller.user.id)
    row = await caller.find(own, f"conversation {conversation_id}")
    return Conversation.model_validate(row._asdict())


@router.post(
    "/conversations/{conversation_id}/turns",
    status_code=201,
    response_model=Turn,
    responses={202: {"model": Turn}},
)
async def ask(
    conversation_id: UUID, body: NewTurn, caller: Caller, wait: Wait, response: Response
) -> Any:
    await get_conversation(conversation_id, caller)
    if (body.region_id or body.correction) and not await caller.is_repeating():
        if body.region_id:
            await find_region(body.region_id, caller)
        if body.correction:
            await check_correction(body.correction, conversation_id, caller)
    if body.plot_id:
        await find_plot(body.plot_id, caller)
    await check_room_for_turn(caller, body.text)
    utterance = Utterance.model_validate(body.model_dump())
    command = AskTurn(inquiry=caller.inquiry(conversation_id), utterance=utterance)
    asked = await caller.send(command, body)
    return await turns.created(caller, asked.inquiry.id, wait, response)


@router.get("/conversations/{conversation_id}/turns")
async def list_turns(conversation_id: UUID, caller: Caller, pager: Pager) -> Page[Turn]:
    await get_conversation(conversation_id, caller)
    of_conversation = select(inquiries).filter_by(conversation_id=conversation_id)
    rows, cursor = await pager.read(of_conversation, inquiries.c.asked_at)
    return Page(items=await citing.many(caller, rows), next=cursor)


@router.get("/turns/{inquiry_id}/choices")
async def get_choices(inquiry_id: UUID, caller: Caller) -> Choices:
    """What a correction of this turn can give, besides a region."""
    return await choices_for(inquiry_id, caller)
