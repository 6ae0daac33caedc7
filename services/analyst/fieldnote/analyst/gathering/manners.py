"""What a site asks of robots (RFC 9309), and how often it is called."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from protego import Protego
from yarl import URL

from fieldnote.analyst.gathering.addresses import site
from fieldnote.analyst.gathering.replies import Reply
from fieldnote.common.contracts.refusals import Refusal

ROBOT = "Fieldnote"
MAX_ROBOTS_BYTES = 512 * 2**10

_RULES_LAST_S = 3600
_LEAST_GAP_S = 0.25
_LONGEST_WAIT_S = 6


class TooSoon(Refusal):
    """The site's crawl delay is longer than anyone waits."""


@dataclass
class Manners:
    """Towards one origin."""

    _rules: Protego = field(default_factory=Protego)
    _rules_expire: float = 0
    _next_turn: float = 0
    _reading: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def require_leave(self, url: URL, fetch: Callable[[URL], Awaitable[Reply]]) -> None:
        async with self._reading:
            if time.monotonic() >= self._rules_expire:
                reply = await fetch(url.with_path("/robots.txt"))
                self._rules = await asyncio.to_thread(_read_rules, reply, site(url))
                self._rules_expire = time.monotonic() + _RULES_LAST_S
        if not self._rules.can_fetch(str(url), ROBOT):
            raise Refusal(f"The robots.txt of {site(url)} forbids fetching that page.")

    async def await_turn(self, url: URL) -> None:
        now = time.monotonic()
        wait = max(self._next_turn - now, 0)
        if wait > _LONGEST_WAIT_S:
            raise TooSoon(f"{site(url)} takes no further request for {wait:.0f} s.")
        gap = max(_LEAST_GAP_S, self._rules.crawl_delay(ROBOT) or 0)
        self._next_turn = now + wait + min(gap, _RULES_LAST_S)
        await asyncio.sleep(wait)


def _read_rules(reply: Reply, name: str) -> Protego:
    """A site without the file allows everything. One that cannot serve it allows nothing."""
    if reply.status >= 500 or reply.status == 429:
        raise Refusal(f"The robots.txt of {name} answered {reply.status}, so nothing is fetched.")
    return Protego.parse(reply.body.decode("utf-8-sig", "replace") if reply.status < 300 else "")
