"""A user's API keys. They manage their own, and an admin anyone's."""

from datetime import datetime
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import select

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.users import IssueKey, RevokeKeys
from fieldnote.gateway.http.bodies import Body, Filter
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.users import Managed
from fieldnote.gateway.keys import hash_key, id_of_key, new_key
from fieldnote.gateway.tables import keys

router = APIRouter(prefix="/users/{user_id}/keys", tags=["users"])


class NewKey(Body):
    name: Filter = Field("", description="What to call it in the list of keys.")


class Key(BaseModel):
    id: UUID
    name: str
    issued_at: datetime
    current: bool = Field(description="This request was made with it.")


class CreatedKey(BaseModel):
    id: UUID
    name: str
    key: str | None = Field(None, description="Shown once: a repeated request does not return it.")


@router.get("")
async def list_keys(user: Managed, caller: Caller, pager: Pager) -> Page[Key]:
    rows, cursor = await pager.read(select(keys).filter_by(user_id=user.id), keys.c.issued_at)
    items = [Key(**row._asdict(), current=row.id == caller.credential.id) for row in rows]
    return Page(items=items, next=cursor)


@router.post("", status_code=201, response_model_exclude_none=True)
async def create_key(user: Managed, caller: Caller, body: NewKey | None = None) -> CreatedKey:
    if user.id == caller.user.id and caller.credential.session_id:
        detail = (
            "A browser's sign-in cannot make a key that outlasts it. Use a key, or ask an admin."
        )
        raise Refusal(detail, "forbidden")
    body, key = body or NewKey(), new_key()
    command = IssueKey(user_id=user.id, key_hash=hash_key(key), name=body.name)
    issued = await caller.send(command, body)
    is_new = issued.key_hash == command.key_hash
    return CreatedKey(id=id_of_key(issued.key_hash), name=issued.name, key=key if is_new else None)


@router.delete("", status_code=204)
async def revoke_all_keys(user: Managed, caller: Caller) -> None:
    """It also ends all of the user's sessions, and their link."""
    await caller.send(RevokeKeys(user_id=user.id))


@router.delete("/{key_id}", status_code=204)
async def revoke_key(key_id: UUID, user: Managed, caller: Caller) -> None:
    """It also ends the sessions, unused links, reminders and event streams that came from it."""
    if not await caller.is_repeating():
        await caller.find(select(keys.c.id).filter_by(id=key_id, user_id=user.id), f"key {key_id}")
    await caller.send(RevokeKeys(user_id=user.id, key_id=key_id))
