"""The real Postgres and nats-server that `fieldnote up` runs, under a test's control."""

import asyncio
import secrets
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from fieldnote.cli.stack import conda, nats, postgres
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import free_port


def blocking(coroutine):
    """Run a coroutine to its end, whether or not this thread has a running loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def conda_program(name, version):
    async def install(prefix):
        await conda.install(prefix, f"{name} {version}.*")

    prefix = blocking(Cache(default_folder()).fetched(f"{name}-{version}", name, install))
    return prefix / "bin" / name


class Server:
    def __init__(self, server, log):
        self._server = server
        self._log = log

    def start(self):
        command = self._server.command()
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                command.arguments, stdout=log, stderr=log, **command.options()
            )
        while not blocking(self._server.is_ready()):
            assert self._process.poll() is None, self._log.read_text()
            time.sleep(0.02)

    def stop(self):
        self._process.send_signal(self._server.command().stop_signal)
        self._process.wait()

    remove = stop


class PostgresServer(Server):
    def __init__(self, folder):
        programs = blocking(postgres.fetch(Cache(default_folder())))
        server = postgres.Postgres(programs, folder / "data", free_port(), secrets.token_hex())
        blocking(server.prepare())
        super().__init__(server, folder / "postgres.log")

    def new_database(self):
        """The URL of an empty database, owned by a plain role as in a home."""
        name = f"test_{secrets.token_hex(6)}"
        return blocking(self._server.create_database(name, secrets.token_hex()))


class NatsServer(Server):
    def __init__(self, folder):
        program = blocking(nats.fetch(Cache(default_folder())))
        server = nats.Nats(program, folder / "store", free_port(), secrets.token_hex())
        super().__init__(server, folder / "nats.log")
        self.url = server.url
        self.store = server.store

    def kill(self):
        self._process.kill()
        self._process.wait()

    remove = kill

    def lose_store(self):
        shutil.rmtree(self.store)
