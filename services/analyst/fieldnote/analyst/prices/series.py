"""Reads the stored price series."""

import asyncio
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from uuid import UUID

from sqlalchemy import ARRAY, Uuid, any_, func, literal, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.naming.periods import period_span
from fieldnote.analyst.naming.places import lies_in
from fieldnote.analyst.naming.topics import covers
from fieldnote.analyst.prices.moves import earliest_needed, measure_move
from fieldnote.analyst.prices.tables import price_series, prices
from fieldnote.common.contracts.beliefs import BeliefKey, Topic
from fieldnote.common.contracts.price_boards import EARLIER_DAYS, DatedPrice, MandiPrice
from fieldnote.common.contracts.prices import PriceMove, PriceRun, PriceSeries

_lies_in = lru_cache(maxsize=2**14)(lies_in)


async def price_move(
    db: AsyncConnection, key: BeliefKey, first: date, last: date
) -> PriceMove | None:
    """None, if no stored series speaks of this key on these days. Nothing after `last` is read."""
    if not is_priced(key, last):
        return None
    return await move_of(db, await find_series(db, key.subject, key.place), first, last)


def is_priced(key: BeliefKey, day: date) -> bool:
    """A day's prices say nothing of a forecast for another season."""
    start, end = period_span(key.period) if key.period else (day, day)
    return key.measure == "price" and start <= day <= end


async def find_series(db: AsyncConnection, subject: str, place: str | None) -> list[PriceSeries]:
    """Those of its kinds too. One that does not say where it is from speaks of no named place."""
    topic = Topic(words="", subject=subject)
    priced = await db.scalars(select(price_series.c.subject).distinct())
    kinds = [each for each in priced if covers(topic, BeliefKey(subject=each, measure="price"))]
    if not kinds:
        return []
    stored = await db.scalars(
        select(price_series.c.series).where(price_series.c.subject.in_(kinds))
    )
    return [
        series
        for series in stored
        if not place or any(_lies_in(own, place) for own in (series.market, *series.places) if own)
    ]


async def fullest(
    db: AsyncConnection, series: Iterable[PriceSeries], first: date, limit: int
) -> tuple[UUID, ...]:
    """Those with the most prices from a day on."""
    ids = await db.scalars(
        select(prices.c.series_id)
        .where(prices.c.series_id == any_(literal([each.id for each in series], ARRAY(Uuid))))
        .where(prices.c.day >= first)
        .group_by(prices.c.series_id)
        .order_by(func.count().desc(), prices.c.series_id)
        .limit(limit)
    )
    return tuple(ids)


async def move_of(
    db: AsyncConnection, series: Iterable[PriceSeries], first: date, last: date
) -> PriceMove | None:
    runs = await load_runs(db, series, earliest_needed(first), last)
    return await asyncio.to_thread(measure_move, runs, first, last) if runs else None


async def load_latest(db: AsyncConnection, series: Iterable[PriceSeries]) -> list[MandiPrice]:
    """The last price of each, beside one to compare it with."""
    by_id = {each.id: each for each in series}
    newest = (
        select(prices.c.day, prices.c.price)
        .filter_by(series_id=price_series.c.id)
        .order_by(prices.c.day.desc())
        .limit(1)
    )
    latest = newest.lateral()
    weeks_before = latest.c.day - EARLIER_DAYS[-1], latest.c.day - EARLIER_DAYS[0]
    earlier = newest.where(prices.c.day.between(*weeks_before)).lateral()
    rows = await db.execute(
        select(price_series.c.id, latest, earlier)
        .select_from(price_series.join(latest, true()).outerjoin(earlier, true()))
        .where(price_series.c.id == any_(literal(list(by_id), ARRAY(Uuid))))
    )
    return [
        MandiPrice(
            series=by_id[id_],
            latest=DatedPrice(day=day, price=price),
            earlier=earlier_day and DatedPrice(day=earlier_day, price=earlier_price),
        )
        for id_, day, price, earlier_day, earlier_price in rows
    ]


async def load_runs(
    db: AsyncConnection, series: Iterable[PriceSeries], first: date, last: date
) -> list[PriceRun]:
    """Those that have a price on any of these days."""
    by_id = {each.id: each for each in series}
    if not by_id:
        return []
    rows = await db.execute(
        select(prices.c.series_id, func.array_agg(prices.c.day), func.array_agg(prices.c.price))
        .where(prices.c.series_id == any_(literal(list(by_id), ARRAY(Uuid))))
        .where(prices.c.day.between(first, last))
        .group_by(prices.c.series_id)
    )
    return [PriceRun(series=by_id[id_], days=days, prices=values) for id_, days, values in rows]
