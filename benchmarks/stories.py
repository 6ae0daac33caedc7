"""Score how copies of one story are told from independent reports.

    python -m benchmarks.stories FOLDER

FOLDER holds `onion_news_2017.jsonl` (articles from Nishant7007/ictd on GitHub), which this script
edits as papers do, and `headline_similarity.jsonl` (the SemEval STS headlines of 2013 to 2015 from
brmson/dataset-sts, each pair scored from 0 to 5 by crowd workers).
"""

import json
import random
import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import click

from fieldnote.analyst.reading.signals import read_signals
from fieldnote.analyst.sources.intake import new_source
from fieldnote.analyst.sources.stories import Telling, group_stories
from fieldnote.common.contracts.sources import Document

DAY = date(2017, 1, 1)


def reworded(text: str) -> str:
    chance = random.Random(text)
    return re.sub(r"\b[a-z]+\b", lambda word: "thus" if chance.random() < 0.1 else word[0], text)


EDITS: dict[str, Callable[[str], str]] = {
    "An article and a retitled copy": lambda text: text,
    "An article and its first third": lambda text: text[: len(text) // 3],
    "An article and a copy with a tenth of its words changed": reworded,
    "An article and a copy with new figures": lambda text: re.sub(
        r"\d+", lambda figure: str(int(figure[0]) + 3), text
    ),
}


def telling(title: str, text: str, day: date) -> Telling:
    card = new_source(Document(title=title, text=text, published_on=day), "pasted", day).source
    return Telling(card, text, read_signals(title, text, day))


def report(name: str, pairs: Iterable[tuple[Telling, Telling]]) -> None:
    merged = [len(set(group_stories(pair).values())) == 1 for pair in pairs]
    print(f"| {name} | {len(merged):,} | {sum(merged) / len(merged):.1%} |")


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    articles = [
        telling(row["title"], row["text"], DAY)
        for row in read_lines(folder / "onion_news_2017.jsonl")
        if "onion" in row["title"].lower()
    ]
    next_day = DAY + timedelta(days=1)
    print("| Pair, a day apart | Pairs | Taken as one story |\n|---|---|---|")
    for name, edit in EDITS.items():
        report(name, ((each, telling("Markets", edit(each.text), next_day)) for each in articles))
    headlines = read_lines(folder / "headline_similarity.jsonl")
    for name, scores in {"differ (under 4)": (0, 4), "agree (4 or more)": (4, 6)}.items():
        pairs = (
            (telling(row["a"], "", DAY), telling(row["b"], "", next_day))
            for row in headlines
            if scores[0] <= float(row["score"]) < scores[1]
        )
        report(f"Two headlines that {name}", pairs)


if __name__ == "__main__":
    main()
