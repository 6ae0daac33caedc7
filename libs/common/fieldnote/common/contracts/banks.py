"""Hindsight's banks hold nothing that Postgres lacks, so they can be emptied and filled again."""

from uuid import UUID

from fieldnote.common.contracts.memory import HindsightState
from fieldnote.common.contracts.messages import Command, Event, Query, Value


class BanksRebuildAsked(Event, type="banks.rebuild_asked", owner="memory"):
    @property
    def key(self) -> UUID:
        return UUID(int=0)


class RebuildBanks(Command[BanksRebuildAsked], type="banks.rebuild", owner="memory"):
    pass


class BanksLevel(Value):
    hindsight: HindsightState
    emptying: bool
    """A rebuild is due, and the old banks have not all gone yet."""
    notes: int
    """That Hindsight should hold."""
    retained: int
    """Of those, how many it does."""


class CheckBanks(Query[BanksLevel], type="banks.check", owner="memory"):
    pass
