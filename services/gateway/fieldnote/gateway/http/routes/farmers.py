"""Farmers whom an officer has enrolled, with or without a phone."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter
from pydantic import Field, StringConstraints
from sqlalchemy import select

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.plot_views import farmers, plots, visible_to
from fieldnote.common.contracts.plots import Farmer
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.register import CorrectFarmer, EnrolFarmer
from fieldnote.common.contracts.users import RegisterUser
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.farming import sees_farmer, viewer
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.users import CreatedUser
from fieldnote.gateway.keys import hash_key, new_key
from fieldnote.gateway.tables import keys, users

router = APIRouter(prefix="/farmers", tags=["farmers"])

Phone = Annotated[str, StringConstraints(max_length=40)]


class NewFarmer(Body):
    name: Name
    village: Name = Field(description="A name or an alias. A new one makes a village.")
    phone: Phone | None = None
    language: Language | None = None


class FarmerCorrection(Body):
    name: Name | None = None
    village: Name | None = None
    phone: Phone | None = Field(None, description="Empty: they have none.")
    language: Language | None = None


@router.post("", status_code=201)
async def enrol_farmer(body: NewFarmer, caller: Staff) -> Farmer:
    command = EnrolFarmer(by=viewer(caller), **body.model_dump(exclude_none=True))
    return (await caller.send(command, body)).farmer


@router.get("")
async def list_farmers(
    caller: Caller, pager: Pager, village_id: UUID | None = None
) -> Page[Farmer]:
    query = select(farmers).where(sees_farmer(caller))
    if village_id:
        query = query.filter_by(village_id=village_id)
    rows, cursor = await pager.read(query, farmers.c.added_at)
    return Page(items=[row.farmer for row in rows], next=cursor)


@router.get("/{farmer_id}")
async def get_farmer(farmer_id: UUID, caller: Caller) -> Farmer:
    one = select(farmers).filter_by(id=farmer_id).where(sees_farmer(caller))
    farmer: Farmer = (await caller.find(one, f"farmer {farmer_id}")).farmer
    return farmer


@router.patch("/{farmer_id}")
async def correct_farmer(farmer_id: UUID, body: FarmerCorrection, caller: Caller) -> Farmer:
    await get_farmer(farmer_id, caller)
    changes = body.model_dump(exclude_none=True)
    command = CorrectFarmer(by=viewer(caller), farmer_id=farmer_id, **changes)
    return (await caller.send(command, body)).farmer


@router.post("/{farmer_id}/keys", status_code=201, response_model_exclude_none=True)
async def issue_key(farmer_id: UUID, caller: Caller) -> CreatedUser:
    """The farmer becomes the user with the same id."""
    farmer, key = await get_farmer(farmer_id, caller), new_key()
    caller.require("staff", "admin")
    if not await caller.is_repeating():
        await check_may_act_as(farmer_id, caller)
        await _check_is_first_key(farmer_id, caller)
    user = await caller.send(
        RegisterUser(user_id=farmer_id, name=farmer.name, role="farmer", key_hash=hash_key(key))
    )
    async with caller.platform.database.connect() as db:
        issued = await db.scalar(select(keys.c.user_id).filter_by(hash=hash_key(key)))
    return CreatedUser(id=farmer_id, name=user.name, role=user.role, key=key if issued else None)


async def _check_is_first_key(farmer_id: UUID, caller: Caller) -> None:
    """Unlike an invitation, a further key would go unnoticed by the farmer."""
    async with caller.platform.database.connect() as db:
        is_user = await db.scalar(select(users.c.id).filter_by(id=farmer_id))
    if is_user and caller.user.role != "admin":
        raise Refusal("This farmer has access already. An admin can issue a key.", "forbidden")


async def check_may_act_as(farmer_id: UUID, caller: Caller) -> None:
    """Whoever issues a key or a link sees it, so it must open nothing that is closed to them."""
    hidden = select(plots.c.id).filter_by(owner_id=farmer_id).where(~visible_to(viewer(caller)))
    async with caller.platform.database.connect() as db:
        role = await db.scalar(select(users.c.role).filter_by(id=farmer_id))
        farms_elsewhere = await db.scalar(hidden.limit(1))
    if role not in (None, "farmer"):
        raise Refusal(f"This user's role is {role}, not farmer.", "forbidden")
    if farms_elsewhere:
        raise Refusal("This farmer also farms outside your villages. Ask an admin.", "forbidden")
