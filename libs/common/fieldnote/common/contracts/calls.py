"""How a command or a query travels, and how it is answered."""

from typing import Any

from fieldnote.common.contracts.messages import Envelope, Message, Value
from fieldnote.common.contracts.refusals import RefusalKind


class Call(Value):
    """Empty replies show that the work goes on, until a `Reply` ends it."""

    envelope: Envelope
    fingerprint: str | None = None
    """Of what the caller asked. With one, a command whose id is known is not obeyed again."""


class Reply(Value):
    result: Any = None
    refusal: RefusalKind | None = None
    detail: str = ""


def reply_type(message: type[Message]) -> type[Value] | None:
    """The `X` of `Query[X]` or `Command[X]`. An event has none."""
    bases = (base for base in message.__bases__ if issubclass(base, Value))
    return next((x for base in bases for x in base.__pydantic_generic_metadata__["args"]), None)
