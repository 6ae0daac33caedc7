"""Connections that fall silent, with neither end told."""

from contextlib import aclosing

import pytest
from sqlalchemy import func, select

from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.runtime.database import Database
from tests.chaos.proxy import Proxy
from tests.integration.runtime.toys import until

LOCK = select(func.pg_try_advisory_xact_lock(1))


async def test_both_ends_give_up_a_half_open_transaction(database_url):
    async with (
        Proxy(database_url).listening() as proxy,
        aclosing(Database(proxy.url, timeout_s=2)) as database,
    ):

        async def takes_lock(then=None):
            async with database.transaction() as db:
                taken = await db.scalar(LOCK)
                if then:
                    then()
                return taken

        async def is_free():
            with unless_unavailable():
                return await takes_lock()

        with pytest.raises(Refusal, match="not answering"):
            await takes_lock(then=proxy.half_open)
        await until(is_free)
