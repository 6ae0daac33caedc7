"""Refuses a new inquiry while too many are waiting."""

import asyncio

from sqlalchemy import ColumnElement, func, select

from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.emergencies import hear_emergency
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.shares import Busy
from fieldnote.gateway.tables import inquiries

_USERS_TO_FILL_IT = 10
_WAIT_S = 5


def tells_of_emergency(text: str, settings: Settings) -> bool:
    return bool(hear_emergency(text, load_catalogue(settings.catalogue)))


async def check_room_for_turn(caller: Caller, text: str) -> None:
    try:
        await _check_room(caller, inquiries.c.conversation_id.is_not(None), "turns")
    except Busy:
        if not await asyncio.to_thread(tells_of_emergency, text, caller.platform.settings):
            raise


async def check_room_for_job(caller: Caller) -> None:
    """Jobs are counted apart, so that a heap of them keeps no question out."""
    await _check_room(caller, inquiries.c.conversation_id.is_(None), "analyses and research runs")


async def _check_room(caller: Caller, of_kind: ColumnElement[bool], what: str) -> None:
    """It takes no lock, so requests that arrive together may pass the limit by their number."""
    counts = select(func.count().filter(inquiries.c.user_id == caller.user.id), func.count())
    async with caller.platform.database.connect() as db:
        own, everyones = (
            await db.execute(counts.where(inquiries.c.answer.is_(None), of_kind))
        ).one()
    most = caller.platform.settings.max_open_inquiries
    if (own < most and everyones < most * _USERS_TO_FILL_IT) or await caller.is_repeating():
        return
    yours = own >= most
    waiting = f"{own:,} of your {what}" if yours else f"{everyones:,} {what}"
    raise Busy(f"{waiting} are waiting. Try again shortly.", yours=yours, wait_s=_WAIT_S)
