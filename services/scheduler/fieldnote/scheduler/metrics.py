"""Follow-ups that farmers have not answered, and those that the scheduler has not yet raised."""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from fieldnote.common.contracts.notices import OVERDUE_DAYS
from fieldnote.common.contracts.plot_views import treatments
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.gauges import READ_EVERY_S, reading, shared_gauge
from fieldnote.common.runtime.service import Service
from fieldnote.scheduler.follow_ups import STALE_AFTER, notice_day
from fieldnote.scheduler.tables import timers

_MOST_COUNTED = 100_000

_OVERDUE = shared_gauge(
    "fieldnote_overdue_follow_ups",
    f"Sprays whose outcome is {OVERDUE_DAYS} to {STALE_AFTER.days} days overdue",
)
_DUE_TIMERS = shared_gauge("fieldnote_due_timers", "Plots whose notices are due, and not raised")

part: Service[None] = Service("scheduler")


@part.every(seconds=2 * READ_EVERY_S)
async def count_follow_ups(context: Context[None]) -> None:
    today, ask_on = context.settings.today(), treatments.c.ask_on
    overdue = ask_on.between(today - STALE_AFTER, today - timedelta(days=OVERDUE_DAYS))
    due = timers.c.day <= notice_day(context.settings)
    async with reading([_OVERDUE, _DUE_TIMERS]), context.database.connect() as db:
        _OVERDUE.set((await db.scalars(_count(ask_on, overdue))).one())
        _DUE_TIMERS.set((await db.scalars(_count(timers.c.day, due))).one())


def _count(indexed: ColumnElement[Any], within: ColumnElement[bool]) -> Select[int]:
    """The order and the limit keep it to a stretch of the index, however large the table."""
    stretch = select(indexed).where(within).order_by(indexed).limit(_MOST_COUNTED)
    return select(func.count()).select_from(stretch.subquery())
