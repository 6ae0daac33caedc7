"""Finding imagery in a catalogue, and making one scene of several."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from uuid import UUID

from sqlalchemy import Executable, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import Region, Scene, SceneAdded
from fieldnote.common.contracts.finding import FindScenes, JoinScenes, ScenesFound
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.service import Service
from fieldnote.imagery.finding.area import Area
from fieldnote.imagery.finding.drafts import keep
from fieldnote.imagery.finding.joining import join
from fieldnote.imagery.finding.outcome import find
from fieldnote.imagery.finding.tables import searches
from fieldnote.imagery.intake.identity import content_id

_SETTLED = timedelta(days=30)
"""A catalogue gains little that is older than this."""
_RECENT_FOR = timedelta(hours=1)

part: Service[None] = Service("imagery")


@part.works(FindScenes)
async def find_scenes(command: FindScenes, context: Context[None]) -> list[Event]:
    settings = context.settings
    wanted = command.model_dump(exclude={"held", "fresh"})
    search_id = content_id(wanted, settings.stac_url, settings.stac_collections)
    settled = settings.today() - _SETTLED > command.period.last
    async with context.database.connect() as db:
        region = await _region(db, command.region_id)
        earlier = await _recalled(db, search_id, _SETTLED if settled else _RECENT_FOR)
    if earlier and not command.fresh:
        return [earlier.model_copy(update={"recalled": True})]
    outcome = await asyncio.to_thread(find, command, region, settings, context.store)
    found = ScenesFound(
        search_id=search_id,
        scene_ids=tuple(scene.id for scene in outcome.scenes),
        cloudy=outcome.cloudy,
        shortfall=outcome.shortfall,
        region_id=region.id,
    )
    async with context.database.connect() as db:
        stored = await _scenes(db, found.scene_ids)
    return [found, *(SceneAdded(scene=s) for s in outcome.scenes if s.id not in stored)]


@part.works(JoinScenes)
async def join_scenes(command: JoinScenes, context: Context[None]) -> list[Event]:
    async with context.database.connect() as db:
        stored = await _scenes(db, command.scene_ids)
        region = await _region(db, command.region_id) if command.region_id else None
    if not stored.keys() >= set(command.scene_ids):
        raise Refusal("A scene to be joined has been removed.", "not_found")
    parts = [stored[scene_id] for scene_id in command.scene_ids]
    scene = await asyncio.to_thread(_joined, parts, region, context.store)
    return [SceneAdded(scene=scene.model_copy(update={"id": command.scene_id, "origin": "joined"}))]


@part.applies(ScenesFound)
def _(event: ScenesFound, time: datetime) -> list[Executable]:
    """A search that failed or gave nothing is worth making again at once."""
    failed = event.shortfall and event.shortfall.kind == "failed"
    if event.recalled or failed or not event.scene_ids:
        return []
    return [upsert(searches, id=event.search_id, made_at=time, found=event)]


def _joined(parts: Sequence[Scene], region: Region | None, store: ObjectStore) -> Scene:
    with store.scratch() as scratch:
        return keep(join(parts, Area.of(region, store) if region else None, store, scratch), store)


async def _recalled(db: AsyncConnection, search_id: UUID, age: timedelta) -> ScenesFound | None:
    """What the same search found, while all of that is still stored."""
    recent = searches.c.made_at > datetime.now(UTC) - age
    found: ScenesFound | None = await db.scalar(
        select(searches.c.found).filter_by(id=search_id).where(recent)
    )
    whole = found and len(await _scenes(db, found.scene_ids)) == len(found.scene_ids)
    return found if whole else None


async def _scenes(db: AsyncConnection, ids: Sequence[UUID]) -> dict[UUID, Scene]:
    found = await db.scalars(select(views.scenes.c.scene).where(views.scenes.c.id.in_(ids)))
    return {scene.id: scene for scene in found}


async def _region(db: AsyncConnection, region_id: UUID) -> Region:
    region: Region | None = await db.scalar(select(views.regions.c.region).filter_by(id=region_id))
    if region is None:
        raise Refusal(f"There is no region {region_id}.", "not_found")
    return region
