"""Takes an erased person out of Hindsight."""

from itertools import product
from uuid import UUID

from sqlalchemy import Uuid, cast, delete, or_, select

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.erasure.blanking import Scope
from fieldnote.common.runtime.service import Service
from fieldnote.memory.hindsight import Banks, HindsightDown
from fieldnote.memory.shelves import USERS, VILLAGES
from fieldnote.memory.tables import notes, retained

part: Service[Banks] = Service("memory")


@part.erases
async def erase(user_id: UUID, scope: Scope, context: Context[Banks]) -> None:
    """Others' notes of work on their land are removed too, and retained again as now blanked."""
    if not context.settings.hindsight_url:
        return
    places = (notes.c.note[task]["region"]["id"].astext for task in ("task", "followed"))
    on_their_land = select(notes.c.id, notes.c.user_id).where(
        notes.c.user_id.in_(scope.naming), or_(*(cast(p, Uuid).in_(scope.land) for p in places))
    )
    async with context.database.connect() as db:
        blanked = (await db.execute(on_their_land)).all()
    banks = context.state
    try:
        await banks.drop(USERS.bank_of(user_id))
        for village_id, note_id in product(scope.villages, scope.notes):
            await banks.remove(VILLAGES.bank_of(village_id), note_id)
        for note_id, owner_id in blanked:
            await banks.remove(USERS.bank_of(owner_id), note_id)
    except HindsightDown as error:
        raise Refusal("Hindsight is not answering.", "unavailable") from error
    removed = retained.c.note_id.in_({*scope.notes, *(note_id for note_id, _ in blanked)})
    async with context.database.connect() as db:
        await db.execute(delete(retained).where(removed | (retained.c.owner_id == user_id)))
