"""Invites users, and signs their browsers in and out."""

from datetime import datetime

from sqlalchemy import Executable, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sessions import (
    EndSession,
    InviteUser,
    OpenSession,
    SessionOpened,
    SessionsEnded,
    UserInvited,
)
from fieldnote.common.contracts.users import UserRegistered
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.tables import invitations, keys, sessions, users
from fieldnote.gateway.users import check_not_erased, shutting_out

MOST_SESSIONS = 20
"""Of one user. A further one ends the oldest."""
_WITHDRAWN = "Your key or sign-in has just been withdrawn."

part: Service[None] = Service("gateway")


@part.handles(InviteUser)
async def invite(command: InviteUser, db: AsyncConnection, _: Settings) -> list[Event]:
    user_id = command.user_id
    await check_not_erased(db, user_id)
    invited = UserInvited(**dict(command) | await _lineage(command, db))
    if not await db.scalar(select(users.c.id).filter_by(id=user_id)):
        return [invited, UserRegistered(user_id=user_id, name=command.farmer_name, role="farmer")]
    if not command.ends_sessions:
        return [invited]
    if command.keeps_keys:
        return [invited, *await _ending(command, db, keep=0)]
    return [invited, *await shutting_out(db, user_id, spares_link=True)]


async def _lineage(command: InviteUser, db: AsyncConnection) -> dict[str, object]:
    """A link ends with the key behind it, and gives a browser's own user no longer than it has."""
    if await db.scalar(select(keys.c.id).filter_by(id=command.made_with)):
        return {"key_id": command.made_with}
    session = (await db.execute(select(sessions).filter_by(id=command.made_with))).first()
    if session is None:
        raise Refusal(_WITHDRAWN, "forbidden")
    if session.user_id != command.user_id:
        return {"key_id": session.key_id}
    return {
        "key_id": session.key_id,
        "sessions_end_by": session.expires_at,
        "expires_at": min(command.expires_at, session.expires_at),
    }


@part.handles(OpenSession)
async def open_session(command: OpenSession, db: AsyncConnection, _: Settings) -> list[Event]:
    key_id, expires_at = command.key_id, command.expires_at
    if command.invitation_hash:
        # A browser that never got the reply may ask again, for the same session.
        spent_on = func.coalesce(invitations.c.session_id, command.session_id)
        usable = select(invitations).filter_by(hash=command.invitation_hash)
        link = (await db.execute(usable.where(spent_on == command.session_id))).first()
        if link is None:
            raise Refusal("This link has been used already. Ask for a new one.", "conflict")
        key_id, expires_at = link.key_id, min(expires_at, link.sessions_end_by or expires_at)
    elif not await db.scalar(select(keys.c.id).filter_by(id=key_id)):
        raise Refusal(_WITHDRAWN, "forbidden")
    opened = SessionOpened(
        **dict(command) | {"key_id": key_id, "expires_at": expires_at},
        by_invitation=bool(command.invitation_hash),
    )
    return [opened, *await _ending(command, db, keep=MOST_SESSIONS - 1)]


@part.handles(EndSession)
async def end_session(command: EndSession, db: AsyncConnection, _: Settings) -> list[Event]:
    ended = command.model_dump(exclude={"session_id"})
    return [SessionsEnded(**ended, session_ids=(command.session_id,))]


async def _ending(command: InviteUser | OpenSession, db: AsyncConnection, keep: int) -> list[Event]:
    own = select(sessions.c.id).filter_by(user_id=command.user_id)
    ids = tuple(await db.scalars(own.order_by(sessions.c.opened_at.desc()).offset(keep)))
    return [SessionsEnded(user_id=command.user_id, session_ids=ids)] if ids else []


@part.applies(UserInvited)
def _(event: UserInvited, time: datetime) -> list[Executable]:
    row = event.model_dump(exclude={"secret_hash"})
    return [upsert(invitations, **row, hash=event.secret_hash, session_id=None)]


@part.applies(SessionOpened)
def _(event: SessionOpened, time: datetime) -> list[Executable]:
    row = event.model_dump(include={"user_id", "device", "expires_at", "key_id"})
    opened = upsert(sessions, id=event.session_id, hash=event.secret_hash, opened_at=time, **row)
    spent = update(invitations).filter_by(user_id=event.user_id).values(session_id=event.session_id)
    return [opened, spent] if event.by_invitation else [opened]


@part.applies(SessionsEnded)
def _(event: SessionsEnded, time: datetime) -> list[Executable]:
    links = delete(invitations).filter_by(user_id=event.user_id)
    spent = links.where(invitations.c.session_id.in_(event.session_ids))
    return [
        delete(sessions).where(sessions.c.id.in_(event.session_ids)),
        links if event.ends_invitation else spent,
    ]
