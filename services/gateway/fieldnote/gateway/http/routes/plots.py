"""Plots and their seasons."""

from datetime import date
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, JsonValue
from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, func, select, union

from fieldnote.common.contracts.places import AddOutline
from fieldnote.common.contracts.plot_views import farmers, plots, villages, visible_to
from fieldnote.common.contracts.plots import Plot, Point, Season
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.register import AddPlot, CorrectPlot, RemovePlot, SetSeason
from fieldnote.gateway.http.bodies import Body, Filter, Name
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.farming import find_plot, sees_farmer, viewer
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.queries import NOT_ERASED
from fieldnote.gateway.tables import users

router = APIRouter(prefix="/plots", tags=["plots"])

Geometry = Annotated[dict[str, JsonValue], Field(description="GeoJSON: a point or an outline.")]


class PlotRegion(BaseModel):
    id: UUID
    name: str
    area_ha: float


class _Dates(Body):
    sown_on: date | None = None
    harvest_on: date | None = Field(None, description="Expected, or past.")


class _Details(_Dates):
    area_acres: float | None = Field(None, description="Default: the outline's.")
    geometry: Geometry | None = None
    owner_id: UUID | None = Field(None, description="A user or an enrolled farmer.")


class NewPlot(_Details):
    name: Name
    village: Name = Field(description="A name or an alias. A new one makes a village.")
    crop: Name


class PlotCorrection(_Details):
    name: Name | None = None
    village: Name | None = None
    crop: Name | None = Field(None, description="Corrects the current season, and starts none.")


class NewSeason(_Dates):
    crop: Name


class PublicPlot(BaseModel):
    id: UUID
    name: str
    village: str | None
    village_id: UUID
    owner_id: UUID
    owner: str | None = Field(None, description="Their name.")
    crop: str = Field(description="Of the current season, which is the last.")
    seasons: tuple[Season, ...]
    area_acres: float | None
    location: Point | None
    geometry: dict[str, Any] | None


def publish_plot(plot: Plot, village: str | None, owner: str | None = None) -> PublicPlot:
    geometry = None
    if plot.outline:
        geometry = from_json(plot.outline)
    elif at := plot.location:
        geometry = {"type": "Point", "coordinates": [at.longitude, at.latitude]}
    derived = {"village": village, "owner": owner, "crop": plot.seasons[-1].crop}
    return PublicPlot.model_validate(dict(plot) | derived | {"geometry": geometry})


_OWNER = func.coalesce(farmers.c.farmer["name"].astext, users.c.name).label("owner")


@router.post("", status_code=201)
async def add_plot(body: NewPlot, caller: Caller) -> PublicPlot:
    fields = {"owner_id": caller.user.id} | await _fields(body, caller)
    added = await caller.send(AddPlot(by=viewer(caller), **fields), body)
    return await _with_names(added.plot, caller)


@router.get("")
async def list_plots(
    caller: Caller,
    pager: Pager,
    village_id: UUID | None = None,
    owner_id: UUID | None = None,
    search: Filter = "",
    ids: Annotated[list[UUID] | None, Query(alias="id", max_length=100)] = None,
) -> Page[PublicPlot]:
    """Each word of `search` must occur in the name, crop, village, owner or owner's phone."""
    query = (
        select(plots, villages.c.village, _OWNER)
        .join_from(plots, villages, villages.c.id == plots.c.village_id)
        .outerjoin(farmers, farmers.c.id == plots.c.owner_id)
        .outerjoin(users, users.c.id == plots.c.owner_id)
        .where(visible_to(viewer(caller)), *map(_mentions, search.split()))
    )
    if ids:
        query = query.where(plots.c.id.in_(ids))
    if village_id:
        query = query.where(plots.c.village_id == village_id)
    if owner_id:
        query = query.where(plots.c.owner_id == owner_id)
    rows, cursor = await pager.read(query, plots.c.added_at)
    items = [publish_plot(row.plot, row.village.name, row.owner) for row in rows]
    return Page(items=items, next=cursor)


def _mentions(word: str) -> ColumnElement[bool]:
    known_by = func.concat_ws(
        " ",
        plots.c.plot["name"].astext,
        plots.c.plot["seasons", "-1", "crop"].astext,
        villages.c.village["name"].astext,
        _OWNER,
        farmers.c.farmer["phone"].astext,
    )
    return known_by.icontains(word, autoescape=True)


@router.get("/{plot_id}")
async def get_plot(plot_id: UUID, caller: Caller) -> PublicPlot:
    return await _with_names(await find_plot(plot_id, caller), caller)


@router.patch("/{plot_id}")
async def correct_plot(plot_id: UUID, body: PlotCorrection, caller: Caller) -> PublicPlot:
    await find_plot(plot_id, caller)
    command = CorrectPlot(by=viewer(caller), plot_id=plot_id, **await _fields(body, caller))
    return await _with_names((await caller.send(command, body)).plot, caller)


@router.delete("/{plot_id}", status_code=204)
async def remove_plot(plot_id: UUID, caller: Caller) -> None:
    """For one that was added by mistake. It must have no treatment."""
    await find_plot(plot_id, caller)
    await caller.send(RemovePlot(plot_id=plot_id))


@router.put("/{plot_id}/region")
async def make_region(plot_id: UUID, caller: Staff) -> PlotRegion:
    """The unlisted region of the plot's outline, for `region_id` in an analysis."""
    plot = await find_plot(plot_id, caller)
    if not plot.outline:
        raise Refusal("The plot has no outline. PATCH it with a polygon as `geometry`.", "conflict")
    outline = AddOutline(name=plot.name, geometry=plot.outline, plot_id=plot.id)
    added = await caller.platform.bus.send(outline, caller.user.id)
    return PlotRegion.model_validate(added.region, from_attributes=True)


@router.post("/{plot_id}/seasons", status_code=201)
async def start_season(plot_id: UUID, body: NewSeason, caller: Caller) -> PublicPlot:
    await find_plot(plot_id, caller)
    changed = await caller.send(SetSeason(plot_id=plot_id, **dict(body)), body)
    return await _with_names(changed.plot, caller)


async def _fields(body: _Details, caller: Caller) -> dict[str, Any]:
    if body.owner_id and body.owner_id != caller.user.id:
        await _check_owner(body.owner_id, caller)
    fields = {name: value for name, value in body if value is not None}
    if body.geometry is not None:
        fields["geometry"] = to_json(body.geometry).decode()
    return fields


async def _check_owner(owner_id: UUID, caller: Caller) -> None:
    if caller.user.role == "farmer":
        raise Refusal("owner_id: a farmer can name only themselves.", "forbidden")
    known = union(
        select(users.c.id).filter_by(id=owner_id).where(NOT_ERASED),
        select(farmers.c.id).filter_by(id=owner_id).where(sees_farmer(caller)),
    )
    async with caller.platform.database.connect() as db:
        if not await db.scalar(known):
            raise Refusal(f"owner_id: there is no user or enrolled farmer {owner_id}.")


async def _with_names(plot: Plot, caller: Caller) -> PublicPlot:
    """A repeated request may get a plot whose village has since been merged away."""
    async with caller.platform.database.connect() as db:
        village = await db.scalar(select(villages.c.village).filter_by(id=plot.village_id))
        farmer = await db.scalar(select(farmers.c.farmer).filter_by(id=plot.owner_id))
        user = await db.scalar(select(users.c.name).filter_by(id=plot.owner_id))
    return publish_plot(plot, village and village.name, farmer.name if farmer else user)
