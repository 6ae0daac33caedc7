import asyncio
from contextlib import aclosing

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.runtime import tables
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.migrations import migrate
from tests.services import SERVICES


def differences(connection):
    options = {"include_schemas": True}
    declared = [tables.metadata, *(s.tables for s in SERVICES.values() if s.tables)]
    return compare_metadata(MigrationContext.configure(connection, opts=options), declared)


async def test_replicas_that_migrate_at_once_get_the_declared_tables_and_views(database_url):
    async with aclosing(Database(database_url, pool_size=3)) as database:
        await asyncio.gather(*(migrate(database) for _ in range(3)))
        async with database.connect() as db:
            assert await db.run_sync(differences) == []
            for view in views.published.tables.values():
                assert (await db.execute(select(view))).all() == []
