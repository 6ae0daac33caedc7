"""The only way out to a catalogue and its files. Items name any address, so each is checked."""

import socket
import time
from collections.abc import Mapping
from functools import cache, cached_property, partial
from importlib.metadata import version
from ipaddress import ip_address
from typing import Any, NamedTuple, Self

import httpx

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.networks import Address, is_open
from fieldnote.common.runtime.settings import Settings

_CONNECTIONS = 32
_CONNECT_S = 4
_PAUSES_S = (0.3, 1.0)
_LONGEST_PAUSE_S = 10
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)

_certificates = cache(httpx.create_ssl_context)


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes | None
    """None if it is longer than was allowed."""


class Declined(Refusal):
    """A server's final word."""


class Web:
    """Every failure is a `Refusal`, of the kind `unavailable` if it may pass."""

    def __init__(self, settings: Settings, silence_s: float = 12, total_s: float = 600) -> None:
        self._settings = settings
        self._deadline = time.monotonic() + total_s
        self._addresses_of = cache(_addresses_of)
        self._client = httpx.Client(
            headers={"User-Agent": f"fieldnote/{version('fieldnote')}"},
            verify=_certificates(),
            timeout=httpx.Timeout(silence_s, connect=_CONNECT_S, pool=total_s),
            limits=httpx.Limits(max_connections=_CONNECTIONS),
            follow_redirects=True,
            max_redirects=5,
            event_hooks={"request": [self._admit]},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def ask(self, method: str, url: str, most_bytes: int, **options: Any) -> Reply:
        """A successful reply, after up to three tries. `options` are those of an httpx request."""
        try:
            request = self._client.build_request(method, url, **options)
            return self._retrying(request, most_bytes)
        except (httpx.InvalidURL, httpx.RequestError, UnicodeError) as error:
            raise Refusal("an address led nowhere") from error

    def _retrying(self, request: httpx.Request, most_bytes: int) -> Reply:
        host, pauses = request.url.host, list(_PAUSES_S)
        while True:
            wait_s = 0
            try:
                reply = self._send(request, most_bytes)
            except httpx.ConnectTimeout:
                fault, pauses = "could not be reached", []  # TCP has tried again already.
            except httpx.TimeoutException:
                fault, pauses = "did not answer in time", pauses[1:]  # It counts as two tries.
            except httpx.TransportError:
                fault = "could not be reached"
            else:
                if httpx.codes.is_success(reply.status):
                    return reply
                fault = f"answered with the status {reply.status}"
                if reply.status not in _PASSING_FAULTS:
                    raise Declined(f"{host} {fault}")
                asked = reply.headers.get("Retry-After", "")
                wait_s = int(asked) if asked.isdecimal() else 0
            if not pauses or wait_s > _LONGEST_PAUSE_S:
                raise Refusal(f"{host} {fault}", "unavailable")
            time.sleep(max(pauses.pop(0), wait_s))

    def _send(self, request: httpx.Request, most_bytes: int) -> Reply:
        response, body = self._client.send(request, stream=True), bytearray()
        try:
            for chunk in response.iter_bytes():
                self._check_time()
                body += chunk
                if len(body) > most_bytes:
                    return Reply(response.status_code, response.headers, None)
        finally:
            response.close()
        return Reply(response.status_code, response.headers, bytes(body))

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise Refusal("it was too slow to finish in time", "unavailable")

    def _admit(self, request: httpx.Request) -> None:
        """httpx calls this before each request, and before each hop of a redirect."""
        self._check_time()
        url = request.url
        if url.scheme not in ("http", "https") or not url.host:
            raise Refusal("only http:// and https:// addresses are read")
        if not self._settings.may_call(str(url)):
            raise Refusal(f"Fieldnote is offline, so {url.host} was not asked")
        host = url.raw_host.decode()
        for address in self._addresses_of(host):
            self._check(host, address)
        request.extensions["trace"] = partial(self._check_peer, host, [])

    def _check_peer(
        self, host: str, dialled: list[str], step: str, info: Mapping[str, Any]
    ) -> None:
        """A name may resolve anew once it has been checked. A proxy is the operator's own."""
        if step == "connection.connect_tcp.started":
            dialled.append(info["host"])
        elif step == "connection.connect_tcp.complete" and dialled[-1] == host:
            stream = info["return_value"]
            try:
                self._check(host, ip_address(stream.get_extra_info("server_addr")[0]))
            except Refusal:
                stream.close()
                raise

    def _check(self, host: str, address: Address) -> None:
        if host == self._own_host or is_open(address, self._settings.allowed_networks):
            return
        if address not in self._addresses_of(self._own_host):
            raise Refusal(
                f"{host} is a private address, which an operator can allow in "
                "FIELDNOTE_ALLOWED_NETWORKS"
            )

    @cached_property
    def _own_host(self) -> str:
        return httpx.URL(self._settings.stac_url).raw_host.decode()


def _addresses_of(host: str) -> set[Address]:
    try:
        return {ip_address(entry[4][0]) for entry in socket.getaddrinfo(host, None)}
    except socket.gaierror:
        return set()  # Connecting fails in its turn, unless a proxy knows the name.
