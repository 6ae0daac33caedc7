"""Brings in a file of prices."""

import asyncio
from datetime import date
from pathlib import Path
from uuid import uuid4

from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.prices.quotes import Quotes, Terms, read_quotes
from fieldnote.analyst.prices.recording import find_changes, load_overlap
from fieldnote.analyst.prices.sheets import find_rows
from fieldnote.analyst.prices.words import known_heading
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.prices import ImportPrices, PriceReport, PricesImported
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.grids import read_grids

MAX_SUBJECTS = 500
"""The commit holds a lock for each."""
MAX_SERIES = 50_000

_LISTED = 100


async def import_prices(command: ImportPrices, platform: Platform) -> list[Event]:
    """Good rows are stored, and bad ones reported by line."""
    path = await asyncio.to_thread(platform.store.path, command.file.key)
    today = platform.settings.today()
    rows, quotes = await asyncio.to_thread(read_price_file, path, command, today)
    runs = quotes.runs
    stored = await load_overlap(platform.database, runs)
    changes = await asyncio.to_thread(find_changes, runs, stored)
    report = PriceReport(
        rows=rows,
        rejected=len(quotes.faults),
        added=changes.added,
        corrected=changes.corrected,
        unchanged=changes.unchanged,
        first=min(min(run.days) for run in runs),
        last=max(max(run.days) for run in runs),
        subjects=tuple(sorted({run.series.subject for run in runs})[:_LISTED]),
        series=len(runs),
        faults=tuple(quotes.faults[:_LISTED]),
        notices=tuple(quotes.notices[:_LISTED]),
    )
    return [PricesImported(import_id=uuid4(), report=report), *changes.events]


def read_price_file(path: Path, command: ImportPrices, today: date) -> tuple[int, Quotes]:
    """How many rows it has, and what they say. A file without one good row is refused."""
    topic = read_topic(command.subject, today) if command.subject else None
    place = command.place or (topic.place if topic else None)
    terms = Terms(topic.subject if topic else None, place, command.date_order)
    rows, passed_over = find_rows(read_grids(path, known_heading), command.column)
    quotes = read_quotes(rows, terms, today)
    if not quotes.runs:
        fault = quotes.faults[0]
        raise Refusal(f"No row could be read. Line {fault.line}: {fault.text}")
    subjects = {run.series.subject for run in quotes.runs}
    if len(subjects) > MAX_SUBJECTS or len(quotes.runs) > MAX_SERIES:
        raise Refusal(
            f"The file has over {MAX_SUBJECTS} commodities or {MAX_SERIES:,} series. Split it.",
            "too_large",
        )
    headings = dict.fromkeys(row.sheet.price_heading for row in rows)
    guessed = [heading for heading in headings if not (command.column or known_heading(heading))]
    notices = [f"The column “{heading}” is read as the price." for heading in guessed]
    return len(rows), Quotes(quotes.runs, quotes.faults, [*notices, *quotes.notices, *passed_over])
