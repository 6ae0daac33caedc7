"""A crowd of farmers and analysts on one `fieldnote up`: errors, waits, memory and cost.

    python -m benchmarks.crowd
    python -m benchmarks.crowd --pause 0 --minutes 2    # as much as it can take

Each user acts, pauses for a random time, and acts again. One in five is an analyst.
"""

import asyncio
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import aiohttp
import click
import numpy as np
import psutil
import uvloop

from benchmarks.crowd_users import Analyst, Farmer, User, Wrong
from benchmarks.guard_village import farming_stack
from fieldnote.cli.home import Home
from tests.integration.product.using import SAMPLE, load_sample, ok, sql
from tests.integration.stack import Stack

PROCESSES = ("core", "imagery", "inference", "hindsight", "postgres", "nats")
STORED = "SELECT count(*), pg_database_size(current_database()) FROM log.events"


@dataclass
class Tally:
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    megabytes: list[list[float]] = field(default_factory=list)


def family(stack: Stack, name: str) -> list[psutil.Process]:
    process = psutil.Process(stack.pid(name))
    return [process, *process.children(recursive=True)]


def megabytes(stack: Stack) -> list[float]:
    """Proportional set sizes, which count the pages that Postgres's processes share once."""
    return [sum(p.memory_full_info().pss for p in family(stack, n)) / 2**20 for n in PROCESSES]


def cpu_seconds(stack: Stack) -> np.ndarray:
    return np.array([sum(sum(p.cpu_times()[:4]) for p in family(stack, n)) for n in PROCESSES])


async def act(user: User, pause_s: float, until: float, tally: Tally) -> None:
    actions, weights = zip(*user.habits().items(), strict=True)
    while True:
        pause = user.random.expovariate(1) * pause_s
        if time.monotonic() + pause >= until:
            return
        await asyncio.sleep(pause)
        [action] = user.random.choices(actions, weights)
        started = time.perf_counter()
        try:
            await action()
        except (Wrong, aiohttp.ClientError, TimeoutError) as error:
            tally.errors[f"{action.__name__}: {error!r}"] += 1
        else:
            tally.seconds[action.__name__].append(time.perf_counter() - started)


async def watch_memory(stack: Stack, minutes: int, tally: Tally) -> None:
    for _ in range(minutes):
        _, now = await asyncio.gather(asyncio.sleep(60), asyncio.to_thread(megabytes, stack))
        tally.megabytes.append(now)
    tally.megabytes.append(await asyncio.to_thread(megabytes, stack))


async def run(stack: Stack, count: int, minutes: int, pause_s: float) -> None:
    async with aiohttp.ClientSession(stack.url, connector=aiohttp.TCPConnector(limit=0)) as session:
        admin, users = User(session, Home(stack.home).admin_key.read_text().strip(), count), []
        for number in range(count):
            role, kind = ("farmer", Farmer) if number % 5 else ("staff", Analyst)
            made = await admin.call("POST", "/users", name=f"User {number}", role=role)
            users.append(kind(session, made["key"], number))
            await users[-1].arrive()
        tally, until = Tally(), time.monotonic() + minutes * 60
        cpu, [stored] = cpu_seconds(stack), sql(stack.database_url, STORED)
        acting = (act(user, pause_s, until, tally) for user in users)
        await asyncio.gather(watch_memory(stack, minutes, tally), *acting)
    grown = np.subtract(sql(stack.database_url, STORED)[0], stored)
    report(tally, minutes, cpu_seconds(stack) - cpu, *grown)


def report(tally: Tally, minutes: int, cpu: np.ndarray, events: int, size: int) -> None:
    print("| Action | Done | Median | 95% | 99% |\n|---|---|---|---|---|")
    for name, seconds in sorted(tally.seconds.items()):
        waits = " | ".join(f"{s * 1000:,.0f} ms" for s in np.percentile(seconds, (50, 95, 99)))
        print(f"| {name.replace('_', ' ').capitalize()} | {len(seconds):,} | {waits} |")
    done = sum(map(len, tally.seconds.values()))
    print(f"\n| MB at minute | {' | '.join(PROCESSES)} |\n{'|---' * (len(PROCESSES) + 1)}|")
    for minute, sizes in enumerate(tally.megabytes):
        print(f"| {minute} | {' | '.join(f'{size:.0f}' for size in sizes)} |")
    print(f"| CPU ms an action | {' | '.join(f'{s / done * 1000:.1f}' for s in cpu)} |")
    print(f"\n{done:,} actions, {done / minutes / 60:.1f} a second; {tally.errors.total()} errors.")
    print(f"An action logged {events / done:.1f} events, and took {size / done:,.0f} bytes in all.")
    if tally.errors:
        raise click.ClickException("\n".join(f"{n} x {e}" for e, n in tally.errors.most_common(10)))


@click.command()
@click.option("--users", default=200, show_default=True)
@click.option("--minutes", default=10, show_default=True)
@click.option("--pause", default=10.0, show_default=True, help="Mean seconds between actions.")
def main(users: int, minutes: int, pause: float) -> None:
    with farming_stack() as (stack, admin):
        load_sample(admin)
        stack.run("sources", "add", SAMPLE / "articles/moonberry.jsonl", check=True)
        ok(admin.post("/v1/research", json={"topic": "moonberry prices", "as_of": "2025-10-15"}))
        uvloop.run(run(stack, users, minutes, pause))


if __name__ == "__main__":
    main()
