"""The database's half of a backup: each table's rows as COPY writes them, at a known revision.

The migrations make the schema, so a backup holds no SQL and needs none of Postgres's programs.
"""

import asyncio
import gzip
import zlib
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, get_args

from sqlalchemy import Connection, MetaData, Table, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.cli.backup.archive import Backup, Member, SavedTable, Writer
from fieldnote.common.contracts.messages import ServiceName
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import migrations
from fieldnote.common.runtime.database import driver_of
from fieldnote.common.runtime.replays import require_whole
from fieldnote.common.runtime.tables import events, replay

_SCHEMAS = ("log", *get_args(ServiceName))
_MARKS_OF_HINDSIGHT = ("memory.emptied", "memory.retained", "memory.purged")
"""They describe the Hindsight that was left behind. Without them, ours is emptied and filled."""
_SESSION = {
    # Values must read the same on a server with other defaults.
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "TimeZone": "UTC",
    "extra_float_digits": "3",
    "statement_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
}
_CITED_FILES = r"""
    SELECT DISTINCT cited[1] FROM log.events, regexp_matches(
        data::text,
        '"(?:file|raster|objects|zones|photo|audio|\w+\.\w+)": "(sha256/[0-9a-f]{2}/[0-9a-f]{64})',
        'g'
    ) cited WHERE data::text LIKE '%"sha256/%'
"""
"""By field, since a user may type what looks like a key."""
_OTHER_SESSIONS = """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
    AND usename = current_user AND pid <> pg_backend_pid()
"""
_LEAVING_S = 5
"""A session is listed for a moment after its client has gone."""
_CHUNK_BYTES = 2**20


async def open_snapshot(db: AsyncConnection) -> str:
    """From here on, the transaction sees one moment. Returns the revision of that moment."""
    await db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    await _set_up_session(db)
    if not (revision := await migrations.revision_of(db)):
        raise Refusal("There is nothing to back up: Fieldnote has never run on this database.")
    if revision not in migrations.revisions():
        raise Refusal(f"The database is at revision {revision}. Back it up with a newer Fieldnote.")
    # An older revision has no such table.
    if await db.scalar(select(func.to_regclass(replay.fullname).is_not(None))):
        await require_whole(db)
    return revision


async def save(db: AsyncConnection, writer: Writer, scratch: Path) -> dict[str, SavedTable]:
    tables = await db.run_sync(_reflect)
    # Writers go on. Only a migration waits.
    await db.exec_driver_sql(f"LOCK TABLE {', '.join(tables)} IN ACCESS SHARE MODE")
    driver, saved = await driver_of(db), {}
    for name, table in tables.items():
        columns = tuple(table.columns.keys())
        # A tar header states its member's size, so the rows wait on the disk.
        with TemporaryFile(dir=scratch) as spool:
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=spool, mtime=0) as rows:
                status = await driver.copy_from_table(
                    table.name, schema_name=table.schema, columns=columns, output=rows
                )
            checksum = writer.add_table(name, spool)
        saved[name] = SavedTable(columns=columns, rows=_count(status), sha256=checksum)
    return saved


async def list_cited_files(db: AsyncConnection, output: BinaryIO) -> None:
    """One key a line."""
    await (await driver_of(db)).copy_from_query(_CITED_FILES, output=output)


async def require_vacant(db: AsyncConnection) -> None:
    """No service can start until the transaction ends."""
    await _set_up_session(db)
    await migrations.take_turn(db)
    # A home that was only started holds its admin's key, which no user's action made.
    if await migrations.revision_of(db) and await db.scalar(
        select(select(events.c.id).where(events.c.actor.is_not(None)).exists())
    ):
        raise Refusal("This home is already in use. Restore into a new one.", "conflict")
    for _ in range(_LEAVING_S * 10):
        await db.execute(select(func.pg_stat_clear_snapshot()))
        if not await db.scalar(text(_OTHER_SESSIONS)):
            return
        await asyncio.sleep(0.1)
    raise Refusal("Others are connected to this database. Stop every service first.", "conflict")


async def load(db: AsyncConnection, backup: Backup) -> None:
    """Make the schema as it was then, fill it, and migrate it to today's."""
    await db.exec_driver_sql(f"DROP SCHEMA IF EXISTS {', '.join(_SCHEMAS)} CASCADE")
    await db.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")
    await migrations.upgrade(db, backup.manifest.revision)
    tables, saved = await db.run_sync(_reflect), backup.manifest.tables
    expected = {name: set(table.columns.keys()) for name, table in tables.items()}
    if expected != {name: set(table.columns) for name, table in saved.items()}:
        raise backup.damaged(f"its tables are not those of revision {backup.manifest.revision}")

    # A migration may have put in rows, which the backup holds too.
    await db.exec_driver_sql(f"TRUNCATE {', '.join(tables)}")
    driver = await driver_of(db)
    for name, table in tables.items():
        rows = _decompressed(backup.tables[name])
        try:
            status = await driver.copy_to_table(
                table.name, schema_name=table.schema, columns=saved[name].columns, source=rows
            )
        except zlib.error as error:
            raise backup.damaged(f"the table {name} cannot be decompressed") from error
        if _count(status) != saved[name].rows:
            raise backup.damaged(f"the table {name} has not the rows that its manifest counts")
        await _continue_numbering(db, table)
    await db.exec_driver_sql(f"ANALYZE {', '.join(tables)}")
    await migrations.upgrade(db)
    await db.exec_driver_sql(f"TRUNCATE {', '.join(_MARKS_OF_HINDSIGHT)}")


def _reflect(connection: Connection) -> dict[str, Table]:
    """The tables as they are, each after those that it refers to."""
    found = MetaData()
    for schema in _SCHEMAS:
        found.reflect(connection, schema=schema)
    return {table.fullname: table for table in found.sorted_tables}


async def _continue_numbering(db: AsyncConnection, table: Table) -> None:
    for column in table.columns:
        if column.autoincrement is True:
            sequence = func.pg_get_serial_sequence(table.fullname, column.name)
            await db.execute(select(func.setval(sequence, func.max(column))))


async def _decompressed(member: Member) -> AsyncIterator[bytes]:
    inflater = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    for chunk in member.chunks():
        while rows := inflater.decompress(chunk, _CHUNK_BYTES):
            yield rows
            chunk = inflater.unconsumed_tail


async def _set_up_session(db: AsyncConnection) -> None:
    await db.execute(select(*(func.set_config(*each, True) for each in _SESSION.items())))


def _count(status: str) -> int:
    return int(status.removeprefix("COPY "))
