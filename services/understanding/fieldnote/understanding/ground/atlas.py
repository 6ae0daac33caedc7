"""The gazetteer of a process, built again only as far as the regions have changed."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from sqlalchemy import Float, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import Region
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.name_index import NameIndex

_regions = views.regions.c
_WHOLE = _regions.listed & _regions.parent_id.is_(None)


@dataclass
class Atlas:
    """Compartments come and go with their parent, so the listed wholes tell of every change."""

    _version: object = None
    _gazetteer: Gazetteer = field(default_factory=lambda: Gazetteer([]))
    _parents: frozenset[UUID] = frozenset()
    _compartments: NameIndex | None = None
    _building: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def gazetteer(self, db: AsyncConnection) -> Gazetteer:
        latest = select(func.count(), func.max(_regions.added_at)).where(_WHOLE)
        version = (await db.execute(latest)).one()
        async with self._building:
            if version != self._version:
                self._gazetteer, self._version = await self._build(db), version
            return self._gazetteer

    async def _build(self, db: AsyncConnection) -> Gazetteer:
        newest_first = select(_regions.region).where(_WHOLE).order_by(_regions.added_at.desc())
        wholes = (await db.scalars(newest_first)).all()
        parents = frozenset(region.id for region in wholes if region.zones)
        if parents != self._parents:
            area = func.jsonb_extract_path(_regions.region, "area_ha").cast(Float).label("area_ha")
            columns = select(_regions.id, _regions.name, _regions.parent_id, area)
            query = columns.where(_regions.parent_id.in_(parents)).order_by(_regions.added_at)
            rows = (await db.execute(query)).all()
            self._compartments, self._parents = await asyncio.to_thread(NameIndex, rows), parents
        return await asyncio.to_thread(Gazetteer, wholes, self._compartments)


async def with_ground(db: AsyncConnection, gazetteer: Gazetteer, ids: Iterable[UUID]) -> Gazetteer:
    """Knowing these regions too, listed or not, and those that they were made from."""
    wanted, asked = set(ids), set[UUID]()
    while wanted := wanted - asked:
        asked |= wanted
        if missing := [each for each in wanted if not gazetteer.record(each)]:
            query = select(_regions.region).where(_regions.id.in_(missing))
            found: list[Region] = list(await db.scalars(query))
            gazetteer = gazetteer.knowing(found)
        records = filter(None, map(gazetteer.record, wanted))
        wanted = {r.lineage.source_id for r in records if r.lineage and r.lineage.source_id}
    return gazetteer
