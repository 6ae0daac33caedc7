"""What a crop last fetched at the mandis near a plot."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event, Personal, Value
from fieldnote.common.contracts.plots import Point
from fieldnote.common.contracts.prices import PriceSeries

NEAR_KM = 150
FRESH_DAYS = 14
EARLIER_DAYS = range(7, 36)


class DatedPrice(Value):
    day: date
    price: float


class MandiPrice(Value):
    series: PriceSeries
    latest: DatedPrice
    earlier: DatedPrice | None = None
    """The last that is `EARLIER_DAYS` older."""
    distance_km: int | None = None
    """In a straight line to its town or, if that is unknown, to its district's."""


Nearness = Literal["asked", "near", "far", "namesake", "unknown"]
"""The mandis are those that were asked for; those within `NEAR_KM`; the nearest, though beyond
that; those of a place with the village's name; or any, since no distance is known."""


class PriceBoard(Value):
    """Evidence. Prices can be corrected, so an answer cites them as they stood."""

    id: UUID
    crop: Personal
    as_of: date
    nearness: Nearness
    prices: tuple[MandiPrice, ...]
    """One a mandi."""
    unlisted: int = 0
    """Further mandis that are as eligible."""
    unplaced: int = 0
    """Mandis that were left out because nothing says where they are."""


class PriceBoardKept(Event, type="price_board.kept", owner="analyst"):
    board: PriceBoard

    @property
    def key(self) -> UUID:
        return self.board.id


class KeepPriceBoard(Command[PriceBoardKept], type="price_board.keep", owner="analyst"):
    crop: str
    location: Point | None = None
    village_names: tuple[str, ...] = ()
    mandi: Personal = ""
    """A mandi, district or state that the user asked for."""
