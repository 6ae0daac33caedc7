"""The scheduler. A timer only says when to look: the plot's record says what is owed."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from uuid import UUID, uuid5

import httpx
from sqlalchemy import Date, Executable, cast, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.guard import GroupFailedInVillage, SprayJudged
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.notices import (
    ADVICE_DAYS,
    FireTimer,
    FollowUp,
    Notice,
    NoticesRaised,
    TimerSet,
    VillageAlert,
)
from fieldnote.common.contracts.plot_views import farmers, follow_ups, plots
from fieldnote.common.contracts.plots import (
    OutcomesReported,
    TreatmentsChanged,
    TreatmentsCorrected,
    TreatmentsRecorded,
)
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases import notice_text
from fieldnote.scheduler import metrics, webhook
from fieldnote.scheduler.follow_ups import STALE_AFTER, make_round, notice_day
from fieldnote.scheduler.push import work as push
from fieldnote.scheduler.queries import is_settled
from fieldnote.scheduler.research import news, schedules
from fieldnote.scheduler.tables import metadata, notices, timers
from fieldnote.scheduler.watches import keeping, timing

_TIMERS_A_TICK = 1000
_NOTICES_AN_EVENT = 100
_WEBHOOK_PATIENCE = timedelta(days=3)
_IS_LIVE = follow_ups.c.due_on >= cast(follow_ups.c.opened_at, Date) - STALE_AFTER

service: Service[httpx.AsyncClient] = Service(
    "scheduler",
    tables=metadata,
    lifespan=lambda _: httpx.AsyncClient(timeout=webhook.DEADLINE_S),
    job_workers=6,
)
service.include(schedules.part, news.part, keeping.part, timing.part, push.part, metrics.part)


async def follow_sprays(event: TreatmentsChanged, db: AsyncConnection, _: Settings) -> list[Event]:
    ids = [treatment.id for treatment in event.treatments if treatment.ask_on]
    days = select(follow_ups.c.due_on).where(follow_ups.c.id.in_(ids), _IS_LIVE)
    return await _wake_by(db, event.plot_id, await db.scalars(days)) if ids else []


for _change in (TreatmentsRecorded, TreatmentsCorrected, OutcomesReported):
    service.handles(_change)(follow_sprays)


@service.handles(SprayJudged)
async def follow_advice(event: SprayJudged, db: AsyncConnection, _: Settings) -> list[Event]:
    return await _wake_by(db, event.plot_id, [event.judgement.day + timedelta(days=ADVICE_DAYS)])


@service.every(seconds=1)
async def fire_due_timers(context: Context[httpx.AsyncClient]) -> None:
    due = select(timers.c.plot_id).where(timers.c.day <= notice_day(context.settings))
    async with context.database.connect() as db:
        plot_ids = (await db.scalars(due.order_by(timers.c.day).limit(_TIMERS_A_TICK))).all()
    for plot_id in plot_ids:
        with unless("conflict"):
            await context.bus.send(FireTimer(plot_id=plot_id))


@service.handles(FireTimer)
async def fire(command: FireTimer, db: AsyncConnection, settings: Settings) -> list[Event]:
    plot_id, today = command.plot_id, notice_day(settings)
    day = await _timer(db, plot_id)
    if day is None or day > today:
        raise Refusal("Another replica has fired this timer.", "conflict")
    owner_id = await db.scalar(select(plots.c.owner_id).filter_by(id=plot_id))
    if owner_id is None:
        return [TimerSet(plot_id=plot_id, day=None)]  # The plot has been removed.
    earlier = await db.execute(
        select(notices.c.id, notices.c.raised_at).filter_by(subject_id=plot_id)
    )
    raised = {id_: time.astimezone(settings.time_zone).date() for id_, time in earlier}
    found = make_round(owner_id, await _live_follow_ups(db, plot_id), raised, today)
    return [
        TimerSet(plot_id=plot_id, day=found.next_day),
        *_raising(plot_id, found.notices, settings),
        *await push.queue_pushes(db, found.notices),
    ]


@service.handles(GroupFailedInVillage)
async def warn_village(
    event: GroupFailedInVillage, db: AsyncConnection, settings: Settings
) -> list[Event]:
    alert = VillageAlert.model_validate(event, from_attributes=True)
    owners = select(plots.c.owner_id).filter_by(village_id=event.village_id)
    enrolled = select(farmers.c.id).filter_by(village_id=event.village_id)
    warnings = [
        Notice(id=uuid5(event.alert_id, str(user_id)), user_id=user_id, alert=alert)
        for user_id in await db.scalars(owners.union(enrolled))
    ]
    return _raising(event.village_id, warnings, settings) + await push.queue_pushes(db, warnings)


@service.works(NoticesRaised)
async def call_webhook(event: NoticesRaised, context: Context[httpx.AsyncClient]) -> list[Event]:
    settings = context.settings
    url = settings.webhook_url and settings.webhook_url.get_secret_value()
    if url and settings.webhook_secret and settings.may_call(url):
        secret = settings.webhook_secret.get_secret_value()
        for notice in event.notices:
            if body := await _payload(notice, event.subject_id, context):
                await webhook.post(context.state, url, secret, notice, body)
    return []


async def _payload(
    notice: Notice, subject_id: UUID, context: Context[httpx.AsyncClient]
) -> str | None:
    """None if it needs no sending, as when the farmer answered while the webhook was down."""
    async with context.database.connect() as db:
        if await is_settled(db, notice, context.settings):
            return None
        raised_at = (await db.scalars(select(notices.c.raised_at).filter_by(id=notice.id))).one()
        farmer = await db.scalar(select(farmers.c.farmer).filter_by(id=notice.user_id))
        plot = await db.scalar(select(plots.c.plot).filter_by(id=subject_id))
    if datetime.now(UTC) - raised_at > _WEBHOOK_PATIENCE:
        raise Refusal(f"The webhook did not take a notice for {_WEBHOOK_PATIENCE.days} days.")
    language: Language = (farmer and farmer.language) or "en"
    catalogue = load_catalogue(context.settings.catalogue)
    text = notice_text(notice, plot.name if plot else "", language, catalogue)
    return webhook.payload(notice, raised_at, farmer, language, text)


@service.applies(TimerSet)
def _(event: TimerSet, time: datetime) -> list[Executable]:
    if event.day is None:
        return [delete(timers).filter_by(plot_id=event.plot_id)]
    return [upsert(timers, plot_id=event.plot_id, day=event.day)]


@service.applies(NoticesRaised)
def _(event: NoticesRaised, time: datetime) -> list[Executable]:
    shared = {"subject_id": event.subject_id, "raised_at": time}
    rows = [{"id": n.id, "user_id": n.user_id, "notice": n, **shared} for n in event.notices]
    return [insert(notices).values(rows)]


def _raising(subject_id: UUID, raised: Sequence[Notice], settings: Settings) -> list[Event]:
    """A job is retried whole, so a webhook gets an event for each notice."""
    size = 1 if settings.webhook_url else _NOTICES_AN_EVENT
    return [
        NoticesRaised(subject_id=subject_id, notices=tuple(raised[start : start + size]))
        for start in range(0, len(raised), size)
    ]


async def _timer(db: AsyncConnection, plot_id: UUID) -> date | None:
    day: date | None = await db.scalar(select(timers.c.day).filter_by(plot_id=plot_id))
    return day


async def _wake_by(db: AsyncConnection, plot_id: UUID, days: Iterable[date]) -> list[Event]:
    """A timer only ever moves earlier here, so the order in which events arrive is no matter."""
    first, standing = min(days, default=None), await _timer(db, plot_id)
    if first is None or (standing and standing <= first):
        return []
    return [TimerSet(plot_id=plot_id, day=first)]


async def _live_follow_ups(db: AsyncConnection, plot_id: UUID) -> list[FollowUp]:
    rows = await db.execute(select(follow_ups).filter_by(plot_id=plot_id).where(_IS_LIVE))
    return [FollowUp.model_validate(row._asdict()) for row in rows]
