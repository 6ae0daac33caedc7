"""`fieldnote up` and `fieldnote demo`."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from typing import TypeVar

from fieldnote.cli import terminal
from fieldnote.cli.client.api import home_option, program
from fieldnote.cli.home import Home
from fieldnote.cli.stack import startup

T = TypeVar("T")


def up(home: Home, port: int, then: Callable[[], None] | None = None, *, stay: bool = True) -> None:
    """Start everything, call `then`, and stay up until a signal comes."""

    async def supervise() -> None:
        async with startup.everything(home, port, terminal.note) as url:
            terminal.say(
                f"Fieldnote is ready at {url} (API reference: {url}/openapi.json)", "green"
            )
            terminal.say(f"Its admin key is in {home.admin_key}. Ctrl-C stops it.")
            if then:
                await asyncio.to_thread(then)
            else:  # Not the link itself: this output may be kept in a log.
                terminal.say(f"To open the web app, run `{program()} link{home_option(home)}`.")
            if stay:
                await asyncio.Future()

    try:
        until_signalled(supervise())
    except KeyboardInterrupt:
        if not stay:
            raise


def until_signalled(work: Coroutine[None, None, T]) -> T:
    """Like `asyncio.run`, but any request to stop is a Ctrl-C, and none cuts short the clean-up."""

    async def main() -> T:
        task = asyncio.ensure_future(work)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup, a hang-up stays ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(
                    number, lambda: task.cancelling() or task.cancel()
                )
        return await task

    try:
        return asyncio.run(main())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
