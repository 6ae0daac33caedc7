"""From a photo of a bill or a pack to a draft of purchases, which the guard has looked over."""

import asyncio
from datetime import date
from typing import Literal
from uuid import UUID

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.contracts.purchases import (
    Bought,
    Doubt,
    FindRepeats,
    ReadBill,
    ScreenProducts,
    Trouble,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import permanent_key
from fieldnote.common.vocabulary.agronomy.goods import may_be_pesticide
from fieldnote.gateway.http import photos
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import Rupees, catalogue, find_plot
from fieldnote.gateway.http.routes.guard import PublicJudgement, publish_judgement
from fieldnote.gateway.http.routes.purchases import Count
from fieldnote.gateway.http.shares import Shares
from fieldnote.gateway.http.uploads import form_schema, read_form

router = APIRouter(tags=["purchases"])

_shares = Shares("photos", most_a_user=2)
_decoding = asyncio.Semaphore(2)
"""The largest photo takes 600 MB to open."""


class NewBill(Body):
    plot_id: UUID
    language: Language = "en"


class NewScreening(NewBill):
    product: Name


class Screened(BaseModel):
    check: PublicJudgement | None = Field(
        description="What stands against it whatever it is for. Never `allow`, and not stored."
    )
    needs_pest: bool = Field(description="A check against a named pest can say more.")


_NO_PESTICIDE = Screened(check=None, needs_pest=False)


class PublicLine(Screened):
    product: str = Field(description="As printed. Empty if it could not be read.")
    quantity: Count | None
    pack: str
    price: Rupees | None = Field(description="For the whole line, with its tax and discount.")
    doubts: tuple[Doubt, ...] = Field(description="The fields that nothing confirms.")
    already_saved: bool


class PublicDraft(BaseModel):
    photo: str = Field(description="Send it with each purchase, to keep the photo.")
    kind: Literal["bill", "pack"]
    lines: list[PublicLine]
    bought_on: date | None
    date_is_doubtful: bool
    total: Rupees | None
    adds_up: bool | None = Field(description="If false, a line may be missing or misread.")
    trouble: Trouble | None = Field(description="Why there are no lines.")


@router.post("/bills", openapi_extra={"requestBody": {"content": form_schema(NewBill)}})
async def read_bill(request: Request, caller: Caller) -> PublicDraft:
    """It records nothing: confirm each line with `POST /v1/purchases`."""
    platform = caller.platform
    async with read_form(request, NewBill) as (body, files):
        if len(files) > 1:
            raise Refusal("file: send one photo at a time.")
        plot = await find_plot(body.plot_id, caller)
        with _shares.taken_by(caller.user.id):
            async with _decoding:
                digest = await asyncio.to_thread(photos.hold, platform.store, plot.id, files[0][1])
            draft = await platform.bus.ask(ReadBill(photo=photos.held_key(plot.id, digest)))

    day, photo = draft.bought_on or platform.settings.today(), permanent_key(digest)
    bought = tuple(
        Bought(product=line.product, price=line.price, bought_on=day, photo=photo)
        for line in draft.lines
    )
    products = tuple(line.product for line in draft.lines)
    screening, repeats = await asyncio.gather(
        platform.bus.ask(ScreenProducts(plot_id=plot.id, products=products)),
        platform.bus.ask(FindRepeats(plot_id=plot.id, lines=bought)),
    )
    lines = []
    for line, judgement, saved in zip(
        draft.lines, screening.judgements, repeats.found, strict=True
    ):
        screened = _NO_PESTICIDE
        if line.product and not line.seed_or_fertiliser:
            screened = _screened(judgement, body.language, caller)
        lines.append(dict(line) | dict(screened) | {"already_saved": saved})
    return PublicDraft.model_validate(dict(draft) | {"photo": digest, "lines": lines})


@router.post("/guard/screenings")
async def screen_product(body: NewScreening, caller: Caller) -> Screened:
    """As for a line of a bill: for a name that was corrected, or typed."""
    plot = await find_plot(body.plot_id, caller)
    query = ScreenProducts(plot_id=plot.id, products=(body.product,))
    [judgement] = (await caller.platform.bus.ask(query)).judgements
    return _screened(judgement, body.language, caller)


def _screened(judgement: Judgement, language: Language, caller: Caller) -> Screened:
    known = catalogue(caller)
    check = publish_judgement(judgement, language, known)
    if not may_be_pesticide(check.product or "", known.products):
        return _NO_PESTICIDE
    settled = check.verdict == "unknown" or any(each.rule == "banned" for each in check.reasons)
    return Screened(check=check if check.verdict else None, needs_pest=not settled)
