"""Brings a home up in order, and down in the reverse."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import count
from urllib.parse import urlsplit

from fieldnote.cli.home import Addresses, Home
from fieldnote.cli.settings import read_settings
from fieldnote.cli.stack import hindsight, nats, postgres, services
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.children import Supervisor, back_off_s, in_background
from fieldnote.cli.stack.processes import LOOPBACK, answers, free_port
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import open_store
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.tls import server_context

_HINDSIGHT_START_S = 900
"""Long enough for the first download."""
_USUAL_PORTS = {"DATABASE_URL": 5432, "NATS_URL": 4222}


@asynccontextmanager
async def everything(home: Home, port: int, announce: Callable[[str], None]) -> AsyncIterator[str]:
    """Yields the gateway's URL once it is ready. Hindsight may still be starting."""
    async with AsyncExitStack() as exits:
        startup = _Startup(home, announce, exits)
        port = free_port(port)
        url = f"http://{LOOPBACK}:{port}"
        # A mistyped setting is better met now than after the downloads.
        chosen = read_settings(database_url="", nats_url="", objects=home.objects, port=port)
        if chosen.tls_certificate:
            check_https(chosen)
        await asyncio.to_thread(open_store(chosen).check)

        database_url = await _outside_server("DATABASE_URL") or await startup.start_database()
        nats_url = await _outside_server("NATS_URL") or await startup.start_nats()
        services_ready = asyncio.Event()
        if hindsight_url := _outside("HINDSIGHT_URL"):
            hindsight_key, patience = _outside("HINDSIGHT_KEY"), {}
        else:
            memory = await startup.start_hindsight(chosen, after=services_ready)
            hindsight_url, hindsight_key = memory.url, memory.key
            patience = {"hindsight_start_s": _HINDSIGHT_START_S}

        announce("Starting the services")
        settings = {
            "host": LOOPBACK,
            "port": port,
            "database_url": database_url,
            "nats_url": nats_url,
            "hindsight_url": hindsight_url,
            "hindsight_key": hindsight_key,
            **patience,
        }
        commands = await services.commands(home, startup.cache, settings)
        home.publish(Addresses(url, database_url, nats_url, hindsight_url, hindsight_key))
        is_ready = partial(answers, f"{url}/readyz")
        async with startup.supervisor.running(*commands, is_ready=is_ready):
            services_ready.set()
            yield url


@asynccontextmanager
async def database(home: Home, announce: Callable[[str], None]) -> AsyncIterator[str]:
    """The URL of a home's database. If the home is not running, Postgres alone is started."""
    if addresses := home.addresses():
        yield addresses.database_url
    elif url := await _outside_server("DATABASE_URL"):
        yield url
    else:
        async with AsyncExitStack() as exits:
            yield await _Startup(home, announce, exits).start_database()


class _Startup:
    """Claims a home and starts its servers, each of which stops when `exits` closes."""

    def __init__(self, home: Home, announce: Callable[[str], None], exits: AsyncExitStack) -> None:
        self.supervisor = Supervisor(home, exits.enter_context(home.claim()), announce)
        self.cache = Cache(default_folder(), announce)
        self._home = home
        self._announce = announce
        self._exits = exits
        self._secrets = home.secrets()
        self._postgres: postgres.Postgres | None = None

    async def start_database(self) -> str:
        server = await self._running_postgres()
        return await server.create_database("fieldnote", self._secrets.database)

    async def start_nats(self) -> str:
        program = await nats.fetch(self.cache)
        server = nats.Nats(program, self._home.nats, free_port(), self._secrets.nats)
        await self._start(server)
        return server.url

    async def start_hindsight(self, chosen: Settings, after: asyncio.Event) -> hindsight.Hindsight:
        """Returns at once. The server's slow start waits for `after`, so as not to delay it."""
        database_url = await (await self._running_postgres()).create_database(
            "hindsight", self._secrets.hindsight_database, "vector"
        )
        reflection = hindsight.reflection_settings(chosen)
        server = hindsight.Hindsight(free_port(), self._secrets.hindsight, database_url, reflection)
        await self._exits.enter_async_context(in_background(self._keep_hindsight(server, after)))
        return server

    async def _keep_hindsight(self, server: hindsight.Hindsight, after: asyncio.Event) -> None:
        for failures in count(1):
            try:
                command = server.command(await hindsight.fetch(self.cache))
                await after.wait()
                async with self.supervisor.running(command, is_ready=server.is_ready):
                    self._announce("Long-term memory is up")
                    await asyncio.Future()
            except (Refusal, OSError) as error:
                pause_s = back_off_s(failures, first=30, longest=3600)
                self._announce(
                    f"Long-term memory is off, and all else works. Next try in {pause_s:.0f} s."
                    f" {error}"
                )
                await asyncio.sleep(pause_s)

    async def _running_postgres(self) -> postgres.Postgres:
        if self._postgres is None:
            programs = await postgres.fetch(self.cache)
            self._postgres = postgres.Postgres(
                programs, self._home.postgres, free_port(), self._secrets.postgres
            )
            await self._postgres.prepare()
            await self._start(self._postgres)
        return self._postgres

    async def _start(self, server: postgres.Postgres | nats.Nats) -> None:
        running = self.supervisor.running(server.command(), is_ready=server.is_ready)
        await self._exits.enter_async_context(running)


def check_https(settings: Settings) -> None:
    server_context(settings)
    port = settings.public_port()
    if port == settings.port:
        raise Refusal(f"--public-url and --port cannot share port {port}.")
    try:
        socket.create_server((settings.tls_host, port)).close()
    except OSError as error:
        raise Refusal(f"Cannot use port {port} of --public-url: {error.strerror}.") from error


async def _outside_server(setting: str) -> str:
    """The URL in a setting, if any. The services would wait for ever on a wrong one."""
    if not (url := _outside(setting)):
        return ""
    try:
        parts = urlsplit(url)
        if parts.hostname:
            address = (parts.hostname, parts.port or _USUAL_PORTS[setting])
            _, writer = await asyncio.wait_for(asyncio.open_connection(*address), 10)
            writer.close()
    except ValueError:
        # The error would quote part of the URL, which may be its password.
        raise Refusal(f"FIELDNOTE_{setting} is not a valid URL.") from None
    except OSError as error:
        raise Refusal(f"Nothing answers at FIELDNOTE_{setting}: {error!r}") from error
    return url


def _outside(setting: str) -> str:
    return os.environ.get(f"FIELDNOTE_{setting}", "")
