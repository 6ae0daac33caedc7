"""Blanks the log, and what lies around it."""

import asyncio
import re
from uuid import UUID

import nats.errors
from pydantic_core import to_json
from sqlalchemy import bindparam, delete, func, select, tuple_, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Message
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.bus import STREAM
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.erasure.blanking import Json, Scope
from fieldnote.common.runtime.erasure.rows import in_batches
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.tables import dead_letters, deliveries, events, replies
from fieldnote.gateway.erasure.survey import TURN_TYPES, among, mentioning

_FILE = re.compile(r'"(sha256/[0-9a-f]{2}/[0-9a-f]{64})"')
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


async def blank_log(db: AsyncConnection, user_id: UUID, scope: Scope) -> set[str] | None:
    """The files that the blanked events cited, or None if nothing was left to blank."""
    position = select(events.c.position)
    found = union(
        position.where(among(events.c.key, scope.theirs)),
        position.where(among(events.c.correlation_id, scope.theirs | scope.quoting)),
        position.where(mentioning(scope.land)),
    )
    blanked: list[UUID] = []
    own: list[UUID] = []
    files: set[str] = set()
    for positions in in_batches(sorted(await db.scalars(found))):
        changes = []
        for event in await db.execute(select(events).where(events.c.position.in_(positions))):
            subjects = {event.key, *[event.correlation_id] * (event.type in TURN_TYPES)}
            erased = scope.erase(Message.registry[event.type], event.data, subjects)
            if erased != event.data:
                changes.append({"place": event.position, "erased": erased})
                files |= whole_files(event.data)
                blanked.append(event.id)
                own += [event.id] * bool(subjects & scope.theirs)
        if changes:
            one = update(events).where(events.c.position == bindparam("place"))
            await db.execute(one.values(data=bindparam("erased")), changes)

    # A job that is still running cannot commit without its delivery.
    await db.execute(delete(deliveries).where(among(deliveries.c.event_id, own)))
    unreadable = dead_letters.c.unreadable.contains(str(user_id))
    await db.execute(delete(dead_letters).where(among(dead_letters.c.event_id, own) | unreadable))
    # The hash of a short request can be guessed. The row stays, so that a repeat is not obeyed.
    await db.execute(update(replies).where(among(replies.c.event_id, own)).values(fingerprint=""))
    return files if blanked else None


def whole_files(data: Json) -> set[str]:
    """Not one of which it cites a span: others cite other spans, which `mentioning` misses."""
    return set(_FILE.findall(to_json(data).decode()))


async def requeue(platform: Platform) -> None:
    """Empties JetStream, which the sweepers fill again from the blanked log.

    Only a purge also removes the blocks in which it keeps acknowledged messages.
    """
    try:
        await platform.bus.jetstream.purge_stream(STREAM)
    except (TimeoutError, nats.errors.Error) as error:
        raise Refusal("JetStream is not answering.", "unavailable") from error
    async with platform.database.connect() as db:
        free = select(deliveries.c.event_id, deliveries.c.service).with_for_update(skip_locked=True)
        waiting = tuple_(deliveries.c.event_id, deliveries.c.service).in_(free)
        await db.execute(update(deliveries).where(waiting).values(due_at=func.now()))


async def remove_files(scope: Scope, platform: Platform) -> None:
    """A file is stored once, so it stays if any event still cites it."""
    for key in scope.files:
        async with platform.database.connect() as db:
            cited = await db.scalar(select(func.count()).where(mentioning([key])))
        if not cited:
            await asyncio.to_thread(platform.store.remove, key)
    await asyncio.to_thread(_remove_copies, scope, platform.store)


def _remove_copies(scope: Scope, store: ObjectStore) -> None:
    """Exports and charts lie under their evidence's id, and held photos under their plot's."""
    theirs = set(map(str, scope.theirs))
    for key in [*store.keys("derived"), *store.keys("cache")]:
        if not theirs.isdisjoint(_ID.findall(key)):
            store.remove(key)
