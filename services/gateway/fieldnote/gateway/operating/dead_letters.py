"""Retrying and discarding parked messages."""

from sqlalchemy import case, delete, exists, func, select, true
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event, ServiceName
from fieldnote.common.contracts.operating import DeadLettersSettled, SettleDeadLetters
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.tables import dead_letters, deliveries, events
from fieldnote.gateway.tables import inquiries

_OUTLIVE_AN_ANSWER: tuple[ServiceName, ...] = ("guard", "memory", "scheduler")
"""What these do about an event, such as to raise a notice, is wanted however its inquiry ended."""
_UNREADABLE = "It could not be read, so there is nothing to run. Discard it: no event is lost."
_TOO_LATE = (
    "Its question has ended as failed. Run now, it could repeat what the user has since asked"
    " for again. Discard it."
)

_is_step_of_inquiry = dead_letters.c.service.not_in(_OUTLIVE_AN_ANSWER) & exists().where(
    events.c.id == dead_letters.c.event_id, inquiries.c.id == events.c.correlation_id
).correlate(dead_letters)
OBSTACLE = case((dead_letters.c.event_id.is_(None), _UNREADABLE), (_is_step_of_inquiry, _TOO_LATE))
"""Why a letter cannot be retried, or NULL."""

part: Service[None] = Service("gateway")


@part.handles(SettleDeadLetters)
async def settle(command: SettleDeadLetters, db: AsyncConnection, _: Settings) -> list[Event]:
    """A letter goes in the statement that owes its event again, so only one request can take it.

    The service's next sweep sends the event, which then has all its attempts anew.
    """
    chosen = dead_letters.c.id == command.letter_id if command.letter_id else true()
    if command.only_unretryable:
        chosen &= OBSTACLE.is_not(None)
    taking = delete(dead_letters).where(chosen)
    if command.action == "retry":
        taking = taking.where(OBSTACLE.is_(None))
    taken = taking.returning(dead_letters.c.event_id, dead_letters.c.service).cte("taken")
    counting = select(func.count()).select_from(taken)
    if command.action == "retry":
        owed = insert(deliveries).from_select(
            ["event_id", "service", "due_at"], select(taken, func.now())
        )
        counting = counting.add_cte(owed.on_conflict_do_nothing().cte("owed"))
    count = (await db.scalars(counting)).one()
    if command.letter_id and not count:
        if obstacle := await db.scalar(select(OBSTACLE).select_from(dead_letters).where(chosen)):
            raise Refusal(obstacle, "conflict")
        raise Refusal("No such dead letter waits. It may have been settled already.", "not_found")
    waiting = (await db.scalars(select(func.count()).select_from(dead_letters))).one()
    return [DeadLettersSettled(action=command.action, count=count, waiting=waiting)]
