"""A map's reads, which never queue behind a job."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import UUID

from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.maps import (
    Backdrop,
    Backdrops,
    ChooseBackdrop,
    DescribeBackdrop,
    DescribeMap,
    DrawSceneTile,
    EvidenceMap,
    FindFeatures,
    MapFeatures,
    SceneTile,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.bounds import overlap
from fieldnote.imagery import stored, tables
from fieldnote.imagery.layers import WORKERS
from fieldnote.imagery.maps.describing import backdrop_of, describe_map
from fieldnote.imagery.maps.features import find_features
from fieldnote.imagery.maps.looks import scheme_of
from fieldnote.imagery.maps.scene_tiles import draw_scene_tile
from fieldnote.imagery.products import render
from fieldnote.imagery.survey import cached_survey
from fieldnote.imagery.views import bands_of

_MOST_TRIED = 8
_CLEAR_ENOUGH = 0.95

part: Service[None] = Service("imagery")
# A screen asks for dozens of tiles at once. Drawn all together, they would only take more memory.
_painters = ThreadPoolExecutor(max(2, WORKERS), "scene-tiles")


@part.answers(DrawSceneTile)
async def draw(query: DrawSceneTile, context: Context[None]) -> SceneTile:
    scene = await _scene(query.scene_id, context)
    beside = await _scene(query.beside_id, context) if query.beside_id else None
    paint = partial(draw_scene_tile, scene, beside, query.z, query.x, query.y, context.store)
    return SceneTile(webp=await asyncio.wrap_future(_painters.submit(paint)))


@part.answers(DescribeBackdrop)
async def describe_backdrop(query: DescribeBackdrop, context: Context[None]) -> Backdrop:
    return backdrop_of(await _scene(query.scene_id, context))


@part.answers(ChooseBackdrop)
async def choose_backdrop(query: ChooseBackdrop, context: Context[None]) -> Backdrops:
    _, region = await stored.ground_of(context, (), query.region_id)
    known = views.scenes.c
    async with context.database.connect() as db:
        latest = select(known.scene).order_by(known.acquired.desc(), known.added_at.desc())
        scenes = [each for each in await db.scalars(latest) if overlap(each.bounds, query.bounds)]
    if not scenes:
        return Backdrops(items=())
    clearest = await asyncio.to_thread(_clearest, scenes[:_MOST_TRIED], region, context.store)
    return Backdrops(items=(backdrop_of(clearest),))


@part.answers(DescribeMap)
async def describe(query: DescribeMap, context: Context[None]) -> EvidenceMap:
    evidence, scenes, region = await stored.evidence_with_ground(context, query.evidence_id)
    return describe_map(evidence, scenes, region, await stored.sides_of(context, evidence))


@part.answers(FindFeatures)
async def find(query: FindFeatures, context: Context[None]) -> MapFeatures:
    evidence, scenes, region = await stored.evidence_with_ground(context, query.evidence_id)
    store, sides = context.store, await stored.sides_of(context, evidence)
    key = await asyncio.to_thread(render, evidence, "features.gpkg", scenes, region, store, sides)
    path = await asyncio.to_thread(store.path, key)
    return await asyncio.to_thread(find_features, path, query)


async def _scene(scene_id: UUID, context: Context[None]) -> Scene:
    """Even a removed one, since evidence that was made from it is still drawn on it."""
    async with context.database.connect() as db:
        scene: Scene | None = await db.scalar(select(tables.scenes.c.scene).filter_by(id=scene_id))
    if scene is None:
        raise Refusal(f"There is no scene {scene_id}.", "not_found")
    return scene


def _clearest(scenes: list[Scene], region: Region | None, store: ObjectStore) -> Scene:
    """The first that is clear enough, or else the clearest."""
    shares = []
    for scene in scenes:
        has_index = bands_of(scene).keys() >= {"red", "nir"}
        bands = ("red", "nir") if has_index else scheme_of([scene]).bands
        shares.append(cached_survey(scene, region, bands, has_index, store).clear)
        if shares[-1] >= _CLEAR_ENOUGH:
            break
    return scenes[shares.index(max(shares))]
