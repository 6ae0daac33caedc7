"""Who is asked for leads. They are asked side by side, and one that fails is only named."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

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
from fieldnote.common.runtime.settings import Settings


@dataclass(frozen=True)
class Provider:
    name: str
    url: str
    ask: Callable[["Provider", Brief, Context[Tools]], Awaitable[Findings]]


async def ask_providers(brief: Brief, context: Context[Tools], deadline: float) -> list[Findings]:
    if brief.request.stored_only:
        return []
    async with context.database.connect() as db:
        rows = await db.execute(select(feeds.c.url, feeds.c.title).order_by(feeds.c.added_at))
    providers = list_providers(context.settings, {row.url: row.title for row in rows})
    reachable = [each for each in providers if context.settings.may_call(each.url)]
    findings = await asyncio.gather(*(_ask(each, brief, context, deadline) for each in reachable))
    if len(reachable) < len(providers):
        offline = "Fieldnote is offline, so no outside search or feed was asked."
        findings.append(Findings("The web", problem=offline))
    return findings


def list_providers(settings: Settings, own_feeds: Mapping[str, str]) -> list[Provider]:
    """Searches, then users' feeds (their titles by address), then the starter feeds."""
    searches = {TAVILY: settings.tavily and settings.tavily_url, SEARXNG: settings.searxng_url}
    starters = LISTS["starter_feeds"] if settings.starter_feeds else {}
    return [
        *(Provider(name, url, _search) for name, url in searches.items() if url),
        *(Provider(name, url, _read_feed) for url, name in own_feeds.items()),
        *(
            Provider(name, url, _read_feed)
            for name, url in starters.items()
            if url not in own_feeds
        ),
    ]


async def _search(provider: Provider, brief: Brief, context: Context[Tools]) -> Findings:
    ask = ask_tavily if provider.name == TAVILY else ask_searxng
    return await ask(context.state.web, context.settings, brief)


async def _read_feed(feed: Provider, brief: Brief, context: Context[Tools]) -> Findings:
    entries = (await context.state.feeds.read(feed.url)).leads
    chosen = await asyncio.to_thread(about, brief.topic, entries)
    return Findings(feed.name, [replace(entry, origin=feed.name) for entry in chosen])


async def _ask(
    provider: Provider, brief: Brief, context: Context[Tools], deadline: float
) -> Findings:
    try:
        async with contained(deadline):
            return await provider.ask(provider, brief, context)
    except Refusal as refusal:
        return Findings(provider.name, problem=refusal.detail)
