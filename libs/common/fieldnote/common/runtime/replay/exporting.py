"""The log, out."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, suppress
from typing import Any, TextIO
from uuid import UUID

from asyncpg import LockNotAvailableError
from sqlalchemy import Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.database import Database, driver_of
from fieldnote.common.runtime.migrations import migrate
from fieldnote.common.runtime.replay.cuts import ALL_TIME, Cuts, Span, commit_of
from fieldnote.common.runtime.replay.lines import Exported
from fieldnote.common.runtime.replays import require_whole
from fieldnote.common.runtime.tables import events

_ROWS_AT_ONCE = 250
_LOCK_TRIES, _LOCK_WAIT = 120, "250ms"


async def export_events(
    database_url: str,
    output: TextIO,
    span: Span = ALL_TIME,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> int:
    """One snapshot of the log, in order. Returns the number of events."""
    async with aclosing(Database(database_url)) as database:
        await migrate(database)
        async with database.connect() as db:
            await require_whole(db)
            end = await _settled_end(db)
        settled = select(events).where(events.c.position <= end).order_by(events.c.position)
        async with database.transaction() as db:
            await db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            wanted, follows = await _within(db, settled, span)
            total = await db.scalar(select(func.count()).select_from(wanted.subquery()))
            count = 0
            async for rows in _in_parts(db, wanted):
                for row in rows:
                    line = Exported(**row._mapping, follows=follows)
                    output.write(line.model_dump_json(exclude=None if follows else {"follows"}))
                    output.write("\n")
                    follows = None
                report(count := count + len(rows), total or 0)
    return count


async def _settled_end(db: AsyncConnection) -> int:
    """A position that no commit straddles, and below which none is still to come.

    Positions commit out of order, so a plain snapshot could have holes that no later export
    fills. The lock waits for the writers, and holds up new ones only briefly at each try.
    """
    driver = await driver_of(db)
    for _ in range(_LOCK_TRIES):
        with suppress(LockNotAvailableError):
            async with driver.transaction():
                await driver.execute(
                    f"SET LOCAL lock_timeout = '{_LOCK_WAIT}'; LOCK {events.fullname} IN SHARE MODE"
                )
                return await db.scalar(select(func.max(events.c.position))) or 0
    raise Refusal("A long transaction is writing to the log. Try again shortly.", "unavailable")


async def _within(
    db: AsyncConnection, log: Select[Any], span: Span
) -> tuple[Select[Any], UUID | None]:
    """The events of a span, and the id of the one before them."""
    if not span:
        return log, None
    cuts = Cuts(span)
    marks = log.with_only_columns(*events.c["time", "id", "type", "causation_id"])
    async for rows in _in_parts(db, marks):
        for row in rows:
            cuts.show(row.time, commit_of(row.id, row.type, row.causation_id))
    ids = log.with_only_columns(events.c.id)
    follows = await db.scalar(ids.offset(cuts.start - 1).limit(1)) if cuts.start else None
    most = None if cuts.stop is None else max(cuts.stop - cuts.start, 0)
    return log.offset(cuts.start).limit(most), follows


async def _in_parts(db: AsyncConnection, query: Select[Any]) -> AsyncIterator[Sequence[Row[Any]]]:
    async for rows in (await db.stream(query)).partitions(_ROWS_AT_ONCE):
        yield rows
