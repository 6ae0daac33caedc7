"""What a home knows of the replay that made it, for those who must not use half of one."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.tables import replay

REPLAY_LOCK = func.hashtext("fieldnote.replay")
"""An advisory lock that a replay holds for as long as it runs."""
REPLAYED_AT = select(replay.c.finished_at).scalar_subquery()
"""Null in a home that was never replayed into."""


async def require_whole(db: AsyncConnection) -> None:
    if not await db.scalar(select(func.pg_try_advisory_xact_lock_shared(REPLAY_LOCK))):
        raise Refusal("A log is being replayed into this home. Wait until it ends.", "conflict")
    if await db.scalar(select(replay.c.last_event_id).filter_by(finished_at=None)):
        raise Refusal(
            "This home holds only part of a log. To finish it, run the same `fieldnote replay`"
            " command again.",
            "conflict",
        )
