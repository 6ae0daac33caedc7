import asyncio
from contextlib import suppress

from fieldnote.cli.stack.children import Supervisor


async def test_a_stop_is_heard_even_if_the_probe_would_swallow_it():
    probing, answer = asyncio.Event(), asyncio.Event()

    async def is_ready():
        probing.set()
        with suppress(asyncio.CancelledError):
            await answer.wait()
        return True

    starting = asyncio.create_task(Supervisor(None, 0, print)._wait([], is_ready))
    await probing.wait()
    starting.cancel()
    await asyncio.wait([starting])
    answer.set()
    assert starting.cancelled()
