"""Named places."""

import asyncio
from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any, Self
from uuid import UUID

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, model_validator
from pydantic_core import to_json
from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import AddRegion, Bounds, Region, RemoveRegion
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Name, Sentence
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/regions", tags=["regions"])
_MAX_JSON_BYTES = 2**25


class RegionForm(Body):
    name: Name | None = Field(None, description="Default: the file's name.")
    crs: Sentence | None = Field(None, description="Needed only if the files do not state it.")


class NewRegion(Body):
    name: Name
    geometry: dict[str, Any] | None = Field(None, description="GeoJSON.")
    box: Bounds | None = Field(None, description="West, south, east, north.")
    crs: Sentence | None = Field(None, description="Default: longitude and latitude.")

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


def _publish(region: Region) -> PublicRegion:
    return PublicRegion.model_validate(dict(region))


async def find_region(region_id: UUID, caller: Caller) -> Region:
    caller.require("staff", "admin")
    row = await caller.find(select(views.regions).filter_by(id=region_id), f"region {region_id}")
    region: Region = row.region
    return region


_BODIES = {"application/json": {"schema": NewRegion.model_json_schema()}}


@router.post(
    "",
    status_code=201,
    openapi_extra={
        "requestBody": {"required": True, "content": _BODIES | uploads.form_schema(RegionForm)}
    },
)
async def add_region(request: Request, caller: Staff) -> PublicRegion:
    if uploads.is_form(request):
        async with uploads.read_form(request, RegionForm) as (form, files):
            name = form.name or PurePosixPath(files[0][0]).stem
            return await _add(caller, AddRegion(name=name, crs=form.crs), files)

    content = await request.body()
    if len(content) > _MAX_JSON_BYTES:
        raise Refusal(f"Over {_MAX_JSON_BYTES:,} bytes, send a region as a file.", "too_large")
    body = await asyncio.to_thread(uploads.validated, NewRegion, content)
    files = [] if body.box else [("geometry.geojson", BytesIO(to_json(body.geometry)))]
    return await _add(caller, AddRegion(name=body.name, box=body.box, crs=body.crs), files)


async def _add(
    caller: Caller, command: AddRegion, files: Sequence[uploads.NamedFile]
) -> PublicRegion:
    async with uploads.staged(caller.platform.store, files) as staged:
        whole = command.model_copy(update={"files": staged})
        added = await caller.send(whole, (command, uploads.contents(staged)))
    return _publish(added.region)


@router.get("")
async def list_regions(caller: Staff, pager: Pager) -> Page[PublicRegion]:
    rows, cursor = await pager.read(select(views.regions), views.regions.c.added_at)
    return Page(items=[_publish(row.region) for row in rows], next=cursor)


@router.get("/{region_id}")
async def get_region(region_id: UUID, caller: Staff) -> PublicRegion:
    return _publish(await find_region(region_id, caller))


@router.get("/{region_id}/geometry.geojson", response_class=FileResponse)
async def get_region_geometry(region_id: UUID, caller: Staff) -> FileResponse:
    region = await find_region(region_id, caller)
    return FileResponse(caller.platform.store.path(region.file), media_type="application/geo+json")


@router.delete("/{region_id}", status_code=204)
async def remove_region(region_id: UUID, caller: Staff) -> None:
    """It is no longer listed or understood. Evidence made from it stays."""
    await find_region(region_id, caller)
    await caller.send(RemoveRegion(region_id=region_id))
