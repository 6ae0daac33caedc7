"""Postgres and NATS, asked directly. No finding quotes their URLs, which hold passwords."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing

import nats.errors
from nats.aio.client import Client
from sqlalchemy import text
from sqlalchemy.exc import SQLAlchemyError

from fieldnote.cli.doctor.findings import Check, Finding
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import migrations
from fieldnote.common.runtime.database import Database, LoginRefused

PATIENCE_S = 10
_POSTGRES, _MIGRATIONS, _NATS = Check("postgres"), Check("migrations"), Check("nats")


async def postgres(url: str, look_at: str) -> list[Finding]:
    """`look_at` says where to find out why it is down."""
    try:
        async with (
            asyncio.timeout(PATIENCE_S),
            aclosing(Database(url)) as database,
            database.connect() as db,
        ):
            read_only = await db.scalar(text("SHOW transaction_read_only")) == "on"
            version = await db.scalar(text("SHOW server_version"))
            revision = await migrations.revision_of(db)
    except LoginRefused as refusal:
        return [
            _POSTGRES.problem(refusal.detail, "Correct the URL, or make that role and database.")
        ]
    except (Refusal, TimeoutError):
        return [_POSTGRES.problem("It is not answering.", look_at)]
    except (SQLAlchemyError, ValueError, TypeError) as error:
        fix = "FIELDNOTE_DATABASE_URL must be postgresql://user:password@host:port/database."
        return [_POSTGRES.problem(f"It cannot be used: {type(error).__name__}.", fix)]
    if read_only:
        fix = "Name the primary in FIELDNOTE_DATABASE_URL, and see that its disk is not full."
        return [_POSTGRES.problem("It takes no writes.", fix), _migrated(revision)]
    return [_POSTGRES.ok(f"Version {version} answers."), _migrated(revision)]


def _migrated(revision: str | None) -> Finding:
    known = migrations.revisions()
    if revision == known[0]:
        return _MIGRATIONS.ok(f"The database is at revision {revision}, the latest.")
    if revision and revision not in known:
        detail = f"A newer Fieldnote has migrated the database, to revision {revision}."
        return _MIGRATIONS.problem(detail, "Upgrade this one.")
    detail = f"The database is at revision {revision or 'none'}, and {known[0]} is needed."
    return _MIGRATIONS.problem(detail, "Run `fieldnote migrate`, or start Fieldnote again.")


async def bus(urls: str, look_at: str) -> list[Finding]:
    servers = urls.replace(",", " ").split()
    faults = await asyncio.gather(*(_nats_fault(url, look_at) for url in servers))
    return list(_judge_nats(faults))


def _judge_nats(faults: list[tuple[str, str] | None]) -> Iterator[Finding]:
    if not any(faults):
        yield _NATS.ok("JetStream answers.")
    tell = _NATS.problem if all(faults) else _NATS.warning
    for number, fault in enumerate(faults, start=1):
        if fault:
            which = f"Server {number} of FIELDNOTE_NATS_URL" if len(faults) > 1 else "It"
            yield tell(f"{which} {fault[0]}.", fault[1])


async def _nats_fault(url: str, look_at: str) -> tuple[str, str] | None:
    client, errors = Client(), list[Exception]()

    async def note(error: Exception) -> None:
        errors.append(error)

    try:
        async with asyncio.timeout(PATIENCE_S):
            await client.connect(
                url,
                error_cb=note,
                allow_reconnect=False,
                connect_timeout=PATIENCE_S,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
            )
    except (nats.errors.Error, OSError, ValueError) as error:
        if "authorization" in str([error, *errors]).lower():
            return "refused the user or password", "Correct FIELDNOTE_NATS_URL."
        return "is not answering", look_at
    try:
        await client.jetstream(timeout=PATIENCE_S).account_info()
    except (nats.errors.Error, TimeoutError):
        return "answers, but JetStream does not", "Start it with --js. A cluster needs a majority."
    finally:
        await client.close()
    return None
