"""The table of regions."""

from datetime import datetime, timedelta
from uuid import UUID

from sqlalchemy import Executable, Uuid, column, false, func, literal, select, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import (
    CompartmentsAdded,
    Region,
    RegionAdded,
    RegionRemoved,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.imagery.intake.identity import content_id
from fieldnote.imagery.places.keeping import checked_name
from fieldnote.imagery.tables import regions

part: Service[None] = Service("imagery")


async def load(db: AsyncConnection, region_id: UUID) -> Region:
    region: Region | None = await db.scalar(select(views.regions.c.region).filter_by(id=region_id))
    if region is None:
        raise Refusal(f"There is no region {region_id}.", "not_found")
    return region


async def named(db: AsyncConnection, region: Region, given: str) -> Region:
    """The same ground, listed. It may not make a name that was clear ambiguous."""
    name = checked_name(given)
    same = "" if name.casefold() == region.name.casefold() else f"{name} is {region.name}."
    listed = region.model_copy(
        update={
            "id": content_id(name, region.id),
            "name": name,
            "listed": True,
            "parent_id": None,
            "plot_id": None,
            "description": f"{same} {region.description}".strip(),
        }
    )
    known = views.regions.c
    namesakes = select(known.id).where(known.listed, func.lower(known.name) == func.lower(name))
    if await db.scalar(namesakes.where(known.id != listed.id).limit(1)):
        raise Refusal(f"There is already a region called {name}. Choose another name.", "conflict")
    return listed


@part.applies(RegionAdded)
def add(event: RegionAdded, time: datetime) -> list[Executable]:
    region = event.region
    row = {"name": region.name, "listed": region.listed, "region": region}
    return [upsert(regions, id=region.id, added_at=time, removed=False, **row)]


@part.applies(CompartmentsAdded)
def add_compartments(event: CompartmentsAdded, time: datetime) -> list[Executable]:
    """One statement for all. They lie a microsecond apart, so that lists keep the file's order."""
    documents = literal([each.model_dump(mode="json") for each in event.compartments], JSONB)
    given = (
        func.jsonb_array_elements(documents)
        .table_valued(column("value", JSONB), with_ordinality="position")
        .render_derived()
    )
    row = {
        "id": given.c.value["id"].astext.cast(Uuid),
        "name": given.c.value["name"].astext,
        "added_at": literal(time) + given.c.position * literal(timedelta(microseconds=1)),
        "removed": false(),
        "region": given.c.value,
        "parent_id": literal(event.parent_id),
    }
    added = insert(regions).from_select(list(row), select(*row.values()))
    again = {"removed": False, "added_at": added.excluded.added_at}
    return [added.on_conflict_do_update(index_elements=["id"], set_=again)]


@part.applies(RegionRemoved)
def remove(event: RegionRemoved, _: datetime) -> list[Executable]:
    family = (regions.c.id == event.region_id) | (regions.c.parent_id == event.region_id)
    return [update(regions).where(family).values(removed=True)]
