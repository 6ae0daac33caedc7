"""Keeps one user from taking every place in a queue, or all of the gateway's time."""

import math
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from uuid import UUID

from fieldnote.common.contracts.refusals import Refusal

_MOST_REMEMBERED = 50_000


class Busy(Refusal):
    """Nothing was done, so the same request may be sent again after `wait_s`."""

    def __init__(self, detail: str, *, yours: bool, wait_s: int = 2) -> None:
        super().__init__(detail, "too_many" if yours else "unavailable")
        self.wait_s = wait_s


class Shares:
    """Places, of which each user may hold so many."""

    def __init__(self, of_what: str, most_a_user: int) -> None:
        self._of_what = of_what
        self._most = most_a_user
        self._taken: Counter[UUID] = Counter()

    @contextmanager
    def taken_by(self, user_id: UUID) -> Iterator[None]:
        if self._taken[user_id] >= self._most:
            detail = f"{self._most} of your {self._of_what} are under way. Try again shortly."
            raise Busy(detail, yours=True)
        self._taken[user_id] += 1
        try:
            yield
        finally:
            self._taken[user_id] -= 1
            if not self._taken[user_id]:
                del self._taken[user_id]


class Room:
    """Places or bytes, which everyone draws on."""

    def __init__(self, of_what: str, size: int) -> None:
        self._detail = f"The server has its limit of {size:,} {of_what}. Try again shortly."
        self._free = size

    def take(self, amount: int) -> None:
        if amount > self._free:
            raise Busy(self._detail, yours=False)
        self._free -= amount

    def release(self, amount: int) -> None:
        self._free += amount


class Rate:
    """A minute's allowance may be spent at once, and comes back evenly."""

    def __init__(self, of_what: str, a_minute: int, clock: Callable[[], float] = monotonic) -> None:
        self._detail = f"That is over the limit of {a_minute:,} {of_what} a minute."
        self._most, self._clock = a_minute, clock
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def spend(self, who: Hashable) -> None:
        now = self._clock()
        left, then = self._left.get(who, (self._most, now))
        left = min(self._most, left + (now - then) * self._most / 60)
        if left < 1:
            wait_s = math.ceil((1 - left) * 60 / self._most)
            raise Busy(f"{self._detail} Try again in {wait_s} s.", yours=True, wait_s=wait_s)
        self._left[who] = left - 1, now
        self._left.move_to_end(who)
        if len(self._left) > _MOST_REMEMBERED:
            self._left.popitem(last=False)
