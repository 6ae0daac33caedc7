"""Finds whose key, session cookie or invitation a request carries."""

from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Select, Table, bindparam, func, select
from starlette.requests import Request

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.http.caller import Credential, Identity, User
from fieldnote.gateway.keys import INVITATION_PREFIX, hash_key
from fieldnote.gateway.tables import invitations, keys, sessions, users

SIGNING_IN = "POST", "/v1/sessions"
"""The only call that an invitation opens, and the only one that a cookie does not."""


def _holder(secrets: Table) -> Select[*tuple[Any, ...]]:
    of_user = secrets.c.user_id == users.c.id
    return select(users).join(secrets, of_user).where(secrets.c.hash == bindparam("hash"))


_KEY = _holder(keys).add_columns(keys.c.id.label("key_id"))
_INVITATION = _holder(invitations).where(invitations.c.expires_at > func.now())
_SESSION = (
    _holder(sessions)
    .add_columns(sessions.c.id.label("session_id"))
    .where(sessions.c.expires_at > func.now())
)


def cookie_name(settings: Settings) -> str:
    """A browser sends a host's cookies to all of its ports, and two homes may share a host."""
    return f"fieldnote_{settings.port}"


def bearer(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


async def identify(request: Request, platform: Platform) -> Identity | None:
    signs_in = (request.method, request.scope["path"]) == SIGNING_IN
    if secret := bearer(request):
        query = _INVITATION if signs_in and secret.startswith(INVITATION_PREFIX) else _KEY
    elif not signs_in and (secret := request.cookies.get(cookie_name(platform.settings), "")):
        if _is_from_another_site(request):
            raise Refusal("Another site's page cannot act with your sign-in.", "forbidden")
        query = _SESSION
    else:
        return None
    async with platform.database.connect() as db:
        row = (await db.execute(query, {"hash": hash_key(secret)})).mappings().first()
    if row is None:
        return None
    credential = Credential(row.get("key_id"), row.get("session_id"))
    return Identity(User.model_validate(dict(row)), credential)


def _is_from_another_site(request: Request) -> bool:
    """SameSite does not stop a page on another port or a sister domain."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and urlsplit(origin).netloc != request.headers.get("host")
