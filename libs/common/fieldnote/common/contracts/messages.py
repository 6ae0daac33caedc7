"""The kinds of message, and the envelope that carries them.

The log is permanent and `proto/` numbers fields in order, so a model only ever gains fields: at
its end, with defaults. A changed meaning is a new type.
"""

import builtins
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar
from uuid import UUID, uuid4

from pydantic import BaseModel, ConfigDict, Field

PERSONAL = Field(json_schema_extra={"personal": True})
"""Marks what erasure blanks: text becomes empty, a number zero, and an optional value None."""
ANONYMOUS = Field(json_schema_extra={"personal": False})
"""Marks a value that is about no one person, whatever the marks within it say."""

Personal = Annotated[str, PERSONAL]
"""A user's own words or name. Erasure blanks it, so every reader accepts an empty one."""

ServiceName = Literal[
    "gateway", "understanding", "memory", "router", "imagery", "explainer", "plots", "guard",
    "scheduler", "inference", "analyst",
]  # fmt: skip


class Value(BaseModel):
    """Immutable data. Fields from a newer writer are ignored."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )


class Message(Value):
    """A subclass that names its type is registered: `class Foo(Event, type="foo.made", ...)`."""

    type: ClassVar[str]
    owner: ClassVar[ServiceName]
    """The service that emits the event, obeys the command or answers the query."""
    subscribers: ClassVar[tuple[ServiceName, ...]]
    """Who is owed a delivery: fixed here, so that a service misses nothing while it is down."""
    registry: ClassVar[dict[str, "builtins.type[Message]"]] = {}

    def __init_subclass__(
        cls,
        type: str | None = None,  # noqa: A002
        owner: ServiceName | None = None,
        to: tuple[ServiceName, ...] = (),
        **options: Any,
    ) -> None:
        super().__init_subclass__(**options)
        if type and owner:
            if Message.registry.setdefault(type, cls) is not cls:
                raise TypeError(f"two messages are called {type}")
            cls.type, cls.owner, cls.subscribers = type, owner, to

    @property
    def correlation(self) -> UUID | None:
        """The inquiry that it names. Without one, it belongs with whatever caused it."""
        return None


class Event(Message):
    """Something that happened. It is logged for ever."""

    outlives_inquiry: ClassVar[bool] = False
    """Whether a job on it is still owed once the inquiry that caused it has ended."""

    @property
    def key(self) -> UUID:
        """What it happened to. Events with one key commit one at a time, in log order."""
        raise NotImplementedError


EventT = TypeVar("EventT", bound=Event)
ReplyT = TypeVar("ReplyT", bound=Value)


class Command(Message, Generic[EventT]):
    """A write, answered after its commit with the first event that it caused."""

    @property
    def key(self) -> UUID | None:
        """What to lock while deciding, if the decision rests on stored state."""
        return None


class Query(Message, Generic[ReplyT]):
    """A read: unlogged, and never queued behind a job."""


class Envelope(Value):
    """A message as it travels and as it is logged."""

    id: UUID
    type: str
    time: datetime
    actor: UUID | None = None
    key: UUID | None = None
    correlation_id: UUID
    causation_id: UUID | None = None
    data: Mapping[str, Any]

    @classmethod
    def wrap(
        cls,
        message: Message,
        *,
        cause: "Envelope | None" = None,
        actor: UUID | None = None,
        message_id: UUID | None = None,
    ) -> Self:
        message_id = message_id or uuid4()
        return cls(
            id=message_id,
            type=message.type,
            time=datetime.now(UTC),
            actor=cause.actor if cause else actor,
            key=getattr(message, "key", None),
            correlation_id=message.correlation or (cause.correlation_id if cause else message_id),
            causation_id=cause._as_cause() if cause else None,
            data=message.model_dump(mode="json"),
        )

    def _as_cause(self) -> UUID:
        """A command is not logged, so its events name the event that it was sent for, if any."""
        is_command = issubclass(Message.registry.get(self.type, Event), Command)
        return (is_command and self.causation_id) or self.id

    def unwrap(self) -> Message:
        if self.type not in Message.registry:
            raise ValueError(f"unknown message type {self.type!r}")
        return Message.registry[self.type].model_validate(self.data)
