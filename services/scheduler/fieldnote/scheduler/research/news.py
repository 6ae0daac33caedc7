"""Tells a schedule's owner what they do not know yet, whoever's run found it."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID, uuid5

import httpx
from sqlalchemy import Executable, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.belief_views import calls
from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.notices import Notice, NoticesRaised
from fieldnote.common.contracts.research import ResearchConcluded
from fieldnote.common.contracts.schedules import BeliefsTold, MarketNews
from fieldnote.common.contracts.sources import Movement
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.scheduler.research.rules import find_news
from fieldnote.scheduler.tables import schedules, told_beliefs

part: Service[httpx.AsyncClient] = Service("scheduler")


@part.handles(ResearchConcluded)
async def tell(event: ResearchConcluded, db: AsyncConnection, settings: Settings) -> list[Event]:
    request, user_id = event.brief.request, event.inquiry.user_id
    watching = select(schedules.c.added_at).filter_by(user_id=user_id)
    if request.schedule_id:
        watching = watching.filter_by(id=request.schedule_id)
    since = await db.scalar(watching.order_by(schedules.c.added_at).limit(1))
    if since is None or (request.as_of and request.as_of < settings.today()):
        return []

    standing = await _load_calls(db, event.conclusion.belief_ids)
    news = find_news(standing, await _known(db, user_id, event.brief.topic.subject, since))
    if not news:
        return []
    told = BeliefsTold(user_id=user_id, news=news)
    if not request.schedule_id:
        return [told]  # They asked for this run, and have its answer.
    run_id = event.inquiry.id
    market = MarketNews(
        schedule_id=request.schedule_id, run_id=run_id, topic=request.topic, changes=news
    )
    notice = Notice(id=uuid5(run_id, "notice"), user_id=user_id, market=market)
    return [told, NoticesRaised(subject_id=request.schedule_id, notices=(notice,))]


@part.applies(BeliefsTold)
def _(event: BeliefsTold, time: datetime) -> list[Executable]:
    shared = {"user_id": event.user_id, "told_at": time}
    return [
        upsert(told_beliefs, about=each.about, direction=each.direction, **shared)
        for each in event.news
    ]


async def _load_calls(db: AsyncConnection, ids: Sequence[UUID]) -> list[MarketCall]:
    found = await db.scalars(select(calls.c.call).where(calls.c.id.in_(ids)))
    return sorted(found, key=lambda call: ids.index(call.id))


async def _known(
    db: AsyncConnection, user_id: UUID, subject: str, since: datetime
) -> dict[BeliefKey, Movement]:
    """What stood when they began to watch, and what they have been told since."""
    earlier = select(calls.c.call).filter_by(subject=subject).where(calls.c.learned_at < since)
    stood = await db.scalars(earlier.order_by(calls.c.held_on, calls.c.learned_at))
    told = select(told_beliefs).filter_by(user_id=user_id).where(told_beliefs.c.told_at >= since)
    return {call.about: call.direction for call in stood} | {
        row.about: row.direction for row in await db.execute(told)
    }
