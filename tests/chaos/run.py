"""One run: start, load, rounds of faults with a wait for recovery after each, and the verdict."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from random import Random

import httpx

from fieldnote.cli.stack.children import in_background
from tests.chaos import load, sabotage, system
from tests.chaos.clients import PATIENCE_S, Abandoned, Client, History
from tests.chaos.faults import FAULTS
from tests.chaos.oracle import Oracle
from tests.chaos.system import until

_ONSET_S = 3
"""The faults of a round begin within this long of each other."""


@dataclass
class Round:
    faults: list[str]
    ready_s: float
    """From the end of its last fault until every service and Hindsight were ready."""
    caught_up_s: float
    """From then too, until every client had its answer to what it was waiting for."""


@dataclass
class Result:
    history: History = field(default_factory=History)
    rounds: list[Round] = field(default_factory=list)
    blind_checks: list[str] | None = None
    """None unless the oracle's first verdict was clean."""


async def run(folder, rounds, random, say):
    result = Result()
    history = result.history
    async with AsyncExitStack() as exits:
        fieldnote = await exits.enter_async_context(
            system.running(folder / "disk", folder / "logs", lambda _: None)
        )

        def connect(key):
            client = Client(fieldnote.url, key, history, Random(random.random()))
            exits.push_async_callback(client.http.aclose)
            return client

        admin = connect(fieldnote.home.admin_key.read_text().strip())
        await load.add_forest(admin)
        users = [connect(await _new_key(admin)) for _ in load.TASKS]
        oracle = Oracle(fieldnote, history, admin, users)
        say("Started")
        try:
            await _strike_under_load(fieldnote, users, rounds, result, say)
            async with asyncio.timeout(PATIENCE_S):
                await until(oracle.is_settled, 0.5)
        except TimeoutError:
            waiting = [user.doing for user in users if user.doing]
            history.violations.append(f"it did not recover. Clients wait for: {waiting}")
            return result
        say("Settled")
        for name, check in oracle.checks.items():
            with suppress(Abandoned):  # A request failed, which its client has written down.
                history.violations.extend([f"{name}: {each}" async for each in check()])
        if not history.violations:
            result.blind_checks = await sabotage.blind_checks(oracle)
    return result


async def _strike_under_load(fieldnote, users, rounds, result, say):
    stopping = asyncio.Event()
    working = asyncio.gather(
        *(load.work(user, task, stopping) for user, task in zip(users, load.TASKS, strict=True))
    )
    async with in_background(working):
        for faults in rounds:
            known = len(result.history.violations)
            async with asyncio.timeout(PATIENCE_S):
                result.rounds.append(done := await _strike(fieldnote, users, faults))
            names = " ".join(name for name, _ in faults)
            say(f"{names}: ready in {done.ready_s:.1f} s, caught up in {done.caught_up_s:.1f} s")
            for violation in result.history.violations[known:]:
                say(f"  {violation[:600]}")
            if working.done():
                working.result()
        stopping.set()
        await asyncio.wait_for(working, PATIENCE_S)


async def _strike(fieldnote, users, faults):
    async def strike(name, random):
        await asyncio.sleep(random.uniform(0, _ONSET_S))
        await FAULTS[name](fieldnote, random)

    await asyncio.gather(*(strike(name, Random(seed)) for name, seed in faults))
    ended = time.monotonic()

    async def is_ready():
        try:
            response = await users[0].http.get("/readyz")
        except httpx.TransportError:
            return False
        return response.is_success and response.json()["hindsight"] == "up"

    async def has_caught_up():
        return all(user.since > ended for user in users)

    await until(is_ready, 0.5)
    ready_s = time.monotonic() - ended
    await until(has_caught_up)
    return Round([name for name, _ in faults], ready_s, time.monotonic() - ended)


async def _new_key(admin):
    """A request that had to be repeated is answered without its secret."""
    while True:
        user = await admin.write("/v1/users", json={"name": "tester", "role": "staff"})
        if user.get("key"):
            return user["key"]
