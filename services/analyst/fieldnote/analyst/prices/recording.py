"""Turns prices that were read into the events that store them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from fieldnote.analyst.prices.series import load_runs
from fieldnote.common.contracts.prices import PriceRun, PricesRecorded
from fieldnote.common.runtime.bus import MAX_MESSAGE_BYTES
from fieldnote.common.runtime.database import Database

_EVENT_BYTES = MAX_MESSAGE_BYTES // 2
_DAYS_A_RUN = 10_000
"""At 40 bytes each, they fit one event."""


@dataclass(frozen=True)
class Changes:
    events: Sequence[PricesRecorded] = ()
    added: int = 0
    corrected: int = 0
    unchanged: int = 0


async def load_overlap(database: Database, runs: Sequence[PriceRun]) -> list[PriceRun]:
    """What is stored for the same series, over the same span."""
    days = [day for run in runs for day in run.days]
    if not days:
        return []
    async with database.connect() as db:
        return await load_runs(db, (run.series for run in runs), min(days), max(days))


def find_changes(runs: Iterable[PriceRun], stored: Iterable[PriceRun]) -> Changes:
    """Only prices that are new or differ are logged, so a repeat stores nothing."""
    known = {run.series.id: dict(zip(run.days, run.prices, strict=True)) for run in stored}
    news: dict[str, list[PriceRun]] = defaultdict(list)
    added = corrected = unchanged = 0
    for run in runs:
        held = known.get(run.series.id, {})
        read = zip(run.days, run.prices, strict=True)
        differing = [(day, price) for day, price in read if held.get(day) != price]
        replacing = sum(day in held for day, _ in differing)
        added += len(differing) - replacing
        corrected += replacing
        unchanged += len(run.days) - len(differing)
        for start in range(0, len(differing), _DAYS_A_RUN):
            days, prices = zip(*differing[start : start + _DAYS_A_RUN], strict=True)
            news[run.series.subject].append(PriceRun(series=run.series, days=days, prices=prices))
    events = [
        PricesRecorded(subject=subject, runs=batch)
        for subject, each in news.items()
        for batch in _batches(each)
    ]
    return Changes(events, added, corrected, unchanged)


def _batches(runs: Iterable[PriceRun]) -> Iterator[tuple[PriceRun, ...]]:
    batch: list[PriceRun] = []
    room = _EVENT_BYTES
    for run in runs:
        size = len(run.model_dump_json().encode())
        if batch and size > room:
            yield tuple(batch)
            batch, room = [], _EVENT_BYTES
        batch.append(run)
        room -= size
    yield tuple(batch)
