"""Follows leads until a run has its sources, or its time is up."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from uuid import UUID

from sqlalchemy import func, select

from fieldnote.analyst.gathering.addresses import page_url, site
from fieldnote.analyst.gathering.containing import contained
from fieldnote.analyst.gathering.documents import fetch_document, storable
from fieldnote.analyst.gathering.leads import Horizon, Lead
from fieldnote.analyst.sources.intake import new_source
from fieldnote.analyst.sources.store import load_cards, removed_urls
from fieldnote.analyst.sources.tables import sources
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Document, SourceAdded, SourceCard
from fieldnote.common.runtime.context import Context

_TRIES_A_SOURCE = 3
_GIVEN_PAGE_LASTS = timedelta(hours=1)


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

    async def follow_given(self, url: str) -> Outcome:
        """A user may name a page that changes, such as a daily report, so its copy gets old."""
        lead = Lead(url, origin="url")
        return await self._follow(lead, None if self.horizon.past else _GIVEN_PAGE_LASTS)

    async def _find_one(self, queue: Iterator[Lead]) -> list[Outcome]:
        outcomes = []
        for lead in queue:
            outcomes.append(await self._follow(lead))
            if outcomes[-1].source_id:
                break
        return outcomes

    async def _follow(self, lead: Lead, copy_lasts: timedelta | None = None) -> Outcome:
        try:
            if card := await self._stored(lead, copy_lasts):
                self.horizon.admit(card.published_on)
                return Outcome(lead, card.id)
            return await self._take(lead, await self._read(lead))
        except Refusal as refusal:
            return Outcome(lead, problem=refusal.detail)

    async def _stored(self, lead: Lead, copy_lasts: timedelta | None) -> SourceCard | None:
        """The last copy that is not too new for the run, or else any."""
        copies = select(sources.c.card).where(sources.c.url == str(page_url(lead.url)))
        if copy_lasts:
            copies = copies.where(sources.c.added_at > func.now() - copy_lasts)
        best = (sources.c.published_on > self.horizon.as_of, sources.c.added_at.desc())
        async with self.context.database.connect() as db:
            card: SourceCard | None = await db.scalar(copies.order_by(*best).limit(1))
        return card

    async def _read(self, lead: Lead) -> Document:
        if not lead.whole or (self.horizon.past and not lead.published_on):
            try:
                return await self._fetch(lead)
            except Refusal:
                if not (lead.text or lead.from_feed):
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
        if lead.published_on and (lead.from_feed or not page.published_on):
            return page.model_copy(update={"published_on": lead.published_on})
        return page

    async def _take(self, lead: Lead, document: Document) -> Outcome:
        self.horizon.admit(document.published_on)
        added = new_source(document, lead.origin, self.horizon.today)
        source_id = added.source.id
        async with self.context.database.connect() as db:
            stored = await load_cards(db, [source_id])
        return Outcome(lead, source_id, None if stored else added)
