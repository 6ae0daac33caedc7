"""The time by which decisions are made. Verifying a log sets it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_set_to: ContextVar[datetime | None] = ContextVar("clock", default=None)


def now() -> datetime:
    return (_set_to.get() or datetime.now(UTC)).astimezone(UTC)


@contextmanager
def stopped_at(time: datetime) -> Iterator[None]:
    """For this task, and for the tasks and `to_thread` calls that it starts."""
    token = _set_to.set(time)
    try:
        yield
    finally:
        _set_to.reset(token)
