"""Follows leads until a run has its sources, or its time is up."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from uuid import UUID

from fieldnote.analyst.gathering.addresses import page_url, site
from fieldnote.analyst.gathering.containing import contained
from fieldnote.analyst.gathering.documents import fetch_document, storable
from fieldnote.analyst.gathering.leads import Horizon, Lead
from fieldnote.analyst.sources.intake import new_source
from fieldnote.analyst.sources.store import known_urls, load_cards, removed_urls
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Document, SourceAdded, SourceCard
from fieldnote.common.runtime.context import Context

_TRIES_A_SOURCE = 3


@dataclass(frozen=True)
class Outcome:
    lead: Lead
    source_id: UUID | None = None
    added: SourceAdded | None = None
    """None if it was stored already."""
    problem: str | None = None


@dataclass(frozen=True)
class Collector:
    context: Context[Tools]
    horizon: Horizon
    deadline: float
    """By `time.monotonic`."""

    async def first(self, count: int, leads: Sequence[Lead]) -> list[Outcome]:
        """The first leads that give a source, and those that failed on the way.

        A known page counts too. Otherwise each rerun would dig up five more, and call them news.
        """
        if not leads:
            return []
        async with self.context.database.connect() as db:
            removed = await removed_urls(db, [lead.url for lead in leads])
        queue = islice((lead for lead in leads if lead.url not in removed), count * _TRIES_A_SOURCE)
        tried = await asyncio.gather(*(self._find_one(queue) for _ in range(count)))
        return [outcome for outcomes in tried for outcome in outcomes]

    async def follow(self, lead: Lead, *, afresh: bool = False) -> Outcome:
        try:
            card = None if afresh else await self._stored(lead)
            if card:
                self.horizon.admit(card.published_on)
                return Outcome(lead, card.id)
            return await self._take(lead, await self._read(lead))
        except Refusal as refusal:
            return Outcome(lead, problem=refusal.detail)

    async def _find_one(self, queue: Iterator[Lead]) -> list[Outcome]:
        outcomes = []
        for lead in queue:
            outcomes.append(await self.follow(lead))
            if outcomes[-1].source_id:
                break
        return outcomes

    async def _stored(self, lead: Lead) -> SourceCard | None:
        async with self.context.database.connect() as db:
            known = await known_urls(db, [str(page_url(lead.url))])
            return next(iter(await load_cards(db, list(known.values()))), None)

    async def _read(self, lead: Lead) -> Document:
        if not lead.whole or (self.horizon.past and not lead.published_on):
            try:
                return await self._fetch(lead)
            except Refusal:
                if not lead.text:
                    raise
        return Document(
            title=storable(lead.title),
            text=storable(lead.text),
            published_on=lead.published_on,
            publisher=site(page_url(lead.url)),
            url=lead.url,
        )

    async def _fetch(self, lead: Lead) -> Document:
        async with contained(self.deadline):
            page = await fetch_document(self.context.state.web, lead.url)
        return page.model_copy(update={"published_on": lead.published_on or page.published_on})

    async def _take(self, lead: Lead, document: Document) -> Outcome:
        self.horizon.admit(document.published_on)
        added = new_source(document, lead.origin, self.horizon.today)
        source_id = added.source.id
        async with self.context.database.connect() as db:
            stored = await load_cards(db, [source_id])
        return Outcome(lead, source_id, None if stored else added)
