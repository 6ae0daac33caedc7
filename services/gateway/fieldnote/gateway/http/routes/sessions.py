"""Signing a browser in and out. Its secret stays in a cookie that no script can read."""

from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid4, uuid5

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import Row, Select, func, select

from fieldnote.common.contracts.plot_views import farmers
from fieldnote.common.contracts.sessions import EndSession, OpenSession
from fieldnote.gateway.http.bodies import Body, Filter
from fieldnote.gateway.http.caller import Caller, User
from fieldnote.gateway.http.credentials import bearer, cookie_name
from fieldnote.gateway.http.farming import sees_farmer
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.keys import INVITATION_PREFIX, hash_key, new_key
from fieldnote.gateway.tables import sessions, users

router = APIRouter(prefix="/sessions", tags=["sessions"])

_FARMERS_STAY = timedelta(days=365)
"""They need an officer to sign in again."""
_OTHERS_STAY = timedelta(days=30)
_COOKIE_PATH = "/v1"


class NewSession(Body):
    device: Filter = Field("", description="What to call this browser in the list of sessions.")
    attempt: UUID = Field(
        default_factory=uuid4, description="A used invitation works again for the same attempt."
    )


class Session(BaseModel):
    id: UUID
    user_id: UUID
    device: str
    opened_at: datetime
    expires_at: datetime
    current: bool


@router.post("", status_code=201)
async def sign_in(body: NewSession, caller: Caller, request: Request, response: Response) -> User:
    """The bearer is a key, or the secret of an invitation."""
    user, secret, shown = caller.user, new_key(), bearer(request)
    stay = _FARMERS_STAY if user.role == "farmer" else _OTHERS_STAY
    command = OpenSession(
        user_id=user.id,
        session_id=uuid5(body.attempt, hash_key(shown)),
        secret_hash=hash_key(secret),
        device=body.device,
        expires_at=datetime.now(UTC) + stay,
        invitation_hash=hash_key(shown) if shown.startswith(INVITATION_PREFIX) else None,
        key_id=caller.credential.key_id,
    )
    # Not `caller.send`: the first result of a repeat would not know this cookie.
    opened = await caller.platform.bus.send(command, user.id)
    response.set_cookie(
        cookie_name(caller.platform.settings),
        secret,
        max_age=round((opened.expires_at - datetime.now(UTC)).total_seconds()),
        path=_COOKIE_PATH,
        # Behind a proxy, only the page's origin tells of HTTPS.
        secure=request.headers.get("origin", str(request.url)).startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return user


@router.get("")
async def list_sessions(caller: Caller, pager: Pager, user_id: UUID | None = None) -> Page[Session]:
    """Your own, and those of the users whom you look after."""
    query = _visible(caller).where(sessions.c.expires_at > func.now())
    if user_id:
        query = query.where(sessions.c.user_id == user_id)
    rows, cursor = await pager.read(query, sessions.c.opened_at)
    return Page(items=[_publish(row, caller) for row in rows], next=cursor)


@router.delete("/current", status_code=204)
async def sign_out(caller: Caller, response: Response) -> None:
    if session_id := caller.credential.session_id:
        await caller.send(EndSession(user_id=caller.user.id, session_id=session_id))
    response.delete_cookie(cookie_name(caller.platform.settings), _COOKIE_PATH)


@router.delete("/{session_id}", status_code=204)
async def end_session(session_id: UUID, caller: Caller) -> None:
    """It also withdraws the user's link, which that browser may have made."""
    one = _visible(caller).where(sessions.c.id == session_id)
    row = await caller.find(one, f"session {session_id}")
    await caller.send(EndSession(user_id=row.user_id, session_id=session_id, ends_invitation=True))


def _visible(caller: Caller) -> Select[*tuple[Any, ...]]:
    if caller.user.role == "admin":
        return select(sessions)
    theirs = select(farmers.c.id).join(users, users.c.id == farmers.c.id)
    served = theirs.where(sees_farmer(caller), users.c.role == "farmer")
    return select(sessions).where(
        (sessions.c.user_id == caller.user.id) | sessions.c.user_id.in_(served)
    )


def _publish(row: Row[*tuple[Any, ...]], caller: Caller) -> Session:
    return Session(**row._asdict(), current=row.id == caller.credential.session_id)
