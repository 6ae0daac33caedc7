"""A plot's do-not-spray list: what a check would block today, for a phone with no network."""

from datetime import date
from uuid import UUID

from fieldnote.common.contracts.guard import Reason
from fieldnote.common.contracts.messages import Personal, Query, Value


class PestBlock(Value):
    """A mode of action that the record blocks."""

    reason: Reason
    actives: tuple[str, ...]
    targets: tuple[Personal, ...]
    """Each pest for which it is blocked, such as a virus and its vector, or unknown words."""
    if_failed: UUID | None = None
    """It holds only once this spray is reported to have failed."""


class BlockList(Value):
    day: date
    by_pest: tuple[PestBlock, ...] = ()
    barred: tuple[Reason, ...] = ()
    """Each blocks its active on this crop, whatever the pest."""


class ListBlocks(Query[BlockList], type="blocks.list", owner="guard"):
    """It records no verdict, and so no saving."""

    plot_id: UUID
