"""Doing something again and again, whatever became of the last try."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from fieldnote.common.contracts.refusals import unless_unavailable
from fieldnote.common.runtime.telemetry import log

Action = Callable[[], Awaitable[None]]


async def repeat(action: Action, seconds: float) -> None:
    task = asyncio.current_task()
    # Python 3.11's `wait_for`, which the NATS client uses, can swallow a cancellation.
    while task and not task.cancelling():
        await asyncio.sleep(seconds)
        try:
            with unless_unavailable():
                await action()
        except Exception:
            log.exception("a repeated task failed")


@asynccontextmanager
async def heartbeat(beat: Action, lease_s: float) -> AsyncIterator[None]:
    """Beat often enough that one missed beat does not lose the lease."""
    beating = asyncio.create_task(repeat(beat, lease_s / 3))
    try:
        yield
    finally:
        beating.cancel()
