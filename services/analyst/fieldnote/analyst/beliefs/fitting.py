"""Keeps replies within one message, however long their quotes, titles and addresses are."""

from collections.abc import Sequence
from typing import TypeVar

from pydantic_core import to_json

from fieldnote.common.contracts.messages import Value

ValueT = TypeVar("ValueT", bound=Value)


def as_many_as_fit(values: Sequence[ValueT], room: int) -> tuple[ValueT, ...]:
    """The first of them, in so many bytes of JSON."""
    for count, value in enumerate(values):
        if (room := room - len(to_json(value))) < 0:
            return tuple(values[:count])
    return tuple(values)
