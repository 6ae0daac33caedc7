"""Connections to Postgres."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import cache
from typing import cast
from urllib.parse import urlencode

from asyncpg import Connection
from pydantic_core import from_json, to_json
from sqlalchemy import Executable, Table, event, exc, make_url
from sqlalchemy.dialects.postgresql import Insert, insert
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.telemetry import log

_LOST = (ConnectionError, exc.OperationalError, exc.InternalError)
_LOGIN_REFUSED = ("28000", "28P01", "3D000")
_CLOSING_S = 2


class LoginRefused(Refusal):
    """Waiting will not mend it, unless someone changes the server."""


class Database:
    def __init__(self, url: str, pool_size: int = 2, timeout_s: float | None = None) -> None:
        """Without `timeout_s` a statement may take any time, as a migration or a backup needs."""
        self._url = url
        # asyncpg reads libpq's options, such as `sslmode`, from an address but not as arguments.
        options = {"dsn": f"postgresql://?{urlencode(make_url(url).query, doseq=True)}"}
        self._engine = create_async_engine(
            make_url(url).set(drivername="postgresql+asyncpg", query={}),
            pool_size=pool_size,
            max_overflow=0,
            json_serializer=lambda value: to_json(value).decode(),
            json_deserializer=from_json,
            hide_parameters=True,  # They hold users' words, which must not reach a log.
            connect_args=options | (_deadlines(timeout_s) if timeout_s else {}),
        )
        event.listen(self._engine.sync_engine, "handle_error", _take_silence_for_loss)
        self._autocommit = self._engine.execution_options(isolation_level="AUTOCOMMIT")

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return _naming_outages(self._engine.begin())

    def connect(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A connection on which each statement stands alone. Never hold it over slow work."""
        return _naming_outages(self._autocommit.connect())

    def without_deadlines(self) -> "Database":
        """Another pool, for the caller to close."""
        return Database(self._url)

    async def aclose(self) -> None:
        # Closing waits for the server, which may be the reason for stopping.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._engine.dispose(), _CLOSING_S)


def _deadlines(timeout_s: float) -> dict[str, object]:
    """Neither end of a half-open connection is told, so each must give up by itself."""
    on_server = {
        # A transaction whose client has gone would keep its locks.
        "idle_in_transaction_session_timeout": f"{2 * timeout_s}s",
        # An idle connection would keep its place for two hours.
        "tcp_keepalives_idle": "60",
        "tcp_keepalives_interval": "10",
    }
    return {"timeout": timeout_s, "command_timeout": timeout_s, "server_settings": on_server}


def _take_silence_for_loss(failure: ExceptionContext) -> None:
    """The pool's other connections have most likely gone the same way."""
    if isinstance(failure.original_exception, TimeoutError):
        failure.invalidate_pool_on_disconnect = True
        raise ConnectionError("no answer within FIELDNOTE_SERVER_TIMEOUT_S")


@asynccontextmanager
async def _naming_outages(
    opening: AbstractAsyncContextManager[AsyncConnection],
) -> AsyncIterator[AsyncConnection]:
    opened = False
    try:
        async with opening as db:
            opened = True
            yield db
    except (OSError, exc.SQLAlchemyError) as error:
        lost = isinstance(error, _LOST) or getattr(error, "connection_invalidated", False)
        if opened and not lost:
            raise
        cause = getattr(error, "orig", error)
        if getattr(cause, "sqlstate", None) in _LOGIN_REFUSED:
            detail = "Postgres refused the user, password or database in FIELDNOTE_DATABASE_URL."
            raise LoginRefused(detail, "unavailable") from error
        log.warning("Postgres is not answering", error=repr(cause))
        raise Refusal("The database is not answering. Try again shortly.", "unavailable") from error


async def driver_of(db: AsyncConnection) -> Connection:
    """asyncpg's own connection, in the same transaction, for what SQLAlchemy lacks."""
    return cast("Connection", (await db.get_raw_connection()).driver_connection)


def upsert(table: Table, **row: object) -> Executable:
    """Insert a row, or replace the given columns of the one with its primary key."""
    return _upserting(table, tuple(row)).values(row)


@cache
def _upserting(table: Table, names: tuple[str, ...]) -> Insert:
    """Built once, since `excluded` makes an alias of the whole table."""
    statement = insert(table)
    return statement.on_conflict_do_update(
        index_elements=table.primary_key, set_={name: statement.excluded[name] for name in names}
    )
