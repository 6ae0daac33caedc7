"""How an installation stands, as the metrics, the admin's API and the doctor all read it."""

import asyncio
from datetime import datetime
from typing import get_args

from cryptography import x509
from sqlalchemy import extract, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.memory import CheckMemory, MemoryHealth
from fieldnote.common.contracts.messages import ServiceName, Value
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.runtime.bus import Bus
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.tables import dead_letters, deliveries
from fieldnote.common.runtime.tls import server_context

SERVICES: tuple[str, ...] = get_args(ServiceName)
_MEMORY_S = 5


class Backlog(Value):
    service: str
    owed: int
    """Events that it has yet to finish."""
    oldest_s: float
    """How long the oldest has waited, of those that no job is at work on."""
    dead_letters: int


class Certificate(Value):
    expires: datetime | None = None
    fault: str | None = None
    """Why its files cannot be used."""


class Status(Value):
    backlogs: tuple[Backlog, ...]
    memory: MemoryHealth | None
    """None if the memory service does not answer."""
    store_fault: str | None
    certificate: Certificate | None
    """None unless the gateway serves HTTPS itself."""


async def read_backlogs(db: AsyncConnection) -> tuple[Backlog, ...]:
    """Both tables hold only what is unfinished, and the log is not read."""
    row = deliveries.c
    idle = func.coalesce(row.leased_until < func.now(), True)
    oldest_s = extract("epoch", func.now() - func.min(row.owed_since).filter(idle))
    queues = await db.execute(select(row.service, func.count(), oldest_s).group_by(row.service))
    owed = {service: (count, max(seconds or 0, 0)) for service, count, seconds in queues}
    letters = select(dead_letters.c.service, func.count()).group_by(dead_letters.c.service)
    parked = {service: count for service, count in await db.execute(letters)}  # noqa: C416
    return tuple(
        Backlog(service=name, owed=count, oldest_s=seconds, dead_letters=parked.get(name, 0))
        for name in SERVICES
        for count, seconds in [owed.get(name, (0, 0))]
    )


async def ask_readiness(bus: Bus) -> dict[str, bool]:
    return dict(zip(SERVICES, await asyncio.gather(*map(bus.is_ready, SERVICES)), strict=True))


async def ask_memory(bus: Bus) -> MemoryHealth | None:
    with unless_unavailable():
        return await bus.ask(CheckMemory(), timeout=_MEMORY_S)
    return None


def store_fault(store: ObjectStore) -> str | None:
    try:
        store.check()
        with store.scratch() as folder:
            (folder / "trial").write_text("trial")
    except (Refusal, OSError) as error:
        return str(error)
    return None


def own_certificate(settings: Settings) -> Certificate | None:
    if not settings.tls_certificate:
        return None
    try:
        server_context(settings)
    except Refusal as refusal:
        return Certificate(fault=refusal.detail)
    return read_certificate(settings.tls_certificate.read_bytes())


def read_certificate(pem: bytes) -> Certificate:
    """The first of a chain is the server's own."""
    return Certificate(expires=x509.load_pem_x509_certificates(pem)[0].not_valid_after_utc)
