"""Race the analyst against keeping the same articles in Hindsight alone.

    python -m benchmarks.market_peer FOLDER

FOLDER holds `onion_news_2017.jsonl` (Indian newspapers, from Nishant7007/ictd on GitHub) and
`wasde_2005-06-10.txt` (USDA). The peer has no language model or reranker to wait for: it embeds
each text and gives back passages, and so reads no signal and forms no belief.
"""

import asyncio
import json
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click
from hindsight_client import Hindsight

from tests.integration.market.markets import Desk
from tests.integration.stack import Stack

BANK, TOPIC = "race", "onion prices"
REPORTS, QUESTIONS = 3, 21


class Race:
    """The two sides take turns, and each lap keeps both times."""

    def __init__(self, desk: Desk, hindsight: Hindsight) -> None:
        self.desk, self.hindsight = desk, hindsight
        self.laps = defaultdict(list)

    async def lap(self, name: str, ours, theirs) -> None:
        started = perf_counter()
        ours()
        handover = perf_counter()
        await theirs()
        self.laps[name].append((handover - started, perf_counter() - handover))

    async def add(self, name: str, day: str, title: str, text: str) -> None:
        await self.lap(
            name,
            lambda: self.desk.add(day, title, text),
            lambda: self.hindsight.aretain(BANK, f"{title}\n{text}"),
        )

    async def ask(self, name: str, ours) -> None:
        for _ in range(QUESTIONS):
            await self.lap(name, ours, lambda: self.hindsight.arecall(BANK, TOPIC))


async def run(race: Race, folder: Path) -> None:
    await race.hindsight.acreate_bank(
        BANK, retain_extraction_mode="chunks", enable_observations=False
    )
    lines = (folder / "onion_news_2017.jsonl").read_text().splitlines()
    for number, article in enumerate(map(json.loads, lines)):
        day, title = article["date"], article["title"]
        await race.add("Add an article", day, title, article["text"])
        if number % 10 == 0:
            await race.add("Add a headline", day, title, title)
    report = (folder / "wasde_2005-06-10.txt").read_text()
    for copy in range(REPORTS):
        await race.add("Add a 143 KB report", "2005-06-10", f"Crop report {copy}", report)
    await race.ask("A research run", lambda: race.desk.research(TOPIC, stored_only=True))
    await race.ask("Read what is believed", lambda: race.desk.beliefs(TOPIC))


async def race_on(stack: Stack, folder: Path) -> Race:
    with stack.client() as client:
        race = Race(Desk(client), Hindsight(stack.hindsight_url, stack.hindsight_key))
        try:
            await run(race, folder)
        finally:
            await race.hindsight.aclose()
    return race


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    with TemporaryDirectory() as home, Stack(Path(home, "home")) as stack:
        race = asyncio.run(race_on(stack.wait_for_hindsight(), folder))
    print("| Through HTTP | Fieldnote | One retain or recall | Times as fast |\n|---|---|---|---|")
    for name, laps in race.laps.items():
        ours, theirs = (1000 * median(side) for side in zip(*laps, strict=True))
        print(f"| {name} | {ours:,.0f} ms | {theirs:,.0f} ms | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
