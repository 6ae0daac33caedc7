"""A nats-server of our own, with JetStream, on loopback, behind a password."""

import asyncio
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from fieldnote.cli.stack import conda, debian
from fieldnote.cli.stack.cache import Cache
from fieldnote.cli.stack.processes import LOOPBACK, Command, run

_USER = "fieldnote"
_OLDEST_VERSION = (2, 10)


async def fetch(cache: Cache) -> Path:
    """The nats-server program: the machine's own if it is new enough, or else a cached one."""
    if (installed := shutil.which("nats-server")) and await _version(installed) >= _OLDEST_VERSION:
        return Path(installed).absolute()

    async def install(prefix: Path) -> None:
        if mirror := await debian.mirror():
            await debian.unpack(mirror, "nats-server", prefix, "usr/sbin/nats-server")
        else:
            await conda.install(prefix, "nats-server >=2.10")

    return await cache.fetched("nats-server", "NATS (15 MB)", install) / "bin" / "nats-server"


@dataclass(frozen=True)
class Nats:
    program: Path
    store: Path
    port: int
    password: str = field(repr=False)

    @property
    def url(self) -> str:
        return f"nats://{_USER}:{self.password}@{LOOPBACK}:{self.port}"

    def command(self) -> Command:
        listen = ["--addr", LOOPBACK, "--port", str(self.port)]
        configuration = Path(__file__).with_name("nats.conf")
        return Command(
            "nats",
            [self.program, "--config", configuration, *listen, "--js", "--store_dir", self.store],
            # The server parses a variable's value as configuration, hence the quotes.
            environment={"NATS_USER": _USER, "NATS_PASSWORD": f'"{self.password}"'},
        )

    async def is_ready(self) -> bool:
        """The server greets clients only once JetStream has recovered its store."""
        try:
            reader, writer = await asyncio.open_connection(LOOPBACK, self.port)
            try:
                return (await asyncio.wait_for(reader.readline(), 5)).startswith(b"INFO")
            finally:
                writer.close()
        except OSError:
            return False


async def _version(program: str) -> tuple[int, ...]:
    printed = await run(Command("nats-server", [program, "--version"]))
    return tuple(map(int, re.findall(r"\d+", printed)))
