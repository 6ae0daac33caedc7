"""Gathers what is needed to read an errand, and takes the turn if it is one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.errand_talk import OrderUnderstood
from fieldnote.common.contracts.errand_views import load_watches
from fieldnote.common.contracts.focus import Focus, FocusMoved
from fieldnote.common.contracts.inquiries import Answer, Inquiry, TurnStarted
from fieldnote.common.contracts.memory import ListRemembered, Remembered
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import unless_unavailable
from fieldnote.common.contracts.schedule_views import schedules
from fieldnote.common.runtime.context import Context
from fieldnote.understanding.errands.reading import read_errand
from fieldnote.understanding.errands.turns import Assistant, ErrandTurn
from fieldnote.understanding.errands.wording import Wording
from fieldnote.understanding.farm import records
from fieldnote.understanding.farm.handling import leave_plots
from fieldnote.understanding.farm.language import language_asked, language_of
from fieldnote.understanding.farm.outlines import bring_plots
from fieldnote.understanding.farm.sentence import Sentence
from fieldnote.understanding.handling import Backdrop, ImageryDesk
from fieldnote.understanding.market.handling import leave_markets, load_market_focus
from fieldnote.understanding.reading import Reading


async def take_errand_turn(
    started: TurnStarted, imagery: ImageryDesk, backdrop: Backdrop, context: Context[Any]
) -> list[Event]:
    """No events, if the turn is no errand."""
    inquiry, text = started.inquiry, started.utterance.text
    if not await imagery.compute(lambda: Wording(text).may_be_errand):
        return []
    reading = await imagery.read(text, backdrop)
    async with context.database.connect() as db:
        markets = await load_market_focus(db, inquiry.key)
        plots = await records.load_focus(db, inquiry.key)
        assistant: Assistant | None = None
        if markets.active or plots.active:
            assistant = "markets" if markets.active else "plots"
        elif backdrop.focus != Focus() or started.utterance.region_id:
            assistant = "imagery"
        turn = await _load_turn(db, inquiry, reading, backdrop.focus, assistant)

    async def remembered() -> Sequence[Remembered]:
        """With memory away, "forget it" must still be answered."""
        with unless_unavailable():
            return (await context.bus.ask(ListRemembered(user_id=inquiry.user_id))).items
        return ()

    staff = inquiry.role != "farmer"
    errand = await read_errand(turn, lambda rest: imagery.read(rest, backdrop), remembered, staff)
    if errand is None:
        return []
    events: list[Event]
    if isinstance(errand, Reading):
        events = await _settle(started, errand, imagery, backdrop, context)
    else:
        order = errand.model_copy(update={"language": _language(started, turn.wording)})
        events = [OrderUnderstood(inquiry=inquiry, order=order)]
        if order.everything:
            return [FocusMoved(inquiry=inquiry, focus=Focus()), *events]
        if order.task in ("recall", "forget", "report"):
            return events
    return [*leave_plots(inquiry, plots), *leave_markets(inquiry, markets, events[-1]), *events]


async def _settle(
    started: TurnStarted,
    reading: Reading,
    imagery: ImageryDesk,
    backdrop: Backdrop,
    context: Context[Any],
) -> list[Event]:
    """The place of an errand is settled like that of any question, and may be a plot."""
    plots = await bring_plots(started, reading, backdrop, imagery, context)
    if plots.settled:
        return [*plots.events]
    placed = replace(plots.reading, act=reading.act, wish=reading.wish, sure=reading.sure)
    taken = await imagery.take_imagery_turn(plots.started, placed, plots.backdrop, context)
    return [*plots.events, *taken]


async def _load_turn(
    db: AsyncConnection,
    inquiry: Inquiry,
    reading: Reading,
    focus: Focus,
    assistant: Assistant | None,
) -> ErrandTurn:
    answer = views.answers.c.answer
    latest = select(answer).filter_by(conversation_id=inquiry.key)
    latest = latest.order_by(views.answers.c.asked_at.desc()).limit(1)
    mapped = answer["interpretation", "scene_ids", "0"].astext.is_not(None)
    last: Answer | None = await db.scalar(latest)
    result = await db.scalar(latest.where(mapped, answer["evidence_ids", "0"].astext.is_not(None)))
    watches = [status.watch for status in await load_watches(db, inquiry.user_id)]
    researched = await db.scalar(select(schedules.c.id).filter_by(user_id=inquiry.user_id).limit(1))
    return ErrandTurn(
        reading=reading,
        focus=focus,
        assistant=assistant,
        last=last,
        result=result,
        watches=watches,
        watches_markets=researched is not None,
    )


def _language(started: TurnStarted, wording: Wording) -> Language:
    spoken = (hit.language for hit in wording.tagged("memory", "erase") if hit.language != "en")
    written = language_asked(next(spoken, None)) or language_of(Sentence(wording.text))
    return language_asked(started.utterance.language) or written or "en"
