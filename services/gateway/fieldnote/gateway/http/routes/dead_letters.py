"""For the admin: messages that kept failing."""

from datetime import datetime
from typing import Any
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import Row, select

from fieldnote.common.contracts.operating import SettleDeadLetters
from fieldnote.common.runtime.tables import dead_letters, events
from fieldnote.gateway.http.caller import Admin
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.operating.dead_letters import OBSTACLE

router = APIRouter(prefix="/dead-letters", tags=["operating"])


class DeadLetter(BaseModel):
    id: UUID
    parked_at: datetime
    service: str
    type: str | None = Field(description="Of its event. None if it could not be read.")
    correlation_id: UUID | None
    error: str = Field(description="Only its class, if another user's words may be in it.")
    obstacle: str | None = Field(description="Why it cannot be retried.")


class Settled(BaseModel):
    count: int
    waiting: int = Field(description="How many are left.")


@router.get("")
async def list_dead_letters(caller: Admin, pager: Pager) -> Page[DeadLetter]:
    about = events.c["type", "correlation_id", "actor"]
    letters = select(dead_letters, *about, OBSTACLE.label("obstacle")).outerjoin(events)
    rows, cursor = await pager.read(letters, dead_letters.c.parked_at)
    return Page(items=[_publish(row, caller.user.id) for row in rows], next=cursor)


@router.post("/retry")
async def retry_dead_letters(caller: Admin) -> Settled:
    """All that can be retried. The others go on waiting."""
    return await _settle(caller, SettleDeadLetters(action="retry"))


@router.post("/{letter_id}/retry")
async def retry_dead_letter(letter_id: UUID, caller: Admin) -> Settled:
    """If it fails again, it is parked under a new id."""
    return await _settle(caller, SettleDeadLetters(action="retry", letter_id=letter_id))


@router.delete("")
async def discard_dead_letters(caller: Admin, retryable_too: bool = False) -> Settled:
    """Those that cannot be retried, or else all."""
    command = SettleDeadLetters(action="discard", only_unretryable=not retryable_too)
    return await _settle(caller, command)


@router.delete("/{letter_id}", status_code=204)
async def discard_dead_letter(letter_id: UUID, caller: Admin) -> None:
    await _settle(caller, SettleDeadLetters(action="discard", letter_id=letter_id))


async def _settle(caller: Admin, command: SettleDeadLetters) -> Settled:
    settled = await caller.send(command, command)
    return Settled(count=settled.count, waiting=settled.waiting)


def _publish(row: Row[*tuple[Any, ...]], reader_id: UUID) -> DeadLetter:
    error = row.error if row.actor in (None, reader_id) else row.error.partition("(")[0]
    return DeadLetter.model_validate(row._asdict() | {"error": error})
