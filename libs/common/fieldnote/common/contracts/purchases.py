"""What was bought for a plot, and the bills and packs from which it is read."""

from datetime import date
from decimal import Decimal
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Money
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value
from fieldnote.common.contracts.plots import AboutPlot, Purchase

MAX_PHOTO_BYTES = 10 * 2**20
MOST_LINES = 30

Doubt = Literal["product", "quantity", "price"]
Trouble = Literal["dark", "blurred", "no_text", "no_products"]
"""Why a photo gave nothing."""


class DraftLine(Value):
    """What could not be read is blank, and what nothing confirms is named in `doubts`."""

    product: Personal
    quantity: Decimal | None = None
    pack: Personal = ""
    price: Money | None = None
    """For the whole line, with its tax and discount."""
    doubts: tuple[Doubt, ...] = ()
    seed_or_fertiliser: bool = False
    """By its tariff code, although the catalogue does not know it."""


class Draft(Value):
    kind: Literal["bill", "pack"] = "bill"
    lines: tuple[DraftLine, ...] = ()
    bought_on: date | None = None
    date_is_doubtful: bool = False
    total: Money | None = None
    adds_up: bool | None = None
    """Whether the lines make the total. If not, one may be missing."""
    trouble: Trouble | None = None


class ReadBill(Query[Draft], type="bill.read", owner="inference"):
    photo: str
    """An object key."""


class Screening(Value):
    judgements: tuple[Judgement, ...]
    """One a product. Its verdict is never `allow`: with nothing against it, it has none."""


class ScreenProducts(Query[Screening], type="products.screen", owner="guard"):
    """What stands against products on a plot, when nobody has said which pest they are for."""

    plot_id: UUID
    products: tuple[Personal, ...]


class Bought(Value):
    """What tells one purchase from another."""

    product: Personal
    price: Money | None = None
    bought_on: date
    photo: str = ""


class PurchaseChanged(AboutPlot, Event):
    purchase: Purchase


class PurchaseRecorded(PurchaseChanged, type="purchase.recorded", owner="plots"):
    pass


class PurchaseWithdrawn(PurchaseChanged, type="purchase.withdrawn", owner="plots"):
    """Only the timeline still shows it."""


class RecordPurchase(
    Bought, AboutPlot, Command[PurchaseRecorded], type="purchase.record", owner="plots"
):
    quantity: Decimal | None = None
    pack: Personal = ""
    again: bool = False
    """It was bought twice, so its like is no reason to refuse it."""


class WithdrawPurchase(
    AboutPlot, Command[PurchaseWithdrawn], type="purchase.withdraw", owner="plots"
):
    purchase_id: UUID


class Repeats(Value):
    found: tuple[bool, ...]


class FindRepeats(Query[Repeats], type="purchases.find_repeats", owner="plots"):
    """Whether each is already in the plot's record."""

    plot_id: UUID
    lines: tuple[Bought, ...]


class Use(Value):
    purchase_id: UUID
    sprayed: bool
    unused: Money | None
    """The part of its price that is not yet the cost of a spray."""


class Uses(Value):
    items: tuple[Use, ...]


class ReadUses(Query[Uses], type="purchases.read_uses", owner="plots"):
    plot_id: UUID
    purchase_ids: tuple[UUID, ...]
