"""Hold conversations that move between the three assistants, and count the turns read rightly.

    python -m benchmarks.mixed_conversations benchmarks/mixed_conversations.jsonl

The file has one JSON object a line: an `id`, a `role` and `turns`. Each is a new user, who owns
PLOT-14 (cotton) and Canal field (chilli) in a village with Survey 1, 2 and 3, beside the region
Tank Bed. A turn is `[text, task, subject]`, and may have the name of a selected plot after those.
The task is `imagery`, `markets` or one of the plots assistant's. The subject is the region, the
start of the topic, or the plot; null accepts any.
"""

import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
import httpx

from benchmarks.stack import running_stack
from tests.integration.product import fields
from tests.integration.product.farming import add_plot
from tests.integration.product.using import Conversation, ok


class Outcome(NamedTuple):
    say: str
    task: str
    fault: str
    wrong_place: bool
    seconds: float


def prepare(admin: httpx.Client) -> None:
    fields.add_scenes(admin)
    fields.add_prices(admin)
    ok(admin.post("/v1/regions", json={"name": "Tank Bed", "geometry": fields.outline(0, 30)}))


def play(admin: httpx.Client, case: dict[str, Any]) -> Iterator[Outcome]:
    user = ok(admin.post("/v1/users", json={"name": case["id"], "role": case["role"]}))
    own = add_plot(admin, owner_id=user["id"], geometry=fields.outline(0))
    canal = add_plot(admin, own["village"], owner_id=user["id"], name="Canal field", crop="chilli")
    fields.add_neighbours(admin, own["village"])
    if case["role"] == "staff":
        posting = {"village_ids": [own["village_id"]]}
        ok(admin.put(f"/v1/users/{user['id']}/villages", json=posting))
    ids = {plot["name"]: plot["id"] for plot in (own, canal)}
    headers = {"Authorization": f"Bearer {user['key']}"}
    with httpx.Client(base_url=admin.base_url, headers=headers, timeout=300, trust_env=False) as me:
        chat = Conversation(me)
        for text, task, subject, *selected in case["turns"]:
            began = time.perf_counter()
            turn = chat.say(text, plot_id=ids[selected[0]] if selected else None)
            yield _judge(text, task, subject, turn, time.perf_counter() - began)


def _judge(text: str, task: str, subject: str | None, turn: Any, seconds: float) -> Outcome:
    read = defaultdict(lambda: None, turn["interpretation"] or {})
    done = read["task"] if read["assistant"] == "plots" else read["assistant"]
    place = read["region"] or read["plot"]
    about = read["topic"] or (place["name"] if place else "")
    fits = subject is None or about.casefold().startswith(subject.casefold())
    right = done == task and fits and turn["status"] in ("answered", "no_imagery")
    fault = "" if right else f"{done} on {about!r}, {turn['status']}: {turn['text'][:100]!r}"
    wrong_place = bool(place and not fits and turn["status"] == "answered")
    return Outcome(text, task, fault, wrong_place, seconds)


def report(outcomes: list[Outcome]) -> None:
    by_task = defaultdict(list)
    for outcome in outcomes:
        by_task[outcome.task].append(outcome)
        if outcome.fault:
            click.echo(f"{outcome.say!r}: expected {outcome.task}, got {outcome.fault}")
    for task, its in (*sorted(by_task.items()), ("all turns", outcomes)):
        right, median = sum(not one.fault for one in its), statistics.median(o.seconds for o in its)
        click.echo(f"{task}: {right} of {len(its)} right, median {median * 1000:.0f} ms")
    click.echo(f"answers about the wrong place: {sum(one.wrong_place for one in outcomes)}")


@click.command()
@click.argument("cases_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(cases_file: Path) -> None:
    cases = map(json.loads, cases_file.read_text(encoding="utf-8").splitlines())
    with running_stack() as admin:
        prepare(admin)
        report([outcome for case in cases for outcome in play(admin, case)])


if __name__ == "__main__":
    main()
