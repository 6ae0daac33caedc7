"""A Postgres of our own: conda-forge's build, on loopback, behind a password."""

import os
import pwd
import shutil
import signal
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

import asyncpg

from fieldnote.cli.stack import conda
from fieldnote.cli.stack.cache import Cache
from fieldnote.cli.stack.processes import LOOPBACK, Command, run
from fieldnote.common.contracts.refusals import Refusal

_SUPERUSER = "postgres"
_SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "fsync": "on",
    "jit": "off",
    # A statement may hold a password or a user's words.
    "log_min_error_statement": "panic",
    "log_checkpoints": "off",
}


async def fetch(cache: Cache) -> Path:
    """The folder that holds Postgres's programs."""

    async def install(prefix: Path) -> None:
        await conda.install(prefix, "postgresql 18.*", "pgvector")

    prefix = await cache.fetched("postgres-18", "Postgres (42 MB)", install)
    programs = prefix.resolve() / "bin"
    require_reachable(programs)
    return programs


def require_reachable(programs: Path) -> None:
    closed = [
        each for each in programs.parents if each.exists() and not each.stat().st_mode & 0o001
    ]
    if _account() and closed:
        raise Refusal(
            f"Postgres will not run as root, and other accounts cannot enter {closed[-1]}, which"
            " holds its programs. Set FIELDNOTE_CACHE to a folder that they can enter."
        )


@dataclass(frozen=True)
class Postgres:
    programs: Path
    data: Path
    port: int
    password: str = field(repr=False)

    def url(self, name: str, password: str) -> str:
        """Each database belongs to the role of the same name."""
        return f"postgresql://{name}:{password}@{LOOPBACK}:{self.port}/{name}"

    async def prepare(self) -> None:
        """Create the data folder if it is missing. No server may be running on it."""
        if not self.data.exists():
            await self._initialise()
        # After a crash, the process id in this file may have passed to some other program.
        (self.data / "postmaster.pid").unlink(missing_ok=True)
        _hand_over(self.data)

    def command(self) -> Command:
        settings = [f"--{name}={value}" for name, value in _SETTINGS.items()]
        return self._command("postgres", self.data, f"--port={self.port}", *settings)

    async def is_ready(self) -> bool:
        try:
            connection = await self._connect(_SUPERUSER)
        except (OSError, asyncpg.CannotConnectNowError, asyncpg.ConnectionDoesNotExistError):
            return False
        await connection.close()
        return True

    async def create_database(self, name: str, password: str, *extensions: str) -> str:
        """The URL of a database that only its own plain role may open. Safe to repeat."""
        server = await self._connect(_SUPERUSER)
        try:
            if not await server.fetchval("SELECT true FROM pg_roles WHERE rolname = $1", name):
                await server.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{password}'")
            if not await server.fetchval("SELECT true FROM pg_database WHERE datname = $1", name):
                await server.execute(f"CREATE DATABASE {name} OWNER {name}")
            await server.execute(f"REVOKE ALL ON DATABASE {name} FROM PUBLIC")
        finally:
            await server.close()
        for extension in extensions:
            database = await self._connect(name)
            try:
                await database.execute(f"CREATE EXTENSION IF NOT EXISTS {extension}")
            finally:
                await database.close()
        return self.url(name, password)

    async def _connect(self, database: str) -> asyncpg.Connection:
        return await asyncpg.connect(
            self.url(_SUPERUSER, self.password), database=database, ssl=False, timeout=10
        )

    async def _initialise(self) -> None:
        # The folder gets its name only once it is whole.
        draft = self.data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700, parents=True)
        _hand_over(draft)
        with TemporaryFile(dir=draft) as password:
            password.write(self.password.encode())
            password.seek(0)
            os.fchown(password.fileno(), draft.stat().st_uid, -1)
            options = [f"--username={_SUPERUSER}", "--pwfile=/dev/stdin", "--auth=scram-sha-256"]
            locale = ["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
            await run(
                self._command("initdb", draft, *options, *locale, "--encoding=UTF8"), password
            )
        draft.rename(self.data)

    def _command(self, program: str, data: Path, *options: str) -> Command:
        account = _account()
        # A child enters its folder while it is still root. Named through /proc, that folder
        # stays within its reach, however private the folders above it are.
        reachable = "/proc/self/cwd" if account else data
        return Command(
            program,
            [self.programs / program, "-D", reachable, *options],
            environment={"TZ": "UTC"},
            folder=data,
            account=account,
            stop_signal=signal.SIGINT,
            orphan_signal=signal.SIGINT,
        )


def _account() -> pwd.struct_passwd | None:
    """Who runs Postgres in place of root, whom it refuses."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None


def _hand_over(folder: Path) -> None:
    account = _account()
    if account and folder.stat().st_uid != account.pw_uid:
        for path in [*folder.rglob("*"), folder]:
            os.lchown(path, account.pw_uid, account.pw_gid)
