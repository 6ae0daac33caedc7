"""What was bought for a plot."""

from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

from sqlalchemy import Executable, delete
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plots import Change, Purchase
from fieldnote.common.contracts.purchases import (
    Bought,
    FindRepeats,
    PurchaseRecorded,
    PurchaseWithdrawn,
    ReadUses,
    RecordPurchase,
    Repeats,
    Use,
    Uses,
    WithdrawPurchase,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import Catalogue, load_catalogue
from fieldnote.plots.accounts import load_holdings
from fieldnote.plots.appliers import on_timeline
from fieldnote.plots.queries import load_plot, load_purchase, purchases_of
from fieldnote.plots.stock import goods_of
from fieldnote.plots.tables import purchases
from fieldnote.plots.treatments import check_cost, check_past, read_product
from fieldnote.plots.words import tidy

part: Service[None] = Service("plots")


@part.handles(RecordPurchase)
async def record(command: RecordPurchase, db: AsyncConnection, settings: Settings) -> list[Event]:
    plot, catalogue = await load_plot(db, command.plot_id), load_catalogue(settings.catalogue)
    check_past(command.bought_on, settings.today())
    purchase = Purchase(
        id=uuid4(),
        plot_id=plot.id,
        product=read_product(catalogue, command.product),
        bought_on=command.bought_on,
        quantity=command.quantity,
        pack=tidy(command.pack, "pack", optional=True),
        price=check_cost(command.price),
        photo=command.photo,
    )
    earlier = list(await db.scalars(purchases_of(plot.id)))
    if not command.again and _is_among(earlier, command, catalogue):
        raise Refusal(
            f"This purchase of {purchase.product.said} is already saved. "
            "If it was bought twice, save it with `again`.",
            "conflict",
        )
    return [PurchaseRecorded(plot_id=plot.id, purchase=purchase)]


@part.handles(WithdrawPurchase)
async def withdraw(command: WithdrawPurchase, db: AsyncConnection, _: Settings) -> list[Event]:
    purchase = await load_purchase(db, command.plot_id, command.purchase_id)
    return [PurchaseWithdrawn(plot_id=command.plot_id, purchase=purchase)]


@part.answers(FindRepeats)
async def find_repeats(query: FindRepeats, context: Context[None]) -> Repeats:
    catalogue = load_catalogue(context.settings.catalogue)
    async with context.database.connect() as db:
        earlier = list(await db.scalars(purchases_of(query.plot_id)))
    return Repeats(found=tuple(_is_among(earlier, line, catalogue) for line in query.lines))


@part.answers(ReadUses)
async def read_uses(query: ReadUses, context: Context[None]) -> Uses:
    catalogue, wanted = load_catalogue(context.settings.catalogue), set(query.purchase_ids)
    async with context.database.connect() as db:
        holdings = await load_holdings(db, catalogue, query.plot_id)
    uses = (
        Use(purchase_id=each.id, sprayed=each.sprayed, unused=each.unused)
        for each in holdings
        if each.id in wanted
    )
    return Uses(items=tuple(uses))


@part.applies(PurchaseRecorded)
def _(event: PurchaseRecorded, time: datetime) -> list[Executable]:
    purchase = event.purchase
    change = Change(kind="purchase_recorded", purchase=purchase)
    return [
        upsert(
            purchases, id=purchase.id, plot_id=event.plot_id, recorded_at=time, purchase=purchase
        ),
        on_timeline(event.plot_id, purchase.id, time, change),
    ]


@part.applies(PurchaseWithdrawn)
def _(event: PurchaseWithdrawn, time: datetime) -> list[Executable]:
    purchase = event.purchase
    change = Change(kind="purchase_withdrawn", purchase=purchase)
    return [
        delete(purchases).filter_by(id=purchase.id),
        on_timeline(event.plot_id, purchase.id, time, change),
    ]


def _is_among(earlier: Sequence[Purchase], line: Bought, catalogue: Catalogue) -> bool:
    """The same goods and price, on the same day or in the same photo."""

    def goods(said: str) -> str:
        return goods_of(catalogue.products.identify(said).actives, said)

    return any(
        (each.bought_on == line.bought_on or "" != each.photo == line.photo)
        and each.price == line.price
        and goods(each.product.said) == goods(line.product)
        for each in earlier
    )
