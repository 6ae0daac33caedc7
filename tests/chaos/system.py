"""Fieldnote under its own supervisor, with a process a service and a proxy to each server."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import get_args

from fieldnote.cli.home import Home
from fieldnote.cli.stack import hindsight, nats, postgres, services
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.children import Supervisor
from fieldnote.cli.stack.processes import LOOPBACK, answers, free_port
from fieldnote.common.contracts.messages import ServiceName
from fieldnote.common.runtime.telemetry import PROCESS_NAME
from tests.chaos.proxy import Proxy

SERVICES = get_args(ServiceName)
SERVERS = ("postgres", "nats", "hindsight")
_SETTINGS = {
    # Shorter than the defaults, so that more faults fit into a run.
    "lease_s": 4,
    "server_timeout_s": 4,
    # Eleven pools, and as many half-open connections, must fit into Postgres's hundred.
    "pool_size": 4,
}


@dataclass
class System:
    """The servers' addresses here are their own. The services know only the proxies'."""

    disk: Path
    home: Home
    url: str
    postgres: postgres.Postgres
    database_url: str
    nats: nats.Nats
    hindsight: hindsight.Hindsight
    proxies: dict[str, Proxy]


@asynccontextmanager
async def running(disk, logs, announce):
    """The whole home is on `disk`, except for its logs."""
    home, cache = Home(disk / "home"), Cache(default_folder())
    home.logs = logs
    async with AsyncExitStack() as exits:
        enter = exits.enter_async_context
        supervisor = Supervisor(home, exits.enter_context(home.claim()), announce)
        secrets = home.secrets()

        programs = await postgres.fetch(cache)
        database = postgres.Postgres(programs, home.postgres, free_port(), secrets.postgres)
        await database.prepare()
        await enter(supervisor.running(database.command(), is_ready=database.is_ready))
        database_url = await database.create_database("fieldnote", secrets.database)
        bus = nats.Nats(await nats.fetch(cache), home.nats, free_port(), secrets.nats)
        await enter(supervisor.running(bus.command(), is_ready=bus.is_ready))
        banks = await database.create_database("hindsight", secrets.hindsight_database, "vector")
        memory = hindsight.Hindsight(free_port(), secrets.hindsight, banks)

        urls = zip(SERVERS, (database_url, bus.url, memory.url), strict=True)
        proxies = {name: await enter(Proxy(url).listening()) for name, url in urls}
        settings = _SETTINGS | {
            "host": LOOPBACK,
            "port": free_port(),
            "database_url": proxies["postgres"].url,
            "nats_url": proxies["nats"].url,
            "hindsight_url": proxies["hindsight"].url,
            "hindsight_key": memory.key,
        }
        url = f"http://{LOOPBACK}:{settings['port']}"
        group, *_ = await services.commands(home, cache, settings)
        commands = [_alone(name, group) for name in SERVICES]
        commands.append(memory.command(await hindsight.fetch(cache)))
        await enter(supervisor.running(*commands, is_ready=partial(_is_up, url, memory)))
        yield System(disk, home, url, database, database_url, bus, memory, proxies)


def _alone(service, group):
    """The command of a group of services, for one only."""
    serve = group.arguments[: group.arguments.index("serve") + 1]
    environment = {**group.environment, PROCESS_NAME: service}
    return replace(group, name=service, arguments=[*serve, service], environment=environment)


async def _is_up(url, memory):
    await asyncio.sleep(0.5)
    return await memory.is_ready() and await answers(f"{url}/readyz")


async def until(condition, pause_s=0.1):
    """The first true value of `await condition()`."""
    while not (result := await condition()):  # noqa: ASYNC110
        await asyncio.sleep(pause_s)
    return result
