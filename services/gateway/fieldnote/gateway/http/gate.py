"""Checks a request's key and size before any of its body is read."""

from sqlalchemy import bindparam, select
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fieldnote.common.contracts.models import MAX_MODEL_BYTES
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sheets import MAX_SHEET_BYTES
from fieldnote.common.runtime.context import Platform
from fieldnote.gateway.http.caller import User
from fieldnote.gateway.http.problems import problem
from fieldnote.gateway.keys import hash_key
from fieldnote.gateway.tables import keys, users

_MAX_BODY_BYTES = 2**16
_MAX_PLOT_BYTES = 2**19
_MAX_REGION_BYTES = 2**28
_MAX_SOURCE_BYTES = 10 * 2**20
_HOLDER = (
    select(users).join(keys, keys.c.user_id == users.c.id).where(keys.c.hash == bindparam("hash"))
)


class Gate:
    def __init__(self, app: ASGIApp, platform: Platform) -> None:
        self._app = app
        self._database = platform.database
        self._upload_limits = {
            "/v1/scenes": platform.settings.max_upload_bytes,
            "/v1/regions": _MAX_REGION_BYTES,
            "/v1/models": MAX_MODEL_BYTES + _MAX_BODY_BYTES,
            "/v1/imports": MAX_SHEET_BYTES,
            "/v1/prices": MAX_SHEET_BYTES,
            "/v1/sources": _MAX_SOURCE_BYTES + _MAX_BODY_BYTES,
            "/v1/plots": _MAX_PLOT_BYTES,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        try:
            user = await self._authenticate(headers.get("authorization", ""))
        except Refusal as outage:
            return await problem(503, outage.detail)(scope, receive, send)
        if user is None:
            detail = "Send a valid key in the header `Authorization: Bearer KEY`."
            return await problem(401, detail)(scope, receive, send)
        scope["user"] = user

        path = scope["path"].rpartition("/")[0] if scope["method"] == "PATCH" else scope["path"]
        limit = self._upload_limits.get(path, _MAX_BODY_BYTES)
        declared, received = int(headers.get("content-length", 0)), 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, f"The request is over the limit of {limit:,} bytes.")

        return await self._app(scope, receive_within_limit, send)

    async def _authenticate(self, authorization: str) -> User | None:
        scheme, _, key = authorization.partition(" ")
        if scheme.lower() != "bearer":
            return None
        async with self._database.connect() as db:
            row = (await db.execute(_HOLDER, {"hash": hash_key(key.strip())})).first()
        return User.model_validate(row._asdict()) if row else None
