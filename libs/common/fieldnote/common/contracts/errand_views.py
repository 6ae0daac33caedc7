"""The views through which other services read watches and preferences."""

from uuid import UUID

from sqlalchemy import Column, DateTime, Double, Table, Text, Uuid, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.errand_talk import WatchStatus
from fieldnote.common.contracts.requests import RegionName
from fieldnote.common.contracts.views import Document, published
from fieldnote.common.contracts.watches import Watch, WatchState

watches = Table(
    "published_watches",
    published,
    Column("id", Uuid),
    Column("user_id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("due_at", DateTime(timezone=True)),
    Column("checked_at", DateTime(timezone=True)),
    Column("trouble", Text),
    Column("watch", Document(Watch)),
    Column("state", Document(WatchState)),
    schema="scheduler",
)

preferences = Table(
    "published_preferences",
    published,
    Column("user_id", Uuid),
    Column("unit", Text),
    Column("major_ha", Double),
    Column("usual_place", Document(RegionName)),
    schema="understanding",
)


async def load_watches(db: AsyncConnection, user_id: UUID) -> list[WatchStatus]:
    """Oldest first."""
    own = select(watches).filter_by(user_id=user_id).order_by(watches.c.added_at)
    return [WatchStatus.model_validate(row._asdict()) for row in await db.execute(own)]
