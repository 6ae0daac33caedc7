"""Regions found by name, or made from others."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.evidence import Compass, Direction
from fieldnote.common.contracts.places import (
    Buffer,
    ConfirmPlace,
    DeriveRegion,
    NameRegion,
    Part,
    Patches,
    SearchPlaces,
    Share,
)
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.paging import Page
from fieldnote.gateway.http.routes.evidence import Mapped
from fieldnote.gateway.http.routes.regions import PublicRegion, find_region, publish

router = APIRouter(tags=["regions"])


class PublicPlace(BaseModel):
    id: UUID = Field(description="To confirm it by. It is no region's id.")
    label: str
    bounds: Bounds
    area_ha: float


class Places(Page[PublicPlace]):
    too_large: tuple[str, ...] = Field(description="Matches that are more than can be measured.")
    attribution: str = Field(description="Show it with them.")


class Named(Body):
    name: Name


class Made(Body):
    name: Name | None = Field(None, description="Without one, it is known only by its id.")


class Confirmation(Body):
    name: Name | None = Field(None, description="Default: the name that was searched for.")


class NewBuffer(Made):
    metres: float
    hollow: bool = Field(False, description="Leave out the region itself.")
    inside_id: UUID | None = Field(None, description="Keep only what lies in this region.")


class NewPart(Made):
    side: Compass
    share: Share = "half"


class NewPatches(Made):
    rank: int | None = Field(None, ge=1, description="1 is the largest. Default: all of them.")
    direction: Direction | None = None
    label: Name | None = Field(None, description="Only of this class of the legend.")


@router.get("/places")
async def search_places(caller: Staff, name: Annotated[Name, Query()]) -> Places:
    """Asks the geocoder. Nothing becomes a region until it is confirmed."""
    found = await caller.platform.bus.ask(SearchPlaces(name=name))
    items = [PublicPlace(label=each.label, **dict(each.region)) for each in found.items]
    return Places(items=items, next=None, too_large=found.too_large, attribution=found.attribution)


@router.post("/places/{place_id}/region", status_code=201)
async def confirm_place(
    place_id: UUID, caller: Staff, body: Confirmation | None = None
) -> PublicRegion:
    command = ConfirmPlace(region_id=place_id, name=body.name if body else None)
    return publish((await caller.send(command, body)).region)


@router.post("/regions/{region_id}/names", status_code=201)
async def name_region(region_id: UUID, body: Named, caller: Staff) -> PublicRegion:
    """Lists the same ground under this name, as a region of its own."""
    await _check_access(caller, region_id)
    named = await caller.send(NameRegion(region_id=region_id, name=body.name), body)
    return publish(named.region)


@router.post("/regions/{region_id}/buffers", status_code=201)
async def add_buffer(region_id: UUID, body: NewBuffer, caller: Staff) -> PublicRegion:
    await _check_access(caller, region_id, body.inside_id)
    return await _derive(caller, body, buffer=Buffer(region_id=region_id, **dict(body)))


@router.post("/regions/{region_id}/parts", status_code=201)
async def add_part(region_id: UUID, body: NewPart, caller: Staff) -> PublicRegion:
    await _check_access(caller, region_id)
    return await _derive(caller, body, part=Part(region_id=region_id, **dict(body)))


@router.post("/evidence/{evidence_id}/regions", status_code=201)
async def add_patches(mapped: Mapped, body: NewPatches, caller: Staff) -> PublicRegion:
    """One patch of a result, or all that it found, as a region."""
    return await _derive(caller, body, patches=Patches(evidence_id=mapped, **dict(body)))


async def _check_access(caller: Caller, *region_ids: UUID | None) -> None:
    if not await caller.is_repeating():
        for region_id in filter(None, region_ids):
            await find_region(region_id, caller)


async def _derive(caller: Caller, body: Made, **how: Buffer | Part | Patches) -> PublicRegion:
    command = DeriveRegion.model_validate({"name": body.name, **how})
    return publish((await caller.send(command, body)).region)
