"""Keeps one user from taking every place in a queue for slow work."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from fieldnote.common.contracts.refusals import Refusal


class Shares:
    """Take one after the body is read, so that a slow upload holds none."""

    def __init__(self, of_what: str, most_a_user: int) -> None:
        self._of_what = of_what
        self._most = most_a_user
        self._taken: Counter[UUID] = Counter()

    @contextmanager
    def taken_by(self, user_id: UUID) -> Iterator[None]:
        if self._taken[user_id] >= self._most:
            detail = f"{self._most} of your {self._of_what} are under way. Try again shortly."
            raise Refusal(detail, "unavailable")
        self._taken[user_id] += 1
        try:
            yield
        finally:
            self._taken -= Counter([user_id])
