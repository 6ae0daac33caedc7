"""Starts and stops a user's recurring research."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select

from fieldnote.common.contracts.market_talk import MarketRequest, MarketResult
from fieldnote.common.contracts.refusals import unless
from fieldnote.common.contracts.schedule_views import schedules
from fieldnote.common.contracts.schedules import RemoveSchedule, Schedule, SetSchedule
from fieldnote.common.runtime.context import Platform


async def watch(user_id: UUID, request: MarketRequest, platform: Platform) -> MarketResult:
    command = SetSchedule(
        user_id=user_id,
        topic=request.topic,
        every_hours=request.every_hours,
        budget=request.budget,
        side=request.side,
    )
    return MarketResult(watched=((await platform.bus.send(command, user_id)).schedule.topic,))


async def unwatch(user_id: UUID, request: MarketRequest, platform: Platform) -> MarketResult:
    running = await _load_schedules(user_id, platform)
    stopped = meant(request, running)
    for schedule in stopped:
        with unless("not_found"):
            await platform.bus.send(RemoveSchedule(schedule_id=schedule.id), user_id)
    return MarketResult(
        watched=tuple(one.topic for one in stopped),
        still_watched=tuple(one.topic for one in running if one not in stopped),
    )


async def list_watches(user_id: UUID, platform: Platform) -> MarketResult:
    running = await _load_schedules(user_id, platform)
    return MarketResult(still_watched=tuple(one.topic for one in running))


async def _load_schedules(user_id: UUID, platform: Platform) -> Sequence[Schedule]:
    owned = select(schedules.c.schedule).filter_by(user_id=user_id).order_by(schedules.c.added_at)
    async with platform.database.connect() as db:
        return (await db.scalars(owned)).all()


def meant(request: MarketRequest, running: Sequence[Schedule]) -> list[Schedule]:
    """With no such topic, "onions" stops "onion prices", unless it would stop others too."""
    if request.every_market:
        return list(running)
    asked = _stems(request.topic)
    exact = [one for one in running if _stems(one.topic) == asked]
    near = [one for one in running if asked <= _stems(one.topic)]
    return exact or (near if len(near) == 1 else [])


def _stems(topic: str) -> set[str]:
    return {word.removesuffix("s").removesuffix("e") for word in topic.casefold().split()}
