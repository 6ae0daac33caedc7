"""How the events that today's code gives differ from those of a log. It does no I/O."""

import math
from collections.abc import Container, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from fieldnote.common.contracts.messages import Event, Value

_TOLERANCE = 1e-9
"""Sums differ in their last digits with the number of cores."""


class Difference(Value):
    field: str
    """The event's type, and the way to the value in its data."""
    logged: Any
    today: Any


def differences(
    logged: Sequence[Event], today: Sequence[Event], ignoring: Container[str] = ()
) -> list[Difference]:
    """Events are paired by type. One without a partner is a difference as a whole."""
    found: list[Difference] = []
    for kind in dict.fromkeys(event.type for event in (*logged, *today)):
        sides = (
            [event.model_dump(mode="json") for event in side if event.type == kind]
            for side in (logged, today)
        )
        for then, now in zip_longest(*sides):
            found += _between(then, now, kind, ignoring)
    return found


def _between(then: Any, now: Any, path: str, ignoring: Container[str]) -> Iterator[Difference]:
    if isinstance(then, dict) and isinstance(now, dict):
        for name in then | now:
            if name not in ignoring:
                yield from _between(then.get(name), now.get(name), f"{path}.{name}", ignoring)
    elif isinstance(then, list) and isinstance(now, list):
        for place, (one, other) in enumerate(zip_longest(then, now)):
            yield from _between(one, other, f"{path}[{place}]", ignoring)
    elif not _is_same(then, now):
        yield Difference(field=path, logged=then, today=now)


def _is_same(then: object, now: object) -> bool:
    if isinstance(then, float) and isinstance(now, float):
        return math.isclose(then, now, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    return then == now
