"""One Alembic history for the whole database."""

from contextlib import aclosing
from pathlib import Path

from alembic import command, op
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.database import Database

_FOLDER = Path(__file__).parent


async def migrate(database: Database) -> None:
    """Bring the database up to date. That may take any time, but seeing that it is may not."""
    newest = revisions()[0]
    async with database.transaction() as db:
        await take_turn(db)
        if await revision_of(db) == newest:
            return
    async with aclosing(database.without_deadlines()) as patient, patient.transaction() as db:
        await upgrade(db)


async def upgrade(db: AsyncConnection, target: str = "head") -> None:
    await take_turn(db)
    if (current := await revision_of(db)) and current not in revisions():
        raise Refusal(f"A newer Fieldnote has migrated this database, to revision {current}.")
    await db.run_sync(_upgrade, target)


async def take_turn(db: AsyncConnection) -> None:
    """Until this transaction ends, no other migrates, and so no service starts."""
    await db.execute(select(func.pg_advisory_xact_lock(func.hashtext("fieldnote.migrate"))))


async def revision_of(db: AsyncConnection) -> str | None:
    if not await db.scalar(text("SELECT to_regclass('alembic_version')::text")):
        return None
    revision: str | None = await db.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def revisions() -> list[str]:
    """All that this version knows, newest first."""
    return [script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()]


def execute(script: str) -> None:
    """For a migration. asyncpg prepares what it runs, so it takes one command at a time."""
    for statement in script.split(";"):
        op.execute(statement)


def _upgrade(connection: Connection, target: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, target)
