"""The delivery rows of one service: the record of what it still has to do."""

from datetime import timedelta
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    Integer,
    bindparam,
    cast,
    delete,
    exists,
    func,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Envelope
from fieldnote.common.runtime.tables import deliveries, events

_UNLEASED = or_(deliveries.c.leased_until.is_(None), deliveries.c.leased_until < func.now())


def work_is_owed(correlation_id: ColumnElement[UUID]) -> ColumnElement[bool]:
    """Each hop hands over in one transaction, so this holds for as long as a flow goes on."""
    owed = deliveries.c.event_id == events.c.id
    return exists().where(owed, events.c.correlation_id == correlation_id)


async def is_logged(db: AsyncConnection, envelope: Envelope) -> bool:
    """Whether a message is a true copy of an event."""
    row = (await db.execute(select(events).filter_by(id=envelope.id))).first()
    return row is not None and (row.type, row.data) == (envelope.type, envelope.data)


class Deliveries:
    def __init__(self, service: str, lease_s: float) -> None:
        self._mine = deliveries.c.service == service
        self._lease = timedelta(seconds=lease_s)
        # Built once, as every hop runs it.
        self._finish = delete(deliveries).filter_by(service=service, event_id=bindparam("event"))

    def _row(self, event_id: UUID) -> ColumnElement[bool]:
        return self._mine & (deliveries.c.event_id == event_id)

    async def finish(self, db: AsyncConnection, event_id: UUID) -> bool:
        """False if another copy of the message got there first."""
        return bool((await db.execute(self._finish, {"event": event_id})).rowcount)

    async def lease(self, db: AsyncConnection, event_id: UUID) -> int | None:
        """Its failures so far, or None if it is finished or another worker has it.

        A lease that ran out counts as a failure, so a job that kills its process is parked too.
        """
        died = cast(deliveries.c.leased_until.is_not(None), Integer)
        failures: int | None = await db.scalar(
            update(deliveries)
            .where(self._row(event_id), _UNLEASED)
            .values(leased_until=func.now() + self._lease, failures=deliveries.c.failures + died)
            .returning(deliveries.c.failures)
        )
        return failures

    async def renew(self, db: AsyncConnection, event_id: UUID) -> None:
        await db.execute(
            update(deliveries)
            .where(self._row(event_id), deliveries.c.leased_until.is_not(None))
            .values(leased_until=func.now() + self._lease)
        )

    async def fail(self, db: AsyncConnection, event_id: UUID, *, counts: bool) -> int:
        """End the lease. Returns its failures, with this one if it counts."""
        failures: int | None = await db.scalar(
            update(deliveries)
            .where(self._row(event_id))
            .values(
                failures=deliveries.c.failures + int(counts),
                leased_until=None,
                due_at=func.greatest(deliveries.c.due_at, func.now() + self._lease),
            )
            .returning(deliveries.c.failures)
        )
        return failures or 0

    async def make_all_due(self, db: AsyncConnection) -> None:
        await db.execute(update(deliveries).where(self._mine).values(due_at=func.now()))

    async def make_due(self, db: AsyncConnection, event_ids: list[UUID]) -> None:
        named = self._mine & deliveries.c.event_id.in_(event_ids)
        await db.execute(update(deliveries).where(named).values(due_at=func.now()))

    async def take_overdue(self, db: AsyncConnection, limit: int) -> list[Envelope]:
        """Chosen by due time, never by log position: positions can commit out of order.

        Each wait doubles, so a long queue is not flooded with copies of itself.
        """
        overdue = (
            select(deliveries.c.event_id)
            .where(self._mine, deliveries.c.due_at <= func.now(), _UNLEASED)
            .order_by(deliveries.c.due_at)
            .limit(limit)
            .with_for_update(skip_locked=True)
        )
        wait = func.least(func.greatest(self._lease, func.now() - events.c.time), self._lease * 20)
        rows = await db.execute(
            update(deliveries)
            .where(self._mine, deliveries.c.event_id.in_(overdue))
            .where(events.c.id == deliveries.c.event_id)
            .values(due_at=func.now() + wait)
            .returning(events)
        )
        return [Envelope.model_validate(row._asdict()) for row in rows]
