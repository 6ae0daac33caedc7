"""Lists what is remembered about a user, and forgets it: in Postgres at once, then in Hindsight."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import get_args
from uuid import UUID

from sqlalchemy import DateTime, Executable, delete, exists, func, literal, select
from sqlalchemy.dialects.postgresql import insert

from fieldnote.common.contracts.errand_views import preferences
from fieldnote.common.contracts.memory import (
    AllRemembered,
    ContextForgotten,
    DropPreferences,
    ForgetContext,
    ListRemembered,
    Note,
    PreferenceName,
    Remembered,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.telemetry import log
from fieldnote.memory import inventory
from fieldnote.memory.hindsight import Banks, HindsightDown
from fieldnote.memory.shelves import USERS
from fieldnote.memory.tables import forgettings, forgotten, notes, purged, retained

_PREFERENCES: tuple[PreferenceName, ...] = get_args(PreferenceName)
_PURGES_A_TICK = 200
_SETTLED = timedelta(minutes=5)
"""A retain that timed out may still land, so each note is removed once more after this long."""

part: Service[Banks] = Service("memory")


@part.answers(ListRemembered)
async def list_remembered(query: ListRemembered, context: Context[Banks]) -> AllRemembered:
    items, _ = await _load(query.user_id, context)
    return AllRemembered(items=tuple(items[query.skip :][: query.limit]), total=len(items))


@part.works(ForgetContext)
async def forget(command: ForgetContext, context: Context[Banks]) -> list[Event]:
    user_id = command.user_id
    items, noted = await _load(user_id, context)
    meant = [item for item in items if command.everything or item.id in command.item_ids]
    if not (meant or command.everything):
        raise Refusal("Nothing like that is remembered about you.", "not_found")
    names = [name for item in meant for name in _PREFERENCES if dict(item)[name] is not None]
    if names:
        await context.bus.send(DropPreferences(user_id=user_id, names=tuple(names)), user_id)
    if command.everything:
        return [ContextForgotten(user_id=user_id, everything=True)]
    return [inventory.forget(user_id, meant, noted)]


@part.applies(ContextForgotten)
def _(event: ContextForgotten, time: datetime) -> list[Executable]:
    user_id = event.user_id
    going = notes.c.user_id == user_id
    if not event.everything:
        going &= notes.c.id.in_(event.note_ids)
    traces = select(notes.c.id, notes.c.user_id, literal(time, DateTime(timezone=True)))
    return [
        upsert(forgettings, user_id=user_id, forgotten_at=time),
        insert(forgotten).from_select(forgotten.c.keys(), traces.where(going)),
        delete(notes).where(going),
        *(
            insert(notes)
            .values(id=note.id, user_id=user_id, noted_at=note.noted_at, note=note)
            .on_conflict_do_nothing()
            for note in event.kept
        ),
        delete(forgotten).where(forgotten.c.note_id.in_([note.id for note in event.kept])),
    ]


@part.every(seconds=1)
async def purge(context: Context[Banks]) -> None:
    """A retain that was under way leaves its mark afterwards, which calls for another removal."""
    gone = forgotten.c
    settled = gone.forgotten_at + _SETTLED
    done = exists().where(
        purged.c.note_id == gone.note_id,
        purged.c.purged_at >= gone.forgotten_at,
        (purged.c.purged_at >= settled) | (func.now() < settled),
    )
    marked = exists().where(retained.c.note_id == gone.note_id)
    owed = select(gone.note_id, gone.user_id).where(marked | ~done).limit(_PURGES_A_TICK)
    async with context.database.connect() as db:
        rows = (await db.execute(owed)).all()
    if not rows or await context.state.state() != "up":
        return
    try:
        for note_id, user_id in rows:
            await _remove(note_id, user_id, context)
    except HindsightDown as error:
        log.warning("could not forget", error=repr(error))


async def _remove(note_id: UUID, user_id: UUID, context: Context[Banks]) -> None:
    await context.state.remove(USERS.bank_of(user_id), note_id)
    async with context.database.connect() as db:
        await db.execute(delete(retained).filter_by(note_id=note_id))
        await db.execute(upsert(purged, note_id=note_id, purged_at=datetime.now(UTC)))


async def _load(user_id: UUID, context: Context[Banks]) -> tuple[list[Remembered], Sequence[Note]]:
    """The preferences are those in force, of which memory's notes may lag behind."""
    in_force = select(*preferences.c[_PREFERENCES]).filter_by(user_id=user_id)
    async with context.database.connect() as db:
        stated = (await db.execute(in_force)).first()
        noted = (await db.scalars(select(notes.c.note).filter_by(user_id=user_id))).all()
    return inventory.list_items(user_id, stated._asdict() if stated else {}, noted), noted
