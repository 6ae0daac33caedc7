"""Looks up sources and signals. What was removed is simply not found."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any
from uuid import UUID

from sqlalchemy import (
    Column,
    ColumnElement,
    and_,
    any_,
    func,
    literal,
    or_,
    select,
    union_all,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.naming.filing import Search, searches_for
from fieldnote.analyst.sources.stories import COMPARED_CHARACTERS, Telling, group_stories
from fieldnote.analyst.sources.tables import removed, signals, sources
from fieldnote.common.contracts.beliefs import Topic
from fieldnote.common.contracts.sources import Citation, Signal, SourceCard

_NEWEST_FIRST = (signals.c.published_on.desc(), signals.c.source_id.desc())
_CARD = select(sources.c.card).where(sources.c.id == signals.c.source_id).scalar_subquery()


async def matching_sources(
    db: AsyncConnection, topic: Topic, as_of: date, limit: int
) -> list[UUID]:
    """Those with a signal that bears on the topic, newest first."""
    newest = union_all(
        *(
            select(signals.c.published_on, signals.c.source_id)
            .distinct()
            .where(_found_by(search), signals.c.published_on <= as_of)
            .order_by(*_NEWEST_FIRST)
            .limit(limit)
            for search in searches_for(topic)
        )
    )
    rows = {tuple(row) for row in await db.execute(newest)}
    return [source_id for _, source_id in sorted(rows, reverse=True)[:limit]]


async def matching_citations(
    db: AsyncConnection,
    topic: Topic,
    first: date,
    last: date,
    limit: int,
    *,
    skip: int = 0,
    known_at: datetime | None = None,
) -> list[Citation]:
    """Newest first. Both days are included."""
    found = (
        select(signals.c.id)
        .where(_bears_on(topic), signals.c.published_on.between(first, last))
        .order_by(*_NEWEST_FIRST, signals.c.position)
    )
    if known_at:
        added_later = select(sources.c.id).where(sources.c.added_at > known_at)
        found = found.where(signals.c.source_id.not_in(added_later))
    return await load_citations(db, list(await db.scalars(found.offset(skip).limit(limit))))


async def matching_signals(
    db: AsyncConnection, topic: Topic, source_ids: Sequence[UUID]
) -> dict[UUID, list[UUID]]:
    """By source, in the order of its text."""
    # In a WHERE clause, the topic might lead Postgres through all its signals, not just these few.
    rows = await db.execute(
        select(signals.c.source_id, signals.c.id, _bears_on(topic))
        .where(_among(signals.c.source_id, source_ids))
        .order_by(signals.c.position)
    )
    found = defaultdict(list)
    for source_id, signal_id, bears in rows:
        if bears:
            found[source_id].append(signal_id)
    return found


async def removed_urls(db: AsyncConnection, urls: Iterable[str]) -> set[str]:
    return set(await db.scalars(select(removed.c.url).where(_among(removed.c.url, urls))))


async def removed_sources(db: AsyncConnection, source_ids: Iterable[UUID]) -> set[UUID]:
    return set(await db.scalars(select(removed.c.id).where(_among(removed.c.id, source_ids))))


async def unread_sources(db: AsyncConnection, source_ids: Iterable[UUID]) -> set[UUID]:
    unread = select(sources.c.id).where(
        _among(sources.c.id, source_ids), sources.c.reader.is_(None)
    )
    return set(await db.scalars(unread))


async def load_cards(db: AsyncConnection, source_ids: Sequence[UUID]) -> list[SourceCard]:
    """In the order asked for."""
    found = await db.scalars(select(sources.c.card).where(_among(sources.c.id, source_ids)))
    cards = {card.id: card for card in found}
    return [cards[source_id] for source_id in source_ids if source_id in cards]


async def load_texts(db: AsyncConnection, source_ids: Iterable[UUID]) -> dict[UUID, str]:
    texts = select(sources.c.id, sources.c.text).where(_among(sources.c.id, source_ids))
    return dict((await db.execute(texts)).all())


async def load_citations(db: AsyncConnection, signal_ids: Sequence[UUID]) -> list[Citation]:
    """In the order asked for."""
    cited = select(signals.c.id, signals.c.signal, _CARD).where(_among(signals.c.id, signal_ids))
    found = {
        signal_id: Citation(id=signal_id, signal=signal, source=card)
        for signal_id, signal, card in await db.execute(cited)
    }
    return [found[signal_id] for signal_id in signal_ids if signal_id in found]


async def load_stories(db: AsyncConnection, source_ids: Iterable[UUID]) -> dict[UUID, UUID]:
    """Each source's story, named by its earliest copy among these."""
    source_ids = list(source_ids)
    said: dict[UUID, list[Signal]] = defaultdict(list)
    read = select(signals.c.source_id, signals.c.signal).order_by(signals.c.position)
    for source_id, signal in await db.execute(read.where(_among(signals.c.source_id, source_ids))):
        said[source_id].append(signal)
    opening = func.left(sources.c.text, COMPARED_CHARACTERS)
    rows = await db.execute(select(sources.c.card, opening).where(_among(sources.c.id, source_ids)))
    tellings = [Telling(card, text, said[card.id]) for card, text in rows]
    return await asyncio.to_thread(group_stories, tellings)


def _bears_on(topic: Topic) -> ColumnElement[bool]:
    return or_(*map(_found_by, searches_for(topic)))


def _found_by(search: Search) -> ColumnElement[bool]:
    # Postgres reads `IN` of one head as `=`, and then takes the newest straight from the index.
    return and_(
        signals.c.head.in_(search.heads),
        _among(signals.c.measure, search.measures),
        signals.c.tags.contains(sorted(search.tags)),
    )


def _among(column: Column[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """One array, so that any number of values makes the same statement."""
    return column == any_(literal(list(values), ARRAY(column.type)))
