"""Counts and times requests by their route's template, so that no label holds what was sent."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from fastapi.routing import APIRoute, iter_route_contexts
from prometheus_client import Counter, Histogram
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fieldnote.common.runtime.telemetry import BUCKETS_S

_REQUESTS = Counter("fieldnote_http_requests", "HTTP requests answered", ["route", "status"])
_SECONDS = Histogram(
    "fieldnote_http_seconds", "Time until the answer begins", ["route"], buckets=BUCKETS_S
)
_STATUSES = ("2xx", "3xx", "4xx", "429", "503", "5xx")
"""429 and 503 mean overload or an outage, and so are kept apart from faults."""
_UNROUTED = "other"
"""The web app's files, an unknown path, or a request that the gate turned away."""


class _Meter(NamedTuple):
    seconds: Histogram
    requests: dict[str, Counter]

    @classmethod
    def of(cls, route: str) -> "_Meter":
        requests = {status: _REQUESTS.labels(route, status) for status in _STATUSES}
        return cls(_SECONDS.labels(route), requests)

    def record(self, status: int, seconds: float) -> None:
        self.seconds.observe(seconds)
        (self.requests.get(str(status)) or self.requests[f"{status // 100}xx"]).inc()


class Metering:
    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self._app = app
        self._unrouted = _Meter.of(_UNROUTED)
        self._meters = {
            (id(route.original_route), method): _Meter.of(f"{method} {route.path_format}")
            for route in iter_route_contexts(routes)
            if isinstance(route.original_route, APIRoute)
            for method in route.methods or ()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, answered = time.perf_counter(), False

        def record(status: int) -> None:
            nonlocal answered
            meter = self._meters.get((id(scope.get("route")), scope["method"]), self._unrouted)
            meter.record(status, time.perf_counter() - started)
            answered = True

        async def send_and_record(message: Message) -> None:
            # At the start, since a stream of events or a download may last for minutes.
            if message["type"] == "http.response.start":
                record(message["status"])
            await send(message)

        try:
            await self._app(scope, receive, send_and_record)
        except Exception:
            if not answered and scope["type"] == "http":
                record(500)
            raise
