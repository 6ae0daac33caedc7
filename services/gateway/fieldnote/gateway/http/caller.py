"""Who is calling, and how their writes reach the owning service."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, NamedTuple
from uuid import UUID, uuid4, uuid5

from fastapi import Depends, Header, HTTPException, Request
from pydantic import BaseModel
from pydantic_core import to_json
from sqlalchemy import Row, Select, select

from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.messages import Command, EventT
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.users import Role
from fieldnote.common.contracts.views import credentials
from fieldnote.common.runtime.bus import Idempotency
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.tables import replies


class User(BaseModel):
    id: UUID
    name: str
    role: Role


class Credential(NamedTuple):
    """What a request was made with. An invitation is neither."""

    key_id: UUID | None = None
    session_id: UUID | None = None

    @property
    def id(self) -> UUID | None:
        return self.key_id or self.session_id


class Identity(NamedTuple):
    user: User
    credential: Credential


@dataclass(frozen=True)
class _Caller:
    user: User
    credential: Credential
    platform: Platform
    command_id: UUID | None
    made_at: datetime | None
    """Of a write that waited on a phone."""

    async def send(self, command: Command[EventT], body: object = None) -> EventT:
        """`body` is what the caller sent, without the ids and secrets that the gateway added."""
        idempotency = None
        if self.command_id:
            fingerprint = hashlib.sha256(to_json(body)).hexdigest()
            idempotency = Idempotency(command_id=self.command_id, fingerprint=fingerprint)
        return await self.platform.bus.send(command, self.user.id, idempotency)

    async def is_shut_out(self) -> bool:
        """For a request that stays open: whether its key or session has ended meanwhile."""
        async with self.platform.database.connect() as db:
            return not await db.scalar(select(credentials).filter_by(id=self.credential.id))

    async def is_repeating(self) -> bool:
        """A repeat gets its first result, even if what it names has been removed since."""
        if self.command_id is None:
            return False
        async with self.platform.database.connect() as db:
            answered = select(replies.c.event_id).filter_by(command_id=self.command_id)
            return await db.scalar(answered) is not None

    async def find(self, query: Select[*tuple[Any, ...]], what: str) -> Row[*tuple[Any, ...]]:
        async with self.platform.database.connect() as db:
            row = (await db.execute(query)).first()
        if row is None:
            raise Refusal(f"There is no {what}.", "not_found")
        return row

    def inquiry(self, conversation_id: UUID | None = None) -> Inquiry:
        return Inquiry(
            id=uuid4(), user_id=self.user.id, conversation_id=conversation_id, role=self.user.role
        )

    def require(self, *roles: Role) -> None:
        if self.user.role not in roles:
            raise Refusal(f"This needs the role {' or '.join(roles)}.", "forbidden")


async def _caller(
    request: Request,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
    fieldnote_user: Annotated[UUID | None, Header(include_in_schema=False)] = None,
    fieldnote_age: Annotated[int, Header(ge=0, le=2**31, include_in_schema=False)] = 0,
) -> _Caller:
    user, credential = request.auth
    if fieldnote_user not in (None, user.id):
        raise HTTPException(401, "This was queued by another user, who must sign in to send it.")
    made_at = datetime.now(UTC) - timedelta(seconds=fieldnote_age) if fieldnote_age else None
    route = f"{request.method} {request.url.path}"
    command_id = uuid5(user.id, f"{route} {idempotency_key}") if idempotency_key else None
    return _Caller(user, credential, request.app.state.platform, command_id, made_at)


Caller = Annotated[_Caller, Depends(_caller)]


async def staff_only(caller: Caller) -> _Caller:
    caller.require("staff", "admin")
    return caller


async def _admin(caller: Caller) -> _Caller:
    caller.require("admin")
    return caller


Staff = Annotated[_Caller, Depends(staff_only)]
Admin = Annotated[_Caller, Depends(_admin)]
