"""Clients of the HTTP API that retry as a careful one would, and write down all they are told."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from uuid import uuid4

import httpx

PATIENCE_S = 900
"""Only what would never end takes this long, even on a machine that is very busy."""
_GIVING_UP, _REPEATING = 0.1, 0.1
_PAUSE_S = 0.5


class Abandoned(Exception):
    """The client leaves its task unfinished."""


@dataclass
class Write:
    kind: str
    mark: str
    """Tells it from every other write of its kind, in the log and in the API's lists."""
    acknowledged: bool = False


@dataclass
class History:
    writes: list[Write] = field(default_factory=list)
    inquiries: dict[str, tuple[str, dict]] = field(default_factory=dict)
    """The kind and the final answer of each, by its path."""
    responses: Counter = field(default_factory=Counter)
    violations: list[str] = field(default_factory=list)
    numbers: count = field(default_factory=lambda: count(100))

    def expect(self, kind, mark):
        self.writes.append(write := Write(kind, str(mark)))
        return write


class Client:
    def __init__(self, url, key, history, random):
        headers = {"Authorization": f"Bearer {key}", "Prefer": "wait=2"}
        self.http = httpx.AsyncClient(
            base_url=url, headers=headers, timeout=PATIENCE_S, trust_env=False
        )
        self.history, self.random = history, random
        self.doing, self.since = None, 0
        """The request or the inquiry that it is waiting for, and since when."""

    async def read(self, path, **parameters):
        return (await self._send("GET", path, params=parameters)).json()

    async def items(self, path, **parameters):
        page = await self.read(path, limit=500, **parameters)
        if not page["next"]:
            return page["items"]
        return page["items"] + await self.items(path, **parameters | {"cursor": page["next"]})

    async def write(self, path, *writes, method="POST", **content):
        """Some are given up at the first trouble, and some are sent again after their answer."""
        return (await self._write(method, path, writes, content)).json()

    async def inquire(self, kind, path, write, status="answered", **body):
        """Waits for the end of a turn or an analysis, which must be as it is with no fault."""
        response = await self._write("POST", path, [write], {"json": body})
        outcome, location = response.json(), response.headers["location"]
        while outcome["status"] == "pending":
            await asyncio.sleep(_PAUSE_S)
            outcome = await self.read(location)
        self.history.inquiries[location] = kind, outcome
        self.require(outcome["status"] == status, f"{location} {body}: {outcome['text']}")
        return outcome

    def require(self, condition, violation):
        if not condition:
            self.history.violations.append(violation)
            raise Abandoned

    async def _write(self, method, path, writes, content):
        self.doing, self.since = f"{method} {path} {content.get('json', '')}", time.monotonic()
        request = content | {"headers": {"Idempotency-Key": uuid4().hex}}
        chance = self.random.random()
        response = await self._send(method, path, bool(writes) and chance < _GIVING_UP, **request)
        for write in writes:
            write.acknowledged = True
        if chance > 1 - _REPEATING:
            again = await self._send(method, path, **request)
            self.require(again.json()["id"] == response.json()["id"], f"{path}: a repeat differs")
        return response

    async def _send(self, method, path, gives_up=False, **request):
        while True:
            try:
                response = await self.http.request(method, path, **request)
            except httpx.TransportError as error:
                self.require(not isinstance(error, httpx.TimeoutException), f"{path} hung")
                self.history.responses["broken"] += 1
            else:
                self.history.responses[str(response.status_code)] += 1
                if response.is_success:
                    return response
                is_busy = response.status_code in (429, 503) and "retry-after" in response.headers
                self.require(is_busy, f"{method} {path}: {response.status_code} {response.text}")
            if gives_up:
                raise Abandoned
            await asyncio.sleep(_PAUSE_S)
