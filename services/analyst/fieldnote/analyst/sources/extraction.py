"""The second step of a run: read what is unread, and pick the signals that bear on the topic."""

import asyncio
from collections.abc import Sequence
from uuid import UUID

from fieldnote.analyst.model.signals import MOST_SOURCES
from fieldnote.analyst.naming.filing import searches_for
from fieldnote.analyst.sources import store
from fieldnote.analyst.sources.reading import Reading, read_source
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.beliefs import Topic
from fieldnote.common.contracts.research import Extraction
from fieldnote.common.contracts.sources import SourceCard, SourceRead
from fieldnote.common.runtime.context import Context

MOST_SIGNALS = 600


async def extract(
    topic: Topic, source_ids: Sequence[UUID], context: Context[Tools]
) -> tuple[list[SourceRead], Extraction]:
    async with context.database.connect() as db:
        # In this order, a source that another run reads meanwhile is not missed.
        unread = await store.unread_sources(db, source_ids)
        found = await store.matching_signals(db, topic, source_ids)
        texts = await store.load_texts(db, unread)
        cards = await store.load_cards(db, list(texts))
    readings = await _read_all(cards, texts, context)
    events = [reading.event for reading in readings]
    found = {event.source_id: _bearing_on(topic, event) for event in events} | found
    warnings = dict.fromkeys(reading.warning for reading in readings if reading.warning)
    signal_ids = fair_shares([found.get(source_id, []) for source_id in dict.fromkeys(source_ids)])
    return events, Extraction(signal_ids=signal_ids, warnings=tuple(warnings))


def fair_shares(by_source: Sequence[Sequence[UUID]]) -> tuple[UUID, ...]:
    """If there are too many, a long report gives way before a short one does."""
    share = max(map(len, by_source), default=0)
    while share > 1 and sum(min(len(ids), share) for ids in by_source) > MOST_SIGNALS:
        share -= 1
    return tuple(signal_id for ids in by_source for signal_id in ids[:share])


async def _read_all(
    cards: Sequence[SourceCard], texts: dict[UUID, str], context: Context[Tools]
) -> list[Reading]:
    newest_first = sorted(cards, key=lambda card: card.published_on, reverse=True)
    readings: list[Reading] = []

    async def read(position: int, card: SourceCard) -> None:
        model = context.state.model if position < MOST_SOURCES else None
        readings.append(await read_source(card, texts[card.id], model))
        context.report("reading sources", len(readings) / len(cards))

    await asyncio.gather(*(read(position, card) for position, card in enumerate(newest_first)))
    return readings


def _bearing_on(topic: Topic, read: SourceRead) -> list[UUID]:
    searches = searches_for(topic)
    return [
        filing.id
        for signal, filing in zip(read.signals, read.filings, strict=True)
        if any(search.finds(filing.head, signal.measure, filing.tags) for search in searches)
    ]
