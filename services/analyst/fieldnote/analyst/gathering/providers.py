"""Who is asked for leads. They are asked side by side, and one that fails is only named."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import select

from fieldnote.analyst.gathering.containing import contained
from fieldnote.analyst.gathering.leads import Findings
from fieldnote.analyst.gathering.lists import LISTS
from fieldnote.analyst.gathering.relevance import about
from fieldnote.analyst.gathering.searches import SEARXNG, TAVILY, ask_searxng, ask_tavily
from fieldnote.analyst.gathering.tables import feeds
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import Brief
from fieldnote.common.runtime.context import Context


@dataclass(frozen=True)
class _Provider:
    name: str
    url: str
    ask: Callable[[], Awaitable[Findings]]


async def ask_providers(brief: Brief, context: Context[Tools], deadline: float) -> list[Findings]:
    """Searches come first, then users' feeds, then the starter feeds."""
    if brief.request.stored_only:
        return []
    providers = [*_searches(brief, context), *await _feeds(brief, context)]
    reachable = [each for each in providers if context.settings.may_call(each.url)]
    findings = await asyncio.gather(*(_ask(each, deadline) for each in reachable))
    if len(reachable) < len(providers):
        offline = "Fieldnote is offline, so no outside search or feed was asked."
        findings.append(Findings("internet", problem=offline))
    return findings


def _searches(brief: Brief, context: Context[Tools]) -> list[_Provider]:
    web, settings = context.state.web, context.settings
    searches = (
        (TAVILY, settings.tavily_url if settings.tavily else None, ask_tavily),
        (SEARXNG, settings.searxng_url, ask_searxng),
    )
    return [
        _Provider(name, url, partial(ask, web, settings, brief))
        for name, url, ask in searches
        if url
    ]


async def _feeds(brief: Brief, context: Context[Tools]) -> list[_Provider]:
    async def read(name: str, url: str) -> Findings:
        entries = (await context.state.feeds.read(url)).leads
        chosen = await asyncio.to_thread(about, brief.topic, entries)
        return Findings(name, [replace(entry, origin=name) for entry in chosen])

    async with context.database.connect() as db:
        rows = await db.execute(select(feeds.c.url, feeds.c.title).order_by(feeds.c.added_at))
        names = {row.url: row.title for row in rows}
    if context.settings.starter_feeds:
        names |= {url: name for name, url in LISTS["starter_feeds"].items() if url not in names}
    return [_Provider(name, url, partial(read, name, url)) for url, name in names.items()]


async def _ask(provider: _Provider, deadline: float) -> Findings:
    try:
        async with contained(deadline):
            return await provider.ask()
    except Refusal as refusal:
        return Findings(provider.name, problem=refusal.detail)
