"""Reading users and inquiries back from the gateway's tables."""

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.gateway.lifecycle import Open
from fieldnote.gateway.tables import erasures, inquiries, users

NOT_ERASED = ~exists().where(erasures.c.id == users.c.id)
"""A condition on `users`, which keeps a nameless row for each who is."""


async def open_inquiries(db: AsyncConnection, condition: ColumnElement[bool]) -> list[Open]:
    rows = await db.execute(
        select(inquiries, users.c.role)
        .join(users, users.c.id == inquiries.c.user_id)
        .where(inquiries.c.answer.is_(None), condition)
        .order_by(inquiries.c.asked_at)
    )
    return [
        Open(Inquiry.model_validate(row._asdict()), row.utterance, row.started_at is not None)
        for row in rows
    ]


async def open_beside(db: AsyncConnection, inquiry: Inquiry) -> list[Open]:
    """Those that share its key."""
    column = inquiries.c.conversation_id if inquiry.conversation_id else inquiries.c.id
    return await open_inquiries(db, column == inquiry.key)
