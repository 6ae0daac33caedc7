"""Links that sign one browser in, for people who should never have to handle a key."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from sqlalchemy import select

from fieldnote.common.contracts.sessions import InviteUser
from fieldnote.gateway.http.bodies import Body
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.routes.farmers import check_may_act_as, get_farmer
from fieldnote.gateway.keys import hash_key, new_invitation
from fieldnote.gateway.tables import users

router = APIRouter(prefix="/invitations", tags=["sessions"])

_OWN_LASTS = timedelta(days=1)
_SENT_LASTS = timedelta(days=14)
"""A printed card has to reach its village."""


class NewInvitation(Body):
    user_id: UUID | None = Field(
        None,
        description="A user or an enrolled farmer, whose sessions and keys end. Default: yourself.",
    )
    keep_keys: bool = Field(False, description="Nothing was lost, so their API keys stay valid.")


class Invitation(BaseModel):
    user_id: UUID
    expires_at: datetime
    url: str | None = Field(None, description="Shown once: a repeated request does not return it.")


@router.post("", status_code=201, response_model_exclude_none=True)
async def invite(body: NewInvitation, caller: Caller, request: Request) -> Invitation:
    """It replaces the user's earlier invitation."""
    user_id, secret = body.user_id or caller.user.id, new_invitation()
    is_own = user_id == caller.user.id
    command = InviteUser(
        user_id=user_id,
        secret_hash=hash_key(secret),
        expires_at=datetime.now(UTC) + (_OWN_LASTS if is_own else _SENT_LASTS),
        # A lost phone is shut out, and nobody can use the link in another's name unnoticed.
        ends_sessions=not is_own,
        farmer_name="" if is_own else await _name_if_allowed(user_id, caller),
        made_with=caller.credential.id,
        keeps_keys=body.keep_keys,
    )
    invited = await caller.send(command, body)
    site = caller.platform.settings.public_url or str(request.base_url)
    url = f"{site.rstrip('/')}/#/join/{secret}"
    is_new = invited.secret_hash == command.secret_hash
    return Invitation(user_id=user_id, expires_at=invited.expires_at, url=url if is_new else None)


async def _name_if_allowed(user_id: UUID, caller: Caller) -> str:
    if caller.user.role == "admin":
        async with caller.platform.database.connect() as db:
            if name := await db.scalar(select(users.c.name).filter_by(id=user_id)):
                return str(name)
    farmer = await get_farmer(user_id, caller)
    await check_may_act_as(user_id, caller)
    return farmer.name
