"""Each service's share of an erasure: blanking its own tables, and what it keeps elsewhere."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import Column, Table, bindparam, func, select, type_coerce, update
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.views import Document
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.erasure.blanking import Scope, holds_personal
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.tables import erasure_rounds as rounds

_AT_ONCE = 500

ItemT = TypeVar("ItemT")


async def follow_erasures(service: Service[Any], context: Context[Any]) -> None:
    """A chore. Whatever stops it halfway, the round is still owed at its next run."""
    async with context.database.connect() as db:
        owed = (
            await db.execute(select(rounds).where(rounds.c.owed.contains([service.name])))
        ).all()
    for each in owed:
        for table in service.tables.tables.values() if service.tables else ():
            await _erase_from(table, each.scope, context)
    # After all the tables, which must not wait for what is outside.
    for each in owed:
        for eraser in service.erasers:
            await eraser(each.user_id, each.scope, context)
        done = update(rounds).filter_by(id=each.id)
        async with context.database.connect() as db:
            await db.execute(done.values(owed=func.array_remove(rounds.c.owed, service.name)))


def personal_columns(table: Table) -> list[Column[Any]]:
    def is_personal(column: Column[Any]) -> bool:
        found = isinstance(column.type, Document) and holds_personal(column.type.model)
        return bool(column.info.get("personal", found))

    return [] if table.info.get("working") else list(filter(is_personal, table.c))


def whose(table: Table) -> Column[Any]:
    """The column that holds the key, or the inquiry, of the events that write a row."""
    return next((c for c in table.c if c.info.get("whose")), table.primary_key.columns[0])


def in_batches(items: Sequence[ItemT]) -> Iterator[Sequence[ItemT]]:
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))


async def _erase_from(table: Table, scope: Scope, context: Context[Any]) -> None:
    for column in personal_columns(table):
        for ids in in_batches(sorted(scope.theirs | scope.naming | scope.quoting)):
            async with context.database.transaction() as db:
                if isinstance(column.type, Document):
                    await _erase_documents(db, column, column.type, ids, scope)
                else:
                    theirs = whose(table).in_(scope.theirs.intersection(ids))
                    await db.execute(update(table).where(theirs, column != "").values({column: ""}))


async def _erase_documents(
    db: AsyncConnection, column: Column[Any], kind: Document, ids: Sequence[UUID], scope: Scope
) -> None:
    table = column.table
    [row_id] = table.primary_key
    stored = select(row_id.label("row"), whose(table).label("whose"), type_coerce(column, JSONB))
    rows = await db.execute(stored.where(whose(table).in_(ids)).with_for_update())
    changes = [
        {"row": row, "erased": erased}
        for row, subject, data in rows
        if (erased := scope.erase(kind.model, data, [subject])) != data
    ]
    if changes:
        one = update(table).where(row_id == bindparam("row"))
        await db.execute(one.values({column: bindparam("erased", type_=JSONB)}), changes)
