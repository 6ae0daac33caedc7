"""What was bought for a plot."""

import asyncio
from datetime import date
from decimal import Decimal
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, PlainSerializer
from sqlalchemy import select

from fieldnote.common.contracts.agronomy import Money
from fieldnote.common.contracts.plot_views import purchases
from fieldnote.common.contracts.plots import Purchase
from fieldnote.common.contracts.purchases import ReadUses, RecordPurchase, WithdrawPurchase
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.agronomy.goods import may_be_pesticide
from fieldnote.gateway.http import photos
from fieldnote.gateway.http.bodies import Body, Filter, Name
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import Rupees, catalogue, find_plot, on_visible_plots
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/purchases", tags=["purchases"])

Count = Annotated[Decimal, PlainSerializer(float, return_type=float, when_used="json")]


class NewPurchase(Body):
    plot_id: UUID
    product: Name
    bought_on: date
    quantity: Decimal | None = Field(
        None, gt=0, le=100_000, decimal_places=3, description="How many packs."
    )
    pack: Filter = Field("", description="The size of one, such as 250 ml.")
    price: Money | None = Field(None, description="What was paid for them all.")
    photo: str | None = Field(None, pattern="^[0-9a-f]{64}$", description="That of a draft.")
    again: bool = Field(False, description="Save it although its like is saved already.")


class PublicPurchase(BaseModel):
    id: UUID
    plot_id: UUID
    product: str
    actives: tuple[str, ...]
    bought_on: date
    quantity: Count | None
    pack: str
    price: Rupees | None
    photo_url: str | None


class HeldPurchase(PublicPurchase):
    sprayable: bool = Field(description="False for what is known to be no pesticide.")
    sprayed: bool
    unused: Rupees | None = Field(description="The part of `price` that no spray has taken over.")


def publish_purchase(purchase: Purchase) -> PublicPurchase:
    derived = {
        "product": purchase.product.said,
        "actives": purchase.product.contents.actives,
        "photo_url": f"/v1/purchases/{purchase.id}/photo.jpg" if purchase.photo else None,
    }
    return PublicPurchase.model_validate(dict(purchase) | derived)


async def with_uses(saved: list[Purchase], plot_id: UUID, caller: Caller) -> list[HeldPurchase]:
    query = ReadUses(plot_id=plot_id, purchase_ids=tuple(each.id for each in saved))
    uses = {use.purchase_id: use for use in (await caller.platform.bus.ask(query)).items}
    return [
        HeldPurchase(
            **dict(publish_purchase(each)),
            sprayable=may_be_pesticide(each.product.said, catalogue(caller).products),
            sprayed=each.id in uses and uses[each.id].sprayed,
            unused=uses[each.id].unused if each.id in uses else None,
        )
        for each in saved
    ]


async def _find(purchase_id: UUID, caller: Caller) -> Purchase:
    one = on_visible_plots(purchases, caller).where(purchases.c.id == purchase_id)
    purchase: Purchase = (await caller.find(one, f"purchase {purchase_id}")).purchase
    return purchase


@router.post("", status_code=201)
async def record_purchase(body: NewPurchase, caller: Caller) -> HeldPurchase:
    """409 if the plot has its like: the same goods and price, of the same day or photo."""
    plot, fields = await find_plot(body.plot_id, caller), body.model_dump(exclude_none=True)
    if body.photo:
        store = caller.platform.store
        fields["photo"] = await asyncio.to_thread(photos.keep, store, plot.id, body.photo)
    recorded = await caller.send(RecordPurchase(**fields), body)
    return (await with_uses([recorded.purchase], plot.id, caller))[0]


@router.get("")
async def list_purchases(plot_id: UUID, caller: Caller, pager: Pager) -> Page[HeldPurchase]:
    """In the order of entry."""
    await find_plot(plot_id, caller)
    of_plot = select(purchases).filter_by(plot_id=plot_id)
    rows, cursor = await pager.read(of_plot, purchases.c.recorded_at)
    return Page(items=await with_uses([row.purchase for row in rows], plot_id, caller), next=cursor)


@router.get("/{purchase_id}")
async def get_purchase(purchase_id: UUID, caller: Caller) -> HeldPurchase:
    purchase = await _find(purchase_id, caller)
    return (await with_uses([purchase], purchase.plot_id, caller))[0]


@router.get("/{purchase_id}/photo.jpg", response_class=FileResponse)
async def get_photo(purchase_id: UUID, caller: Caller) -> FileResponse:
    purchase = await _find(purchase_id, caller)
    if not purchase.photo:
        raise Refusal(f"The purchase {purchase_id} has no photo.", "not_found")
    path = await asyncio.to_thread(caller.platform.store.path, purchase.photo)
    return FileResponse(path, media_type="image/jpeg", headers={"Cache-Control": "no-store"})


@router.delete("/{purchase_id}", status_code=204)
async def withdraw_purchase(purchase_id: UUID, caller: Caller) -> None:
    """For one that was entered by mistake, or returned. Only the timeline still shows it."""
    plot_id = (await _find(purchase_id, caller)).plot_id
    await caller.send(WithdrawPurchase(plot_id=plot_id, purchase_id=purchase_id))
