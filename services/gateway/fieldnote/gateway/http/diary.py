"""The spray diary as a file that can be imported again."""

import asyncio
import csv
from collections.abc import AsyncIterator, Iterable, Sequence
from datetime import date
from decimal import Decimal
from io import StringIO
from tempfile import TemporaryFile
from typing import IO
from uuid import UUID

import xlsxwriter
from sqlalchemy import ColumnElement, select
from xlsxwriter.worksheet import Worksheet

from fieldnote.common.contracts.plot_views import farmers, plots, treatments, villages
from fieldnote.common.contracts.plots import Plot, Treatment
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.cells import as_text
from fieldnote.common.runtime.database import Database
from fieldnote.gateway.tables import users

Cell = str | date | Decimal | float | None
Pages = AsyncIterator[list[list[Cell]]]

_WIDTHS = {
    "village": 16, "farmer": 22, "plot": 14, "date": 12, "product": 24, "pest": 18,
    "cost (₹)": 10, "dose": 14, "outcome": 10, "cause": 16, "current crop": 13, "sowing date": 12,
    "area (acres)": 12, "farmer id": 38, "plot id": 38,
}  # fmt: skip
_PLOTS_A_PAGE = 50


async def read_pages(database: Database, which: ColumnElement[bool]) -> Pages:
    """A few plots at a time, so that a slow download holds no connection."""
    in_order = select(plots.c.id).where(which).order_by(plots.c.added_at, plots.c.id)
    async with database.connect() as db:
        ids = list(await db.scalars(in_order))
    for start in range(0, len(ids), _PLOTS_A_PAGE):
        yield await _read_page(database, ids[start : start + _PLOTS_A_PAGE])


async def _read_page(database: Database, ids: Sequence[UUID]) -> list[list[Cell]]:
    described = (
        select(plots.c.plot, villages.c.village, farmers.c.farmer, users.c.name)
        .join_from(plots, villages, villages.c.id == plots.c.village_id)
        .outerjoin(farmers, farmers.c.id == plots.c.owner_id)
        .outerjoin(users, users.c.id == plots.c.owner_id)
        .where(plots.c.id.in_(ids))
    )
    sprayed = (
        select(treatments.c.treatment)
        .where(treatments.c.plot_id.in_(ids))
        .order_by(treatments.c.applied_on, treatments.c.recorded_at)
    )
    async with database.connect() as db:
        places = {
            plot.id: (village.name, farmer.name if farmer else user or "", plot)
            for plot, village, farmer, user in await db.execute(described)
        }
        sprays = sorted(await db.scalars(sprayed), key=lambda spray: ids.index(spray.plot_id))
    return [_row(*places[spray.plot_id], spray) for spray in sprays]


def _row(village: str, farmer: str, plot: Plot, spray: Treatment) -> list[Cell]:
    season = plot.seasons[-1]
    cause = (spray.cause_said or spray.cause) if spray.outcome else None
    cost = None if spray.cost is None else round(spray.cost, 2)
    return [
        *(village, farmer, plot.name, spray.applied_on, spray.product.said, spray.target.said),
        *(cost, spray.dose, spray.outcome, cause, season.crop, season.sown_on),
        *(plot.area_acres, str(plot.owner_id), str(plot.id)),
    ]


async def as_csv(pages: Pages) -> AsyncIterator[str]:
    yield "\ufeff" + _csv([list(_WIDTHS)])  # Without the mark, Excel garbles Hindi and Telugu.
    async for page in pages:
        yield _csv(page)


def _csv(rows: Iterable[list[Cell]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue()


async def as_xlsx(pages: Pages) -> IO[bytes]:
    """A temporary file, built on disk a page at a time."""
    file = TemporaryFile()  # noqa: SIM115
    options = {"constant_memory": True, "default_date_format": "dd-mmm-yyyy"}
    book = xlsxwriter.Workbook(file, options)
    sheet = book.add_worksheet("Spray diary")
    sheet.add_write_handler(str, _write_text)
    sheet.write_row(0, 0, list(_WIDTHS), book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    for column, width in enumerate(_WIDTHS.values()):
        sheet.set_column(column, column, width)
    written = 1
    try:
        async for page in pages:
            if written + len(page) > sheet.xls_rowmax:
                raise Refusal(
                    "Excel cannot hold so many rows. Export a village, or CSV.", "too_large"
                )
            await asyncio.to_thread(_write_page, sheet, written, page)
            written += len(page)
    finally:
        await asyncio.to_thread(book.close)
    file.seek(0)
    return file


def _write_page(sheet: Worksheet, first: int, page: list[list[Cell]]) -> None:
    for at, row in enumerate(page, first):
        sheet.write_row(at, 0, row)


def _write_text(sheet: Worksheet, row: int, column: int, text: str, style: object = None) -> int:
    """Never a formula or a link. The writer would also take `<r>…</r>` for its own markup."""
    text += " " * text.endswith("</r>")
    return int(sheet.write_string(row, column, text, style)) if text else 0
