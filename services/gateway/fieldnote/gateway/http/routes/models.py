"""The imagery models: those that Fieldnote brings, and users' own."""

from datetime import UTC, datetime
from typing import Annotated, Literal
from uuid import UUID

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, StringConstraints
from sqlalchemy import Subquery, literal, select, union_all

from fieldnote.common.contracts import views
from fieldnote.common.contracts.models import (
    AddModel,
    HubFolder,
    ListModels,
    ModelCard,
    RemoveModel,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body
from fieldnote.gateway.http.caller import Admin, Staff
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/models", tags=["models"])

_ALWAYS = datetime.fromtimestamp(0, UTC)
_HubPath = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^(\w[\w.+ -]*/?)+$")
]


class HubModel(Body):
    repository: _HubPath = Field(examples=["harbour-watch/ships"])
    revision: _HubPath | None = Field(None, description="A branch, tag or commit. Default: main.")
    subfolder: _HubPath | None = Field(None, description="Where the manifest is.")


class PublicModel(BaseModel):
    id: UUID
    name: str
    origin: Literal["shipped", "added", "installed"]
    digest: str
    classes: tuple[str, ...]
    synonyms: dict[str, str]
    output: str
    bands: tuple[str, ...]
    optional_bands: tuple[str, ...]
    finest_m: float
    coarsest_m: float
    expected: dict[str, float]
    hub: HubFolder | None


def _publish(card: ModelCard) -> PublicModel:
    return PublicModel(id=card.id, **dict(card))


_BODIES = {"application/json": {"schema": HubModel.model_json_schema()}} | uploads.form_schema(Body)


@router.post(
    "", status_code=201, openapi_extra={"requestBody": {"required": True, "content": _BODIES}}
)
async def add_model(request: Request, caller: Admin) -> PublicModel:
    """From its files, or from a model hub. It replaces any added model of its name."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        async with (
            uploads.read_form(request, Body) as (_, files),
            uploads.staged(caller.platform.store, files) as staged,
        ):
            added = await caller.send(AddModel(files=staged), uploads.contents(staged))
        return _publish(added.card)

    body = uploads.validated(HubModel, await request.body())
    hub = HubFolder(**{name: value and value.rstrip("/") for name, value in body})
    return _publish((await caller.send(AddModel(hub=hub), body)).card)


@router.get("")
async def list_models(caller: Staff, pager: Pager) -> Page[PublicModel]:
    models = await _every_model(caller)
    rows, cursor = await pager.read(select(models), models.c.added_at)
    return Page(items=[_publish(row.card) for row in rows], next=cursor)


@router.get("/{model_id}")
async def get_model(model_id: UUID, caller: Staff) -> PublicModel:
    models = await _every_model(caller)
    row = await caller.find(select(models).filter_by(id=model_id), f"model {model_id}")
    return _publish(row.card)


@router.delete("/{model_id}", status_code=204)
async def remove_model(model_id: UUID, caller: Admin) -> None:
    """It is no longer listed or chosen. Jobs under way finish, and evidence made by it stays."""
    model = await get_model(model_id, caller)
    if model.origin != "added":
        raise Refusal(f"{model.name} is {model.origin}, and cannot be removed.", "conflict")
    await caller.send(RemoveModel(model_id=model_id))


async def _every_model(caller: Staff) -> Subquery:
    """The view of added models, with a row for each of the others, which count as the oldest."""
    cards = (await caller.platform.bus.ask(ListModels())).cards
    others = (
        select(literal(card.id), literal(_ALWAYS), literal(card, views.models.c.card.type))
        for card in cards
        if card.origin != "added"
    )
    return union_all(select(views.models), *others).subquery()
