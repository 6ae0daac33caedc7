"""Shows staff what is failing in their villages."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID, uuid5

from sqlalchemy import ARRAY, Executable, Uuid, any_, literal, select

from fieldnote.common.contracts.failures import (
    FailureFilter,
    GroupFailure,
    GroupFailures,
    KeepVillageView,
    ListFailures,
    VillageView,
    VillageViewKept,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plot_views import land, serves, treatments, villages
from fieldnote.common.contracts.plots import Village
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.agronomy.names import name_key
from fieldnote.guard.failures import Trial, failures_of
from fieldnote.guard.record import YEAR
from fieldnote.guard.tables import village_views
from fieldnote.guard.weather import Weather

_MOST_SHOWN = 8
_VIEWS = UUID("e93b62a0-7c14-4d5f-a1b8-52f0c6d8e347")

part: Service[Weather] = Service("guard")


@part.answers(ListFailures)
async def list_failures(query: ListFailures, context: Context[Weather]) -> GroupFailures:
    found = await _failures(query, await _villages(query, context), context, query.known_at)
    return GroupFailures(items=tuple(found[query.skip :][: query.limit]))


@part.works(KeepVillageView)
async def keep_view(command: KeepVillageView, context: Context[Weather]) -> list[Event]:
    looked_at = await _villages(command, context)
    found = await _failures(command, looked_at, context)
    view = VillageView(
        id=_VIEWS,
        day=context.settings.today(),
        village=looked_at[0].name if len(looked_at) == 1 else "",
        villages=len(looked_at),
        failures=tuple(found[:_MOST_SHOWN]),
        unlisted=len(found[_MOST_SHOWN:]),
    )
    view = view.model_copy(update={"id": uuid5(_VIEWS, view.model_dump_json())})
    return [VillageViewKept(view=view)]


@part.applies(VillageViewKept)
def _(event: VillageViewKept, time: datetime) -> list[Executable]:
    return [upsert(village_views, id=event.view.id, evidence=event.view)]


async def _villages(asked: FailureFilter, platform: Platform) -> list[Village]:
    query = select(villages.c.village).where(serves(asked.viewer, villages.c.id))
    if asked.village_id:
        query = query.filter_by(id=asked.village_id)
    async with platform.database.connect() as db:
        found: list[Village] = list(await db.scalars(query))
    if asked.village:
        key = name_key(asked.village)
        found = [one for one in found if key in map(name_key, (one.name, *one.aliases))]
    if not found and (named := asked.village_id or asked.village):
        raise Refusal(f"There is no village {named} among yours.", "not_found")
    return found


async def _failures(
    asked: FailureFilter,
    among: Sequence[Village],
    platform: Platform,
    known_at: datetime | None = None,
) -> list[GroupFailure]:
    names, spray = {village.id: village.name for village in among}, treatments.c
    query = (
        select(
            *land.c["village_id", "id", "owner_id"],
            *spray["applied_on", "actives", "pests"],
            spray.outcome == "failed",
        )
        .join_from(land, treatments, spray.plot_id == land.c.id)
        .where(land.c.village_id == any_(literal(list(names), ARRAY(Uuid))))
        .where(spray.applied_on >= platform.settings.today() - YEAR)
        .where(spray.outcome.in_(("failed", "worked")), spray.cause.is_(None))
    )
    if known_at:
        query = query.where(spray.recorded_at <= known_at)
    async with platform.database.connect() as db:
        trials = map(Trial._make, await db.execute(query))
    catalogue = load_catalogue(platform.settings.catalogue)
    return await asyncio.to_thread(failures_of, catalogue, trials, names, asked)
