"""Replays a year of Indian news through the HTTP API, and holds the beliefs against prices.

    python -m benchmarks.onion_replay FOLDER [--every DAYS] [--half SEED]

FOLDER holds onion_news_2017.jsonl (date, url, title, text) and onion_prices_2017.csv (market, date,
modal_price), both from github.com/Nishant7007/ictd at e06c55559864. The analyst is not given the
prices.
"""

import argparse
import csv
import json
import random
import sys
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from statistics import mean, median
from typing import Any
from urllib.parse import urlsplit

from benchmarks.stack import running_stack
from tests.integration.market.markets import Desk

TOPIC = "onion prices"
WEEK = timedelta(days=7)
STEADY = 0.05
"""A smaller change from one week to the next is flat."""
TURNS = {date(2017, 8, 6): "up", date(2017, 9, 17): "down", date(2017, 10, 22): "up"}
BANDS = ((0, 0.3), (0.3, 0.45), (0.45, 0.65), (0.65, 1))

Prices = Mapping[str, Mapping[date, float]]


@dataclass(frozen=True)
class Week:
    last_day: date
    believed: str | None
    confidence: float
    before: str | None
    moved: str | None
    after: str | None
    trend: str | None


def sundays(year: int) -> Iterator[date]:
    day = date.fromisocalendar(year, 1, 7)
    while day.year == year:
        yield day
        day += WEEK


def read_prices(path: Path) -> Prices:
    prices: dict[str, dict[date, float]] = defaultdict(dict)
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            prices[row["market"]][date.fromisoformat(row["date"])] = float(row["modal_price"])
    return prices


def movement(prices: Prices, last_day: date, span: timedelta = WEEK) -> str | None:
    """Each market's median price in a week against an earlier week, and the median of those."""

    def week_of(series: Mapping[date, float], end: date) -> list[float]:
        return [price for day, price in series.items() if end - WEEK < day <= end]

    weeks = [(week_of(each, last_day - span), week_of(each, last_day)) for each in prices.values()]
    changes = [median(now) / median(then) - 1 for then, now in weeks if then and now]
    if not changes:
        return None
    change = median(changes)
    return "flat" if abs(change) < STEADY else "up" if change > 0 else "down"


def replay(desk: Desk, articles: Sequence[Mapping[str, Any]], every: int) -> None:
    waiting = deque(sorted(articles, key=lambda article: article["date"]))
    findings: Counter[str] = Counter()
    seconds, stored = [], set()
    day = next(sundays(2017))
    while day.year == 2017:
        while waiting and waiting[0]["date"] <= day.isoformat():
            each = waiting.popleft()
            publisher = urlsplit(each["url"]).hostname
            desk.add(each["date"], each["title"], each["text"], publisher, url=each["url"])
        started = time.perf_counter()
        findings[desk.research(TOPIC, as_of=day.isoformat())["finding"]] += 1
        seconds.append(time.perf_counter() - started)
        stored.update(belief["id"] for belief in desk.beliefs(TOPIC))
        day += timedelta(days=every)
    print(f"{findings.total()} runs stored {len(stored)} insights: {dict(findings.most_common())}")
    print(f"A run took {median(seconds) * 1000:.0f} ms (median)")


def belief_on(desk: Desk, day: date) -> tuple[str | None, float]:
    beliefs = desk.beliefs(TOPIC, as_of=day.isoformat())
    return (beliefs[0]["direction"], beliefs[0]["confidence"]) if beliefs else (None, 0)


def agreement(pairs: Sequence[tuple[str | None, str | None]]) -> str:
    """Of guesses with what happened: in all weeks, and in those in which prices moved."""

    def share(of: Sequence[tuple[str | None, str | None]]) -> str:
        right = sum(guess == truth for guess, truth in of)
        return f"{right} of {len(of)} ({right / len(of):.0%})"

    known = [pair for pair in pairs if pair[1]]
    return f"{share(known)} | {share([pair for pair in known if pair[1] != 'flat'])}"


def report(weeks: Sequence[Week]) -> None:
    rows = {
        "The belief": [(week.believed, week.moved) for week in weeks],
        "Always rising": [("up", week.moved) for week in weeks],
        "Always steady": [("flat", week.moved) for week in weeks],
        "Last week's prices": [(week.before, week.moved) for week in weeks],
        "The belief, against the next week": [(week.believed, week.after) for week in weeks],
        "The belief, against the past four weeks": [(week.believed, week.trend) for week in weeks],
        "Always rising, against the past four weeks": [("up", week.trend) for week in weeks],
    }
    print("\n| | All weeks | Weeks in which prices moved |\n|---|---|---|")
    for name, pairs in rows.items():
        print(f"| {name} | {agreement(pairs)} |")
    print("\n| Confidence | Weeks | Mean | Right of the week | Right of the past four |")
    print("|---|---|---|---|---|")
    for low, high in BANDS:
        if band := [week for week in weeks if week.moved and low < week.confidence <= high]:
            right = mean(week.believed == week.moved for week in band)
            in_trend = mean(week.believed == week.trend for week in band)
            claimed = mean(week.confidence for week in band)
            shares = " | ".join(f"{share:.0%}" for share in (claimed, right, in_trend))
            print(f"| {low:.0%} to {high:.0%} | {len(band)} | {shares} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=7, metavar="DAYS", help="between runs")
    parser.add_argument("--half", type=int, metavar="SEED", help="replay a random half only")
    options = parser.parse_args()
    with (options.folder / "onion_news_2017.jsonl").open(encoding="utf-8") as file:
        articles = [json.loads(line) for line in file]
    if options.half is not None:
        articles = random.Random(options.half).sample(articles, len(articles) // 2)
    prices = read_prices(options.folder / "onion_prices_2017.csv")
    with running_stack() as client:
        desk = Desk(client)
        replay(desk, articles, options.every)
        weeks = [
            Week(
                day,
                *belief_on(desk, day),
                *(movement(prices, day + n * WEEK) for n in (-1, 0, 1)),
                movement(prices, day, 4 * WEEK),
            )
            for day in sundays(2017)
        ]
        print(f"The belief changed {len(desk.changes(TOPIC))} times")
    believed = {week.last_day: week.believed for week in weeks}
    for day, direction in TURNS.items():
        print(f"{day}: believed {believed[day]}, and should believe {direction}")
    report(weeks)
    sys.exit(any(believed[day] != direction for day, direction in TURNS.items()))


if __name__ == "__main__":
    main()
