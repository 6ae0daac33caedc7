"""What a web map needs: scenes as tiles, legends, the feature at a point, and outlines."""

import asyncio
from collections.abc import Iterator
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, FiniteFloat, Json
from pydantic_core import to_json
from sqlalchemy import select, type_coerce
from sqlalchemy.dialects.postgresql import JSONB

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.maps import (
    Backdrop,
    Backdrops,
    ChooseBackdrop,
    DescribeBackdrop,
    DescribeMap,
    DrawSceneTile,
    EvidenceMap,
    FindFeatures,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.routes.evidence import NEVER_CHANGES, Mapped
from fieldnote.gateway.http.routes.regions import find_region

router = APIRouter(tags=["maps"])

Box = Annotated[str | None, Query(max_length=200, description="west,south,east,north in degrees")]
_OUTLINES_A_CHUNK = 200


class BaseMap(BaseModel):
    tiles: str
    attribution: str = Field(description="Plain text. Show it with the map.")
    max_zoom: int


class MapSettings(BaseModel):
    base_map: BaseMap | None


class PublicFeature(BaseModel):
    number: int = Field(description="Its place in the result's exports, counted from 1.")
    label: str
    note: str
    figures: dict[str, int | FiniteFloat]
    bounds: Bounds
    geometry: Json[dict[str, Any]] = Field(description="GeoJSON, simplified if it is intricate.")


class Features(BaseModel):
    items: list[PublicFeature]
    total: int = Field(description="In the whole result.")


@router.get("/map")
async def get_map_settings(caller: Caller) -> MapSettings:
    settings = caller.platform.settings
    if not (tiles := settings.base_map()):
        return MapSettings(base_map=None)
    credit, max_zoom = settings.base_map_attribution, settings.base_map_max_zoom
    return MapSettings(base_map=BaseMap(tiles=tiles, attribution=credit, max_zoom=max_zoom))


@router.get("/map/backdrops")
async def choose_backdrop(
    caller: Staff, region_id: UUID | None = None, box: Box = None
) -> Backdrops:
    """The latest clear scene of a region or a box, or none if no scene meets it."""
    if region_id and not box:
        bounds = (await find_region(region_id, caller)).bounds
    elif box and not region_id:
        bounds = _bounds(box)
    else:
        raise Refusal("Give either `region_id` or `box`.")
    return await caller.platform.bus.ask(ChooseBackdrop(bounds=bounds, region_id=region_id))


@router.get("/scenes/{scene_id}/backdrop")
async def get_backdrop(scene_id: UUID, caller: Staff) -> Backdrop:
    return await caller.platform.bus.ask(DescribeBackdrop(scene_id=scene_id))


@router.get("/scenes/{scene_id}/tiles/{z}/{x}/{y}.webp", response_class=Response)
async def get_scene_tile(
    scene_id: UUID,
    z: Annotated[int, Path(ge=0, le=24)],
    x: int,
    y: int,
    caller: Staff,
    beside: Annotated[UUID | None, Query(description="A scene to share the stretch of.")] = None,
) -> Response:
    query = DrawSceneTile(scene_id=scene_id, beside_id=beside, z=z, x=x, y=y)
    tile = await caller.platform.bus.ask(query)
    return Response(tile.webp, media_type="image/webp", headers=NEVER_CHANGES)


@router.get("/evidence/{evidence_id}/map")
async def get_evidence_map(mapped: Mapped, caller: Caller) -> EvidenceMap:
    """A farmer gets no scene, which would show the neighbours' fields."""
    shown = await caller.platform.bus.ask(DescribeMap(evidence_id=mapped))
    if caller.user.role == "farmer":
        return shown.model_copy(update={"backdrops": (), "before": None})
    return shown


@router.get("/evidence/{evidence_id}/map/features")
async def find_features(
    mapped: Mapped, caller: Caller, near: Box = None, limit: Annotated[int, Query(ge=1, le=50)] = 20
) -> Features:
    """The largest, or a zonal table's first by rank. With `near`, the nearest to its middle."""
    box = _bounds(near) if near else None
    if box and not (0 < box[2] - box[0] <= 1 and 0 < box[3] - box[1] <= 1):
        raise Refusal("near: give a box with sides of over 0 and at most 1 degree.")
    found = await caller.platform.bus.ask(FindFeatures(evidence_id=mapped, near=box, limit=limit))
    return Features.model_validate(found.model_dump())


@router.get("/regions/outlines.geojson", response_class=StreamingResponse)
async def get_outlines(
    caller: Staff,
    parent_id: Annotated[UUID | None, Query(description="This one's compartments instead.")] = None,
) -> StreamingResponse:
    """Every listed region but compartments, each with its `id`, `name` and `area_ha`."""
    known, store = views.regions.c, caller.platform.store
    stored = type_coerce(known.region, JSONB)
    columns = known.id, known.name, stored["area_ha"].as_float(), stored["file"].as_string()
    query = select(*columns).where(known.listed, known.parent_id == parent_id)
    async with caller.platform.database.connect() as db:
        rows = (await db.execute(query)).all()

    outlines = store.read_each(file for *_, file in rows)

    def feature(region_id: UUID, name: str, area_ha: float, _: str) -> bytes:
        facts = to_json({"id": region_id, "name": name, "area_ha": area_ha})
        return b'{"type":"Feature","properties":%b,"geometry":%b}' % (facts, next(outlines))

    def chunk(start: int) -> bytes:
        return b",".join(feature(*row) for row in rows[start : start + _OUTLINES_A_CHUNK])

    # Before the status is sent, so that an outage of the store can still be told.
    first = await asyncio.to_thread(chunk, 0)

    def chunks() -> Iterator[bytes]:
        yield b'{"type":"FeatureCollection","features":[' + first
        for start in range(_OUTLINES_A_CHUNK, len(rows), _OUTLINES_A_CHUNK):
            yield b"," + chunk(start)
        yield b"]}"

    return StreamingResponse(chunks(), media_type="application/geo+json")


def _bounds(box: str) -> Bounds:
    try:
        west, south, east, north = map(float, box.split(","))
    except ValueError:
        raise Refusal("A box is four numbers: west,south,east,north.") from None
    if not (-90 <= south <= north <= 90 and abs(west) <= 180 and abs(east) <= 180):
        raise Refusal("A box is west,south,east,north, in degrees of longitude and latitude.")
    return west, south, east, north
