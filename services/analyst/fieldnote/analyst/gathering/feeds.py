"""Feeds as they now stand. One that has not changed is neither sent nor parsed again."""

import asyncio
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import lru_cache

from fieldnote.analyst.gathering.addresses import page_url, site
from fieldnote.analyst.gathering.leads import Findings
from fieldnote.analyst.gathering.manners import TooSoon
from fieldnote.analyst.gathering.replies import Reply
from fieldnote.analyst.gathering.web import Web

MAX_FEEDS = 50

_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


@dataclass
class _Copy:
    """The entries stay with their validators, so a 304 serves a run on any topic."""

    findings: Findings | None = None
    conditions: dict[str, str] = field(default_factory=dict)


class FeedReader:
    def __init__(self, web: Web, zone: tzinfo) -> None:
        self._web = web
        self._zone = zone
        self._copies = lru_cache(2 * MAX_FEEDS)(lambda url: _Copy())

    async def read(self, url: str) -> Findings:
        """Every entry, under the feed's own title."""
        address = page_url(url)
        copy = self._copies(address)
        try:
            reply = await self._web.fetch(address, copy.conditions)
        except TooSoon:
            if copy.findings:
                return copy.findings
            raise
        if reply.status == 304 and copy.findings:
            return copy.findings
        reply.require_success(site(address))
        copy.findings = await asyncio.to_thread(self._parse, reply)
        copy.conditions = {
            condition: reply.headers[validator]
            for validator, condition in _CONDITIONS.items()
            if validator in reply.headers
        }
        return copy.findings

    def _parse(self, reply: Reply) -> Findings:
        from fieldnote.analyst.gathering.entries import read_feed

        return read_feed(reply, self._zone)
