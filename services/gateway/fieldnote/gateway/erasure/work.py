"""An erasure goes in rounds, until one finds nothing left in the log.

A round blanks the log in one transaction, which also notes that every service owes its share.
So whatever fails, the next run of the chores goes on from there.
"""

from datetime import datetime, timedelta
from typing import get_args
from uuid import UUID, uuid4

from sqlalchemy import Executable, delete, exists, func, select, true, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.erasure import EraseUser, ErasureBegun, FinishErasure, UserErased
from fieldnote.common.contracts.messages import Event, ServiceName
from fieldnote.common.contracts.refusals import Refusal, unless, unless_unavailable
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.erasure.blanking import Scope
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.tables import erasure_rounds as rounds
from fieldnote.common.runtime.tables import events
from fieldnote.gateway.erasure import editing
from fieldnote.gateway.erasure.survey import still_named, survey
from fieldnote.gateway.erasure.undoing import undo
from fieldnote.gateway.tables import erasures
from fieldnote.gateway.users import ADMIN_ID, shutting_out

_SETTLED = timedelta(minutes=5)
"""What was under way, such as a call to Hindsight, may still land. So all is done once more."""
_WATCHED = timedelta(days=1)
"""For this long, a request that was let in earlier and commits late is erased too."""

_finished = erasures.c.finished_at
_late = exists().where(events.c.actor == erasures.c.id, events.c.time > _finished)
_UNFINISHED = _finished.is_(None) | ((_finished > func.now() - _WATCHED) & _late)
_round = exists().where(rounds.c.user_id == erasures.c.id)
_DUE = select(erasures.c.id).where(
    _UNFINISHED | _round.where(func.coalesce(rounds.c.again_at <= func.now(), true())),
    ~_round.where(func.cardinality(rounds.c.owed) > 0),
)

part: Service[None] = Service("gateway")


@part.handles(EraseUser)
async def begin(command: EraseUser, db: AsyncConnection, _: Settings) -> list[Event]:
    if command.user_id == ADMIN_ID:
        raise Refusal("The built-in admin is the installation's own, and stays.", "conflict")
    return [ErasureBegun(user_id=command.user_id), *await shutting_out(db, command.user_id)]


@part.every(seconds=1)
async def advance(context: Context[None]) -> None:
    async with context.database.connect() as db:
        due = (await db.scalars(_DUE)).all()
    for user_id in due:
        with unless_unavailable():
            await _advance(user_id, context)


async def _advance(user_id: UUID, context: Context[None]) -> None:
    async with context.database.connect() as db:
        scope = await survey(db, user_id)
    await undo(user_id, scope, context)
    async with context.database.transaction() as db:
        is_done = await _next_round(db, user_id)
    if is_done:
        with unless("conflict"):
            await context.bus.send(FinishErasure(user_id=user_id))


async def _next_round(db: AsyncConnection, user_id: UUID) -> bool:
    """Whether none is needed, and that is yet to be logged."""
    # Another replica may be at it, or have been since this one looked.
    lock = func.pg_try_advisory_xact_lock(func.hashtext(f"fieldnote.erase {user_id}"))
    if not await db.scalar(select(lock)) or not await db.scalar(_DUE.filter_by(id=user_id)):
        return False
    last = select(rounds.c.scope).filter_by(user_id=user_id, again_at=None)
    earlier: Scope | None = await db.scalar(last)
    scope = await survey(db, user_id) | (earlier or Scope())
    files = await editing.blank_log(db, user_id, scope)
    if files is not None or earlier is None:
        scope |= Scope(files=frozenset(files or ()))
        new = {"id": uuid4(), "scope": scope, "owed": get_args(ServiceName), "again_at": None}
        await db.execute(upsert(rounds, user_id=user_id, **new))
        return False
    if await db.scalar(select(erasures.c.id).filter_by(id=user_id).where(_UNFINISHED)):
        return True
    await db.execute(delete(rounds).filter_by(user_id=user_id))
    return False


@part.erases
async def erase_copies(user_id: UUID, scope: Scope, context: Context[None]) -> None:
    await editing.requeue(context)
    await editing.remove_files(scope, context)


@part.handles(FinishErasure)
async def finish(command: FinishErasure, db: AsyncConnection, _: Settings) -> list[Event]:
    over = update(rounds).filter_by(user_id=command.user_id, owed=[], again_at=None)
    if not (await db.execute(over.values(scope=Scope(), again_at=func.now() + _SETTLED))).rowcount:
        raise Refusal("Another replica has gone on with it.", "conflict")
    return [UserErased(user_id=command.user_id)]


@part.applies(ErasureBegun)
def _(event: ErasureBegun, time: datetime) -> list[Executable]:
    return [insert(erasures).values(id=event.user_id, requested_at=time).on_conflict_do_nothing()]


@part.applies(UserErased)
def _(event: UserErased, time: datetime) -> list[Executable]:
    # A home that took the log in parts may hold the earlier ones unblanked. It must erase anew.
    finished = update(erasures).filter_by(id=event.user_id).where(~still_named(event.user_id))
    return [finished.values(finished_at=time)]
