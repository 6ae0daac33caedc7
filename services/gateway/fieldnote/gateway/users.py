"""Registers users, and issues and revokes their keys."""

import asyncio
from collections.abc import Collection
from datetime import datetime
from functools import partial
from uuid import UUID, uuid5

from sqlalchemy import Executable, delete, exists, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sessions import SessionsEnded
from fieldnote.common.contracts.users import (
    IssueKey,
    KeyIssued,
    KeysRevoked,
    RegisterUser,
    RevokeKeys,
    UserRegistered,
)
from fieldnote.common.runtime.bus import Idempotency
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.runner import patiently
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.tables import events
from fieldnote.gateway.keys import hash_key, id_of_key, new_key, write_key
from fieldnote.gateway.tables import erasures, invitations, keys, sessions, users

ADMIN_ID = UUID("3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10")
"""The same in every home, so that a new admin key opens the conversations of a replayed log."""
MOST_KEYS = 100

part: Service[None] = Service("gateway")


async def provide_admin_key(platform: Platform) -> None:
    """A key that was changed, or whose file was deleted, may have been read, so it is revoked."""
    path = platform.settings.admin_key_file
    if chosen := platform.settings.admin_key:
        await patiently(partial(_replace_admin_key, hash_key(chosen.get_secret_value()), platform))
    elif path and not await asyncio.to_thread(path.exists):
        key = new_key()
        await patiently(partial(_replace_admin_key, hash_key(key), platform))
        await asyncio.to_thread(write_key, path, key)


async def _replace_admin_key(key_hash: str, platform: Platform) -> None:
    """Once for each key, however many replicas start. So a revoked key stays revoked."""
    once = Idempotency(command_id=uuid5(ADMIN_ID, key_hash), fingerprint=key_hash)
    # A replayed log has the events that the command caused, but not its reply.
    issued = exists().where(events.c.correlation_id == once.command_id)
    in_use = exists().where(keys.c.hash == key_hash)
    state = select(exists().where(users.c.id == ADMIN_ID), issued | in_use)
    async with platform.database.connect() as db:
        is_known, was_issued = (await db.execute(state)).one()
    if not is_known:
        register = RegisterUser(user_id=ADMIN_ID, name="admin", role="admin", key_hash=key_hash)
        await platform.bus.send(register, idempotency=once)
    elif not was_issued:
        replace = IssueKey(user_id=ADMIN_ID, key_hash=key_hash, replaces=True)
        await platform.bus.send(replace, idempotency=once)


@part.handles(RegisterUser)
async def register_user(command: RegisterUser, db: AsyncConnection, _: Settings) -> list[Event]:
    await check_not_erased(db, command.user_id)
    return [
        UserRegistered(user_id=command.user_id, name=command.name, role=command.role),
        KeyIssued(user_id=command.user_id, key_hash=command.key_hash),
    ]


@part.handles(IssueKey)
async def issue_key(command: IssueKey, db: AsyncConnection, _: Settings) -> list[Event]:
    await check_not_erased(db, command.user_id)
    issued = KeyIssued(**command.model_dump(exclude={"replaces"}))
    own = await _keys_of(db, command.user_id)
    if command.replaces:
        return [issued, *await _revoking(db, command.user_id, own, all_sessions=True, link=True)]
    if len(own) >= MOST_KEYS:
        raise Refusal(f"A user has at most {MOST_KEYS} keys. Revoke one first.", "conflict")
    return [issued]


@part.handles(RevokeKeys)
async def revoke_keys(command: RevokeKeys, db: AsyncConnection, _: Settings) -> list[Event]:
    if command.key_id is None:
        return await shutting_out(db, command.user_id)
    await _check_an_admin_keeps_a_key(db, [command.key_id])
    made = select(invitations.c.user_id).filter_by(user_id=command.user_id, key_id=command.key_id)
    link = bool(await db.scalar(made))
    return await _revoking(db, command.user_id, [command.key_id], all_sessions=False, link=link)


async def check_not_erased(db: AsyncConnection, user_id: UUID) -> None:
    if await db.scalar(select(erasures.c.id).filter_by(id=user_id)):
        raise Refusal(f"There is no user {user_id}.", "not_found")


async def _keys_of(db: AsyncConnection, user_id: UUID) -> list[UUID]:
    return list(await db.scalars(select(keys.c.id).filter_by(user_id=user_id)))


async def shutting_out(
    db: AsyncConnection, user_id: UUID, *, spares_link: bool = False
) -> list[Event]:
    """Ends every key and session of a user, and their link."""
    own = await _keys_of(db, user_id)
    await _check_an_admin_keeps_a_key(db, own)
    return await _revoking(db, user_id, own, all_sessions=True, link=not spares_link)


async def _revoking(
    db: AsyncConnection, user_id: UUID, key_ids: Collection[UUID], *, all_sessions: bool, link: bool
) -> list[Event]:
    """The unused links that the keys made for others go too, but not others' sessions."""
    ended = select(sessions.c.id).filter_by(user_id=user_id)
    if not all_sessions:
        ended = ended.where(sessions.c.key_id.in_(key_ids))
    unused = select(invitations.c.user_id).where(
        invitations.c.key_id.in_(key_ids), invitations.c.session_id.is_(None)
    )
    invited = set(await db.scalars(unused))
    return [
        KeysRevoked(user_id=user_id, key_ids=tuple(key_ids)),
        SessionsEnded(
            user_id=user_id, session_ids=tuple(await db.scalars(ended)), ends_invitation=link
        ),
        *(
            SessionsEnded(user_id=other, session_ids=(), ends_invitation=True)
            for other in invited - {user_id}
        ),
    ]


async def _check_an_admin_keeps_a_key(db: AsyncConnection, revoked: Collection[UUID]) -> None:
    """The rows are locked, or two admins could each revoke the other's at once."""
    of_admins = select(keys.c.id).join(users, users.c.id == keys.c.user_id).filter_by(role="admin")
    held = set(await db.scalars(of_admins.order_by(keys.c.id).with_for_update(of=keys)))
    if held and held <= set(revoked):
        raise Refusal(
            "That would leave no admin with a key. Make another key or admin first.", "conflict"
        )


@part.applies(UserRegistered)
def _(event: UserRegistered, time: datetime) -> list[Executable]:
    return [upsert(users, id=event.user_id, name=event.name, role=event.role, created_at=time)]


@part.applies(KeyIssued)
def _(event: KeyIssued, time: datetime) -> list[Executable]:
    row = {"id": id_of_key(event.key_hash), "hash": event.key_hash, "name": event.name}
    return [insert(keys).values(**row, user_id=event.user_id, issued_at=time)]


@part.applies(KeysRevoked)
def _(event: KeysRevoked, time: datetime) -> list[Executable]:
    return [delete(keys).filter_by(user_id=event.user_id).where(keys.c.id.in_(event.key_ids))]
