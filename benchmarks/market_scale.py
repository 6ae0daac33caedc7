"""Time adding articles through the HTTP API, and then a research run as the store grows.

    python -m benchmarks.market_scale FOLDER

FOLDER holds `onion_news_2017.jsonl`: Indian newspaper articles from Nishant7007/ictd on GitHub.
Those that are timed go through the API. The rest of the store is copied from them in SQL, with
all their signals and the first 500 characters of their text.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import httpx

from tests.integration.market.markets import Desk
from tests.integration.product.using import sql
from tests.integration.stack import Stack

TOPIC = "onion prices"
WARM_UP = 6
"""Postgres may keep a statement's plan from its sixth use on."""

# Copies that match the topic are older than the originals, so a run still weighs the same sources.
COPY = """
WITH originals AS MATERIALIZED (
    SELECT id, published_on - $3::int AS published_on, card, left(text, 500) AS text
    FROM analyst.sources
    WHERE url IS NOT NULL
        AND $2 = (id IN (SELECT source_id FROM analyst.signals WHERE head = 'onion'))
), copies AS MATERIALIZED (
    SELECT gen_random_uuid() AS copy_id, originals.*
    FROM generate_series(0, $1 / (SELECT count(*) FROM originals)), originals LIMIT $1
), added AS (
    INSERT INTO analyst.sources (id, added_at, published_on, reader, card, text)
    SELECT copy_id, now(), published_on, 'rules',
        card || jsonb_build_object('id', copy_id, 'published_on', published_on), text
    FROM copies
)
INSERT INTO analyst.signals (id, source_id, position, published_on, head, measure, tags, signal)
SELECT gen_random_uuid(), copy_id, position, copies.published_on, head, measure, tags, signal
FROM copies JOIN analyst.signals ON source_id = copies.id
"""
TABLES = ("analyst.sources", "analyst.signals")


def ingest(client: httpx.Client, folder: Path, count: int, at_once: int) -> float:
    """The articles are used again under other publishers, each of which makes a new source."""
    lines = (folder / "onion_news_2017.jsonl").read_text().splitlines()

    def add(number: int, line: str) -> None:
        article = json.loads(line)
        day, title, text, url = (article[name] for name in ("date", "title", "text", "url"))
        Desk(client).add(day, title, text, f"Paper {number}", url=url)

    started = perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(add, range(count), islice(cycle(lines), count)))
    return perf_counter() - started


def time_runs(client: httpx.Client, rounds: int) -> tuple[float, set[str]]:
    """The median in milliseconds, and the signals that were weighed."""
    times = []
    for _ in range(WARM_UP + rounds):
        started = perf_counter()
        run = Desk(client).research(TOPIC, stored_only=True)
        times.append(1000 * (perf_counter() - started))
    return median(times[WARM_UP:]), {signal["id"] for signal in run["signals"]}


def fill(stack: Stack, stored: int, matching: bool) -> None:
    [(count,)] = sql(stack.database_url, "SELECT count(*) FROM analyst.sources")
    sql(stack.database_url, COPY, stored - count, matching, 1000 if matching else 0)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--articles", default=1000, show_default=True)
@click.option("--at-once", default=1, show_default=True, help="Requests in flight.")
@click.option("--rounds", default=11, show_default=True)
def main(folder: Path, articles: int, at_once: int, rounds: int) -> None:
    runs = {}
    with (
        TemporaryDirectory() as home,
        Stack(Path(home, "home")) as stack,
        stack.wait_for_hindsight().client() as client,
    ):
        # The planner learns of new rows only when it is told to, so that both cases are timed.
        for table in TABLES:
            sql(stack.database_url, f"ALTER TABLE {table} SET (autovacuum_enabled = false)")
        seconds = ingest(client, folder, articles, at_once)
        print(f"{articles:,} articles added in {seconds:.1f} s, {at_once} at a time\n", flush=True)
        fill(stack, 10_000, matching=False)
        runs["10,000"] = time_runs(client, rounds)
        fill(stack, 100_000, matching=False)
        runs["100,000, before ANALYZE"] = time_runs(client, rounds)
        sql(stack.database_url, f"ANALYZE {', '.join(TABLES)}")
        runs["100,000"] = time_runs(client, rounds)
        fill(stack, 120_000, matching=True)
        runs["120,000, with 20,000 more on the topic"] = time_runs(client, rounds)
    base, weighed = runs["10,000"]
    if not weighed or any(signals != weighed for _, signals in runs.values()):
        raise click.ClickException("The runs did not weigh the same signals.")
    print("| Sources stored | A run | Times the first |\n|---|---|---|")
    for stored, (milliseconds, _) in runs.items():
        print(f"| {stored} | {milliseconds:.0f} ms | {milliseconds / base:.2f} |")


if __name__ == "__main__":
    main()
