"""What the webhook and Web Push both ask before they send."""

from datetime import datetime, time, timedelta

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.notices import REMINDER_DAYS, Notice
from fieldnote.common.contracts.plot_views import follow_ups
from fieldnote.common.runtime.replays import REPLAYED_AT
from fieldnote.common.runtime.settings import Settings


async def is_settled(db: AsyncConnection, notice: Notice, settings: Settings) -> bool:
    """Whether its follow-up has closed or moved since it was raised, or is the old home's.

    A home that a log was taken from lived on, and sent what fell due before the replay.
    """
    if (asked := notice.follow_up) is None:
        return False
    same = select(follow_ups.c.opened_at, REPLAYED_AT)
    row = (await db.execute(same.filter_by(id=asked.id, due_on=asked.due_on))).first()
    if row is None:
        return True
    opened_at, replayed_at = row
    day = asked.due_on + timedelta(REMINDER_DAYS if notice.stage == "reminder" else 0)
    due_at = datetime.combine(day, time(settings.notice_hour), settings.time_zone)
    return replayed_at is not None and max(opened_at, due_at) < replayed_at
