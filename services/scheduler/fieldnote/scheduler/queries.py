"""What the webhook and Web Push both ask before they send."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.plot_views import follow_ups


async def is_answered(db: AsyncConnection, notice: Notice) -> bool:
    """Whether its follow-up has closed or moved since it was raised."""
    if (asked := notice.follow_up) is None:
        return False
    same = select(follow_ups.c.id).filter_by(id=asked.id, due_on=asked.due_on)
    return await db.scalar(same) is None
