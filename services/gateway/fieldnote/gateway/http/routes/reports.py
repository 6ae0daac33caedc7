"""A conversation as one page."""

import asyncio
from uuid import UUID

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from sqlalchemy import select

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.reports.images import images_of
from fieldnote.gateway.http.reports.page import POLICY, write_report
from fieldnote.gateway.http.routes.conversations import citing, get_conversation
from fieldnote.gateway.tables import inquiries

router = APIRouter(tags=["conversations"])

MOST_TURNS = 1000


@router.get("/conversations/{conversation_id}/report.html", response_class=HTMLResponse)
async def get_report(conversation_id: UUID, caller: Caller) -> HTMLResponse:
    """Every turn with its maps, charts, figures, methods and warnings, in one file."""
    conversation = await get_conversation(conversation_id, caller)
    asked = select(inquiries).filter_by(conversation_id=conversation_id)
    async with caller.platform.database.connect() as db:
        rows = (await db.execute(asked.order_by(inquiries.c.asked_at).limit(MOST_TURNS + 1))).all()
    if len(rows) > MOST_TURNS:
        raise Refusal(f"A report holds at most {MOST_TURNS:,} turns.", "too_large")
    turns = await citing.many(caller, rows)
    images = await images_of([each for turn in turns for each in turn.evidence], caller.platform)
    page = await asyncio.to_thread(write_report, conversation, turns, images)
    return HTMLResponse(page, headers={"Content-Security-Policy": POLICY})
