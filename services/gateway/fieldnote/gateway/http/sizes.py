"""How large a request's body may be, and how much of them all is held in memory."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive

from fieldnote.common.contracts.models import MAX_MODEL_BYTES
from fieldnote.common.contracts.purchases import MAX_PHOTO_BYTES
from fieldnote.common.contracts.sheets import MAX_SHEET_BYTES
from fieldnote.common.contracts.speech import MAX_RECORDING_BYTES
from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.http.shares import Room
from fieldnote.gateway.http.uploads import is_form

MAX_BODY_BYTES = 2**16
_MAX_SOURCE_BYTES = 10 * 2**20
_MOST_HELD_BYTES = 2**27
_MOST_NODES = 3_000_000
"""Room for the most vertices of a region. Parsed, an empty array takes 30 times its size."""
_JSON_LIMITS = {
    "/v1/regions": 2**25,
    "/v1/file-groups": 2**21,
    "/v1/sources": _MAX_SOURCE_BYTES + MAX_BODY_BYTES,
    "/v1/plots": 2**19,
}
_ONE_PLOT = re.compile(r"(?<=^/v1/plots)/[^/]+$")


class Sizes:
    """A form's files go to disk as they arrive. Any other body is read into memory."""

    def __init__(self, settings: Settings) -> None:
        self._memory = Room("bytes of large bodies in memory", _MOST_HELD_BYTES)
        self._form_limits = {
            "/v1/scenes": settings.max_upload_bytes,
            "/v1/regions": 2**28,
            "/v1/models": MAX_MODEL_BYTES + MAX_BODY_BYTES,
            "/v1/imports": MAX_SHEET_BYTES,
            "/v1/prices": MAX_SHEET_BYTES,
            "/v1/sources": _MAX_SOURCE_BYTES + MAX_BODY_BYTES,
            "/v1/speech/transcripts": MAX_RECORDING_BYTES,
            "/v1/voice-notes": MAX_RECORDING_BYTES,
            "/v1/bills": MAX_PHOTO_BYTES + MAX_BODY_BYTES,
        }

    def meter(self, request: Request, receive: Receive) -> "Meter":
        path = _ONE_PLOT.sub("", request.scope["path"])
        declared = int(request.headers.get("content-length", 0))
        if is_form(request):
            return Meter(receive, declared, self._form_limits.get(path, MAX_BODY_BYTES))
        hint = " Send it as a file." if path in self._form_limits else ""
        return Meter(receive, declared, _JSON_LIMITS.get(path, MAX_BODY_BYTES), self._memory, hint)


class Meter:
    """Receives one body, up to its limit. A small one needs no room, so it is never kept out."""

    def __init__(
        self,
        receive: Receive,
        declared: int,
        limit: int,
        memory: Room | None = None,
        hint: str = "",
    ) -> None:
        self._receive, self._declared, self._limit = receive, declared, limit
        self._memory, self._hint = memory, hint
        self._received = self._held = self._nodes = 0

    async def __call__(self) -> Message:
        self._check(self._declared)
        message = await self._receive()
        chunk = message.get("body", b"")
        self._received += len(chunk)
        self._check(self._received)
        if self._memory and self._received > MAX_BODY_BYTES:
            self._memory.take(len(chunk))
            self._held += len(chunk)
            self._nodes += chunk.count(b"[") + chunk.count(b"{")
        if self._nodes > _MOST_NODES:
            detail = f"The body has over {_MOST_NODES:,} vertices, or other arrays and objects."
            raise HTTPException(413, detail)
        return message

    def close(self) -> None:
        if self._memory:
            self._memory.release(self._held)

    def _check(self, size: int) -> None:
        if size > self._limit:
            detail = f"The request is over the limit of {self._limit:,} bytes.{self._hint}"
            raise HTTPException(413, detail)
