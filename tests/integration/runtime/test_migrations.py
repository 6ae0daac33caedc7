import asyncio
from contextlib import aclosing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url, select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.refusals import Refusal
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


@pytest.mark.parametrize("wrong", ["username", "password", "database"])
async def test_a_refused_login_is_not_called_an_outage(database_url, wrong):
    url = make_url(database_url).set(**{wrong: "wrong"}).render_as_string(hide_password=False)
    async with aclosing(Database(url)) as database:
        with pytest.raises(Refusal, match="refused the user, password or database"):
            await migrate(database)


async def test_the_sslmode_in_an_address_is_obeyed(database_url):
    async with aclosing(Database(f"{database_url}?sslmode=prefer")) as database:
        await migrate(database)
    # The tests' server has no certificate.
    async with aclosing(Database(f"{database_url}?sslmode=require")) as database:
        with pytest.raises(Refusal) as refused:
            await migrate(database)
    assert "rejected SSL upgrade" in str(refused.value.__cause__)
