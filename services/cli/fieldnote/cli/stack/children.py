"""Keeps a child running: logs what it prints, and starts it again when it dies."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from fieldnote.cli.home import Home
from fieldnote.cli.stack.processes import Command, kill_group, last_lines, spawn
from fieldnote.common.contracts.refusals import Refusal

LOG_BYTES = 10 * 2**20
"""Each child keeps one log of this size, and the one before it."""
_CHUNK_BYTES = 2**16
_STEADY_S = 30
"""A child that lives this long has recovered, so its next death starts the back-off afresh."""
_STOP_S = 8
_TRIES_AT_START = 3
_SLOW_START_S = 60


def back_off_s(failures: int, first: float = 0.25, longest: float = 30) -> float:
    return min(first * 2.0 ** min(failures - 1, 32), longest)


def append_to_log(log: Path, output: bytes) -> None:
    # A full disk must not stop the reading, or the child would block on its pipe.
    with suppress(OSError):
        if log.exists() and log.stat().st_size + len(output) > LOG_BYTES:
            log.replace(log.with_suffix(".log.1"))
        with log.open("ab") as file:
            file.write(output)


@dataclass
class Child:
    command: Command
    deaths: int = 0
    last_output: bytes = b""


@dataclass(frozen=True)
class Supervisor:
    home: Home
    lock: int
    """From `Home.claim`."""
    announce: Callable[[str], None]

    @asynccontextmanager
    async def running(
        self, *commands: Command, is_ready: Callable[[], Awaitable[bool]]
    ) -> AsyncIterator[None]:
        """The block begins once the children are ready, and they live until it ends."""
        children = [Child(command) for command in commands]
        async with in_background(*map(self._keep_alive, children)):
            await self._wait(children, is_ready)
            yield

    async def _wait(self, children: list[Child], is_ready: Callable[[], Awaitable[bool]]) -> None:
        slow_at = time.monotonic() + _SLOW_START_S
        # A probe that is cancelled just as it ends can swallow that, and the stop signal with it.
        while not await asyncio.shield(is_ready()):
            for child in children:
                if child.deaths >= _TRIES_AT_START:
                    name = child.command.name
                    output = last_lines(child.last_output.decode(errors="replace"))
                    raise Refusal(f"{name} cannot start. {self.home.log(name)} ends:\n{output}")
            if time.monotonic() > slow_at:
                names = " and ".join(child.command.name for child in children)
                self.announce(f"Still waiting for {names}; the logs are in {self.home.logs}")
                slow_at += _SLOW_START_S
            await asyncio.sleep(0.05)

    async def _keep_alive(self, child: Child) -> None:
        name, failures = child.command.name, 0
        while True:
            started = time.monotonic()
            try:
                ending = await self._run_once(child)
            except (Refusal, OSError) as error:
                ending = "could not be started"
                self._record(child, f"{error}\n".encode())
            child.deaths += 1
            failures = 1 if time.monotonic() - started > _STEADY_S else failures + 1
            self.announce(f"{name} {ending}; starting it again. See {self.home.log(name)}")
            await asyncio.sleep(back_off_s(failures))

    async def _run_once(self, child: Child) -> str:
        process = await spawn(child.command, inherit=[self.lock])
        logging = asyncio.create_task(self._log(child, process))
        try:
            with suppress(OSError):  # A full disk is no reason to end a child that can run.
                self.home.pid_file(child.command.name).write_text(str(process.pid))
            status = await process.wait()
        finally:
            with suppress(ProcessLookupError, TimeoutError):
                process.send_signal(child.command.stop_signal)
                await asyncio.wait_for(process.wait(), _STOP_S)
            kill_group(process.pid)
            await logging
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    async def _log(self, child: Child, process: asyncio.subprocess.Process) -> None:
        while process.stdout and (output := await process.stdout.read(_CHUNK_BYTES)):
            self._record(child, output)

    def _record(self, child: Child, output: bytes) -> None:
        child.last_output = (child.last_output + output)[-_CHUNK_BYTES:]
        append_to_log(self.home.log(child.command.name), output)


@asynccontextmanager
async def in_background(*work: Awaitable[None]) -> AsyncIterator[None]:
    """Unlike a task group, it lets the block's own error through unwrapped."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
