"""Where in a log a moment falls. It does no I/O."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from fieldnote.common.contracts.inquiries import DeliveryParked
from fieldnote.common.contracts.messages import Message

_COMMITS_WATCHED = 20_000
"""No commit stays open while more than these are made."""


@dataclass(frozen=True)
class Span:
    """From `since` up to, but not including, `until`."""

    since: datetime | None = None
    until: datetime | None = None

    def __bool__(self) -> bool:
        return bool(self.since or self.until)


ALL_TIME = Span()


def commit_of(event_id: UUID, event_type: str, causation_id: UUID | None) -> Hashable:
    """The same for all events of a commit, which is one service's answer to one message."""
    kind = Message.registry.get(event_type)
    # Any service may park a message, and may then handle it days later.
    if kind is None or causation_id is None or kind is DeliveryParked:
        return event_id
    return causation_id, kind.owner


class Cut:
    """Shown a log's events in order, it finds how many of them lie before a moment.

    Only a leading part of a log is a state that could have been, but times are not in order:
    clocks differ and are reset. So it takes the part that leaves the fewest events on the wrong
    side of the moment. Commits interleave, so it then goes on until none is left open.
    """

    def __init__(self, moment: datetime) -> None:
        self.events = 0
        self._moment = moment
        self._shown = self._score = self._best_score = 0
        self._latest_of: OrderedDict[Hashable, int] = OrderedDict()

    def show(self, time: datetime, commit: Hashable) -> None:
        self._shown += 1
        self._score += 1 if time < self._moment else -1
        if self._score >= self._best_score:
            self._best_score, self.events = self._score, self._shown
        if self._latest_of.pop(commit, self._shown) <= self.events:
            self.events = self._shown
        self._latest_of[commit] = self._shown
        if len(self._latest_of) > _COMMITS_WATCHED:
            self._latest_of.popitem(last=False)


class Cuts:
    """Both ends of a span."""

    def __init__(self, span: Span) -> None:
        self._since, self._until = (Cut(at) if at else None for at in (span.since, span.until))

    def show(self, time: datetime, commit: Hashable) -> None:
        for cut in filter(None, (self._since, self._until)):
            cut.show(time, commit)

    @property
    def start(self) -> int:
        """How many events lie before the span."""
        return self._since.events if self._since else 0

    @property
    def stop(self) -> int | None:
        return self._until.events if self._until else None
