"""Checks a request's key and size before any of its body is read."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fieldnote.common.contracts.models import MAX_MODEL_BYTES
from fieldnote.common.contracts.purchases import MAX_PHOTO_BYTES
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sheets import MAX_SHEET_BYTES
from fieldnote.common.contracts.speech import MAX_RECORDING_BYTES
from fieldnote.common.runtime.context import Platform
from fieldnote.gateway.http.credentials import identify
from fieldnote.gateway.http.problems import as_problem, problem

_MAX_BODY_BYTES = 2**16
_MAX_NAMES_BYTES = 2**21
_MAX_PLOT_BYTES = 2**19
_MAX_REGION_BYTES = 2**28
_MAX_SOURCE_BYTES = 10 * 2**20
_PRIVATE = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    # A report or a chart that is opened in a tab may run no script.
    "Content-Security-Policy": "sandbox allow-popups allow-downloads allow-same-origin",
}
"""Unless a route says otherwise."""


class Gate:
    def __init__(self, app: ASGIApp, platform: Platform) -> None:
        self._app = app
        self._platform = platform
        self._upload_limits = {
            "/v1/scenes": platform.settings.max_upload_bytes,
            "/v1/regions": _MAX_REGION_BYTES,
            "/v1/file-groups": _MAX_NAMES_BYTES,
            "/v1/models": MAX_MODEL_BYTES + _MAX_BODY_BYTES,
            "/v1/imports": MAX_SHEET_BYTES,
            "/v1/prices": MAX_SHEET_BYTES,
            "/v1/sources": _MAX_SOURCE_BYTES + _MAX_BODY_BYTES,
            "/v1/speech/transcripts": MAX_RECORDING_BYTES,
            "/v1/voice-notes": MAX_RECORDING_BYTES,
            "/v1/bills": MAX_PHOTO_BYTES + _MAX_BODY_BYTES,
            "/v1/plots": _MAX_PLOT_BYTES,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            scope["auth"] = await identify(request, self._platform)
        except Refusal as refusal:
            return await (await as_problem(request, refusal))(scope, receive, send)
        if scope["auth"] is None:
            detail = "Send a valid key in the header `Authorization: Bearer KEY`."
            return await problem(401, detail)(scope, receive, send)

        path = scope["path"].rpartition("/")[0] if scope["method"] == "PATCH" else scope["path"]
        limit = self._upload_limits.get(path, _MAX_BODY_BYTES)
        declared, received = int(request.headers.get("content-length", 0)), 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, f"The request is over the limit of {limit:,} bytes.")

        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _PRIVATE.items():
                    headers.setdefault(name, value)
            await send(message)

        return await self._app(scope, receive_within_limit, send_privately)
