"""Takes a file's rows into the record, a batch to a transaction.

Each batch decides under its locks, so a file that is sent twice, even at once or after a crash,
adds its rows once.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from uuid import UUID, uuid4

from fieldnote.common.contracts.messages import Envelope, Event
from fieldnote.common.contracts.plots import Plot
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.register import REGISTER
from fieldnote.common.contracts.sheets import (
    AboutSheet,
    ImportReport,
    ImportSheet,
    SheetImported,
    TrySheet,
)
from fieldnote.common.runtime.commits import Commit, committing
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.grids import read_grids
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.telemetry import in_hand
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.plots.register import village_for
from fieldnote.plots.sheets import loading
from fieldnote.plots.sheets.diary import reconcile
from fieldnote.plots.sheets.enrolment import Enrolment, grouped
from fieldnote.plots.sheets.entries import Entry
from fieldnote.plots.sheets.finding import NAMING, Finder, describe
from fieldnote.plots.sheets.headings import column_called
from fieldnote.plots.sheets.holdings import Holding
from fieldnote.plots.sheets.names import plot_key
from fieldnote.plots.sheets.reading import Placed, Reader
from fieldnote.plots.sheets.tables import Row, Table, read_tables
from fieldnote.plots.sheets.tally import Tally
from fieldnote.plots.villages import name_key

T = TypeVar("T")

_BATCH_ROWS = 250
"""A row takes two advisory locks at most, and all of Postgres has a few thousand."""
_AT_ONCE = 2
"""Each holds its file in memory, and a connection that the guard may want."""


def register_sheets(service: Service[Any]) -> None:
    turn = asyncio.Semaphore(_AT_ONCE)

    @service.works(ImportSheet)
    async def import_sheet(command: ImportSheet, context: Context[Any]) -> list[Event]:
        async with turn:
            report = await _Import(command, context, service).run()
        return [SheetImported(import_id=uuid4(), report=report)]

    @service.answers(TrySheet)
    async def try_sheet(query: TrySheet, context: Context[Any]) -> ImportReport:
        async with turn:
            return await _Import(query, context, service).run()


class _Import:
    """Work that grows with the file runs in threads, since the guard shares this event loop."""

    def __init__(self, request: AboutSheet, context: Context[Any], service: Service[Any]) -> None:
        self._request = request
        self._saves = isinstance(request, ImportSheet)
        self._may_enrol = request.by.role != "farmer"
        self._context = context
        self._service = service
        self._catalogue = load_catalogue(context.settings.catalogue)
        self._tally = Tally()

    async def run(self) -> ImportReport:
        tables, others, reader = await asyncio.to_thread(self._open)
        entries = await asyncio.to_thread(reader.entries, self._context.settings.today())
        # Before anything is saved, since it may refuse the whole file.
        only_plot = await self._only_plot(tables, [entry.row for entry in entries])
        await self._enrol(await asyncio.to_thread(reader.holdings), self._tally)
        placed = [(only_plot, entries)] if only_plot else await self._place(reader, entries)
        for batch in _batches(await asyncio.to_thread(reader.diaries, placed)):
            await self._record(batch)
        return self._tally.report(tables, others)

    def _open(self) -> tuple[list[Table], list[str], Reader]:
        grids = read_grids(self._context.store.path(self._request.file.key), column_called)
        tables, others = read_tables(grids, self._request.village)
        if not self._may_enrol and not all(table.is_diary for table in tables):
            raise Refusal("Enrolling farmers needs the role staff or admin.", "forbidden")
        return (
            tables,
            others,
            Reader(self._catalogue, tables, self._request.date_order, self._tally),
        )

    async def _only_plot(self, tables: Sequence[Table], rows: Sequence[Row]) -> Plot | None:
        """The one that was stated, or the only one there is if the diary names none."""
        stated = self._request.plot_id
        named = {plot_key(row["plot"] or row["farmer"]) for row in rows} - {""}
        if stated and len(named) > 1:
            raise Refusal(f"One plot was stated for the whole file, but it names {len(named)}.")
        has_names = any(table.columns.keys() & NAMING for table in tables)
        if not stated and (named or has_names or not rows):
            return None
        async with self._context.database.connect() as db:
            plots = await loading.visible_plots(db, self._request.by, plot_id=stated, limit=2)
        if len(plots) == 1:
            return plots[0][0]
        if stated:
            raise Refusal(f"There is no plot {stated}.", "not_found")
        raise Refusal(
            "The diary names no plot. Add a plot column, or state one for the whole file."
        )

    async def _place(self, reader: Reader, entries: Sequence[Entry]) -> Placed:
        if not entries:
            return []
        rows = [entry.row for entry in entries]
        keys = {name_key(row["village"]) for row in rows}
        async with self._context.database.connect() as db:
            villages = await loading.villages_called(db, keys)
            anywhere = "" in keys or any(row["plot_id"] for row in rows)
            ids = None if anywhere else {village.id for village in villages.values()}
            plots = await loading.visible_plots(db, self._request.by, village_ids=ids)
        finder = await asyncio.to_thread(Finder, self._catalogue, villages, plots, rows)
        placed, described = await asyncio.to_thread(
            reader.place, entries, finder, may_enrol=self._may_enrol
        )
        aside = Tally()
        enrolled = await self._enrol([holding for holding, _ in described], aside)
        self._tally.notices += aside.notices
        for holding, alike in described:
            if plot := enrolled.get(holding.row):
                self._tally.notice(holding.row, f"it adds the plot {describe(holding.row)}")
                placed.append((plot, alike))
            else:
                for entry in alike:
                    self._tally.reject(entry.row, aside.faults[holding.row])
        return placed

    async def _enrol(self, holdings: Sequence[Holding], tally: Tally) -> dict[Row, Plot]:
        plots: dict[Row, Plot] = {}
        for villagers in grouped(holdings, lambda each: name_key(each.row["village"])).values():
            namesakes = grouped(villagers, lambda each: each.person.name or each.row["plot"])
            for batch in _batches(namesakes.values()):
                together = [holding for group in batch for holding in group]
                plots |= await self._enrol_villagers(together, tally)
        return plots

    async def _enrol_villagers(self, holdings: Sequence[Holding], tally: Tally) -> dict[Row, Plot]:
        by, first = self._request.by, holdings[0].row
        async with self._locking([REGISTER]) as commit:
            try:
                village, added = await village_for(commit.db, by, first["village"])
            except Refusal as refusal:
                for holding in holdings:
                    tally.reject(holding.row, refusal.detail)
                return {}
            farmers, plots = await loading.register_of(commit.db, village.id)
            enrolment = await asyncio.to_thread(
                Enrolment, village, farmers, plots, by.user_id, tally
            )
            await asyncio.to_thread(enrolment.add, holdings)
            if enrolment.events:
                await self._save(commit, [*added, *enrolment.events])
        return enrolment.plots

    async def _record(self, batch: Sequence[list[Entry]]) -> None:
        diaries = {diary[0].spray.plot_id: diary for diary in batch}
        async with self._locking(diaries) as commit:
            records = await loading.records_of(commit.db, diaries)
            events = (
                event
                for plot_id, diary in diaries.items()
                for event in reconcile(diary, records.get(plot_id, ()), self._tally)
            )
            await self._save(commit, await asyncio.to_thread(list, events))

    @asynccontextmanager
    async def _locking(self, keys: Iterable[UUID]) -> AsyncIterator[Commit]:
        cause = in_hand.get() or Envelope.wrap(self._request)
        async with committing(self._context, self._service, cause) as commit:
            await commit.lock(keys if self._saves else ())
            yield commit

    async def _save(self, commit: Commit, events: Sequence[Event]) -> None:
        self._tally.count(events)
        if self._saves:
            await commit.emit(events)


def _batches(groups: Iterable[list[T]]) -> Iterator[list[list[T]]]:
    """A group is never split."""
    batch: list[list[T]] = []
    rows = 0
    for group in groups:
        batch.append(group)
        if (rows := rows + len(group)) >= _BATCH_ROWS:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch
