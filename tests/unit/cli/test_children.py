import asyncio
from contextlib import suppress

from fieldnote.cli.stack.children import Supervisor
from fieldnote.cli.stack.processes import free_port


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


def test_picked_ports_differ_and_lie_below_those_that_clients_are_given():
    ports = {free_port() for _ in range(500)}
    assert len(ports) == 500
    assert max(ports) < 32_768
