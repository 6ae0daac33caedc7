"""Runs a service's commands and reads, whose callers wait for the reply."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from nats.aio.msg import Msg
from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.calls import Call, Reply
from fieldnote.common.contracts.messages import Event, Message
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.bus import (
    STILL_WORKING,
    call_subject,
    encode,
    undecoded,
)
from fieldnote.common.runtime.commits import committing
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.heartbeat import Action, heartbeat
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.tables import events, replies
from fieldnote.common.runtime.telemetry import observed

_CALLS_IN_FLIGHT = 128


class Responder:
    def __init__(self, service: Service[Any], context: Context[Any]) -> None:
        self._service = service
        self._context = context
        # For each kind of command, so that one which waits for the network holds up no other.
        self._job_slots = {kind: asyncio.Semaphore(service.job_workers) for kind in service.jobs}

    def subscribe(self) -> None:
        service = self._service
        for message_type in service.handlers | service.jobs | service.reads:
            if not issubclass(Message.registry[message_type], Event):
                self._context.bus.broker.subscriber(
                    call_subject(message_type),
                    queue=service.name,
                    max_workers=_CALLS_IN_FLIGHT,
                    decoder=undecoded,
                    no_reply=True,
                )(self._respond)

    async def _respond(self, request: Msg) -> None:
        """The reply goes first: its caller need not wait for the subscribers to be told."""
        send = partial(self._context.bus.reply, request)
        async with AsyncExitStack() as after_reply:
            await send(await self._reply(request, partial(send, STILL_WORKING), after_reply))

    async def _reply(self, request: Msg, beat: Action, later: AsyncExitStack) -> bytes:
        name = self._service.name
        try:
            call = Call.model_validate_json(request.data)
            with observed(name, call.envelope):
                async with heartbeat(beat, self._context.settings.lease_s):
                    return encode(Reply(result=await self._run(call, later)))
        except Refusal as refusal:
            return encode(Reply(refusal=refusal.kind, detail=refusal.detail))
        except Exception as error:
            detail = f"The {name} service failed with {type(error).__name__}. Its log has more."
            return encode(Reply(refusal="failed", detail=detail))

    async def _run(self, call: Call, later: AsyncExitStack) -> object:
        message = call.envelope.unwrap()
        if read := self._service.reads.get(message.type):
            return (await read(message, self._context)).model_dump(mode="json")

        job = self._service.jobs.get(message.type)
        decided: Sequence[Event] = ()
        if job and call.fingerprint:
            async with self._context.database.connect() as db:
                if first := await _first_reply(db, call):
                    return first
        if job:
            async with self._job_slots[message.type]:
                decided = await job(message, self._context)
        async with committing(self._context, self._service, call.envelope, later) as commit:
            if call.fingerprint:
                await commit.lock([call.envelope.id])
            if first := await _first_reply(commit.db, call):
                return first
            if not job:
                handler = self._service.handlers[message.type]
                decided = await handler(message, commit.db, self._context.settings)
            reply, *_ = await commit.emit(decided)
            if call.fingerprint:
                await commit.db.execute(
                    insert(replies).values(
                        command_id=call.envelope.id, fingerprint=call.fingerprint, event_id=reply.id
                    )
                )
        return reply.data


async def _first_reply(db: AsyncConnection, call: Call) -> object:
    """What this command was answered when it was first obeyed, if it was."""
    if not call.fingerprint:
        return None
    stored = select(replies.c.fingerprint, events.c.data).join_from(replies, events)
    first = (await db.execute(stored.where(replies.c.command_id == call.envelope.id))).first()
    if first and first.fingerprint != call.fingerprint:
        raise Refusal("This Idempotency-Key was already used with a different body.")
    return first.data if first else None
