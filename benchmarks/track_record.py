"""Scores a year of weekly calls on onions, first by later news alone and then by mandi prices.

    python -m benchmarks.track_record FOLDER

FOLDER is as for benchmarks.onion_replay. The calls are made before the analyst is given any price.
"""

import argparse
import json
import time
from pathlib import Path

from benchmarks.onion_replay import TOPIC, replay
from benchmarks.stack import running_stack
from tests.integration.market.markets import Desk
from tests.integration.product.using import ok


def show_record(desk: Desk, name: str) -> None:
    started = time.perf_counter()
    record = ok(desk.client.get("/v1/track-record", params={"topic": TOPIC}))
    seconds = time.perf_counter() - started
    rose = sum(call["outcome"] == "up" for call in record["calls"])
    print(
        f"{name}: {record['right']} of {record['scored']} right, no change "
        f"{record['no_change_right']}, always rising {rose}, {record['pending']} pending, "
        f"in {seconds:.2f} s"
    )


def send_prices(desk: Desk, lines: list[str], subject: str) -> None:
    files = {"file": ("prices.csv", "\n".join(lines).encode())}
    started = time.perf_counter()
    report = ok(desk.client.post("/v1/prices", files=files, data={"subject": subject}, timeout=300))
    seconds = time.perf_counter() - started
    print(f"{report['rows']:,} rows, {report['rejected']} rejected: {seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with (folder / "onion_news_2017.jsonl").open(encoding="utf-8") as file:
        articles = [json.loads(line) for line in file]
    headings, *rows = (folder / "onion_prices_2017.csv").read_text(encoding="utf-8").splitlines()
    with running_stack() as client:
        desk = Desk(client)
        replay(desk, articles, every=7)
        show_record(desk, "By later signals")
        send_prices(desk, [headings, *rows], "onion")
        show_record(desk, "By later prices")
        for times, subject in ((10, "leek"), (100, "garlic")):
            copies = [f"{copy} {row}" for copy in range(times) for row in rows]
            send_prices(desk, [headings, *copies], subject)


if __name__ == "__main__":
    main()
