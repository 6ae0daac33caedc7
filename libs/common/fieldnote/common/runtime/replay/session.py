"""A replay keeps one connection throughout, and opens its transactions on the driver's."""

from typing import cast

from asyncpg import Connection
from sqlalchemy.ext.asyncio import AsyncConnection


async def driver_of(db: AsyncConnection) -> Connection:
    return cast("Connection", (await db.get_raw_connection()).driver_connection)
