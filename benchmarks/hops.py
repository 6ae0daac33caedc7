"""Five durable hops through our handler wrapper, beside the same five transactions in DBOS.

    python -m benchmarks.hops

Each hop inserts a row of 500 bytes. Runs take turns, each in a fresh process on a fresh database
of one Postgres, with fsync on.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import uvloop

from benchmarks.hops_table import HOPS, note_table
from tests.integration.product.using import sql
from tests.integration.servers import NatsServer, PostgresServer

# Each side is imported by its own process alone.
SIDES = {
    "Fieldnote": ("benchmarks.hops_fieldnote", "pipelines"),
    "DBOS, async": ("benchmarks.hops_dbos", "async_workflows"),
    "DBOS, threads": ("benchmarks.hops_dbos", "threaded_workflows"),
}
WARM_UP = 50
ALONE = 100


class Run(NamedTuple):
    a_second: float
    cpu_ms: float
    alone_ms: float


async def repeat(pipeline: Callable[[], Awaitable[None]], count: int, at_once: int) -> list[float]:
    seconds, left = [], iter(range(count))

    async def one_after_another() -> None:
        for _ in left:
            started = time.perf_counter()
            await pipeline()
            seconds.append(time.perf_counter() - started)

    await asyncio.gather(*(one_after_another() for _ in range(at_once)))
    return seconds


def measure(side: str, database_url: str, nats_url: str, count: int, at_once: int) -> Run:
    module, name = SIDES[side]

    async def timed() -> Run:
        async with getattr(import_module(module), name)(database_url, nats_url) as pipeline:
            await repeat(pipeline, WARM_UP, at_once)
            alone = await repeat(pipeline, ALONE, 1)
            started, cpu = time.perf_counter(), time.process_time()
            await repeat(pipeline, count, at_once)
            return Run(
                a_second=count / (time.perf_counter() - started),
                cpu_ms=(time.process_time() - cpu) / count * 1000,
                alone_ms=median(alone) * 1000,
            )

    return uvloop.run(timed())


def run_afresh(side: str, postgres: PostgresServer, nats_url: str, count: int, at_once: int) -> Run:
    url = postgres.new_database()
    sql(url, f"CREATE TABLE {note_table.name} (pipeline uuid, hop int, text text)")
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        run = process.submit(measure, side, url, nats_url, count, at_once).result()
    [written] = sql(url, f"SELECT count(*), count(DISTINCT (pipeline, hop)) FROM {note_table.name}")
    if set(written) != {(WARM_UP + ALONE + count) * HOPS}:
        raise click.ClickException(f"{side} lost or doubled a row: {written}")
    return run


@click.command()
@click.option("--runs", default=5, show_default=True)
@click.option("--pipelines", "count", default=1000, show_default=True)
@click.option("--at-once", default=50, show_default=True)
def main(runs: int, count: int, at_once: int) -> None:
    found: dict[str, list[Run]] = {side: [] for side in SIDES}
    with TemporaryDirectory() as folder, ExitStack() as servers:
        postgres, nats = PostgresServer(Path(folder)), NatsServer(Path(folder))
        for server in (postgres, nats):
            server.start()
            servers.callback(server.stop)
        for _ in range(runs):
            for side, own in found.items():
                own.append(run_afresh(side, postgres, nats.url, count, at_once))
    print("| | Pipelines a second (range) | Python's CPU, each | One alone |\n|---|---|---|---|")
    for side, own in found.items():
        rates = [run.a_second for run in own]
        rate, cpu, alone = map(median, zip(*own, strict=True))
        spread = f"{min(rates):.0f} to {max(rates):.0f}"
        print(f"| {side} | {rate:.0f} ({spread}) | {cpu:.1f} ms | {alone:.1f} ms |")


if __name__ == "__main__":
    main()
