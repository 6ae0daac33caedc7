"""NATS: deliveries on JetStream; calls and progress on plain subjects."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import cast
from uuid import UUID, uuid4

import nats.errors
from faststream import StreamMessage
from faststream.nats import NatsBroker
from nats.aio.client import Client
from nats.aio.msg import Msg

from fieldnote.common.contracts.calls import Call, Reply, reply_type
from fieldnote.common.contracts.inquiries import Progress
from fieldnote.common.contracts.messages import (
    Command,
    Envelope,
    EventT,
    Message,
    Query,
    ReplyT,
    Value,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import in_hand, log

STREAM = "FIELDNOTE"
STILL_WORKING = b""
# NATS allows 1 MiB with headers, and closes the connection for good when they tip it over.
MAX_MESSAGE_BYTES = 1_000_000
_GRACE_SECONDS = 2


class Idempotency(Value):
    """Makes a command safe to repeat."""

    command_id: UUID
    fingerprint: str
    """Of what the caller asked. The same id with another fingerprint is refused."""


def delivery_subject(service: str, event_type: str) -> str:
    return f"fieldnote.deliver.{service}.{event_type}"


def call_subject(message_type: str) -> str:
    return f"fieldnote.call.{message_type}"


def ready_subject(service: str) -> str:
    return f"fieldnote.ready.{service}"


def encode(value: Value) -> bytes:
    body = value.model_dump_json().encode()
    if len(body) > MAX_MESSAGE_BYTES:
        raise Refusal(
            f"A message of {len(body):,} bytes is over the limit of {MAX_MESSAGE_BYTES:,}.",
            "too_large",
        )
    return body


async def undecoded(message: StreamMessage[Msg]) -> Msg:
    """A FastStream decoder that cannot fail, so that the wrappers see every message."""
    return message.raw_message


class Bus:
    _client: Client

    def __init__(self, settings: Settings) -> None:
        self._patience_s = settings.lease_s
        self._closing = threading.Event()
        self.broker = NatsBroker(
            settings.nats_url.get_secret_value().replace(",", " ").split(),
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.5,  # type: ignore[arg-type]
            # The third ping that falls due without an answer drops the connection.
            ping_interval=settings.server_timeout_s / 3,  # type: ignore[arg-type]
            max_outstanding_pings=2,
            error_cb=self._on_error,
            graceful_timeout=_GRACE_SECONDS,
            logger=None,
            apply_types=False,  # Injection would take every message through a thread.
        )

    async def connect(self) -> None:
        self._client = await self.broker.connect()
        self.jetstream = self._client.jetstream()
        threading.Thread(target=self._exit_if_closed, daemon=True).start()

    @property
    def is_connected(self) -> bool:
        return self._client.is_connected

    async def close(self) -> None:
        self._closing.set()
        # Draining needs the server, which may be the reason for stopping.
        with suppress(nats.errors.Error, TimeoutError):
            await asyncio.wait_for(self.broker.stop(), _GRACE_SECONDS + 1)
        await self._client.close()

    async def deliver(self, service: str, event_type: str, body: bytes) -> None:
        """The delivery row guards against repeats, so each copy has an id of its own.

        Under the event's id, JetStream would drop a copy sent again within two minutes.
        """
        await self.jetstream.publish(
            delivery_subject(service, event_type),
            body,
            stream=STREAM,
            headers={"Nats-Msg-Id": uuid4().hex},
            timeout=2,
        )

    async def send(
        self,
        command: Command[EventT],
        actor: UUID | None = None,
        idempotency: Idempotency | None = None,
    ) -> EventT:
        """Returns after the commit, or raises the owner's refusal."""
        command_id = idempotency.command_id if idempotency else None
        envelope = Envelope.wrap(command, actor=actor, message_id=command_id)
        if cause := in_hand.get():
            # Not its correlation: what the command sets going may outlive the sender's inquiry.
            envelope = envelope.model_copy(update={"causation_id": cause.id})
        call = Call(envelope=envelope, fingerprint=idempotency and idempotency.fingerprint)
        return cast("EventT", await self._call(command, call, None))

    async def ask(self, query: Query[ReplyT], timeout: float | None = None) -> ReplyT:  # noqa: ASYNC109
        call = Call(envelope=Envelope.wrap(query, cause=in_hand.get()))
        return cast("ReplyT", await self._call(query, call, timeout))

    async def reply(self, request: Msg, body: bytes) -> None:
        await self._client.publish(request.reply, body)

    async def is_ready(self, service: str) -> bool:
        try:
            answer = await self._client.request(ready_subject(service), timeout=2)
        except nats.errors.Error:
            return False
        return answer.data == b"ready"

    async def broadcast(self, correlation_id: UUID, progress: Progress) -> None:
        # Whoever listens also reads the row now and then, so a lost broadcast only costs time.
        with suppress(nats.errors.Error):
            await self._client.publish(f"fieldnote.live.{correlation_id}", encode(progress))

    @asynccontextmanager
    async def listen(self, correlation_id: UUID) -> AsyncIterator[asyncio.Queue[Progress]]:
        heard: asyncio.Queue[Progress] = asyncio.Queue()

        async def hear(message: Msg) -> None:
            heard.put_nowait(Progress.model_validate_json(message.data))

        subscription = await self._client.subscribe(f"fieldnote.live.{correlation_id}", cb=hear)
        try:
            yield heard
        finally:
            with suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def _call(self, message: Message, call: Call, deadline_s: float | None) -> Value:
        try:
            async with asyncio.timeout(deadline_s):
                reply = await self._request(call_subject(message.type), encode(call))
        except (TimeoutError, nats.errors.Error) as error:
            raise Refusal(
                f"The {message.owner} service is not answering. Try again shortly.", "unavailable"
            ) from error
        if reply.refusal:
            raise Refusal(reply.detail, reply.refusal)
        return cast("type[Value]", reply_type(type(message))).model_validate(reply.result)

    async def _request(self, subject: str, body: bytes) -> Reply:
        """Wait for as long as the other side shows signs of life."""
        # The client would hold the request back, and send it after the caller had given up.
        if not self.is_connected:
            raise nats.errors.ConnectionReconnectingError
        inbox = await self._client.subscribe(self._client.new_inbox())
        try:
            await self._client.publish(subject, body, reply=inbox.subject)
            while True:
                answer = await inbox.next_msg(timeout=self._patience_s)
                if (answer.headers or {}).get("Status") == "503":
                    raise nats.errors.NoRespondersError
                if answer.data != STILL_WORKING:
                    return Reply.model_validate_json(answer.data)
        finally:
            await inbox.unsubscribe()

    async def _on_error(self, error: Exception) -> None:
        log.warning("NATS error", error=repr(error))

    def _exit_if_closed(self) -> None:
        """Whatever supervises the process then starts a new one.

        A pull subscriber on a closed connection spins without yielding. That freezes the event
        loop even before the client's `closed_cb` can run, so only a thread can notice.
        """
        while not self._closing.wait(1):
            if self._client.is_closed and not self._closing.is_set():
                log.critical("the NATS connection closed for good")
                os._exit(1)
