"""Empties Hindsight when asked, and after a replay or a restore. The shelves then fill it again."""

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.banks import BanksLevel, BanksRebuildAsked, CheckBanks, RebuildBanks
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.memory.hindsight import Banks, HindsightDown
from fieldnote.memory.shelves import BANK_PREFIX, INSIGHTS, MUST_EMPTY, USERS, VILLAGES
from fieldnote.memory.tables import emptied, retained

part: Service[Banks] = Service("memory")


@part.handles(RebuildBanks)
async def ask_for_rebuild(_: RebuildBanks, db: AsyncConnection, __: Settings) -> list[Event]:
    await db.execute(delete(emptied))
    return [BanksRebuildAsked()]


@part.every(seconds=1)
async def empty_if_due(context: Context[Banks]) -> None:
    """Marks go last, so whatever a second replica empties late is also filled again."""
    async with context.database.connect() as db:
        due = await db.scalar(select(MUST_EMPTY))
    if not due or await context.state.state() != "up":
        return
    try:
        # By Hindsight's own list, which has the banks of owners whom Postgres does not know.
        for bank in await context.state.named(BANK_PREFIX):
            await context.state.drop(bank)
    except HindsightDown as error:
        log.warning("could not empty Hindsight", error=repr(error))
        return
    async with context.database.transaction() as db:
        await db.execute(delete(retained))
        await db.execute(upsert(emptied, id=1, emptied_at=func.now()))


@part.answers(CheckBanks)
async def check_banks(_: CheckBanks, context: Context[Banks]) -> BanksLevel:
    async with context.database.connect() as db:
        emptying = bool(await db.scalar(select(MUST_EMPTY)))
        levels = [(await db.execute(shelf.level)).one() for shelf in (USERS, VILLAGES, INSIGHTS)]
    notes, pending = map(sum, zip(*levels, strict=True))
    return BanksLevel(
        hindsight=await context.state.state(),
        emptying=emptying,
        notes=notes,
        retained=0 if emptying else notes - pending,
    )
