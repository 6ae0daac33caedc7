"""How past calls have fared, and what people did about them."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select

from fieldnote.common.contracts.price_views import decisions
from fieldnote.common.contracts.prices import (
    Decision,
    NoteDecision,
    RemoveDecision,
    ScoreCalls,
    ScoredCall,
    TrackRecord,
)
from fieldnote.gateway.http.bodies import Body, Day, Filter, Sentence
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(tags=["markets"])


class NewDecision(Body):
    belief_id: UUID
    note: Sentence = Field(description="What was done, such as `Bought 40 t ahead`.")
    decided_on: Day = Field(None, description="Default: today.")


class PublicCall(ScoredCall):
    right: bool | None
    decisions: list[Decision]


class PublicTrackRecord(TrackRecord):
    calls: tuple[PublicCall, ...]
    accuracy: float | None = Field(description="Null until a call has been scored.")
    no_change_accuracy: float | None


def _publish(call: ScoredCall, noted: list[Decision]) -> PublicCall:
    ids = {call.call_id, *call.same_day_ids}
    return PublicCall(
        **dict(call),
        right=call.outcome == call.direction if call.outcome else None,
        decisions=[decision for decision in noted if decision.belief_id in ids],
    )


@router.get("/track-record")
async def get_track_record(
    caller: Staff, topic: Filter | None = None, as_of: Day = None
) -> PublicTrackRecord:
    """Each call against later prices, or later signals, as it could be known on `as_of`."""
    record = await caller.platform.bus.ask(ScoreCalls(topic=topic or None, as_of=as_of))
    ids = [id_ for call in record.calls for id_ in (call.call_id, *call.same_day_ids)]
    query = select(decisions.c.decision).where(decisions.c.belief_id.in_(ids))
    async with caller.platform.database.connect() as db:
        found = await db.scalars(query.order_by(decisions.c.noted_at))
    noted = [decision for decision in found if decision.decided_on <= record.as_of]
    return PublicTrackRecord(
        **record.model_dump(exclude={"calls"}),
        calls=tuple(_publish(call, noted) for call in record.calls),
        accuracy=record.right / record.scored if record.scored else None,
        no_change_accuracy=record.no_change_right / record.scored if record.scored else None,
    )


@router.post("/decisions", status_code=201)
async def note_decision(body: NewDecision, caller: Staff) -> Decision:
    return (await caller.send(NoteDecision(user_id=caller.user.id, **dict(body)), body)).decision


@router.get("/decisions")
async def list_decisions(
    caller: Staff, pager: Pager, belief_id: UUID | None = None
) -> Page[Decision]:
    query = select(decisions).filter_by(belief_id=belief_id) if belief_id else select(decisions)
    rows, cursor = await pager.read(query, decisions.c.noted_at)
    return Page(items=[row.decision for row in rows], next=cursor)


@router.delete("/decisions/{decision_id}", status_code=204)
async def remove_decision(decision_id: UUID, caller: Staff) -> None:
    """Only its author or an admin may."""
    row = await caller.find(select(decisions).filter_by(id=decision_id), f"decision {decision_id}")
    if row.decision.user_id != caller.user.id:
        caller.require("admin")
    await caller.send(RemoveDecision(decision_id=decision_id))
