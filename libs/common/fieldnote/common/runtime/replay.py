"""The event log as JSON Lines, out and back in."""

from collections.abc import Iterable, Sequence
from contextlib import aclosing
from typing import Any, TextIO

from pydantic import ValidationError
from sqlalchemy import exists, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Envelope, Event, ServiceName
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.commits import append
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.migrations import migrate
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.tables import events


async def export_events(database_url: str, output: TextIO) -> int:
    """One snapshot of the log, in order. Returns the number of events."""
    count = 0
    async with aclosing(Database(database_url)) as database:
        await migrate(database)
        async with database.transaction() as db:
            async for row in await db.stream(select(events).order_by(events.c.position)):
                output.write(Envelope.model_validate(row._asdict()).model_dump_json() + "\n")
                count += 1
    return count


async def replay(database_url: str, services: Sequence[Service[Any]], lines: Iterable[str]) -> int:
    """Rebuild every table of an empty database, wholly or not at all. No handler or job runs."""
    owners = {service.name: service for service in services}
    count = 0
    async with aclosing(Database(database_url)) as database:
        await migrate(database)
        async with database.transaction() as db:
            await db.exec_driver_sql(f"LOCK TABLE {events.fullname} IN EXCLUSIVE MODE")
            # A home that was only started holds its admin's key, which no user's action made.
            if await db.scalar(select(exists().where(events.c.actor.is_not(None)))):
                raise Refusal("This home is already in use. Replay into a new one.", "conflict")
            for number, line in enumerate(lines, start=1):
                if line.strip():
                    await _replay_line(db, owners, number, line)
                    count += 1
    return count


async def _replay_line(
    db: AsyncConnection, owners: dict[ServiceName, Service[Any]], number: int, line: str
) -> None:
    try:
        envelope = Envelope.model_validate_json(line)
        event = envelope.unwrap()
        if not isinstance(event, Event):
            raise ValueError(f"{envelope.type} is not an event")
        await append(db, owners[event.owner], event, envelope)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"{part}: " for part in fault["loc"])
        raise Refusal(f"Line {number} is not a valid event: {place}{fault['msg']}.") from error
    except ValueError as error:
        raise Refusal(f"Line {number} cannot be replayed: {error}.") from error
    except DBAPIError as error:
        raise Refusal(f"Line {number} cannot be applied: {error.orig}") from error
