"""Judges a spray by the record, finds the hour for it, and warns a village of what fails in it."""

import asyncio
from contextlib import aclosing
from dataclasses import replace
from datetime import date, datetime
from typing import cast
from uuid import UUID, uuid4

from sqlalchemy import Executable, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.agronomy import Target
from fieldnote.common.contracts.blocks import BlockList, ListBlocks
from fieldnote.common.contracts.guard import (
    AboutVillage,
    FindWindow,
    GroupFailedInVillage,
    JudgeSpray,
    Review,
    ReviewRecord,
    SprayJudged,
    SprayWindow,
    VillageAlertMoved,
    VillageRecordChanged,
)
from fieldnote.common.contracts.memory import PlotRecollection, RecallPlotContext
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plot_views import treatments
from fieldnote.common.contracts.plots import (
    OutcomesReported,
    Point,
    TreatmentsChanged,
    TreatmentsCorrected,
    TreatmentsRecorded,
    TreatmentsWithdrawn,
)
from fieldnote.common.contracts.refusals import unless_unavailable
from fieldnote.common.contracts.register import PlotChanged, VillageMerged
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.rechecks import ERASED, Case, NotCheckable
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.guard import metrics, screening, village_view
from fieldnote.guard.aims import UNKNOWN, aims_of
from fieldnote.guard.alerts import alert_changes
from fieldnote.guard.block_list import block_list
from fieldnote.guard.history import load_history, load_plot, load_village_failures
from fieldnote.guard.judgement import judge, question_of, review
from fieldnote.guard.question import Question
from fieldnote.guard.record import YEAR, Sprays
from fieldnote.guard.tables import alerts, judgements, metadata
from fieldnote.guard.weather import Weather

_RECALL_SECONDS = 5
_REVIEWED = 10
# A changed plot may have passed to another owner or village.
_Change = TreatmentsChanged | PlotChanged
_CHANGES: tuple[type[_Change], ...] = (
    TreatmentsRecorded,
    TreatmentsCorrected,
    TreatmentsWithdrawn,
    OutcomesReported,
    PlotChanged,
)

# A check may wait for the weather or for memory, and must not hold up those of other villages.
service: Service[Weather] = Service(
    "guard",
    tables=metadata,
    lifespan=lambda platform: aclosing(Weather(platform.settings)),
    job_workers=128,
)
service.include(village_view.part, screening.part, metrics.part)


@service.works(JudgeSpray)
async def judge_spray(command: JudgeSpray, context: Context[Weather]) -> list[Event]:
    question, history, village = await _look_up(command, context)
    window, recalled = await asyncio.gather(
        context.state.window(village), _recall(command, question.target, context)
    )
    judgement = judge(uuid4(), command, question, history, window, recalled)
    return [SprayJudged(plot_id=command.plot_id, judgement=judgement)]


@service.rechecks(SprayJudged, ignoring=("catalogue_version",), singly=True)
async def judge_again(case: Case[Weather]) -> list[Event]:
    """The weather and what memory recalled are taken from the log. Neither changes a verdict."""
    then = cast("SprayJudged", case.logged[0]).judgement
    # A banned product is judged with no pest named.
    if not (then.product or then.target).said:
        raise NotCheckable(ERASED)
    asked = JudgeSpray(
        plot_id=then.plot_id,
        target=then.target.said,
        product=then.product.said if then.product else "",
        price=then.price,
        with_lore=then.memory_missing or bool(then.lore),
    )
    question, history, _ = await _look_up(asked, case.context)
    recalled = PlotRecollection(available=not then.memory_missing, notes=then.lore)
    window = then.window or SprayWindow(quality="unknown")
    judgement = judge(then.id, asked, question, history, window, recalled)
    return [SprayJudged(plot_id=then.plot_id, judgement=judgement)]


async def _look_up(
    asked: JudgeSpray, context: Context[Weather]
) -> tuple[Question, list[Sprays], Point | None]:
    catalogue, today = load_catalogue(context.settings.catalogue), context.settings.today()
    async with context.database.connect() as db:
        plot, village = await load_plot(db, asked.plot_id)
        question = question_of(catalogue, plot, asked.target, today)
        return question, await load_history(db, plot, question.aims, today), village


async def _recall(asked: JudgeSpray, target: Target, context: Context[Weather]) -> PlotRecollection:
    if asked.with_lore:
        with unless_unavailable():
            recall = RecallPlotContext(plot_id=asked.plot_id, target=target)
            return await context.bus.ask(recall, timeout=_RECALL_SECONDS)
    return PlotRecollection(available=False)


