"""Runs a service's handlers and jobs on delivered events, and alone decides on each ack."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from nats.aio.msg import Msg
from pydantic import ValidationError
from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.inquiries import DeliveryParked
from fieldnote.common.contracts.messages import Envelope, Event
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.runtime.commits import committing
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.deliveries import Deliveries, is_logged
from fieldnote.common.runtime.heartbeat import heartbeat
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.tables import dead_letters
from fieldnote.common.runtime.telemetry import DEAD_LETTERS, log, observed


class WorkerKeptDying(Exception):
    pass


class Consumer:
    def __init__(self, service: Service[Any], context: Context[Any]) -> None:
        self._service = service
        self._context = context
        self._settings = context.settings
        self._deliveries = Deliveries(service.name, context.settings.lease_s)

    async def consume(self, message: Msg) -> None:
        retry_in: float | None = self._settings.retry_delay_s
        try:
            with unless_unavailable():
                retry_in = await self._settle(message)
        except Exception:
            log.exception("could not record a failure", service=self._service.name)
        await (message.ack() if retry_in is None else message.nak(delay=retry_in))

    async def _settle(self, message: Msg) -> float | None:
        """Seconds until this copy is tried again, or None if it is done with."""
        try:
            envelope = Envelope.model_validate_json(message.data)
        except ValidationError as error:
            await self._park_unreadable(message.data, error.errors()[0]["msg"])
            return None
        try:
            event = self._read(envelope)
        except ValueError as error:
            async with self._context.database.connect() as db:
                genuine = await is_logged(db, envelope)
            if genuine:
                return await self._fail(envelope, error)
            # If it bears the id of an event that is owed, the sweeper sends that from the log.
            await self._park_unreadable(message.data, "It is no event that this service takes.")
            return None
        run = self._work if envelope.type in self._service.jobs else self._handle
        try:
            with observed(self._service.name, envelope):
                async with heartbeat(
                    partial(self._beat, message, envelope), self._settings.lease_s
                ):
                    await run(envelope, event)
        except Exception as error:
            return await self._fail(envelope, error)
        return None

    def _read(self, envelope: Envelope) -> Event:
        event = envelope.unwrap()
        is_taken = event.type in self._service.handlers or event.type in self._service.jobs
        if not (is_taken and isinstance(event, Event)):
            raise ValueError(f"no handler or job takes the event {event.type}")
        return event

    async def _fail(self, envelope: Envelope, error: Exception) -> float | None:
        kind = error.kind if isinstance(error, Refusal) else "failed"
        # An outage is no fault of the message. Its inquiry's deadline bounds the wait.
        outage = kind == "unavailable"
        async with self._context.database.connect() as db:
            failures = await self._deliveries.fail(db, envelope.id, counts=not outage)
        if outage:
            # A long one is left to the sweeper, whose waits double.
            brief = (datetime.now(UTC) - envelope.time).total_seconds() < self._settings.lease_s
            return self._settings.retry_delay_s if brief else None
        if kind == "failed" and failures < self._settings.max_attempts:
            return self._settings.retry_delay_s * 2.0 ** (failures - 1)
        await self._park(envelope, error)
        return None

    async def _handle(self, envelope: Envelope, event: Event) -> None:
        handler = self._service.handlers[envelope.type]
        async with committing(self._context, self._service, envelope) as commit:
            if await self._deliveries.finish(commit.db, envelope.id):
                await commit.emit(await handler(event, commit.db, self._settings))

    async def _work(self, envelope: Envelope, event: Event) -> None:
        async with self._context.database.connect() as db:
            failures = await self._deliveries.lease(db, envelope.id)
            if failures is None:
                return
            if failures >= self._settings.max_attempts:
                raise WorkerKeptDying
            if await _is_unwanted(db, envelope, event):
                await self._deliveries.finish(db, envelope.id)
                return
        context = replace(self._context, correlation_id=envelope.correlation_id)
        events = await self._service.jobs[envelope.type](event, context)
        async with committing(self._context, self._service, envelope) as commit:
            first = await self._deliveries.finish(commit.db, envelope.id)
            # A cancelled turn's late result would undo what the turns after it have done.
            if first and not await _is_unwanted(commit.db, envelope, event):
                await commit.emit(events)

    async def _beat(self, message: Msg, envelope: Envelope) -> None:
        await message.in_progress()
        if envelope.type in self._service.jobs:
            async with self._context.database.connect() as db:
                await self._deliveries.renew(db, envelope.id)

    async def _park(self, envelope: Envelope, error: Exception) -> None:
        name = self._service.name
        cause = (
            error.detail
            if isinstance(error, Refusal)
            else f"The {name} service kept failing with {type(error).__name__}. "
            f"An operator can find it in the log under {envelope.correlation_id}."
        )
        async with committing(self._context, self._service, envelope) as commit:
            if not await self._deliveries.finish(commit.db, envelope.id):
                return
            letter = {"service": name, "event_id": envelope.id, "error": repr(error)}
            await commit.db.execute(insert(dead_letters), letter)
            if envelope.type != DeliveryParked.type:
                await commit.emit(
                    [DeliveryParked(correlation_id=envelope.correlation_id, cause=cause)]
                )
        self._count_dead_letter(correlation_id=str(envelope.correlation_id))

    async def _park_unreadable(self, body: bytes, fault: str) -> None:
        letter = {"service": self._service.name, "unreadable": repr(body[:1000]), "error": fault}
        async with self._context.database.connect() as db:
            await db.execute(insert(dead_letters), letter)
        self._count_dead_letter()

    def _count_dead_letter(self, **details: str) -> None:
        DEAD_LETTERS.labels(self._service.name).inc()
        log.error("parked a message", service=self._service.name, **details)


async def _is_unwanted(db: AsyncConnection, envelope: Envelope, event: Event) -> bool:
    """Whether a job serves an inquiry that already has its answer."""
    if event.outlives_inquiry:
        return False
    ended = select(views.answers.c.inquiry_id).filter_by(inquiry_id=envelope.correlation_id)
    return await db.scalar(ended) is not None
