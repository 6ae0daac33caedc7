"""Finds the server, and turns whatever goes wrong into a sentence."""

import json
import shlex
import shutil
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from fieldnote.cli import terminal
from fieldnote.cli.home import Home
from fieldnote.common.contracts.refusals import BUSY_PROBLEM, Refusal
from fieldnote.common.runtime.files import drafted

Json = dict[str, Any]

# Reading a large scene takes minutes, and the server has deadlines of its own.
_TIMEOUT = httpx.Timeout(None, connect=10)
_PAGE_SIZE = 500
_TELL_AFTER_S = 5


@dataclass(frozen=True)
class Api:
    http: httpx.Client
    options: str
    """What another command needs in order to reach the same server."""
    patience_s: int = 600
    """How long to wait in all for a server that is busy."""

    def command(self, words: str) -> str:
        return f"{program()} {words}{self.options}"

    def call(self, method: str, path: str, **request: Any) -> httpx.Response:
        with self._stream(method, path, **request) as response:
            response.read()
        return response

    def get(self, path: str, **request: Any) -> Json:
        return dict(self.call("GET", path, **request).json())

    def post(self, path: str, **request: Any) -> Json:
        return dict(self.call("POST", path, **request).json())

    def sign_in_link(self) -> str:
        return str(self.post("/v1/invitations", json={})["url"])

    def items(self, path: str, **only: str) -> Iterator[Json]:
        """A whole list, oldest first."""
        params = {"limit": _PAGE_SIZE, **only}
        page = self.get(path, params=params)
        yield from page["items"]
        while page["next"]:
            page = self.get(path, params=params | {"cursor": page["next"]})
            yield from page["items"]

    def events(self, path: str) -> Iterator[tuple[str, Json]]:
        """The name and data of each server-sent event. The server sends its data on one line."""
        with self._stream("GET", path) as response:
            event = ""
            for line in response.iter_lines():
                field, _, value = line.partition(":")
                if field == "event":
                    event = value.strip()
                elif field == "data":
                    yield event, json.loads(value)

    def download(self, path: str, target: Path) -> None:
        with (
            self._stream("GET", path) as response,
            drafted(target) as draft,
            draft.open("wb") as file,
        ):
            file.writelines(response.iter_bytes())

    @contextmanager
    def _stream(self, method: str, path: str, **request: Any) -> Iterator[httpx.Response]:
        waited_s = 0
        try:
            while True:
                with self.http.stream(method, path, **request) as response:
                    if response.is_success:
                        yield response
                        return
                    refusal, pause_s = _refusal(response), _pause_asked_for(response)
                if not pause_s:
                    raise refusal
                if waited_s + pause_s > self.patience_s:
                    raise Refusal(refusal.detail, "unavailable")
                if waited_s < _TELL_AFTER_S <= waited_s + pause_s:
                    terminal.note(f"{refusal.detail} Waiting; Ctrl-C gives up.")
                time.sleep(pause_s)
                waited_s += pause_s
        except httpx.TransportError as error:
            raise Refusal(
                f"No answer from Fieldnote at {self.http.base_url}: {error}", "unavailable"
            ) from error


@contextmanager
def connect(home: Home, url: str | None = None, key: str = "") -> Iterator[Api]:
    """The server at `url`, or else the one that runs in `home`. Default key: its admin's."""
    addresses = home.addresses()
    if url:
        options = f" --url {shlex.quote(url)}"
    else:
        options = home_option(home)
        if addresses is None:
            raise Refusal(
                f"Fieldnote is not running in {home.folder}. Start it with"
                f" `{program()} up{options}`, or name another with --home or --url."
            )
        url = addresses.url
    is_local = addresses is not None and addresses.url == url.rstrip("/")
    # A home's key is never sent to any other server.
    if not key and is_local:
        key = home.admin_key.read_text().strip()
    if not (key.isascii() and key.isprintable() and key):
        raise Refusal(f"Set FIELDNOTE_KEY to your key for {url}.")
    with httpx.Client(
        base_url=_parsed(url),
        headers={"Authorization": f"Bearer {key}"},
        timeout=_TIMEOUT,
        trust_env=not is_local,
    ) as http:
        yield Api(http, options)


def _parsed(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        if (parsed := httpx.URL(url)).scheme in ("http", "https"):
            return parsed
    raise Refusal(f"{url} is not a URL such as http://127.0.0.1:8700.")


def home_option(home: Home) -> str:
    return "" if home.is_default else f" --home {shlex.quote(str(home.folder))}"


def program() -> str:
    """As the user must type it: in a checkout, it is not on the PATH."""
    return (
        "fieldnote"
        if shutil.which("fieldnote")
        else shlex.quote(sysconfig.get_path("scripts") + "/fieldnote")
    )


def _problem(response: httpx.Response) -> Json:
    response.read()
    is_problem = response.headers.get("content-type", "").startswith("application/problem+json")
    return dict(response.json()) if is_problem else {}


def _pause_asked_for(response: httpx.Response) -> int | None:
    """Any other 503 may have done its work, or may last: a geocoder that is off, say."""
    if response.status_code != 429 and _problem(response).get("type") != BUSY_PROBLEM:
        return None
    asked = response.headers.get("retry-after", "")
    return max(1, int(asked)) if asked.isdecimal() else 1


def _refusal(response: httpx.Response) -> Refusal:
    if problem := _problem(response):
        return Refusal(problem["detail"])
    status = f"{response.status_code} {response.reason_phrase}"
    return Refusal(f"{response.url} answered {status}. Is it a Fieldnote server?", "unavailable")
