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
from fieldnote.gateway.tables import invitations, sessions, users

MOST_SESSIONS = 20
"""Of one user. A further one ends the oldest."""

part: Service[None] = Service("gateway")


@part.handles(InviteUser)
async def invite(command: InviteUser, db: AsyncConnection, _: Settings) -> list[Event]:
    user_id = command.user_id
    events: list[Event] = [
        UserInvited(user_id=user_id, secret_hash=command.secret_hash, expires_at=command.expires_at)
    ]
    if not await db.scalar(select(users.c.id).filter_by(id=user_id)):
        events.append(UserRegistered(user_id=user_id, name=command.farmer_name, role="farmer"))
    return [*events, *await _ending(command, db, keep=0)] if command.ends_sessions else events


@part.handles(OpenSession)
async def open_session(command: OpenSession, db: AsyncConnection, _: Settings) -> list[Event]:
    if command.invitation_hash:
        # A browser that never got the reply may ask again, for the same session.
        spent_on = func.coalesce(invitations.c.session_id, command.session_id)
        usable = select(invitations.c.user_id).filter_by(hash=command.invitation_hash)
        if not await db.scalar(usable.where(spent_on == command.session_id)):
            raise Refusal("This link has been used already. Ask for a new one.", "conflict")
    opened = SessionOpened(
        **command.model_dump(exclude={"invitation_hash"}),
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
    row = {"hash": event.secret_hash, "expires_at": event.expires_at, "session_id": None}
    return [upsert(invitations, user_id=event.user_id, **row)]


@part.applies(SessionOpened)
def _(event: SessionOpened, time: datetime) -> list[Executable]:
    row = event.model_dump(include={"user_id", "device", "expires_at"})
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
