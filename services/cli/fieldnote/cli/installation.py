"""Where an operator's command finds the database and the files: in a home, or in a cluster."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from asyncpg import InterfaceError, PostgresError
from sqlalchemy.exc import DBAPIError

from fieldnote.cli import terminal
from fieldnote.cli.home import Home
from fieldnote.cli.settings import read_settings
from fieldnote.cli.stack import startup
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore, open_store
from fieldnote.common.runtime.settings import Settings


@dataclass(frozen=True, repr=False)
class Installation:
    database_url: str
    store: ObjectStore


@asynccontextmanager
async def reached(home: Home) -> AsyncIterator[Installation]:
    """A stopped home's Postgres runs for as long as the block lasts, and a new home is made."""
    store = open_store(settings_of(home))
    async with startup.database(home, terminal.note) as url:
        try:
            yield Installation(url, store)
        except (ConnectionError, InterfaceError, PostgresError, DBAPIError) as error:
            raise Refusal(f"The database failed: {getattr(error, 'orig', error)}") from error


def settings_of(home: Home) -> Settings:
    """In a cluster, the store is the one that the variables name."""
    in_cluster = os.environ.get("FIELDNOTE_DATABASE_URL") and not home.exists()
    objects = (in_cluster and os.environ.get("FIELDNOTE_OBJECTS")) or home.objects
    return read_settings(database_url="", nats_url="", objects=objects)


def require_existing(home: Home) -> None:
    if not (home.exists() or os.environ.get("FIELDNOTE_DATABASE_URL")):
        raise Refusal(f"There is no Fieldnote home in {home.folder}.")
