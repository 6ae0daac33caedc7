"""Which checks suit a home, a container and a server elsewhere, and in what order."""

import asyncio
import logging
import os
import shlex
from collections.abc import Iterator
from contextlib import aclosing

from fieldnote.cli.client.api import home_option, program
from fieldnote.cli.doctor import configuration, folders, gateway, machine, servers, work
from fieldnote.cli.doctor.findings import Check, Finding
from fieldnote.cli.home import Home
from fieldnote.cli.stack.cache import default_folder
from fieldnote.cli.stack.processes import free_port
from fieldnote.cli.stack.startup import check_https
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import status
from fieldnote.common.runtime.bus import Bus
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.objects import open_store
from fieldnote.common.runtime.settings import Settings

_CLUSTER_LOGS = "its container's log"


def examine(home: Home, url: str | None, port: int) -> Iterator[Finding]:
    # The clients would warn of the very faults that the findings tell.
    logging.getLogger().addHandler(logging.NullHandler())
    if url:
        advice = work.Advice("the server's logs", f" --url {shlex.quote(url)}")
        yield from gateway.examine(home, url, advice, is_local=False)
        return
    is_container = os.environ.get("FIELDNOTE_DATABASE_URL") and not os.path.isdir(home.folder)  # noqa: PTH112
    yield from _container() if is_container else _home(home, port)
    yield from (machine.gpu(), machine.voice(), machine.print_reader())


def _home(home: Home, port: int) -> Iterator[Finding]:
    chosen = yield from configuration.settings(database_url="", nats_url="", objects=home.objects)
    yield from machine.disks(home.folder, default_folder())
    yield from folders.cache(default_folder())
    key = (chosen.tls_key or chosen.tls_certificate) if chosen else None
    yield from folders.secrecy(home.admin_key, home.folder / "secrets.json", key)
    yield from folders.home_faults(home)
    if not os.access(machine.nearest(home.folder), os.R_OK | os.X_OK):
        return
    advice = work.Advice(str(home.logs), home_option(home))
    if addresses := home.addresses():
        yield from _servers(addresses.database_url, addresses.nats_url, advice)
        yield from gateway.examine(home, addresses.url, advice, is_local=True)
        return
    state = "is not running, or is still starting," if home.exists() else "has never run"
    fix = f"Start it with `{program()} up{advice.options}`."
    yield Check("home").problem(f"Fieldnote {state} in {home.folder}.", fix)
    if chosen:
        yield from _before_start(chosen.model_copy(update={"port": port}), advice)


def _before_start(chosen: Settings, advice: work.Advice) -> Iterator[Finding]:
    """What would stop `up`."""
    if certificate := status.own_certificate(chosen):
        yield configuration.certificate(certificate)
    try:
        port = free_port(chosen.port)
        if certificate and not certificate.fault:
            check_https(chosen)
    except Refusal as refusal:
        yield Check("ports").problem(refusal.detail, "`ss -ltnp` shows what holds a port.")
    else:
        yield Check("ports").ok(f"Port {port} is free.")
    outside = _servers(os.getenv("FIELDNOTE_DATABASE_URL"), os.getenv("FIELDNOTE_NATS_URL"), advice)
    yield from (each for each in outside if each.check != "migrations")  # `up` migrates.
    # Its trial would leave a folder that the home's owner could not use.
    if chosen.objects.is_dir() and chosen.objects.stat().st_uid == os.geteuid():
        yield work.store(status.store_fault(open_store(chosen)))


def _container() -> Iterator[Finding]:
    if not (chosen := (yield from configuration.settings())):
        return
    advice = work.Advice(_CLUSTER_LOGS)
    yield from machine.disks(chosen.objects)
    yield from folders.secrecy(chosen.admin_key_file, chosen.tls_key or chosen.tls_certificate)
    if certificate := status.own_certificate(chosen):
        yield configuration.certificate(certificate)
    yield work.store(status.store_fault(open_store(chosen)))
    urls = chosen.database_url.get_secret_value(), chosen.nats_url.get_secret_value()
    reached = _servers(*urls, advice)
    yield from reached
    sound = {each.check for each in reached} - {f.check for f in reached if f.level == "problem"}
    if "nats" in sound:
        yield from asyncio.run(_ask_services(chosen, advice))
    if "migrations" in sound:
        yield from asyncio.run(_read_backlogs(urls[0], advice))


def _servers(database_url: str | None, nats_url: str | None, advice: work.Advice) -> list[Finding]:
    found = []
    if database_url:
        found += asyncio.run(servers.postgres(database_url, advice.look_at("Postgres")))
    if nats_url:
        found += asyncio.run(servers.bus(nats_url, advice.look_at("NATS")))
    return found


async def _ask_services(chosen: Settings, advice: work.Advice) -> list[Finding]:
    bus = Bus(chosen)
    await bus.connect()
    try:
        ready, memory = await asyncio.gather(status.ask_readiness(bus), status.ask_memory(bus))
    finally:
        await bus.close()
    return [work.services(ready, advice), work.memory(memory, advice)]


async def _read_backlogs(url: str, advice: work.Advice) -> list[Finding]:
    async with aclosing(Database(url)) as database, database.connect() as db:
        backlogs = await status.read_backlogs(db)
    return [*work.backlog(backlogs, advice), work.dead_letters(backlogs, advice)]
