"""Runs services in one process until it is told to stop."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

import nats.errors
import uvloop

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.bus import Bus
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.database import Database, LoginRefused
from fieldnote.common.runtime.erasure.rows import follow_erasures
from fieldnote.common.runtime.heartbeat import repeat
from fieldnote.common.runtime.migrations import migrate
from fieldnote.common.runtime.objects import BucketUnavailable, open_store
from fieldnote.common.runtime.probes import answering_probes
from fieldnote.common.runtime.queues import Queues
from fieldnote.common.runtime.replays import require_whole
from fieldnote.common.runtime.responder import Responder
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import configure_logs, log

# Well above the number of job workers, so that a read always finds a free thread.
_THREADS = 32
_SWEEPS_PER_LEASE = 10
_PAUSE_S = 2
_TIDY_EVERY_S = 60


def serve(services: Sequence[Service[Any]], settings: Settings) -> None:
    configure_logs(settings.log_level)
    uvloop.run(_serve_until_signalled(services, settings))


async def _serve_until_signalled(services: Sequence[Service[Any]], settings: Settings) -> None:
    consuming: dict[str, Queues] = {}

    async def readiness() -> dict[str, bool]:
        return {
            service.name: service.name in consuming and await consuming[service.name].are_ready()
            for service in services
        }

    async def serve_for_ever() -> None:
        async with AsyncExitStack() as stack:
            if port := settings.metrics_port:
                await stack.enter_async_context(answering_probes(settings.host, port, readiness))
            _, queues = await _start(services, settings, stack)
            consuming.update(queues)
            stack.callback(consuming.clear)
            # A full collection would else walk every imported module, for a fifth of a second.
            gc.freeze()
            log.info("serving", services=[service.name for service in services])
            await asyncio.Future()

    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(_THREADS))
    serving = asyncio.create_task(serve_for_ever())
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, serving.cancel)
    with suppress(asyncio.CancelledError):
        await serving


@asynccontextmanager
async def running(services: Sequence[Service[Any]], settings: Settings) -> AsyncIterator[Platform]:
    """The services consume for as long as the block lasts."""
    async with AsyncExitStack() as stack:
        platform, _ = await _start(services, settings, stack)
        yield platform


async def _start(
    services: Sequence[Service[Any]], settings: Settings, stack: AsyncExitStack
) -> tuple[Platform, dict[str, Queues]]:
    url = settings.database_url.get_secret_value()
    database = Database(url, settings.pool_size, settings.server_timeout_s)
    stack.push_async_callback(database.aclose)
    await patiently(partial(_prepare, database))
    bus = Bus(settings)
    store = open_store(settings)
    with suppress(BucketUnavailable):  # Most of what a service does needs no file.
        await asyncio.to_thread(store.check)
    await asyncio.to_thread(store.clear_scratch)
    platform = Platform(settings, database, bus, store, asyncio.get_running_loop())
    contexts = [await _open(service, platform, stack) for service in services]

    await bus.connect()
    stack.push_async_callback(bus.close)
    queues_of: dict[str, Queues] = {}
    background: list[Callable[[], Coroutine[Any, Any, None]]] = [
        partial(repeat, partial(asyncio.to_thread, store.tidy), _TIDY_EVERY_S)
    ]
    for service, context in zip(services, contexts, strict=True):
        queues = queues_of[service.name] = Queues(service, context)
        await patiently(queues.declare)
        queues.subscribe()
        Responder(service, context).subscribe()
        background.append(partial(repeat, queues.sweep, settings.lease_s / _SWEEPS_PER_LEASE))
        background.append(partial(repeat, partial(follow_erasures, service, context), 1))
        for chore, seconds in service.chores.items():
            background.append(partial(repeat, partial(chore, context), seconds))
        background.extend(partial(server, context) for server in service.servers)
    await patiently(bus.broker.start)  # Each subscriber looks its queue up.

    group = await stack.enter_async_context(asyncio.TaskGroup())
    for start in background:
        stack.callback(group.create_task(start()).cancel)
    return platform, queues_of


async def _prepare(database: Database) -> None:
    await migrate(database)
    async with database.connect() as db:
        await require_whole(db)


async def patiently(step: Callable[[], Awaitable[None]]) -> None:
    """Take a step of the start, waiting for as long as Postgres or JetStream is away."""
    while True:
        try:
            return await step()
        except LoginRefused:
            raise
        except Refusal as refusal:
            if refusal.kind != "unavailable":
                raise
        except nats.errors.Error as error:
            # Such as a cluster that has no leader yet, or too few servers for the replicas.
            log.warning("JetStream is not ready", error=str(error))
        await asyncio.sleep(_PAUSE_S)


async def _open(service: Service[Any], platform: Platform, stack: AsyncExitStack) -> Context[Any]:
    service.start_counting()
    state = service.lifespan and await stack.enter_async_context(service.lifespan(platform))
    return Context(**vars(platform), state=state)
