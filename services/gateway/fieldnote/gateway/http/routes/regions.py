"""Named places."""

import asyncio
from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import Annotated, Any, Self
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, model_validator
from pydantic_core import to_json
from sqlalchemy import func, select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import AddRegion, Bounds, Region, RemoveRegion
from fieldnote.common.contracts.plot_views import plots, visible_to
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Filter, Name, Sentence
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.farming import viewer
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/regions", tags=["regions"])


class RegionForm(Body):
    name: Name | None = Field(None, description="Default: the file's name.")
    crs: Sentence | None = Field(None, description="Needed only if the files do not state it.")
    name_column: Name | None = Field(
        None, description="Names each feature. Default: the likeliest."
    )
    compartments: bool = Field(True, description="False unites the features, and keeps none.")


class NewRegion(Body):
    name: Name
    geometry: dict[str, Any] | None = Field(None, description="GeoJSON.")
    box: Bounds | None = Field(None, description="West, south, east, north.")
    crs: Sentence | None = Field(None, description="Default: longitude and latitude.")
    name_column: Name | None = Field(None, description="Of a FeatureCollection, as for a file.")
    compartments: bool = True

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if (self.geometry is None) == (self.box is None):
            raise ValueError("give either `geometry` or `box`")
        return self


class PublicRegion(BaseModel):
    id: UUID
    name: str
    bounds: Bounds
    area_ha: float
    description: str = Field(description="Which ground it is, if it was not uploaded.")
    listed: bool = Field(description="Whether lists and questions know it by name.")
    zone_count: int = Field(description="How many compartments it has.")
    parent_id: UUID | None = Field(description="The region of which it is a compartment.")


class AddedRegion(PublicRegion):
    assumptions: tuple[str, ...] = Field(description="How its compartments were named.")


def publish(region: Region) -> PublicRegion:
    return PublicRegion.model_validate(dict(region))


async def find_region(region_id: UUID, caller: Caller) -> Region:
    caller.require("staff", "admin")
    query, what = select(views.regions).filter_by(id=region_id), f"region {region_id}"
    region: Region = (await caller.find(query, what)).region
    if region.plot_id:
        plot = select(plots.c.id).filter_by(id=region.plot_id).where(visible_to(viewer(caller)))
        await caller.find(plot, what)
    return region


_BODIES = {"application/json": {"schema": NewRegion.model_json_schema()}}


@router.post(
    "",
    status_code=201,
    openapi_extra={
        "requestBody": {"required": True, "content": _BODIES | uploads.form_schema(RegionForm)}
    },
)
async def add_region(request: Request, caller: Staff) -> AddedRegion:
    if uploads.is_form(request):
        async with uploads.read_form(request, RegionForm) as (form, files):
            name = form.name or PurePosixPath(files[0][0]).stem
            return await _add(caller, AddRegion(**dict(form) | {"name": name}), files)

    body = await asyncio.to_thread(uploads.validated, NewRegion, await request.body())
    files = [] if body.box else [("geometry.geojson", BytesIO(to_json(body.geometry)))]
    return await _add(caller, AddRegion(**body.model_dump(exclude={"geometry"})), files)


async def _add(
    caller: Caller, command: AddRegion, files: Sequence[uploads.NamedFile]
) -> AddedRegion:
    async with uploads.staged(caller.platform.store, files) as staged:
        whole = command.model_copy(update={"files": staged})
        added = await caller.send(whole, (command, uploads.contents(staged)))
    return AddedRegion.model_validate(dict(added.region) | {"assumptions": added.assumptions})


@router.get("")
async def list_regions(
    caller: Staff,
    pager: Pager,
    name: Annotated[Filter, Query(description="Exactly this, in any case.")] = "",
    search: Annotated[Filter, Query(description="A part of the name, in any case.")] = "",
    parent_id: Annotated[UUID | None, Query(description="Only this one's compartments.")] = None,
    compartments: Annotated[bool, Query(description="False leaves them all out.")] = True,
) -> Page[PublicRegion]:
    known = views.regions.c
    query = select(views.regions).where(known.listed)
    if name:
        query = query.where(func.lower(known.name) == func.lower(name))
    if search:
        query = query.where(known.name.icontains(search, autoescape=True))
    if parent_id or not compartments:
        query = query.filter_by(parent_id=parent_id)
    rows, cursor = await pager.read(query, known.added_at)
    return Page(items=[publish(row.region) for row in rows], next=cursor)


@router.get("/{region_id}")
async def get_region(region_id: UUID, caller: Staff) -> PublicRegion:
    return publish(await find_region(region_id, caller))


@router.get("/{region_id}/geometry.geojson", response_class=Response)
async def get_region_geometry(region_id: UUID, caller: Staff) -> Response:
    region = await find_region(region_id, caller)
    outline = await asyncio.to_thread(caller.platform.store.read, region.file)
    return Response(outline, media_type="application/geo+json")


@router.delete("/{region_id}", status_code=204)
async def remove_region(region_id: UUID, caller: Staff) -> None:
    """It and its compartments are no longer listed or understood. Their evidence stays."""
    await find_region(region_id, caller)
    await caller.send(RemoveRegion(region_id=region_id))
