"""The log, back in. No handler or job runs and no delivery is owed, so nothing is sent."""

import asyncio
from asyncio import Task
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from typing import Any, BinaryIO

from asyncpg import Connection, LockNotAvailableError
from sqlalchemy import exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.users import KeyIssued, UserRegistered
from fieldnote.common.runtime import tables
from fieldnote.common.runtime.database import Database, driver_of, upsert
from fieldnote.common.runtime.migrations import migrate
from fieldnote.common.runtime.replay.batches import Entry, Reader, Writer
from fieldnote.common.runtime.replay.cuts import ALL_TIME, Span
from fieldnote.common.runtime.replay.resuming import Mark, lines_to_replay
from fieldnote.common.runtime.replay.verifying import Verifier
from fieldnote.common.runtime.replays import REPLAY_LOCK
from fieldnote.common.runtime.service import Service

_LOCK_WAIT = "10s"
"""For the session of a replay that was killed to end."""
_OTHERS = """
SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'
"""


@asynccontextmanager
async def replaying(database_url: str, services: Iterable[Service[Any]]) -> AsyncIterator["Replay"]:
    """Holds a home that is unused, or has only been replayed into."""
    async with aclosing(Database(database_url, pool_size=1)) as database:
        await migrate(database)
        async with database.connect() as db:
            replay = Replay(db, await driver_of(db), services)
            await replay.hold()
            yield replay


class Replay:
    """Each batch commits with a mark of how far the log has come, from which a later run goes on.

    Until the last, no service starts. Those that are running already cannot be kept from seeing
    half a log, so beside them it is all one transaction.
    """

    def __init__(
        self, db: AsyncConnection, driver: Connection, services: Iterable[Service[Any]]
    ) -> None:
        self.db, self.driver = db, driver
        self.services = {service.name: service for service in services}
        self.mark: Mark | None = None
        self.at_once = False
        self._writer = Writer(driver)
        self._verifying = False

    @property
    def resumes(self) -> bool:
        return self.mark is not None and not self.mark.finished

    async def hold(self) -> None:
        lock = select(func.pg_advisory_lock(REPLAY_LOCK))
        try:
            async with self.driver.transaction():
                await self.driver.execute(f"SET LOCAL lock_timeout = '{_LOCK_WAIT}'")
                await self.driver.execute(str(lock.compile(compile_kwargs={"literal_binds": True})))
        except LockNotAvailableError:
            raise Refusal("Another replay into this home is running.", "conflict") from None
        marked = tables.replay.c
        mark = select(*marked[Mark._fields[:-1]], marked.finished_at.is_not(None))
        row = (await self.db.execute(mark)).first()
        self.mark = Mark._make(row) if row else None
        self.at_once = not self.resumes and bool(await self.driver.fetchval(_OTHERS))
        await self._require_unused()

    async def run(
        self,
        file: BinaryIO,
        span: Span = ALL_TIME,
        verifier: Verifier | None = None,
        report: Callable[[int, int], None] = lambda events, bytes_read: None,
    ) -> int:
        """Returns the number of events that this run has replayed."""
        self._verifying = verifier is not None
        if self.mark and self.resumes and self.mark.verifying != self._verifying:
            began = "with" if self.mark.verifying else "without"
            raise Refusal(f"This replay was begun {began} --verify, and must go on {began} it.")
        lines = await asyncio.to_thread(lines_to_replay, file, span, self.mark)
        after = self.mark.last_event_id if self.mark else None
        reader, count = Reader(lines, after, self.services, self.db.dialect), 0
        async with AsyncExitStack() as stack:
            if self.at_once:
                await stack.enter_async_context(self.driver.transaction())
                await self.driver.execute(f"LOCK {tables.events.fullname} IN EXCLUSIVE MODE")
                await self._require_unused()
            async for batch, coming in await stack.enter_async_context(aclosing(_ahead(reader))):
                parts = verifier.divide(batch, await coming) if verifier else [batch]
                for part in parts:
                    await self._commit(part, verifier)
                    report(count := count + len(part), part[-1].line.end)
            if count or self.resumes:
                await self._finish(verifier)
            elif verifier:
                raise Refusal("No event is left to replay, so none was verified. Use a new home.")
        return count

    async def _commit(self, entries: Sequence[Entry], verifier: Verifier | None) -> None:
        last = entries[-1]
        mark = {"last_event_id": last.envelope.id, "digest": last.line.digest, "finished_at": None}
        async with self.driver.transaction():
            if not self.at_once:
                # What a power cut loses is replayed again. The last commit waits for them all.
                await self.driver.execute("SET LOCAL synchronous_commit = off")
            if verifier:
                await verifier.check_before(entries[0])
            await self._writer.write(entries)
            if verifier:
                await verifier.check_after(last)
            await self.db.execute(upsert(tables.replay, id=1, verifying=self._verifying, **mark))

    async def _finish(self, verifier: Verifier | None) -> None:
        async with self.driver.transaction():
            if verifier:
                await verifier.conclude()
            await self.db.execute(update(tables.replay).values(finished_at=func.clock_timestamp()))

    async def _require_unused(self) -> None:
        """A home that was only started holds its admin's key, which no user's action made."""
        event = tables.events.c
        own = event.actor.is_not(None) | event.type.not_in((UserRegistered.type, KeyIssued.type))
        if self.mark:
            last = select(event.position).filter_by(id=self.mark.last_event_id)
            own &= event.position > await self.db.scalar(last)
        if await self.db.scalar(select(exists().where(own))):
            raise Refusal("This home is already in use. Replay into a new one.", "conflict")


async def _ahead(reader: Reader) -> AsyncGenerator[tuple[list[Entry], Task[list[Entry]]], None]:
    """Each batch, while a thread reads the next."""
    coming = asyncio.create_task(asyncio.to_thread(reader.next_batch))
    try:
        while batch := await coming:
            coming = asyncio.create_task(asyncio.to_thread(reader.next_batch))
            yield batch, coming
    finally:
        await asyncio.gather(coming, return_exceptions=True)
