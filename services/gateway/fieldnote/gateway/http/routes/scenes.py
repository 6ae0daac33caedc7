"""The scene catalogue."""

from datetime import date
from uuid import UUID

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import (
    AddScene,
    Bounds,
    DatePrecision,
    RemoveScene,
    Scene,
)
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Name, Sentence
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/scenes", tags=["scenes"])


class SceneForm(Body):
    """Each field is needed only where the files do not say, and beats what they say."""

    acquired: Name | None = None
    bands: Sentence | None = Field(None, examples=["red,green,blue,nir"])
    scale: float | None = None
    offset: float | None = None


class PublicScene(BaseModel):
    id: UUID
    name: str
    acquired: date
    date_precision: DatePrecision
    sensor: str | None
    level: str
    bands: list[str]
    cloud_band: str | None
    bounds: Bounds
    resolution_m: float
    assumptions: tuple[str, ...]
    origin: str


def publish(scene: Scene) -> PublicScene:
    names = {
        "bands": [band.name for band in scene.bands],
        "cloud_band": scene.cloud_band and scene.cloud_band.scheme,
    }
    return PublicScene.model_validate(dict(scene) | names)


@router.post(
    "",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": uploads.form_schema(SceneForm)}},
)
async def add_scene(request: Request, caller: Staff) -> PublicScene:
    async with (
        uploads.read_form(request, SceneForm) as (form, files),
        uploads.staged(caller.platform.store, files) as staged,
    ):
        command = AddScene(files=staged, **dict(form))
        added = await caller.send(command, (form, uploads.contents(staged)))
    return publish(added.scene)


@router.get("")
async def list_scenes(caller: Staff, pager: Pager) -> Page[PublicScene]:
    rows, cursor = await pager.read(select(views.scenes), views.scenes.c.added_at)
    return Page(items=[publish(row.scene) for row in rows], next=cursor)


@router.get("/{scene_id}")
async def get_scene(scene_id: UUID, caller: Staff) -> PublicScene:
    row = await caller.find(select(views.scenes).filter_by(id=scene_id), f"scene {scene_id}")
    return publish(row.scene)


@router.delete("/{scene_id}", status_code=204)
async def remove_scene(scene_id: UUID, caller: Staff) -> None:
    """It is no longer listed or chosen. Evidence made from it stays."""
    await get_scene(scene_id, caller)
    await caller.send(RemoveScene(scene_id=scene_id))
