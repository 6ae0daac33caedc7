"""The imagery service: its messages, joined to the code that reads pixels."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from sqlalchemy import Executable, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import (
    AddScene,
    RemoveScene,
    SceneAdded,
    SceneRemoved,
    Survey,
    SurveyScenes,
)
from fieldnote.common.contracts.comparisons import ReadTable, TableRows
from fieldnote.common.contracts.evidence import (
    DrawTile,
    RenderEvidence,
    Rendering,
    Tile,
)
from fieldnote.common.contracts.inquiries import EvidenceMeasured
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.imagery import past_runs, steps, stored, tables
from fieldnote.imagery.finding import work as finding
from fieldnote.imagery.intake.scenes import read_scene
from fieldnote.imagery.maps import work as maps
from fieldnote.imagery.measure import warm_up
from fieldnote.imagery.methods import difference
from fieldnote.imagery.overlap import crossing
from fieldnote.imagery.places import work as places
from fieldnote.imagery.products import render
from fieldnote.imagery.survey import cached_survey
from fieldnote.imagery.tiles import draw_tile
from fieldnote.imagery.trends import mapping
from fieldnote.imagery.zones import sums, table

_TIDY_EVERY_S, _TRIM_EVERY_S = 10, 60


@asynccontextmanager
async def _compile_kernels(platform: Platform) -> AsyncIterator[None]:
    await asyncio.to_thread(warm_up)
    yield


# One measurement already uses every core; a second worker lets a small one pass a large one.
service: Service[None] = Service(
    "imagery", tables=tables.metadata, lifespan=_compile_kernels, job_workers=2
)
service.include(finding.part, maps.part, places.part, steps.part)


@service.runs
async def compile_rarer_kernels(_: Context[None]) -> None:
    """Beside the first requests, since few of them need them."""
    for kernels in (sums, crossing, mapping, difference):
        await asyncio.to_thread(kernels.warm_up)


@service.works(AddScene)
async def add_scene(command: AddScene, context: Context[None]) -> list[Event]:
    return [SceneAdded(scene=await asyncio.to_thread(read_scene, command, context.store))]


@service.handles(RemoveScene)
async def remove_scene(command: RemoveScene, db: AsyncConnection, _: Settings) -> list[Event]:
    return [SceneRemoved(scene_id=command.scene_id)]


@service.every(_TRIM_EVERY_S)
async def forget_old_runs(context: Context[None]) -> None:
    await asyncio.to_thread(context.store.trim_cache, past_runs.MOST_BYTES, past_runs.MOST_IDLE_S)


@service.every(_TIDY_EVERY_S)
async def discard_finished_work(context: Context[None]) -> None:
    if not (at_work := await asyncio.to_thread(context.store.inquiries_at_work)):
        return
    inquiry_id = views.answers.c.inquiry_id
    async with context.database.connect() as db:
        ended = list(await db.scalars(select(inquiry_id).where(inquiry_id.in_(at_work))))
    for inquiry in ended:
        await asyncio.to_thread(context.store.discard_work, inquiry)


@service.answers(SurveyScenes)
async def survey_scenes(query: SurveyScenes, context: Context[None]) -> Survey:
    scenes, region = await stored.ground_of(context, query.scene_ids, query.region_id)
    sights = (
        cached_survey(scene, region, query.bands, query.by_index, context.store) for scene in scenes
    )
    return Survey(sights=await asyncio.to_thread(lambda: tuple(sights)))


@service.answers(RenderEvidence)
async def render_evidence(query: RenderEvidence, context: Context[None]) -> Rendering:
    evidence, scenes, region = await stored.evidence_with_ground(context, query.evidence_id)
    store, sides = context.store, await stored.sides_of(context, evidence)
    key = await asyncio.to_thread(render, evidence, query.product, scenes, region, store, sides)
    return Rendering(key=key)


@service.answers(DrawTile)
async def draw(query: DrawTile, context: Context[None]) -> Tile:
    evidence = await stored.evidence_of(context, query.evidence_id)
    png = await asyncio.to_thread(draw_tile, evidence, query.z, query.x, query.y, context.store)
    return Tile(png=png)


@service.answers(ReadTable)
async def read_rows(query: ReadTable, context: Context[None]) -> TableRows:
    evidence = await stored.evidence_of(context, query.evidence_id)
    if evidence.table is None:
        raise Refusal("Only a comparison, or a result by zone, has rows.", "not_found")
    path = await asyncio.to_thread(context.store.path, evidence.table)
    return await asyncio.to_thread(table.page, path, query)


@service.applies(SceneAdded)
def _(event: SceneAdded, time: datetime) -> list[Executable]:
    scene = event.scene
    return [
        upsert(
            tables.scenes,
            id=scene.id,
            acquired=scene.acquired,
            added_at=time,
            removed=False,
            scene=scene,
        )
    ]


@service.applies(SceneRemoved)
def _(event: SceneRemoved, time: datetime) -> list[Executable]:
    return [update(tables.scenes).filter_by(id=event.scene_id).values(removed=True)]


@service.applies(EvidenceMeasured)
def _(event: EvidenceMeasured, time: datetime) -> list[Executable]:
    row = insert(tables.evidence).values(id=event.evidence.id, evidence=event.evidence)
    return [row.on_conflict_do_nothing()]
