"""The analyst's two ways out: to addresses that anyone may name, and to the operator's own."""

from collections.abc import Mapping
from functools import lru_cache
from importlib.metadata import version
from urllib.parse import urljoin

import aiohttp
from yarl import URL

from fieldnote.analyst.gathering.addresses import site, web_url
from fieldnote.analyst.gathering.manners import MAX_ROBOTS_BYTES, ROBOT, Manners
from fieldnote.analyst.gathering.replies import MAX_REPLY_BYTES, Reply, reaching, receive
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.networks import CheckingResolver, require_open
from fieldnote.common.runtime.settings import Settings

_MAX_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_ORIGINS_REMEMBERED = 512


class Web:
    """Every failure is a `Refusal` that names the cause."""

    def __init__(self, settings: Settings, seconds: float = 10) -> None:
        """`seconds` is for all of a request: robots.txt, redirects and the last byte."""
        self._settings = settings
        self._seconds = seconds
        self._manners = lru_cache(_ORIGINS_REMEMBERED)(lambda origin: Manners())
        # A proxy would look a name up again, and might reach an address that was never checked.
        self._pages = _session(CheckingResolver(settings.allowed_networks), trust_env=False)
        self._providers = _session(aiohttp.ThreadedResolver(), trust_env=True)

    async def aclose(self) -> None:
        await self._pages.close()
        await self._providers.close()

    async def fetch(self, url: URL, headers: Mapping[str, str] | None = None) -> Reply:
        """A page or feed that a user or a search named, whatever its status."""
        async with reaching(site(url), self._seconds):
            return await self._follow(url, headers)

    async def ask(
        self,
        provider: str,
        url: str,
        *,
        params: Mapping[str, str] | None = None,
        json: object = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        """A provider that the operator configured, wherever it is. With `json`, it is a POST.

        No redirect is followed, as it would carry the key and the topic elsewhere.
        """
        method = "GET" if json is None else "POST"
        async with reaching(provider, self._seconds):
            if not self._settings.may_call(url):
                raise Refusal(f"Fieldnote is offline, so {provider} was not asked.")
            async with self._providers.request(
                method, url, params=params, json=json, headers=headers, allow_redirects=False
            ) as response:
                return await receive(response)

    async def _follow(
        self, url: URL, headers: Mapping[str, str] | None = None, *, robots: bool = False
    ) -> Reply:
        """Each hop is checked as if it had been asked for."""
        name = site(url)
        visited: set[URL] = set()
        for _ in range(_MAX_REDIRECTS + 1):
            self._admit(url)
            if not robots:
                manners = self._manners(url.origin())
                await manners.require_leave(url, self._fetch_robots)
                if url.origin() not in visited:  # A site's own redirect is no further visit.
                    await manners.await_turn(url)
                visited.add(url.origin())
            async with self._pages.get(url, headers=headers, allow_redirects=False) as response:
                location = response.headers.get("Location")
                if response.status not in _REDIRECTS or not location:
                    return await receive(response, MAX_ROBOTS_BYTES if robots else MAX_REPLY_BYTES)
            url = web_url(urljoin(str(url), location))
        raise Refusal(f"{name} redirected more than {_MAX_REDIRECTS} times.")

    async def _fetch_robots(self, url: URL) -> Reply:
        return await self._follow(url, robots=True)

    def _admit(self, url: URL) -> None:
        """All that can be checked without looking a name up."""
        require_open(url.raw_host or "", self._settings.allowed_networks)
        if not self._settings.may_call(str(url)):
            raise Refusal(f"Fieldnote is offline, so {site(url)} was not fetched.")


def _session(resolver: aiohttp.ThreadedResolver, *, trust_env: bool) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(resolver=resolver),
        headers={"User-Agent": f"{ROBOT}/{version('fieldnote')}"},
        cookie_jar=aiohttp.DummyCookieJar(),
        trust_env=trust_env,
    )
