"""The events of one inquiry. Of what they hold, only a status is read: the words are its user's."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Row, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import InquiryEnded, Status, TurnStarted
from fieldnote.common.contracts.messages import Message
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.tables import dead_letters, deliveries, events
from fieldnote.gateway.tables import inquiries

MOST_EVENTS = 5000
_NEARBY = 50_000
"""So many events of the log are searched for what no index finds."""
_LISTED = 20

_Event = Row[*tuple[Any, ...]]
_STATUS = func.coalesce(inquiries.c.answer["status"].astext, "pending").label("status")
_KIND = case(
    (inquiries.c.conversation_id.is_not(None), "turn"),
    (inquiries.c.research.is_not(None), "research"),
    else_="analysis",
).label("kind")


class Owed(BaseModel):
    service: str
    failures: int
    running: bool = Field(description="A job is at work on it.")


class Parked(BaseModel):
    service: str
    dead_letter_id: UUID


class TracedEvent(BaseModel):
    id: UUID
    type: str
    service: str
    cause_id: UUID | None = Field(description="None if its cause lies outside this trace.")
    at_ms: float = Field(description="After the first event.")
    took_ms: float | None = Field(description="After its cause: the wait, and then the work.")
    owed: list[Owed]
    parked: list[Parked]


class Heading(BaseModel):
    id: UUID
    kind: str = Field(description="turn, analysis, research, or else command.")
    status: Status | None
    started: datetime
    took_ms: float = Field(description="To its answer, or else until now.")


class Trace(Heading):
    events: list[TracedEvent]
    truncated: bool = Field(description=f"It has over {MOST_EVENTS:,} events.")


async def latest(db: AsyncConnection) -> list[Heading]:
    """Some that are open, the longest first, and those that ended last."""
    headings = select(inquiries.c.id, _KIND, _STATUS, inquiries.c.asked_at)
    still_open = headings.add_columns(func.now()).where(inquiries.c.answer.is_(None))
    newest = select(func.max(events.c.position)).correlate(None).scalar_subquery()
    ended = (
        headings.add_columns(events.c.time)
        .join(events, events.c.correlation_id == inquiries.c.id)
        .where(events.c.type == InquiryEnded.type, events.c.position > newest - _NEARBY)
    )
    return [
        Heading(id=id_, kind=kind, status=status, started=started, took_ms=_ms(started, until))
        for query in (
            still_open.order_by(inquiries.c.asked_at),
            ended.order_by(events.c.position.desc()),
        )
        for id_, kind, status, started, until in await db.execute(query.limit(_LISTED))
    ]


async def trace(db: AsyncConnection, correlation_id: UUID) -> Trace:
    found = await _family(db, correlation_id)
    if not found:
        raise Refusal("There is no turn, analysis or run with this id.", "not_found")
    shown, started = found[:MOST_EVENTS], min(event.time for event in found)
    times = {event.id: event.time for event in shown}
    owed, parked = await _unfinished(db, list(times))
    inquiry = await db.execute(select(_KIND, _STATUS).where(inquiries.c.id == correlation_id))
    kind, status = inquiry.first() or ("command", None)
    ending = select(events.c.time).filter_by(correlation_id=correlation_id, type=InquiryEnded.type)
    so_far = datetime.now(UTC) if status else found[-1].time
    return Trace(
        id=correlation_id,
        kind=kind,
        status=status,
        started=started,
        took_ms=_ms(started, await db.scalar(ending) or so_far),
        truncated=len(found) > MOST_EVENTS,
        events=[
            TracedEvent(
                id=event.id,
                type=event.type,
                service=Message.registry[event.type].owner,
                cause_id=event.causation_id if caused else None,
                at_ms=_ms(started, event.time),
                took_ms=_ms(caused, event.time) if caused else None,
                owed=owed[event.id],
                parked=parked[event.id],
            )
            for event in shown
            for caused in [times.get(event.causation_id)]
        ],
    )


async def _family(db: AsyncConnection, correlation_id: UUID) -> list[_Event]:
    """Its own events, and those of the commands that were sent for it, in the log's order."""
    event = events.c

    async def read(*conditions: ColumnElement[bool]) -> list[_Event]:
        columns = event["position", "id", "type", "time", "causation_id"]
        query = select(*columns).where(*conditions).order_by(event.position)
        return list(await db.execute(query.limit(MOST_EVENTS + 1)))

    found = latest_found = await read(event.correlation_id == correlation_id)
    while latest_found and len(found) <= MOST_EVENTS:
        first, last = latest_found[0].position, latest_found[-1].position
        latest_found = await read(
            event.position.between(first, last + _NEARBY),
            event.causation_id.in_([each.id for each in latest_found]),
            event.correlation_id != correlation_id,
            event.type != TurnStarted.type,  # The end of one turn starts the next.
        )
        found = found + latest_found
    return sorted(found, key=lambda each: each.position)


async def _unfinished(
    db: AsyncConnection, ids: Sequence[UUID]
) -> tuple[dict[UUID, list[Owed]], dict[UUID, list[Parked]]]:
    owed, parked = defaultdict(list), defaultdict(list)
    running = func.coalesce(deliveries.c.leased_until > func.now(), False).label("running")
    for row in await db.execute(select(deliveries, running).where(deliveries.c.event_id.in_(ids))):
        owed[row.event_id].append(Owed.model_validate(row._asdict()))
    for row in await db.execute(select(dead_letters).where(dead_letters.c.event_id.in_(ids))):
        parked[row.event_id].append(Parked(service=row.service, dead_letter_id=row.id))
    return owed, parked


def _ms(start: datetime, end: datetime) -> float:
    return round((end - start).total_seconds() * 1000, 1)
