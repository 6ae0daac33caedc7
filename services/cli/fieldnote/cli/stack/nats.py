"""A nats-server of our own, with JetStream, on loopback, behind a password."""

import asyncio
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from fieldnote.cli.stack import conda
from fieldnote.cli.stack.cache import Cache
from fieldnote.cli.stack.processes import LOOPBACK, Command, run
from fieldnote.common.contracts.refusals import Refusal

_USER = "fieldnote"
_OLDEST_VERSION = (2, 10)
_DEBIAN_SUITE = "trixie"
_DEBIAN_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


async def fetch(cache: Cache) -> Path:
    """The nats-server program: the machine's own if it is new enough, or else a cached one."""
    if (installed := shutil.which("nats-server")) and await _version(installed) >= _OLDEST_VERSION:
        return Path(installed).absolute()

    async def install(prefix: Path) -> None:
        if mirror := await _debian_mirror():
            await _unpack_from_debian(mirror, prefix)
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


async def _debian_mirror() -> str | None:
    """The mirror that this machine already uses, if it runs Debian."""
    if not (_DEBIAN_KEYRING.exists() and shutil.which("apt-get")):
        return None
    targets = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    mirrors = (await run(Command("apt-get", targets))).split()
    archives = (uri for uri in mirrors if re.search(r"(?<!linux)/debian(\.list)?/?$", uri))
    return next(archives, None)


async def _unpack_from_debian(mirror: str, prefix: Path) -> None:
    """Apt checks the signatures. It needs no root, and the machine's own lists stay as they are."""
    with TemporaryDirectory(dir=prefix.parent) as folder:
        work = Path(folder)
        for part in ("lists/partial", "archives/partial", "parts"):
            (work / part).mkdir(parents=True)
        source = f"deb [signed-by={_DEBIAN_KEYRING}] {mirror} {_DEBIAN_SUITE} main\n"
        (work / "sources.list").write_text(source)
        options = {
            "Dir::Etc::sourcelist": work / "sources.list",
            "Dir::Etc::sourceparts": work / "parts",
            "Dir::State::lists": work / "lists",
            "Dir::Cache": work,
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
            "APT::Update::Error-Mode": "any",
        }
        apt = ["apt-get", *(f"-o{name}={value}" for name, value in options.items())]
        try:
            await run(Command("apt-get", [*apt, "update"], folder=work))
            await run(Command("apt-get", [*apt, "download", "nats-server"], folder=work))
        except Refusal as error:
            raise Refusal(f"Could not fetch nats-server from Debian. {error}") from error
        await run(Command("dpkg-deb", ["dpkg-deb", "-x", *work.glob("*.deb"), work / "files"]))
        (prefix / "bin").mkdir(parents=True)
        (work / "files/usr/sbin/nats-server").rename(prefix / "bin" / "nats-server")
