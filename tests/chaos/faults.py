"""What can be done to the system. Each fault returns once it is no longer being done."""

import asyncio
import json
import os
import shutil
import signal
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from uuid import UUID

import asyncpg
import nats
import psutil

from fieldnote.common.runtime.bus import call_subject, delivery_subject
from tests.chaos import disk
from tests.chaos.system import SERVERS, SERVICES, until

POISON = "poison-"
"""In the body of each poison message, and so in its dead letter."""
_QUEUES = [
    ("understanding", "turn.started"),
    ("router", "turn.understood"),
    ("imagery", "step.planned"),
    ("explainer", "plan.finished"),
    ("gateway", "answer.written"),
]
_RESEND_S = 15
_POSTGRES_AWAY = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


async def kill(name, system, _):
    pid = await _running(name)
    with suppress(ProcessLookupError):  # Another fault has just ended it.
        os.kill(pid, signal.SIGKILL)


async def delete_store(system, _):
    pid = await _running("nats")
    # Frozen, it can neither write to the store nor be started again before the store is gone.
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGSTOP)
        shutil.rmtree(system.nats.store, ignore_errors=True)
        os.kill(pid, signal.SIGKILL)


async def stall(server, system, random):
    with system.proxies[server].stalled():
        await asyncio.sleep(random.uniform(1, 7))


async def cut(server, system, random):
    for _ in range(random.randint(1, 4)):
        system.proxies[server].cut()
        await asyncio.sleep(random.uniform(0, 0.7))


async def half_open(server, system, _):
    system.proxies[server].half_open()


async def fill_disk(system, random):
    async with disk.filled(system.disk):
        await asyncio.sleep(random.uniform(5, 10))


async def poison(system, random):
    """Ends once each message is parked. Another fault may destroy one, so it is sent again."""
    service, event_type = random.choice(_QUEUES)
    bodies = _poison(event_type, random)

    async def all_parked():
        with suppress(*_POSTGRES_AWAY):
            for mark in await _parked(system, bodies):
                del bodies[mark]
        return not bodies

    while bodies:
        with suppress(OSError, nats.errors.Error):
            client = await nats.connect(system.nats.url, allow_reconnect=False, error_cb=_ignore)
            try:
                for body in bodies.values():
                    await client.publish(call_subject("treatment.record"), body)
                    await client.jetstream().publish(delivery_subject(service, event_type), body)
            finally:
                await client.close()
            async with asyncio.timeout(_RESEND_S):
                await until(all_parked, 0.5)
        await asyncio.sleep(0.5)


FAULTS = {
    **{f"kill-{name}": partial(kill, name) for name in (*SERVICES, *SERVERS)},
    "delete-store": delete_store,
    **{
        f"{fault.__name__.replace('_', '-')}-{server}": partial(fault, server)
        for fault in (stall, cut, half_open)
        for server in SERVERS
    },
    "fill-disk": fill_disk,
    "poison": poison,
}


def schedule(kinds, count, random):
    """Rounds of faults that overlap, each with a seed. No kind comes twice before all have come."""
    rounds, deck = [], []
    while count:
        deck = deck or random.sample(kinds, len(kinds))
        size = min(random.randint(2, 8), count, len(deck))
        rounds.append([(kind, random.random()) for kind in deck[:size]])
        deck, count = deck[size:], count - size
    return rounds


async def _running(name):
    """The id of the supervisor's child, once it has one: no other process is ever signalled."""

    async def child():
        for process in psutil.Process().children():
            with suppress(psutil.Error):
                if _runs(name, process.cmdline()):
                    return process.pid
        return None

    return await until(child)


def _runs(name, arguments):
    if name in SERVICES:
        return arguments[-2:] == ["serve", name]
    return any(os.path.basename(each).startswith(name) for each in arguments[:2])  # noqa: PTH119


def _poison(event_type, random):
    """Bodies by their marks."""

    def envelope(mark, **fields):
        ids = {name: str(UUID(int=random.getrandbits(128))) for name in ("id", "correlation_id")}
        sound = ids | {"type": event_type, "time": datetime.now(UTC).isoformat()}
        return json.dumps(sound | {"data": {"inquiry": mark}} | fields).encode()

    makers = [
        lambda mark: f"{mark} is no envelope".encode(),
        lambda mark: b"\0\xff" + mark.encode() + b"\0",
        lambda mark: envelope(mark, type="never.heard_of"),
        lambda mark: envelope(mark, type="nul\0.inside"),
        lambda mark: envelope(mark, data={"inquiry\0": f"{mark}\0"}),
        envelope,
    ]
    marks = (f"{POISON}{random.getrandbits(64):016x}" for _ in makers)
    return {mark: make(mark) for mark, make in zip(marks, makers, strict=True)}


async def _parked(system, marks):
    db = await asyncpg.connect(system.database_url)
    try:
        letters = await db.fetchval("SELECT string_agg(unreadable, ' ') FROM log.dead_letters")
    finally:
        db.terminate()
    return [mark for mark in marks if mark in (letters or "")]


async def _ignore(_):
    pass