@service.applies(SprayJudged)
def _(event: SprayJudged, time: datetime) -> list[Executable]:
    judgement = event.judgement
    row = insert(judgements).values(
        id=judgement.id,
        plot_id=judgement.plot_id,
        judged_at=time,
        day=judgement.day,
        pests=judgement.target.pests,
        verdict=judgement.verdict,
        price=judgement.price,
        judgement=judgement,
    )
    return [row]


@service.answers(FindWindow)
async def find_window(query: FindWindow, context: Context[Weather]) -> SprayWindow:
    async with context.database.connect() as db:
        _, village = await load_plot(db, query.plot_id)
    return await context.state.window(village)


@service.answers(ListBlocks)
async def list_blocks(query: ListBlocks, context: Context[Weather]) -> BlockList:
    catalogue, today = load_catalogue(context.settings.catalogue), context.settings.today()
    every_pest = replace(UNKNOWN, same=frozenset(catalogue.pests.all))
    async with context.database.connect() as db:
        plot, _ = await load_plot(db, query.plot_id)
        history = await load_history(db, plot, [every_pest], today)
    return await asyncio.to_thread(block_list, catalogue, plot, history, today)


@service.answers(ReviewRecord)
async def review_record(query: ReviewRecord, context: Context[Weather]) -> Review:
    catalogue, today = load_catalogue(context.settings.catalogue), context.settings.today()
    latest = (
        select(treatments.c.treatment, func.count().over().label("total"))
        .filter_by(plot_id=query.plot_id)
        .where(treatments.c.applied_on.between(query.first or date.min, query.last or date.max))
        .order_by(treatments.c.applied_on.desc(), treatments.c.recorded_at.desc())
        .limit(_REVIEWED)
    )
    if query.outcome:
        latest = latest.filter_by(outcome=query.outcome)
    async with context.database.connect() as db:
        plot, _ = await load_plot(db, query.plot_id)
        if query.pests:
            asked = aims_of(catalogue, Target(said="", pests=query.pests), plot.seasons[-1].crop)
            names = [name for aim in asked for name in aim.same | aim.related]
            latest = latest.where(treatments.c.pests.overlap(names))
        rows = (await db.execute(latest)).all()
        questions = [Question(catalogue, plot, row.treatment.target, today) for row in rows]
        history = await load_history(db, plot, (aim for q in questions for aim in q.aims), today)
    entries = (review(row.treatment, q, history) for row, q in zip(rows, questions, strict=True))
    return Review(entries=tuple(entries), count=rows[0].total if rows else 0)


async def watch_village(event: _Change, db: AsyncConnection, settings: Settings) -> list[Event]:
    """Only the plot is locked here, so two plots' failures could each raise the alert."""
    since = settings.today() - YEAR
    if isinstance(event, TreatmentsRecorded) and not any(
        t.outcome == "failed" and not t.cause and t.applied_on >= since for t in event.treatments
    ):
        return []
    plot, _ = await load_plot(db, event.plot_id)
    behind = await _alert_changes(db, plot.village_id, settings)
    return [VillageRecordChanged(village_id=plot.village_id)] if behind else []


for change in _CHANGES:
    service.handles(change)(watch_village)


@service.handles(VillageMerged)
async def watch_merge(event: VillageMerged, db: AsyncConnection, _: Settings) -> list[Event]:
    return [VillageRecordChanged(village_id=event.into_id)]


@service.handles(VillageRecordChanged)
async def settle_alerts(
    event: VillageRecordChanged, db: AsyncConnection, settings: Settings
) -> list[Event]:
    return await _alert_changes(db, event.village_id, settings)


@service.rechecks(GroupFailedInVillage, VillageAlertMoved, ignoring=("alert_id",))
async def settle_again(case: Case[Weather]) -> list[Event]:
    async with case.context.database.connect() as db:
        return await _alert_changes(db, case.logged[0].key, case.context.settings)


def keep_alert(event: AboutVillage, time: datetime) -> list[Executable]:
    return [upsert(alerts, **event.model_dump(include=set(alerts.c.keys())))]


service.applies(GroupFailedInVillage)(keep_alert)
service.applies(VillageAlertMoved)(keep_alert)


async def _alert_changes(db: AsyncConnection, village_id: UUID, settings: Settings) -> list[Event]:
    today = settings.today()
    told = select(alerts).filter_by(village_id=village_id).where(alerts.c.last_day >= today)
    standing = {(row.group, row.pest): row.last_day for row in await db.execute(told)}
    failures = await load_village_failures(db, village_id, today)
    catalogue = load_catalogue(settings.catalogue)
    return [*alert_changes(catalogue, village_id, failures, standing, today)]
