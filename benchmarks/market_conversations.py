"""Hold conversations about markets through the HTTP API, and count the turns read rightly.

    python -m benchmarks.market_conversations benchmarks/market_conversations.jsonl

The file has one JSON object a line. Each is a new user, with one plot of cotton:

    id       A name for the case.
    role     `staff` (the default) or `farmer`.
    turns    Each has `say`, and may have `new_conversation`, `expect` and `after_research`: a
             topic that the user first researches through `POST /v1/research`.

`expect` lists only what matters:

    status     The Turn's. Default: `answered`, if the assistant is `markets`.
    assistant  Default: `markets`. `other` is any other, or none.
    task, dates, language
               Of the Turn's interpretation. `task` is a `MarketTask`.
    topic      The interpretation's, whatever its case, plurals and order of words. Null: none.
    says       Words that the answer's text must hold.

The admin has researched the invented markets of `market_record.toml`.
The regions and scenes are those of `benchmarks.conversations`.
"""

import json
import statistics
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx

from benchmarks.conversations import Json, install, post
from benchmarks.stack import running_stack

RECORD = Path(__file__).with_name("market_record.toml")


@dataclass(frozen=True)
class Outcome:
    group: str
    faults: Json
    seconds: float


def load_record(admin: httpx.Client) -> None:
    for topic, market in tomllib.loads(RECORD.read_text(encoding="utf-8")).items():
        for day, publisher, text in market["sources"]:
            source = {"title": "Market report", "text": text, "publisher": publisher}
            post(admin, "/v1/sources", None, published_on=day, **source)
        for day in market["runs"]:
            post(admin, "/v1/research", topic=topic, as_of=day)


def converse(admin: httpx.Client, case: Json, show: bool) -> Iterator[Outcome]:
    user = post(admin, "/v1/users", name=case["id"], role=case.get("role", "staff"))
    village = f"Village of {case['id']}"
    plot = post(
        admin, "/v1/plots", name="PLOT-14", village=village, crop="cotton", owner_id=user["id"]
    )
    if user["role"] == "staff":
        posting = {"village_ids": [plot["village_id"]]}
        admin.put(f"/v1/users/{user['id']}/villages", json=posting).raise_for_status()
    conversation = None
    for step in case["turns"]:
        if topic := step.get("after_research"):
            post(admin, "/v1/research", user["key"], topic=topic)
        if conversation is None or step.get("new_conversation"):
            conversation = post(admin, "/v1/conversations", user["key"])["id"]
        began = time.perf_counter()
        turn = post(admin, f"/v1/conversations/{conversation}/turns", user["key"], text=step["say"])
        outcome = judge(step.get("expect", {}), turn, time.perf_counter() - began)
        if show:
            click.echo(f"> {step['say']}\n{turn['text']}\n")
        if outcome.faults:
            click.echo(f"{case['id']} {step['say']!r}: (expected, got) {outcome.faults}")
        yield outcome


def judge(expect: Json, turn: Json, seconds: float) -> Outcome:
    if expect.get("assistant", "markets") == "markets":
        expect = {"assistant": "markets", "status": "answered"} | expect
    got = (turn["interpretation"] or {}) | {"status": turn["status"], "says": turn["text"]}
    faults = {
        name: (wanted, got.get(name))
        for name, wanted in expect.items()
        if not _agrees(name, wanted, got.get(name))
    }
    of_markets = expect["assistant"] == "markets"
    group = expect.get("task", "questions back") if of_markets else "other assistants' turns"
    return Outcome(group, faults, seconds)


def _agrees(name: str, wanted: object, got: object) -> bool:
    if name == "says":
        return str(wanted).casefold() in str(got).casefold()
    if name == "topic":
        return _stems(str(wanted)) == _stems(str(got))
    return got != "markets" if wanted == "other" else wanted == got


def _stems(topic: str) -> set[str]:
    words = set(topic.casefold().split()) - {"in", "of", "for", "the"}
    return {word.removesuffix("s").removesuffix("e") for word in words}


@click.command()
@click.argument("cases_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--show", is_flag=True, help="Print every answer.")
def main(cases_file: Path, show: bool) -> None:
    cases = [json.loads(line) for line in cases_file.read_text(encoding="utf-8").splitlines()]
    with running_stack() as admin, TemporaryDirectory() as folder:
        install(admin, Path(folder))
        load_record(admin)
        outcomes = [outcome for case in cases for outcome in converse(admin, case, show)]

    for group, total in sorted(Counter(outcome.group for outcome in outcomes).items()):
        turns = [outcome for outcome in outcomes if outcome.group == group]
        right = sum(not outcome.faults for outcome in turns)
        median = statistics.median(outcome.seconds for outcome in turns)
        click.echo(f"{group}: {right} of {total} right, median {median * 1000:.0f} ms")
    click.echo(f"all turns: {sum(not one.faults for one in outcomes)} of {len(outcomes)} right")


if __name__ == "__main__":
    main()
