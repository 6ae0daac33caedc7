"""The analyst's work on the prices that a plot's owner asks for."""

import asyncio
import math
import time
from datetime import datetime, timedelta

from sqlalchemy import Executable

from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.prices.mandi import Fetched, fetch_prices
from fieldnote.analyst.prices.nearby import board_of, updated
from fieldnote.analyst.prices.series import find_series, load_latest
from fieldnote.analyst.prices.tables import price_boards
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.price_boards import KeepPriceBoard, PriceBoardKept
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service

_DAYS_AGO = (0, 1, 2, 3, 7, 8, 9, 10)
"""The last few days, since mandis close and report late, and the same days a week before."""
_PATIENCE_S = 4
_FRESH_S = 3600

part: Service[Tools] = Service("analyst")


@part.works(KeepPriceBoard)
async def keep_board(command: KeepPriceBoard, context: Context[Tools]) -> list[Event]:
    today = context.settings.today()
    subject = read_topic(command.crop, today).subject
    fetched = await _fetch(subject, context)
    async with context.database.connect() as db:
        series = await find_series(db, subject, None)
        prices = updated(await load_latest(db, series), fetched.runs)
    # A kind of the crop, such as dry chilli, stands in only if the crop itself has no price.
    prices = [price for price in prices if price.series.subject == subject] or prices
    board = await asyncio.to_thread(board_of, command, prices, today)
    return [PriceBoardKept(board=board), *fetched.events]


async def _fetch(subject: str, context: Context[Tools]) -> Fetched:
    """Once an hour for a crop, however many ask. If it fails, stored prices show their age."""
    priced_at, now = context.state.priced_at, time.monotonic()
    if not context.settings.mandi_key or now - priced_at.get(subject, -math.inf) < _FRESH_S:
        return Fetched()
    priced_at[subject] = now
    days = [context.settings.today() - timedelta(ago) for ago in _DAYS_AGO]
    return await fetch_prices(subject, days, _PATIENCE_S, context)


@part.applies(PriceBoardKept)
def _(event: PriceBoardKept, _time: datetime) -> list[Executable]:
    return [upsert(price_boards, id=event.board.id, evidence=event.board)]
