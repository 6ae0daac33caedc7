"""The one way that anything is written: lock, append, apply, commit, publish."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

import nats.errors
from sqlalchemy import ARRAY, BigInteger, Interval, Text, bindparam, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import Progress
from fieldnote.common.contracts.messages import Envelope, Event
from fieldnote.common.runtime import tables
from fieldnote.common.runtime.bus import Bus, encode
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.telemetry import log

_LOCK = select(func.pg_advisory_xact_lock(func.unnest(bindparam("locks", type_=ARRAY(BigInteger)))))
_LOGGED = (
    insert(tables.events)
    .values({name: bindparam(f"new_{name}") for name in Envelope.model_fields})
    .returning(tables.events.c.id)
    .cte()
)
# One statement, since a hop's cost is mostly its round trips.
_APPEND_AND_OWE = insert(tables.deliveries).from_select(
    ["event_id", "service", "due_at"],
    select(
        _LOGGED.c.id,
        func.unnest(bindparam("subscribers", type_=ARRAY(Text))),
        func.now() + bindparam("lease", type_=Interval),
    ),
)


class Commit:
    """One transaction of a service, caused by one message."""

    def __init__(
        self, db: AsyncConnection, service: Service[Any], cause: Envelope, lease: timedelta
    ) -> None:
        self.db = db
        self.emitted: list[tuple[Event, Envelope, bytes]] = []
        self._service = service
        self._cause = cause
        self._lease = lease
        self._locked: set[UUID] = set()

    async def lock(self, keys: Iterable[UUID | None]) -> None:
        if new := sorted({key for key in keys if key} - self._locked):
            locks = [int.from_bytes(key.bytes[8:], signed=True) for key in new]
            await self.db.execute(_LOCK, {"locks": locks})
            self._locked.update(new)

    async def emit(self, events: Sequence[Event]) -> list[Envelope]:
        # With its key locked, an event's place in the log is also its place in commit order.
        await self.lock(event.key for event in events)
        for event in events:
            envelope = Envelope.wrap(event, cause=self._cause)
            self.emitted.append((event, envelope, encode(envelope)))
            row = {f"new_{name}": value for name, value in envelope}
            debt = {"subscribers": event.subscribers, "lease": self._lease}
            await self.db.execute(_APPEND_AND_OWE, row | debt)
            for statement in self._service.applying(event, envelope.time):
                await self.db.execute(statement)
        return [envelope for _, envelope, _ in self.emitted]

    async def publish(self, bus: Bus) -> None:
        for event, envelope, body in self.emitted:
            await bus.broadcast(envelope.correlation_id, Progress(stage=event.type))
            try:
                await asyncio.gather(
                    *(bus.deliver(to, event.type, body) for to in event.subscribers)
                )
            except (TimeoutError, nats.errors.Error) as error:
                log.warning("left a delivery to the sweeper", error=repr(error))


@asynccontextmanager
async def committing(
    platform: Platform, service: Service[Any], cause: Envelope, later: AsyncExitStack | None = None
) -> AsyncIterator[Commit]:
    """The events are published straight after the commit, or else when `later` closes."""
    async with platform.database.transaction() as db:
        commit = Commit(db, service, cause, timedelta(seconds=platform.settings.lease_s))
        await commit.lock([cause.key])
        yield commit
    service.count(event for event, _, _ in commit.emitted)
    if later:
        later.push_async_callback(commit.publish, platform.bus)
    else:
        await commit.publish(platform.bus)
