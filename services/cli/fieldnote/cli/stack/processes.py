"""Child processes that never outlive their parent."""

import asyncio
import ctypes
import os
import pwd
import random
import signal
import socket
import ssl
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from typing import IO, Any

import httpx

from fieldnote.common.contracts.refusals import Refusal

LOOPBACK = "127.0.0.1"
SERVER_PORTS = range(12_000, 32_768)
"""Below those that the system gives to clients, which could take one before its server starts."""
_next_ports = cycle(random.sample(SERVER_PORTS, len(SERVER_PORTS)))
_PR_SET_PDEATHSIG = 1
_QUOTED_LINES = 12
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_libc = ctypes.CDLL(None)


@dataclass(frozen=True)
class Command:
    name: str
    arguments: Sequence[str | Path]
    """Every user of the machine can read these, so secrets go in the environment or a file."""
    environment: Mapping[str, str] | None = None
    """All of it. Default: our own."""
    folder: Path = Path("/")
    account: pwd.struct_passwd | None = None
    niceness: int = 0
    stop_signal: signal.Signals = signal.SIGTERM
    orphan_signal: signal.Signals = signal.SIGKILL

    def options(self) -> dict[str, Any]:
        """Arguments for `Popen`. Call it on the main thread: a child dies with its thread."""
        options: dict[str, Any] = {
            "env": self.environment,
            "cwd": self.folder,
            "umask": 0o077,
            # Ctrl-C reaches the parent alone, which then stops its children in order.
            "process_group": 0,
            "preexec_fn": partial(self._prepare, os.getpid()),
        }
        if self.account:
            options |= {
                "user": self.account.pw_uid,
                "group": self.account.pw_gid,
                "extra_groups": [],
            }
        return options

    def _prepare(self, parent: int) -> None:
        os.nice(self.niceness)
        if sys.platform == "linux":
            _libc.prctl(_PR_SET_PDEATHSIG, int(self.orphan_signal))
        if os.getppid() != parent:
            os._exit(1)


async def spawn(
    command: Command, stdin: IO[bytes] | int = DEVNULL, inherit: Sequence[int] = ()
) -> asyncio.subprocess.Process:
    try:
        return await asyncio.create_subprocess_exec(
            *command.arguments,
            stdin=stdin,
            stdout=PIPE,
            stderr=STDOUT,
            pass_fds=inherit,
            **command.options(),
        )
    except OSError as error:
        raise Refusal(f"Could not run {command.name}: {error}") from error


async def run(command: Command, stdin: IO[bytes] | int = DEVNULL) -> str:
    """Run a command to its end and return what it printed."""
    process = await spawn(command, stdin)
    try:
        printed, _ = await process.communicate()
    except asyncio.CancelledError:
        kill_group(process.pid)
        await process.wait()
        raise
    output = printed.decode(errors="replace")
    if process.returncode:
        raise Refusal(f"{command.name} failed:\n{last_lines(output)}")
    return output


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def last_lines(output: str) -> str:
    return "\n".join(output.strip().splitlines()[-_QUOTED_LINES:])


def free_port(wanted: int = 0) -> int:
    """The wanted port if it is free. 0 stands for any."""
    for port in [wanted] if wanted else islice(_next_ports, len(SERVER_PORTS)):
        try:
            socket.create_server((LOOPBACK, port)).close()
        except OSError as error:
            reason = os.strerror(error.errno or 0).lower()
        else:
            return port
    raise Refusal(f"Cannot use port {port}: {reason}. Choose another with --port.")


async def answers(url: str) -> bool:
    """Whether a server on loopback answers 200."""
    # Given no transport, each client would take 20 ms to load certificates that it never uses.
    async with httpx.AsyncClient(transport=httpx.AsyncHTTPTransport(verify=_NO_TLS)) as client:
        try:
            return (await client.get(url)).is_success
        except httpx.TransportError:
            return False
