"""Checks a request's key, rate and size before any of its body is read."""

import asyncio
import re
from contextlib import ExitStack, closing

from pydantic import BaseModel, ValidationError
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.http.backlog import tells_of_emergency
from fieldnote.gateway.http.bodies import Sentence
from fieldnote.gateway.http.caller import Identity
from fieldnote.gateway.http.credentials import bearer, identify
from fieldnote.gateway.http.problems import as_problem
from fieldnote.gateway.http.shares import Busy, Rate, Room, Shares
from fieldnote.gateway.http.sizes import Sizes

_TURNS = re.compile(r"/v1/conversations/[^/]+/turns")
_PRESSING = re.compile(rf"{_TURNS.pattern}|/v1/(conversations|guard/checks|speech/transcripts)")
_USERS_TO_FILL_A_LANE = 4
_PRIVATE = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    # A report or a chart that is opened in a tab may run no script.
    "Content-Security-Policy": "sandbox allow-popups allow-downloads allow-same-origin",
}
"""Unless a route says otherwise."""


class _Lane:
    def __init__(self, settings: Settings) -> None:
        most = settings.max_requests_under_way
        self.room = Room("requests under way", most * _USERS_TO_FILL_A_LANE)
        self.shares = Shares("requests", most)
        self.rate = Rate("requests", settings.max_requests_a_minute)


class _Said(BaseModel):
    text: Sentence


class Gate:
    """Questions and spray checks have a lane of their own, which no upload or tile can fill."""

    def __init__(self, app: ASGIApp, platform: Platform) -> None:
        self._app = app
        self._platform = platform
        settings = platform.settings
        self._pressing, self._ordinary = _Lane(settings), _Lane(settings)
        self._wrong_keys = Rate("wrong keys from one address", settings.max_wrong_keys_a_minute)
        self._sizes = Sizes(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            return await self._app(scope, receive, send)

        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _PRIVATE.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        with ExitStack() as held:
            metered = held.enter_context(closing(self._sizes.meter(request, receive)))
            try:
                body = await self._admit(request, metered, held)
            except (Refusal, HTTPException, ClientDisconnect) as error:
                return await (await as_problem(request, error))(scope, receive, send_privately)
            return await self._app(scope, body, send_privately)

    async def _admit(self, request: Request, receive: Receive, held: ExitStack) -> Receive:
        path, posts = request.scope["path"], request.method == "POST"
        lane = self._pressing if posts and _PRESSING.fullmatch(path) else self._ordinary
        lane.room.take(1)
        held.callback(lane.room.release, 1)
        identity = request.scope["auth"] = await self._identify(request)
        if "\0" in path or b"%00" in request.scope["query_string"]:
            raise Refusal("An address cannot hold a NUL character.")
        try:
            held.enter_context(lane.shares.taken_by(identity.user.id))
            lane.rate.spend(identity.user.id)
        except Busy:
            if posts and _TURNS.fullmatch(path):
                body = await Request(request.scope, receive).body()
                if await asyncio.to_thread(self._is_emergency, body):
                    return _reading_again(body, receive)
            raise
        return receive

    async def _identify(self, request: Request) -> Identity:
        """Only wrong keys count against an address, so its other users are never locked out."""
        try:
            identity = await identify(request, self._platform)
        except Refusal as refusal:
            if refusal.kind == "unavailable":
                raise Busy(refusal.detail, yours=False) from refusal
            raise
        if identity:
            return identity
        if bearer(request):
            self._wrong_keys.spend(request.client and request.client.host)
        raise HTTPException(401, "Send a valid key in the header `Authorization: Bearer KEY`.")

    def _is_emergency(self, body: bytes) -> bool:
        try:
            return tells_of_emergency(_Said.model_validate_json(body).text, self._platform.settings)
        except ValidationError:
            return False


def _reading_again(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
