"""Takes a turn about imagery: loads what the dialogue needs, and lets it decide."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Protocol, TypeVar
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.focus import Focus, FocusMoved, Wish
from fieldnote.common.contracts.inquiries import Answer, InquiryEvent, TurnStarted
from fieldnote.common.contracts.memory import RecallContext, Recollection, Task
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Correction, Interpretation
from fieldnote.common.runtime import clock
from fieldnote.common.runtime.context import Context
from fieldnote.understanding.corrections import correct
from fieldnote.understanding.dialogue import Turn, decide
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.ground.atlas import Atlas, with_ground
from fieldnote.understanding.ground.surveyor import Surveyor
from fieldnote.understanding.own_classes import OwnClasses
from fieldnote.understanding.places import Surroundings, to_recall
from fieldnote.understanding.questions import picked
from fieldnote.understanding.reading import Reader, Reading
from fieldnote.understanding.requests import Preferences
from fieldnote.understanding.tables import focuses, preferences

RECALL_TIMEOUT_S = 15
_ANSWERS_RECALLED = 100

ResultT = TypeVar("ResultT")


class Compute(Protocol):
    async def __call__(self, work: Callable[[], ResultT]) -> ResultT: ...


@dataclass(frozen=True)
class Backdrop:
    """What a turn is read against."""

    gazetteer: Gazetteer
    focus: Focus
    answered: Mapping[UUID, Interpretation]
    added: Sequence[ModelCard]
    preferences: Preferences
    evidence: Mapping[UUID, UUID]
    """The main evidence of those answers that have any."""


@dataclass
class ImageryDesk:
    """One serves every turn of a process."""

    reader: Reader
    compute: Compute
    atlas: Atlas = field(default_factory=Atlas)

    async def load(self, db: AsyncConnection, started: TurnStarted) -> Backdrop:
        inquiry = started.inquiry
        # Not even the names of regions may reach a farmer, whose turns all end before imagery's.
        staff, focus = inquiry.role != "farmer", await _load_focus(db, inquiry.key)
        if started.utterance.just_selected and started.utterance.region_id:
            focus = focus.model_copy(update={"selection": None})
        answers = await _load_answers(db, focus)
        return Backdrop(
            gazetteer=await self.atlas.gazetteer(db) if staff else Gazetteer([]),
            focus=focus,
            answered={key: a.interpretation for key, a in answers.items() if a.interpretation},
            added=await views.load_added_models(db) if staff else [],
            preferences=await _load_preferences(db, inquiry.user_id),
            evidence={key: a.evidence_ids[0] for key, a in answers.items() if a.evidence_ids},
        )

    async def read(self, text: str, backdrop: Backdrop) -> Reading:
        today = clock.now().date()
        return await self.compute(
            lambda: self.reader.read(text, backdrop.gazetteer, today, OwnClasses(backdrop.added))
        )

    async def read_reply(
        self, started: TurnStarted, reading: Reading, backdrop: Backdrop, context: Context[Any]
    ) -> Reading:
        """A "yes" or a "2" stands for what the last answer offered."""
        replies = reading.act in ("yes", "no") or reading.ordinal
        offers = await _load_offers(context, started.inquiry.key) if replies else ()
        if (taken := picked(reading, offers)) is not None:
            return await self.read(offers[taken], backdrop)
        return replace(reading, act="declined") if offers and reading.act == "no" else reading

    async def take_imagery_turn(
        self, started: TurnStarted, reading: Reading, backdrop: Backdrop, context: Context[Any]
    ) -> tuple[FocusMoved, InquiryEvent]:
        inquiry, focus = started.inquiry, backdrop.focus
        earlier = to_recall(reading, focus)
        recollection = await _recall(context, inquiry.user_id, earlier) if earlier else None
        days = await _load_scene_days(context) if len(reading.wish.timings) > 1 else ()
        selection, usual = started.utterance.region_id, backdrop.preferences.usual_place
        async with context.database.connect() as db:
            days_of = await _load_days_of(db, inquiry.user_id, recollection) if recollection else {}
            around = Surroundings(
                backdrop.gazetteer, focus, selection, recollection, days_of, usual
            )
            gazetteer = await with_ground(db, around.gazetteer, _regions_at_hand(reading, around))
        around = replace(around, gazetteer=gazetteer)
        surveyor = Surveyor(
            bus=context.bus,
            read=lambda text, names: self.read(text, replace(backdrop, gazetteer=names)),
            decide=lambda turn: self.compute(lambda: decide(turn)),
            english=self.reader.english,
            evidence=backdrop.evidence,
        )
        standings = await _load_standings(context, backdrop) if reading.winner else ()
        turn = Turn(
            inquiry, reading, around, backdrop.answered, backdrop.preferences, days, standings
        )
        focus, outcome = await surveyor.take(turn)
        return FocusMoved(inquiry=inquiry, focus=focus), outcome

    async def take_correction(
        self,
        started: TurnStarted,
        correction: Correction,
        backdrop: Backdrop,
        context: Context[Any],
    ) -> tuple[FocusMoved, InquiryEvent]:
        inquiry, unread = started.inquiry, Reading("measure", Wish())
        around = Surroundings(backdrop.gazetteer, backdrop.focus, started.utterance.region_id)
        wanted = _regions_at_hand(unread, around) | {*filter(None, [correction.region_id])}
        async with context.database.connect() as db:
            around = replace(around, gazetteer=await with_ground(db, around.gazetteer, wanted))
        turn = Turn(inquiry, unread, around, backdrop.answered, backdrop.preferences)
        focus, outcome = correct(turn, correction)
        return FocusMoved(inquiry=inquiry, focus=focus), outcome


def _regions_at_hand(reading: Reading, around: Surroundings) -> set[UUID]:
    """Those that a turn could mean, though they may be on no list."""
    focus, question = around.focus, around.focus.question
    wishes = (question.wish, *question.choices) if question else ()
    requests = [each for visit in focus.visits for each in (visit.request, *visit.request.sides)]
    tasks = (note.task for note in around.recollection.notes) if around.recollection else ()
    regions = (
        *(wish.region for wish in wishes),
        *(request.region for request in requests),
        *(task.region for task in tasks if task),
        *(region for wish in wishes for region in wish.beside),
        *(namesakes[0] for namesakes in reading.names),
        *focus.places,
        focus.mentioned,
        around.usual,
    )
    return {region.id for region in regions if region} | {*filter(None, [around.selection])}


async def _load_focus(db: AsyncConnection, conversation_id: UUID) -> Focus:
    query = select(focuses.c.focus).where(focuses.c.conversation_id == conversation_id)
    return await db.scalar(query) or Focus()


async def _load_answers(db: AsyncConnection, focus: Focus) -> dict[UUID, Answer]:
    if not focus.visits:
        return {}
    answers = views.answers.c
    asked = answers.inquiry_id.in_([visit.inquiry_id for visit in focus.visits])
    rows = await db.execute(select(answers.inquiry_id, answers.answer).where(asked))
    return {inquiry_id: answer for inquiry_id, answer in rows if answer.status == "answered"}


async def _load_offers(context: Context[Any], conversation_id: UUID) -> tuple[str, ...]:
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
    query = select(preferences.c.unit, preferences.c.major_ha, preferences.c.usual_place)
    row = (await db.execute(query.where(preferences.c.user_id == user_id))).first()
    return Preferences(*row) if row else Preferences()


async def _load_days_of(
    db: AsyncConnection, user_id: UUID, recollection: Recollection
) -> dict[Task, tuple[date, ...]]:
    """Memory says which work is meant, and the user's own answers say what its dates were."""
    tasks = {note.task for note in recollection.notes if note.task}
    answers = views.answers.c
    of_places = answers.answer["interpretation", "region", "id"].astext.in_(
        {str(task.region.id) for task in tasks}
    )
    query = select(answers.answer).where(answers.user_id == user_id, of_places)
    latest = await db.scalars(query.order_by(answers.asked_at.desc()).limit(_ANSWERS_RECALLED))
    read = (answer.interpretation for answer in reversed(latest.all()))
    return {
        Task.model_validate(one, from_attributes=True): one.dates
        for one in read
        if one.analysis and one.dates
    }


async def _load_scene_days(context: Context[Any]) -> set[date]:
    async with context.database.connect() as db:
        return set(await db.scalars(select(views.scenes.c.acquired).distinct()))


async def _load_standings(context: Context[Any], backdrop: Backdrop) -> list[tuple[str, float]]:
    """The figures by which the last answer ranked its sides or zones, if it did."""
    asked = [visit.inquiry_id for visit in backdrop.focus.visits[-1:]]
    async with context.database.connect() as db:
        found = await views.load_evidence(
            db, [backdrop.evidence[key] for key in asked if key in backdrop.evidence]
        )
    comparison = found[0].comparison if found else None
    if not (comparison and comparison.ranked_by):
        return []
    figures = ((each.name, getattr(each, comparison.ranked_by)) for each in comparison.standings)
    return [(name, figure) for name, figure in figures if figure is not None]


async def _recall(context: Context[Any], user_id: UUID, task: Wish) -> Recollection:
    words = filter(None, (task.target, task.analysis, task.direction, "in a region"))
    query = RecallContext(user_id=user_id, query=" ".join(words))
    try:
        return await context.bus.ask(query, timeout=RECALL_TIMEOUT_S)
    except Refusal:
        return Recollection(available=False)
