"""Connections to Postgres."""

from contextlib import AbstractAsyncContextManager

from pydantic_core import from_json, to_json
from sqlalchemy import make_url
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine


class Database:
    def __init__(self, url: str, pool_size: int = 2) -> None:
        self._engine = create_async_engine(
            make_url(url).set(drivername="postgresql+asyncpg"),
            pool_size=pool_size,
            max_overflow=0,
            json_serializer=lambda value: to_json(value).decode(),
            json_deserializer=from_json,
            hide_parameters=True,  # They hold users' words, which must not reach a log.
        )
        self._autocommit = self._engine.execution_options(isolation_level="AUTOCOMMIT")

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._engine.begin()

    def connect(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A connection on which each statement stands alone. Never hold it over slow work."""
        return self._autocommit.connect()

    async def close(self) -> None:
        await self._engine.dispose()
