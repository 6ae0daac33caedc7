"""Price series."""

from datetime import date
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field
from sqlalchemy import Row, select

from fieldnote.common.contracts.price_views import price_series, prices
from fieldnote.common.contracts.prices import (
    ImportPrices,
    NameSubject,
    PriceReport,
    PriceSeries,
    RemovePrices,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sheets import DateOrder
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Day, Name
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/prices", tags=["markets"])


class PriceForm(Body):
    subject: Name | None = Field(None, description="What is priced, in rows that do not say.")
    place: Name | None = Field(None, description="Where all of the file's markets lie.")
    column: Name | None = Field(None, description="The heading of the prices, if it is unclear.")
    date_order: DateOrder | None = Field(None, description="Default: as the dates show.")


class PriceImport(PriceReport):
    id: UUID


class PublicSeries(PriceSeries):
    days: int = Field(description="How many have a price.")
    first: date
    last: date


class DayPrice(BaseModel):
    date: date
    price: float


class SeriesWithPrices(PublicSeries):
    prices: list[DayPrice]


def _publish(row: Row[*tuple[Any, ...]]) -> PublicSeries:
    return PublicSeries(**dict(row.series), days=row.days, first=row.first, last=row.last)


@router.post(
    "",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": uploads.form_schema(PriceForm)}},
)
async def import_prices(request: Request, caller: Staff) -> PriceImport:
    """A CSV file or a workbook. Good rows are stored, and bad ones reported by line."""
    async with uploads.read_form(request, PriceForm) as (form, files):
        if len(files) > 1:
            raise Refusal("file: send one file at a time.")
        async with uploads.staged(caller.platform.store, files) as staged:
            command = ImportPrices(file=staged[0], **dict(form))
            done = await caller.send(command, (form, uploads.contents(staged)))
    return PriceImport(id=done.import_id, **dict(done.report))


@router.get("")
async def list_series(
    caller: Staff, pager: Pager, subject: Name | None = None
) -> Page[PublicSeries]:
    query = select(price_series)
    if subject:
        named = await caller.platform.bus.ask(NameSubject(words=subject))
        query = query.filter_by(subject=named.subject)
    rows, cursor = await pager.read(query, price_series.c.added_at)
    return Page(items=[_publish(row) for row in rows], next=cursor)


@router.get("/{series_id}")
async def get_series(
    series_id: UUID,
    caller: Staff,
    first: Annotated[Day, Query(alias="from")] = None,
    last: Annotated[Day, Query(alias="to")] = None,
) -> SeriesWithPrices:
    one = select(price_series).filter_by(id=series_id)
    series = _publish(await caller.find(one, f"price series {series_id}"))
    days = select(prices.c.day, prices.c.price).filter_by(series_id=series_id)
    days = days.where(prices.c.day.between(first or series.first, last or series.last))
    async with caller.platform.database.connect() as db:
        rows = await db.execute(days.order_by(prices.c.day))
    quoted = [DayPrice(date=day, price=price) for day, price in rows]
    return SeriesWithPrices(**dict(series), prices=quoted)


@router.delete("/{series_id}", status_code=204)
async def remove_series(series_id: UUID, caller: Staff) -> None:
    await caller.send(RemovePrices(series_id=series_id))


@router.delete("", status_code=204)
async def remove_subject(subject: Name, caller: Staff) -> None:
    """Every series of a subject, as after a file was sent under the wrong one."""
    await caller.send(RemovePrices(subject=subject), subject)
