"""Every row of a file's tables, read or rejected."""

from collections.abc import Iterable, Sequence
from datetime import date

from fieldnote.common.contracts.plots import Plot
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sheets import DateOrder
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.dates import Order, order_of
from fieldnote.plots.sheets.enrolment import grouped
from fieldnote.plots.sheets.entries import Entry, on_plot, read_entry
from fieldnote.plots.sheets.finding import Finder, describe, place_of
from fieldnote.plots.sheets.holdings import Holding, read_holding
from fieldnote.plots.sheets.tables import Row, Table
from fieldnote.plots.sheets.tally import Tally
from fieldnote.plots.words import tidy

Placed = list[tuple[Plot, list[Entry]]]


class Reader:
    def __init__(
        self, catalogue: Catalogue, tables: Sequence[Table], order: DateOrder | None, tally: Tally
    ) -> None:
        self._catalogue = catalogue
        self._tables = {table.name: table for table in tables}
        self._tally = tally
        # One hand keeps a whole file, so one sheet's dates speak for another's.
        dates = [
            (row, row[column])
            for table in tables
            for row in table.rows
            for column in ("date", "sown_on", "harvest_on")
            if row[column]
        ]
        self._order: Order = order or order_of(text for _, text in dates)
        if self._order == "month_first" and not order:
            tally.notice(dates[0][0], "dates are read month first, since several can only be so")

    def holdings(self) -> list[Holding]:
        """Of the enrolment sheets."""
        holdings = []
        for row in self._sound_rows(diaries=False):
            with self._tally.rejecting(row):
                tidy(row["farmer"], "farmer's name")
                holdings.append(self._holding(row))
        return holdings

    def entries(self, today: date) -> list[Entry]:
        """Of the diaries."""
        entries = []
        for row in self._sound_rows(diaries=True):
            with self._tally.rejecting(row):
                unit = self._tables[row.sheet].unit("dose")
                entry = read_entry(self._catalogue, row, unit, self._order, today)
                if (outcome := entry.spray.outcome) and not row["outcome"]:
                    self._tally.notice(row, f"its remark is read as the outcome “{outcome}”")
                entries.append(entry)
        return entries

    def place(
        self, entries: Sequence[Entry], finder: Finder, *, may_enrol: bool
    ) -> tuple[Placed, list[tuple[Holding, list[Entry]]]]:
        """The entries of known plots, and those of plots that the diary describes for enrolment."""
        placed, described = [], []
        for alike in grouped(entries, lambda entry: place_of(entry.row)).values():
            with self._tally.rejecting(*(entry.row for entry in alike)):
                row, _ = max(alike, key=lambda e: (bool(e.row["crop"]), e.spray.applied_on))
                if plot := finder.find(row):
                    placed.append((plot, alike))
                elif (
                    may_enrol and row["village"] and row["crop"] and (row["plot"] or row["farmer"])
                ):
                    described.append((self._holding(row), alike))
                elif row["plot"] or row["farmer"] or row["plot_id"]:
                    advice = "add it first" + (", or give its village and crop" * may_enrol)
                    raise Refusal(f"there is no plot {describe(row)}: {advice}")
                else:
                    raise Refusal("the plot is missing")
        return placed, described

    def diaries(self, placed: Placed) -> list[list[Entry]]:
        """One for each plot, in the file's order."""
        entries = [on_plot(self._catalogue, plot, each) for plot, alike in placed for each in alike]
        entries.sort(key=lambda entry: (entry.row.sheet, entry.row.line))
        return list(grouped(entries, lambda entry: entry.spray.plot_id).values())

    def _holding(self, row: Row) -> Holding:
        return read_holding(self._catalogue, row, self._tables[row.sheet].unit("area"), self._order)

    def _sound_rows(self, *, diaries: bool) -> Iterable[Row]:
        for table in self._tables.values():
            for row in table.rows if table.is_diary == diaries else ():
                if row.fault:
                    self._tally.reject(row, row.fault)
                else:
                    yield row
