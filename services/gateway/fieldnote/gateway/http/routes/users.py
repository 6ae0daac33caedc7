"""Users, their roles and their keys."""

from typing import Annotated
from uuid import UUID, uuid4

from fastapi import APIRouter, Depends
from pydantic import Field
from sqlalchemy import select

from fieldnote.common.contracts.users import RegisterUser, Role
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Admin, Caller, User
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.keys import hash_key, new_key
from fieldnote.gateway.queries import NOT_ERASED
from fieldnote.gateway.tables import users

router = APIRouter(prefix="/users", tags=["users"])

_PRESENT = select(users).where(NOT_ERASED)


class NewUser(Body):
    name: Name
    role: Role


class CreatedUser(User):
    key: str | None = Field(None, description="Shown once: a repeated request does not return it.")


async def _managed(user_id: UUID, caller: Caller) -> User:
    one = _PRESENT.filter_by(id=user_id)
    if caller.user.role != "admin":
        one = one.filter_by(id=caller.user.id)
    return User.model_validate((await caller.find(one, f"user {user_id}"))._asdict())


Managed = Annotated[User, Depends(_managed)]
"""The user in the path: the caller, or anyone if the caller is an admin."""


@router.post("", status_code=201, response_model_exclude_none=True)
async def create_user(body: NewUser, caller: Admin) -> CreatedUser:
    user_id, key = uuid4(), new_key()
    command = RegisterUser(user_id=user_id, name=body.name, role=body.role, key_hash=hash_key(key))
    user = await caller.send(command, body)
    repeated = user.user_id != user_id
    return CreatedUser(
        id=user.user_id, name=user.name, role=user.role, key=None if repeated else key
    )


@router.get("")
async def list_users(caller: Admin, pager: Pager) -> Page[User]:
    rows, cursor = await pager.read(_PRESENT, users.c.created_at)
    return Page(items=[User.model_validate(row._asdict()) for row in rows], next=cursor)


@router.get("/me")
async def get_own_user(caller: Caller) -> User:
    return caller.user
