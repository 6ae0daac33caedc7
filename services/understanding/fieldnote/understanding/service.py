"""Turns text and context into a typed request, or a question back."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar, get_args

from sqlalchemy import Executable, literal, update

from fieldnote.common.contracts.farm_focus import FarmFocusMoved
from fieldnote.common.contracts.farm_talk import EmergencyHeard
from fieldnote.common.contracts.focus import Focus, FocusMoved
from fieldnote.common.contracts.inquiries import PreferenceStated, TurnStarted
from fieldnote.common.contracts.market_talk import MarketFocusMoved
from fieldnote.common.contracts.memory import PreferenceName
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.requests import Correction
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.language_model import LanguageModel, open_language_model
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding import rechecking
from fieldnote.understanding.dialogue import stated_in_passing
from fieldnote.understanding.embedder import Embedder
from fieldnote.understanding.errands import work as errands
from fieldnote.understanding.errands.handling import take_errand_turn
from fieldnote.understanding.farm import urgency
from fieldnote.understanding.farm.handling import (
    emergency_in,
    leave_plots,
    load_plot_focus,
    take_farm_turn,
)
from fieldnote.understanding.farm.outlines import bring_plots
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.handling import Compute, ImageryDesk
from fieldnote.understanding.market.handling import MarketDesk, leave_markets, load_market_focus
from fieldnote.understanding.market.reading import MarketReader
from fieldnote.understanding.model.imagery import reread
from fieldnote.understanding.origins import placed_by
from fieldnote.understanding.reading import Reader
from fieldnote.understanding.tables import (
    farm_focuses,
    focuses,
    market_focuses,
    metadata,
    preferences,
    told_notices,
)

ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class State:
    imagery: ImageryDesk
    market_reader: MarketReader
    compute: Compute
    model: LanguageModel | None


@asynccontextmanager
async def lifespan(platform: Platform) -> AsyncIterator[State]:
    settings = platform.settings
    embedder = await asyncio.to_thread(Embedder, settings.models)
    reader = Reader(embedder)
    catalogue = await asyncio.to_thread(load_catalogue, settings.catalogue)
    # One thread: dateparser shares state between calls.
    with ThreadPoolExecutor(1, "understanding") as thread:

        async def compute(work: Callable[[], ResultT]) -> ResultT:
            return await asyncio.get_running_loop().run_in_executor(thread, work)

        # The first date takes dateparser a while, which no user should wait for.
        thread.submit(reader.read, "1 March 2020", Gazetteer([]), settings.today())
        thread.submit(catalogue.products.find, "neem")  # It builds its index when first used.
        async with open_language_model(settings) as model:
            yield State(ImageryDesk(reader, compute), MarketReader(embedder), compute, model)


service = Service("understanding", tables=metadata, lifespan=lifespan)
service.include(errands.part, rechecking.part, urgency.part)


@service.works(TurnStarted)
async def understand(started: TurnStarted, context: Context[State]) -> list[Event]:
    inquiry, state, imagery = started.inquiry, context.state, context.state.imagery
    catalogue, staff = load_catalogue(context.settings.catalogue), inquiry.role != "farmer"
    if correction := started.utterance.correction:
        return await _take_correction(started, correction, context)
    if emergency := await state.compute(lambda: emergency_in(started, catalogue)):
        return [emergency]
    async with context.database.connect() as db:
        backdrop = await imagery.load(db, started)
        markets = await load_market_focus(db, inquiry.key)
    if taken := await take_errand_turn(started, imagery, backdrop, context):
        return taken

    reading = await imagery.read(started.utterance.text, backdrop)
    if markets.active:
        reading = await imagery.read_reply(started, reading, backdrop, context)
    used_imagery = backdrop.focus != Focus()
    desk = MarketDesk(state.market_reader, context, state.compute)
    if staff and (taken := await desk.take_turn(started, reading, markets, used_imagery)):
        return taken
    farm, settled = await take_farm_turn(
        started, reading, used_imagery, context, state.compute, state.model
    )
    origin = None
    if not settled:
        if not (backdrop.focus.question or markets.active):
            reading = await imagery.read_reply(started, reading, backdrop, context)
        started, reading, backdrop, of_plots, settled, origin = await bring_plots(
            started, reading, backdrop, imagery, context
        )
        farm += of_plots
    if settled:
        return [*leave_markets(inquiry, markets, farm[-1]), *farm]
    by_rules = reading
    if state.model and not (reading.sure or backdrop.focus.question):
        reading = await reread(reading, state.model, lambda text: imagery.read(text, backdrop))
    moved, outcome = await imagery.take_imagery_turn(started, reading, backdrop, context)
    moved = moved.model_copy(update={"by_model": reading != by_rules})
    outcome = placed_by(origin, outcome)
    left = leave_markets(inquiry, markets, outcome)
    return [*farm, *left, *stated_in_passing(inquiry, reading), moved, outcome]


async def _take_correction(
    started: TurnStarted, correction: Correction, context: Context[State]
) -> list[Event]:
    inquiry, imagery = started.inquiry, context.state.imagery
    async with context.database.connect() as db:
        backdrop = await imagery.load(db, started)
        markets = await load_market_focus(db, inquiry.key)
        plots = await load_plot_focus(db, started)
    moved, outcome = await imagery.take_correction(started, correction, backdrop, context)
    return [*leave_plots(inquiry, plots), *leave_markets(inquiry, markets, outcome), moved, outcome]


@service.applies(FocusMoved)
def move_focus(moved: FocusMoved, _: datetime) -> list[Executable]:
    inquiry = moved.inquiry
    return [upsert(focuses, conversation_id=inquiry.key, inquiry_id=inquiry.id, focus=moved.focus)]


@service.applies(FarmFocusMoved)
def move_farm_focus(moved: FarmFocusMoved, _: datetime) -> list[Executable]:
    key = moved.inquiry.key
    told = [upsert(told_notices, notice_id=notice, conversation_id=key) for notice in moved.told]
    return [upsert(farm_focuses, conversation_id=key, focus=moved.focus), *told]


@service.applies(MarketFocusMoved)
def move_market_focus(moved: MarketFocusMoved, _: datetime) -> list[Executable]:
    return [upsert(market_focuses, conversation_id=moved.inquiry.key, focus=moved.focus)]


@service.applies(EmergencyHeard)
def drop_pending(heard: EmergencyHeard, _: datetime) -> list[Executable]:
    """An "ok" to first aid must not save a record."""
    without = farm_focuses.c.focus.op("-")(literal("pending"))
    return [update(farm_focuses).filter_by(conversation_id=heard.inquiry.key).values(focus=without)]


@service.applies(PreferenceStated)
def keep_preference(stated: PreferenceStated, _: datetime) -> list[Executable]:
    row = {name: value for name, value in stated if name in get_args(PreferenceName) and value}
    return [upsert(preferences, user_id=stated.inquiry.user_id, **row)]
