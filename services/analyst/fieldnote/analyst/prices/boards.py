"""The analyst's work on the prices that a plot's owner asks for."""

import asyncio
from datetime import datetime

from sqlalchemy import Executable

from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.prices.nearby import board_of
from fieldnote.analyst.prices.series import find_series, load_latest
from fieldnote.analyst.prices.tables import price_boards
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.price_boards import KeepPriceBoard, PriceBoardKept
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service

part: Service[Tools] = Service("analyst")


@part.works(KeepPriceBoard)
async def keep_board(command: KeepPriceBoard, context: Context[Tools]) -> list[Event]:
    today = context.settings.today()
    subject = read_topic(command.crop, today).subject
    async with context.database.connect() as db:
        series = await find_series(db, subject, None)
        # A kind of the crop, such as dry chilli, stands in only if the crop itself has no price.
        prices = await load_latest(db, [s for s in series if s.subject == subject] or series)
    return [PriceBoardKept(board=await asyncio.to_thread(board_of, command, prices, today))]


@part.applies(PriceBoardKept)
def _(event: PriceBoardKept, time: datetime) -> list[Executable]:
    return [upsert(price_boards, id=event.board.id, evidence=event.board)]
