"""A service's JetStream work queues. Postgres is the record; these can be lost and made again."""

import asyncio
from dataclasses import dataclass
from typing import Any

import nats.errors
from faststream import AckPolicy
from faststream.nats import JStream, PullSub
from nats.js import api
from nats.js.errors import NotFoundError
from sqlalchemy import select

from fieldnote.common.contracts.messages import Event, Message
from fieldnote.common.contracts.refusals import unless_unavailable
from fieldnote.common.runtime.bus import STREAM, delivery_subject, encode, ready_subject, undecoded
from fieldnote.common.runtime.consumer import Consumer
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.deliveries import Deliveries
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.telemetry import REPUBLISHED, log

_HANDLER_WORKERS = 4
_READINESS_WORKERS = 32
_SWEEP_BATCH = 500
_STREAM_CONFIG = api.StreamConfig(
    name=STREAM,
    subjects=[delivery_subject("*", ">")],
    retention=api.RetentionPolicy.WORK_QUEUE,
    max_age=24 * 3600,
    max_bytes=2**30,
)


@dataclass(frozen=True)
class _Queue:
    """One for each event type, so that nothing waits behind a job of another kind."""

    name: str
    subject: str
    workers: int


class Queues:
    def __init__(self, service: Service[Any], context: Context[Any]) -> None:
        self._service = service
        self._context = context
        self._deliveries = Deliveries(service.name, context.settings.lease_s)
        self._queues = [
            _Queue(
                name=f"{service.name}-{event_type.replace('.', '-')}",
                subject=delivery_subject(service.name, event_type),
                workers=service.job_workers if event_type in service.jobs else _HANDLER_WORKERS,
            )
            for event_type in service.handlers | service.jobs
            if issubclass(Message.registry[event_type], Event)
        ]

    def subscribe(self) -> None:
        broker = self._context.bus.broker
        consumer = Consumer(self._service, self._context)

        async def answer_readiness(_: object) -> bytes:
            return b"ready" if await self.are_ready() else b"waiting"

        # One at a time, slow checks would queue up, and every answer come after its asker had gone.
        broker.subscriber(
            ready_subject(self._service.name), queue="ready", max_workers=_READINESS_WORKERS
        )(answer_readiness)
        for queue in self._queues:
            # Each worker fetches for itself, and only when it is free. FastStream's `max_workers`
            # prefetches, and a message that waits there has no heartbeat and is delivered again.
            for _ in range(queue.workers):
                broker.subscriber(
                    queue.subject,
                    stream=JStream(STREAM, declare=False),
                    durable=queue.name,
                    pull_sub=PullSub(batch_size=1),
                    ack_policy=AckPolicy.MANUAL,
                    decoder=undecoded,
                    no_reply=True,
                )(consumer.consume)

    async def are_ready(self) -> bool:
        with unless_unavailable():
            async with self._context.database.connect() as db:
                await db.execute(select(1))
            return self._context.bus.is_connected and await self._exist()
        return False

    async def declare(self) -> None:
        """Create or update the queues, and have the next sweep send all that is owed."""
        jetstream = self._context.bus.jetstream
        stream = _STREAM_CONFIG.evolve(num_replicas=self._context.settings.nats_replicas)
        try:
            await jetstream.update_stream(stream)
        except NotFoundError:
            await jetstream.add_stream(stream)
        for queue in self._queues:
            await jetstream.add_consumer(
                STREAM,
                durable_name=queue.name,
                filter_subject=queue.subject,
                ack_wait=self._context.settings.lease_s,
                # The delivery row counts attempts. Past a limit here, a message just vanishes.
                max_deliver=-1,
                # A message that awaits its retry holds one of these places.
                max_ack_pending=-1,
            )
        async with self._context.database.connect() as db:
            await self._deliveries.make_all_due(db)

    async def sweep(self) -> None:
        """Recover from a crash between commit and publish, a lost message or a lost store."""
        if not self._context.bus.is_connected:
            return
        try:
            if not await self._exist():
                await self.declare()
            await self._send_overdue()
        except nats.errors.Error as error:
            log.warning("JetStream is not ready", error=str(error))

    async def _send_overdue(self) -> None:
        async with self._context.database.connect() as db:
            overdue = await self._deliveries.take_overdue(db, _SWEEP_BATCH)
        for sent, envelope in enumerate(overdue):
            try:
                await self._context.bus.deliver(self._service.name, envelope.type, encode(envelope))
            except nats.errors.Error:
                # Their next turn could be minutes after JetStream is back.
                async with self._context.database.connect() as db:
                    await self._deliveries.make_due(db, [each.id for each in overdue[sent:]])
                raise
            REPUBLISHED.labels(self._service.name).inc()

    async def _exist(self) -> bool:
        # The connection stays healthy when the store is lost, so only this shows it.
        jetstream = self._context.bus.jetstream
        try:
            await asyncio.gather(*(jetstream.consumer_info(STREAM, q.name) for q in self._queues))
        except nats.errors.Error:
            return False
        return True
