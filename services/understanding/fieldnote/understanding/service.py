"""Turns text and context into a typed request, or a question back."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import TypeVar
from uuid import UUID

from sqlalchemy import Executable, func, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.farm_focus import FarmFocusMoved
from fieldnote.common.contracts.farm_talk import EmergencyHeard
from fieldnote.common.contracts.focus import Focus, FocusMoved, Wish
from fieldnote.common.contracts.inquiries import Answer, PreferenceStated, TurnStarted
from fieldnote.common.contracts.market_talk import MarketFocusMoved
from fieldnote.common.contracts.memory import RecallContext, Recollection
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.dialogue import Turn, decide
from fieldnote.understanding.embedder import Embedder
from fieldnote.understanding.farm.handling import emergency_in, take_farm_turn
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.market.handling import MarketDesk, leave_markets, load_market_focus
from fieldnote.understanding.market.reading import MarketReader
from fieldnote.understanding.own_classes import OwnClasses
from fieldnote.understanding.places import Surroundings, to_recall
from fieldnote.understanding.questions import picked
from fieldnote.understanding.reading import Reader, Reading
from fieldnote.understanding.requests import Preferences
from fieldnote.understanding.tables import (
    farm_focuses,
    focuses,
    market_focuses,
    metadata,
    preferences,
    told_notices,
)

RECALL_TIMEOUT_S = 15

ResultT = TypeVar("ResultT")


@dataclass
class State:
    reader: Reader
    market_reader: MarketReader
    thread: ThreadPoolExecutor
    """One thread: dateparser shares state between calls."""
    gazetteers: dict[object, Gazetteer] = field(default_factory=dict)
    """The latest, under the version of the catalogue from which it was built."""

    async def compute(self, work: Callable[[], ResultT]) -> ResultT:
        return await asyncio.get_running_loop().run_in_executor(self.thread, work)


@asynccontextmanager
async def lifespan(platform: Platform) -> AsyncIterator[State]:
    embedder = await asyncio.to_thread(Embedder, platform.settings.models)
    reader = Reader(embedder)
    catalogue = await asyncio.to_thread(load_catalogue, platform.settings.catalogue)
    with ThreadPoolExecutor(1, "understanding") as thread:
        # The first date takes dateparser a while, which no user should wait for.
        thread.submit(reader.read, "1 March 2020", Gazetteer([]), _today())
        thread.submit(catalogue.products.find, "neem")  # It builds its index when first used.
        yield State(reader, MarketReader(embedder), thread)


service = Service("understanding", tables=metadata, lifespan=lifespan)


@service.works(TurnStarted)
async def understand(started: TurnStarted, context: Context[State]) -> list[Event]:
    inquiry, utterance, state = started.inquiry, started.utterance, context.state
    catalogue, staff = load_catalogue(context.settings.catalogue), inquiry.role != "farmer"
    if emergency := await state.compute(lambda: emergency_in(started, catalogue)):
        return [emergency]
    async with context.database.connect() as db:
        # Not even the names of regions may reach a farmer, whose turns all end before imagery's.
        gazetteer = await _load_gazetteer(db, state) if staff else Gazetteer([])
        focus = await _load_focus(db, inquiry.key)
        markets = await load_market_focus(db, inquiry.key)
        answered = await _load_answered(db, focus)
        added = await views.load_added_models(db) if staff else []
        liked = await _load_preferences(db, inquiry.user_id)

    async def read(text: str) -> Reading:
        return await state.compute(
            lambda: state.reader.read(text, gazetteer, _today(), OwnClasses(added))
        )

    async def read_reply(reading: Reading) -> Reading:
        """A "yes" or a "2" stands for what the last answer offered."""
        replies = reading.act in ("yes", "no") or reading.ordinal
        offers = await _load_offers(context, inquiry.key) if replies else ()
        if (taken := picked(reading, offers)) is not None:
            return await read(offers[taken])
        return replace(reading, act="declined") if offers and reading.act == "no" else reading

    reading = await read(utterance.text)
    if markets.active:
        reading = await read_reply(reading)
    used_imagery, desk = focus != Focus(), MarketDesk(state.market_reader, context, state.compute)
    if staff and (taken := await desk.take_turn(started, reading, markets, used_imagery)):
        return taken
    farm, settled = await take_farm_turn(started, reading, used_imagery, context, state.compute)
    if settled:
        return [*leave_markets(inquiry, markets, farm[-1]), *farm]
    if not (focus.question or markets.active):
        reading = await read_reply(reading)
    earlier_work = to_recall(reading, focus)
    recollection = await _recall(context, inquiry.user_id, earlier_work) if earlier_work else None
    days = await _load_scene_days(context) if len(reading.wish.timings) > 1 else ()
    around = Surroundings(gazetteer, focus, utterance.region_id, recollection)
    focus, outcome = await state.compute(
        lambda: decide(Turn(inquiry, reading, around, answered, liked, days))
    )
    left = [*farm, *leave_markets(inquiry, markets, outcome)]
    return [*left, FocusMoved(inquiry=inquiry, focus=focus), outcome]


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
    row = stated.model_dump(include={"unit", "major_ha"}, exclude_none=True)
    return [upsert(preferences, user_id=stated.inquiry.user_id, **row)]


def _today() -> date:
    return datetime.now(UTC).date()


async def _load_gazetteer(db: AsyncConnection, state: State) -> Gazetteer:
    regions = views.regions.c
    version = (await db.execute(select(func.count(), func.max(regions.added_at)))).one()
    gazetteer = state.gazetteers.get(version)
    if gazetteer is None:
        rows = (await db.scalars(select(regions.region).order_by(regions.added_at.desc()))).all()
        gazetteer = await state.compute(lambda: Gazetteer(rows))
        state.gazetteers = {version: gazetteer}
    return gazetteer


async def _load_focus(db: AsyncConnection, conversation_id: UUID) -> Focus:
    query = select(focuses.c.focus).where(focuses.c.conversation_id == conversation_id)
    return await db.scalar(query) or Focus()


async def _load_answered(db: AsyncConnection, focus: Focus) -> dict[UUID, Interpretation]:
    if not focus.visits:
        return {}
    answers = views.answers.c
    asked = answers.inquiry_id.in_([visit.inquiry_id for visit in focus.visits])
    rows = await db.execute(select(answers.inquiry_id, answers.answer).where(asked))
    return {
        inquiry_id: answer.interpretation
        for inquiry_id, answer in rows
        if answer.status == "answered" and answer.interpretation
    }


async def _load_offers(context: Context[State], conversation_id: UUID) -> tuple[str, ...]:
    """What the last answer proposed about a market, or in place of a measurement."""
    answers = views.answers.c
    query = select(answers.answer).where(answers.conversation_id == conversation_id)
    async with context.database.connect() as db:
        last: Answer | None = await db.scalar(query.order_by(answers.asked_at.desc()).limit(1))
    if last is None:
        return ()
    of_markets = last.interpretation and last.interpretation.assistant == "markets"
    return last.options if of_markets or last.status in ("no_imagery", "unsupported") else ()


async def _load_preferences(db: AsyncConnection, user_id: UUID) -> Preferences:
    query = select(preferences.c.unit, preferences.c.major_ha)
    row = (await db.execute(query.where(preferences.c.user_id == user_id))).first()
    return Preferences(*row) if row else Preferences()


async def _load_scene_days(context: Context[State]) -> set[date]:
    async with context.database.connect() as db:
        return set(await db.scalars(select(views.scenes.c.acquired).distinct()))


async def _recall(context: Context[State], user_id: UUID, task: Wish) -> Recollection:
    words = filter(None, (task.target, task.analysis, task.direction, "in a region"))
    query = RecallContext(user_id=user_id, query=" ".join(words))
    try:
        return await context.bus.ask(query, timeout=RECALL_TIMEOUT_S)
    except Refusal:
        return Recollection(available=False)
