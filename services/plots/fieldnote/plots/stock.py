"""How sprays use up purchases, so that no rupee is counted as both bought and spent."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from fieldnote.common.vocabulary.agronomy.names import name_key

SHELF_LIFE = timedelta(days=365)


def goods_of(actives: Iterable[str], said: str) -> str:
    """A bill prints a brand, and its buyer may later name the active."""
    return "+".join(sorted(actives)) or name_key(said)


@dataclass
class Holding:
    """A purchase, and what has become of it."""

    id: UUID
    day: date
    goods: str
    groups: frozenset[str]
    unused: Decimal | None
    sprayed: bool = False


class Draw(NamedTuple):
    """A spray."""

    day: date
    goods: str
    cost: Decimal | None


def use_up(holdings: Iterable[Holding], draws: Iterable[Draw]) -> None:
    """Each spray takes its cost from the oldest purchases of its goods that have any left."""
    shelves = defaultdict(list)
    for holding in sorted(holdings, key=lambda holding: holding.day):
        shelves[holding.goods].append(holding)
    for day, goods, cost in sorted(draws, key=lambda draw: draw.day):
        at_hand = [each for each in shelves[goods] if each.day <= day < each.day + SHELF_LIFE]
        owed = cost or Decimal(0)
        for holding in at_hand:
            if holding.sprayed and not (holding.unused and owed):
                continue
            holding.sprayed = True
            if holding.unused:
                taken = min(holding.unused, owed)
                holding.unused, owed = holding.unused - taken, owed - taken
            if not owed or holding.unused is None:
                break
