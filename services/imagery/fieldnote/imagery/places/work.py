"""Regions: uploaded, found by name, or made from others."""

import asyncio
from functools import partial

import shapely
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import (
    AddRegion,
    CompartmentsAdded,
    Lineage,
    Region,
    RegionAdded,
    RegionRemoved,
    RemoveRegion,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.places import (
    AddOutline,
    Candidates,
    ConfirmPlace,
    DeriveRegion,
    LocatePoint,
    NameRegion,
    SearchPlaces,
)
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.imagery.intake.identity import content_id
from fieldnote.imagery.intake.regions import read_region
from fieldnote.imagery.places import candidates, deriving, geocoder, register
from fieldnote.imagery.places.keeping import checked_name, keep_unlisted
from fieldnote.imagery.tables import regions

_IN_ONE_EVENT = 500
"""Compartments. With the longest names, more would not fit in a message."""

part: Service[None] = Service("imagery")
part.include(register.part)


@part.works(AddRegion)
async def add_region(command: AddRegion, context: Context[None]) -> list[Event]:
    region, parts, assumptions = await asyncio.to_thread(read_region, command, context.store)
    batches = (
        CompartmentsAdded(parent_id=region.id, compartments=tuple(parts[i : i + _IN_ONE_EVENT]))
        for i in range(0, len(parts), _IN_ONE_EVENT)
    )
    return [RegionAdded(region=region, assumptions=assumptions), *batches]


@part.works(AddOutline)
async def add_outline(command: AddOutline, context: Context[None]) -> list[Event]:
    shape = shapely.from_geojson(command.geometry)
    keep = partial(keep_unlisted, command.name, shape, context.store, plot_id=command.plot_id)
    return [RegionAdded(region=await asyncio.to_thread(keep))]


@part.handles(RemoveRegion)
async def remove_region(command: RemoveRegion, db: AsyncConnection, _: Settings) -> list[Event]:
    if await db.scalar(select(views.regions.c.parent_id).filter_by(id=command.region_id)):
        raise Refusal(
            "A compartment is one of its parent's zones, and is removed with its parent.",
            "conflict",
        )
    return [RegionRemoved(region_id=command.region_id)]


@part.answers(SearchPlaces)
async def search_places(query: SearchPlaces, context: Context[None]) -> Candidates:
    """An answer is kept for the rest of the month, as the geocoder's policy asks."""
    name, store, settings = checked_name(query.name), context.store, context.settings
    name = name.title() if name.islower() else name
    asked = content_id(settings.geocoder_url, name.casefold(), f"{settings.today():%Y-%m}")
    with unless("not_found"):
        kept = await asyncio.to_thread(store.read, f"derived/searches/{asked}")
        return Candidates.model_validate_json(kept)
    reply = await geocoder.search(name, context)
    found = await asyncio.to_thread(candidates.read_candidates, name, reply, store)
    await asyncio.to_thread(candidates.keep_value, found, f"searches/{asked}", store)
    return found


@part.answers(LocatePoint)
async def locate_point(query: LocatePoint, context: Context[None]) -> Candidates:
    place = query.longitude, query.latitude
    return Candidates(items=(await asyncio.to_thread(candidates.at_point, *place, context.store),))


@part.works(ConfirmPlace)
async def confirm_place(command: ConfirmPlace, context: Context[None]) -> list[Event]:
    region = await asyncio.to_thread(candidates.load_candidate, command.region_id, context.store)
    found = region.lineage == Lineage(kind="found")
    return await _add(region, command.name or (region.name if found else None), context)


@part.works(DeriveRegion)
async def derive_region(command: DeriveRegion, context: Context[None]) -> list[Event]:
    return await _add(await _derive(command, context), command.name, context)


@part.handles(NameRegion)
async def name_region(command: NameRegion, db: AsyncConnection, _: Settings) -> list[Event]:
    region = await register.load(db, command.region_id)
    return [RegionAdded(region=await register.named(db, region, command.name))]


async def _add(region: Region, name: str | None, context: Context[None]) -> list[Event]:
    if name:
        async with context.database.connect() as db:
            region = await register.named(db, region, name)
    return [RegionAdded(region=region)]


async def _derive(command: DeriveRegion, context: Context[None]) -> Region:
    store = context.store
    async with context.database.connect() as db:
        if buffer := command.buffer:
            source = await register.load(db, buffer.region_id)
            inside = await register.load(db, buffer.inside_id) if buffer.inside_id else None
            derive = partial(deriving.buffered, buffer, source, inside)
        elif side := command.part:
            derive = partial(deriving.divided, side, await register.load(db, side.region_id))
        elif patches := command.patches:
            (evidence,) = await views.load_evidence(db, [patches.evidence_id])
            measured = evidence.inputs.measurement.region_id
            place = await db.scalar(select(regions.c.region).filter_by(id=measured))
            derive = partial(deriving.picked, patches, evidence, place)
        else:
            raise Refusal("Give one of `buffer`, `part` and `patches`.")
    return await asyncio.to_thread(derive, store)
