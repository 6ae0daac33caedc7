"""The three kinds of bank, and how Hindsight is kept level with Postgres."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    DateTime,
    Select,
    Subquery,
    Uuid,
    cast,
    delete,
    exists,
    func,
    literal,
    select,
    true,
)

from fieldnote.common.contracts import belief_views, plot_views
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.gauges import reading
from fieldnote.common.runtime.replays import REPLAYED_AT
from fieldnote.common.runtime.telemetry import log
from fieldnote.memory import insights, lore, notes, tables
from fieldnote.memory.hindsight import BankMissing, Banks, HindsightDown, Memory
from fieldnote.memory.lag import Lag
from fieldnote.memory.tables import retained

_RETAIN_BATCH = 25
_URGENT_BATCH = 8

BANK_PREFIX = "fieldnote-"
MUST_EMPTY = ~exists().where(func.coalesce(tables.emptied.c.emptied_at >= REPLAYED_AT, true()))
"""A rebuild has been asked for, or the tables have been replayed or restored since the last."""
INSTALLATION = UUID(int=0)
"""The owner of the one bank of insights."""


@dataclass(frozen=True)
class Shelf:
    """A bank for each user, for each village, or for the installation."""

    kind: str
    entries: Subquery
    """Has `id`, `noted_at`, `note`, and the `owner_id` of its bank."""
    sentence: Callable[[Any], str]
    tags: Callable[[Any], list[str]]

    def bank_of(self, owner_id: UUID) -> str:
        return f"{BANK_PREFIX}{self.kind}-{owner_id}"

    @cached_property
    def lag(self) -> Lag:
        return Lag(self.kind)

    @property
    def level(self) -> Select[int, int]:
        """How many entries it has, and how many of them are pending."""
        return select(func.count(), func.count().filter(self._pending)).select_from(self.entries)

    async def catch_up(self, context: Context[Banks]) -> None:
        """The bank that has waited longest comes first."""
        entry = self.entries.c
        oldest = func.min(entry.noted_at)
        owners = select(entry.owner_id, func.count(), oldest).where(self._pending)
        async with reading(self.lag.gauges()), context.database.connect() as db:
            behind = (await db.execute(owners.group_by(entry.owner_id).order_by(oldest))).all()
            emptying = behind and await db.scalar(select(MUST_EMPTY))
        pending, stuck_since = sum(count for _, count, _ in behind), None
        if emptying or (behind and await context.state.state() != "up"):
            return self.lag.found(pending, behind[0][-1])
        for owner_id, count, since in behind:
            self.lag.found(pending, stuck_since or since)
            try:
                await self._retain_pending(owner_id, context)
                pending -= count
            except HindsightDown as error:
                stuck_since = stuck_since or since
                log.warning("could not retain", error=repr(error))
        return self.lag.found(pending, stuck_since)

    async def rank(
        self, owner_id: UUID, query: str, context: Context[Banks], tags: Sequence[str] = ()
    ) -> list[str]:
        return await self.search(
            owner_id, lambda bank: context.state.rank(bank, query, tags), context
        )

    async def search(
        self,
        owner_id: UUID,
        ask: Callable[[str], Awaitable[list[str]]],
        context: Context[Banks],
        urgent: ColumnElement[bool] | None = None,
    ) -> list[str]:
        """Asks a bank, once it is level.

        Given `urgent`, it waits only for the newest few of those entries, however long the backlog.
        """

        async def level_and_ask() -> list[str]:
            if urgent is None:
                await self._retain_pending(owner_id, context)
            else:
                await self._retain_newest(owner_id, urgent, _URGENT_BATCH, context)
            return await ask(self.bank_of(owner_id))

        try:
            return await level_and_ask()
        except BankMissing:
            await self._unmark(owner_id, context)
            return await level_and_ask()

    async def _retain_pending(self, owner_id: UUID, context: Context[Banks]) -> None:
        while await self._retain_newest(owner_id, true(), _RETAIN_BATCH, context):
            pass

    async def _retain_newest(
        self, owner_id: UUID, among: ColumnElement[bool], most: int, context: Context[Banks]
    ) -> bool:
        """Whether any was pending."""
        newest = select(self.entries).filter_by(owner_id=owner_id).where(among)
        newest = newest.order_by(self.entries.c.noted_at.desc())
        async with context.database.connect() as db:
            batch = (await db.execute(newest.where(self._pending).limit(most))).all()
        if not batch:
            return False
        # Retaining makes the bank anew, after which its loss would never be noticed.
        if not await context.state.has(self.bank_of(owner_id)):
            await self._unmark(owner_id, context)
        memories = [
            Memory(row.id, row.noted_at, self.sentence(row.note), self.tags(row.note))
            for row in batch
        ]
        await context.state.retain(self.bank_of(owner_id), memories)
        async with context.database.connect() as db:
            for row in batch:
                mark = {"note_id": row.id, "noted_at": row.noted_at, "owner_id": owner_id}
                await db.execute(upsert(retained, **mark))
        return True

    async def _unmark(self, owner_id: UUID, context: Context[Banks]) -> None:
        """For when Hindsight has been emptied or replaced."""
        async with context.database.connect() as db:
            await db.execute(delete(retained).filter_by(owner_id=owner_id))

    @property
    def _pending(self) -> ColumnElement[bool]:
        """A note that has changed, or whose village was merged, is pending again."""
        entry = self.entries.c
        return ~exists().where(
            retained.c.note_id == entry.id,
            retained.c.noted_at == entry.noted_at,
            retained.c.owner_id == entry.owner_id,
        )


USERS = Shelf(
    "user",
    select(tables.notes, tables.notes.c.user_id.label("owner_id")).subquery(),
    notes.sentence,
    notes.tags,
)

VILLAGES = Shelf(
    "village",
    select(plot_views.notes, plot_views.plots.c.village_id.label("owner_id"))
    .join(plot_views.plots, plot_views.plots.c.id == plot_views.notes.c.plot_id)
    .subquery(),
    lore.sentence,
    lore.tags,
)

INSIGHTS = Shelf(
    "insights",
    select(
        *belief_views.calls.c["id", "subject", "held_on"],
        belief_views.calls.c.call.label("note"),
        func.timezone("UTC", cast(belief_views.calls.c.held_on, DateTime)).label("noted_at"),
        literal(INSTALLATION, Uuid).label("owner_id"),
    ).subquery(),
    insights.sentence,
    insights.tags,
)
