"""One plot at a glance: what is due, what has happened, and the money."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from operator import methodcaller
from typing import Any, Literal
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import Row, select

from fieldnote.common.contracts.guard import Judgement, Verdict
from fieldnote.common.contracts.notices import FollowUp, FollowUpKind
from fieldnote.common.contracts.plot_views import (
    follow_ups,
    judgements,
    notes,
    plots,
    purchases,
    treatments,
    visible_to,
)
from fieldnote.common.contracts.plots import (
    Outcome,
    Plot,
    PlotNote,
    Purchase,
    ReadLedger,
    Treatment,
)
from fieldnote.common.vocabulary.agronomy import Catalogue, Kind
from fieldnote.common.vocabulary.phrases.notices import follow_up_text
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import Rupees, catalogue, find_plot, viewer
from fieldnote.gateway.http.phone.wording import Compressed, Translated, translated
from fieldnote.gateway.http.routes.purchases import HeldPurchase, with_uses

router = APIRouter(tags=["phone"], route_class=Compressed)

_ENTRIES = 200
_DUE = 20


class Subject(BaseModel):
    """A spray, or a check of one."""

    id: UUID
    plot_id: UUID
    day: date
    product: str | None = Field(description="As it was said, as is `target`.")
    target: str
    product_label: Translated
    pest_label: Translated
    pest: str | None = Field(description="The catalogue's name for the first of its pests.")
    pest_kind: Kind | None


class DueQuestion(Subject):
    kind: FollowUpKind
    plot_name: str
    question: Translated


class SprayEntry(Subject):
    kind: Literal["spray"]
    cost: Rupees | None
    outcome: Outcome | None
    cause_said: str


class CheckEntry(Subject):
    kind: Literal["check"]
    verdict: Verdict | None
    saved: Rupees | None


class PurchaseEntry(HeldPurchase):
    kind: Literal["purchase"]
    day: date
    product_label: Translated


class NoteEntry(BaseModel):
    kind: Literal["note"]
    id: UUID
    day: date
    text: str


Entry = SprayEntry | CheckEntry | PurchaseEntry | NoteEntry
Happened = Treatment | Judgement | Purchase | PlotNote


class PlotOverview(BaseModel):
    crop: Translated
    time_zone: str = Field(description="Whose days the record keeps.")
    due: list[DueQuestion] = Field(description="On any plot of this owner, the latest first.")
    entries: list[Entry] = Field(description="The latest first.")
    more: bool = Field(description="Whether there are older entries. The totals count them all.")
    spent: Rupees
    wasted: Rupees
    saved: Rupees
    provisional: Rupees
    bought: Rupees


@router.get("/plots/{plot_id}/overview")
async def get_overview(plot_id: UUID, caller: Caller) -> PlotOverview:
    plot, known = await find_plot(plot_id, caller), catalogue(caller)
    ledger = await caller.platform.bus.ask(ReadLedger(plot_id=plot_id))
    saved = {one.judgement_id: one.amount for one in ledger.entries if one.kind == "saved"}
    happened = await _happened(plot_id, caller)
    latest = happened[:_ENTRIES]
    bought = [each for each in latest if isinstance(each, Purchase)]
    held = {each.id: each for each in await with_uses(bought, plot_id, caller)} if bought else {}
    return PlotOverview(
        crop=translated(known, methodcaller("crop", plot.seasons[-1].crop)),
        time_zone=caller.platform.settings.time_zone.key,
        due=await _due(plot, caller),
        entries=[_entry(each, saved, held, known) for each in latest],
        more=len(happened) > _ENTRIES,
        **dict(ledger.totals),
    )


async def _happened(plot_id: UUID, caller: Caller) -> list[Happened]:
    """By the day on which it happened, and within a day by the time of entry."""
    sources = (
        (treatments.c.treatment, treatments.c.recorded_at, treatments.c.applied_on),
        (judgements.c.judgement, judgements.c.judged_at, judgements.c.day),
        (purchases.c.purchase, purchases.c.recorded_at, purchases.c.recorded_at),
        (notes.c.note, notes.c.noted_at, notes.c.noted_at),
    )
    rows: list[Row[Any, Any]] = []
    async with caller.platform.database.connect() as db:
        for subject, entered, order in sources:
            query = select(subject, entered).filter_by(plot_id=plot_id)
            latest = query.order_by(order.desc(), entered.desc()).limit(_ENTRIES + 1)
            rows += (await db.execute(latest)).all()
    rows.sort(key=lambda row: (_day(row[0]), row[1]), reverse=True)
    return [subject for subject, _ in rows]


def _day(happened: Happened | FollowUp) -> date:
    match happened:
        case Treatment():
            return happened.applied_on
        case Purchase():
            return happened.bought_on
        case PlotNote():
            return happened.noted_on
        case _:
            return happened.day


async def _due(plot: Plot, caller: Caller) -> list[DueQuestion]:
    query = (
        select(follow_ups, plots.c.plot)
        .join(plots, plots.c.id == follow_ups.c.plot_id)
        .where(plots.c.owner_id == plot.owner_id, visible_to(viewer(caller)))
        .where(follow_ups.c.due_on <= caller.platform.settings.today())
        .order_by(follow_ups.c.day.desc(), follow_ups.c.opened_at.desc())
        .limit(_DUE)
    )
    async with caller.platform.database.connect() as db:
        rows = (await db.execute(query)).all()
    return [_question(FollowUp(**row._asdict()), row.plot.name, catalogue(caller)) for row in rows]


def _question(due: FollowUp, plot_name: str, known: Catalogue) -> DueQuestion:
    return DueQuestion(
        kind=due.kind,
        plot_name=plot_name,
        question=translated(known, lambda speaker: follow_up_text(due, plot_name, speaker)),
        **dict(_subject(due, known)),
    )


def _entry(
    happened: Happened,
    saved: Mapping[UUID | None, Decimal],
    held: Mapping[UUID, HeldPurchase],
    known: Catalogue,
) -> Entry:
    if isinstance(happened, Purchase):
        label = translated(known, methodcaller("product", happened.product))
        fields = dict(held[happened.id])
        return PurchaseEntry(kind="purchase", day=happened.bought_on, product_label=label, **fields)
    if isinstance(happened, PlotNote):
        return NoteEntry(kind="note", id=happened.id, day=happened.noted_on, text=happened.text)
    if isinstance(happened, Treatment):
        spray = dict(_subject(happened, known))
        return SprayEntry(
            kind="spray",
            cost=happened.cost,
            outcome=happened.outcome,
            cause_said=happened.cause_said,
            **spray,
        )
    check = dict(_subject(happened, known))
    return CheckEntry(kind="check", verdict=happened.verdict, saved=saved.get(happened.id), **check)


def _subject(about: Treatment | Judgement | FollowUp, known: Catalogue) -> Subject:
    pest = known.pests.all.get(next(iter(about.target.pests), ""))
    return Subject(
        id=about.id,
        plot_id=about.plot_id,
        day=_day(about),
        product=about.product and about.product.said,
        target=about.target.said,
        product_label=translated(known, lambda speaker: speaker.product(about.product)),
        pest_label=translated(known, lambda speaker: speaker.target(about.target)),
        pest=pest and pest.name,
        pest_kind=pest and pest.kind,
    )
