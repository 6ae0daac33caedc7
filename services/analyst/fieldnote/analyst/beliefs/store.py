"""Reads stored calls. What rests on a removed source is left out here, once for all readers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import islice
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.dialects.postgresql import distinct_on
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.beliefs import tables
from fieldnote.analyst.beliefs.history import Entry, Spell, less_removed, spells
from fieldnote.analyst.naming.topics import covers
from fieldnote.analyst.sources.store import removed_sources
from fieldnote.common.contracts.belief_views import calls
from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall, Topic

_KEY = (calls.c.subject, calls.c.measure, calls.c.place, calls.c.period)
_CALLS_REMEMBERED = 100
_VOTES_REMEMBERED = 200


async def load_calls(db: AsyncConnection, topic: Topic | None, as_of: date) -> list[MarketCall]:
    """Those that held by a day and are not withdrawn, oldest first."""
    query = select(calls.c.call).where(calls.c.held_on <= as_of)
    if topic:
        query = query.where(calls.c.subject.in_(await subjects_within(db, topic)))
    found = await _load(db, query.order_by(calls.c.held_on, calls.c.learned_at))
    return [call for call in found if not topic or covers(topic, call.about)]


async def load_by_id(db: AsyncConnection, ids: Sequence[UUID]) -> list[MarketCall]:
    """Those that exist and are not withdrawn, in the order asked for."""
    found = {c.id: c for c in await _load(db, select(calls.c.call).where(calls.c.id.in_(ids)))}
    return [found[call_id] for call_id in dict.fromkeys(ids) if call_id in found]


async def load_standing(
    db: AsyncConnection, topic: Topic, as_of: date
) -> dict[BeliefKey, MarketCall]:
    """The last call to have held by a day, for each measure and period of a subject in a place."""
    key = (calls.c.measure, calls.c.period)
    latest = (
        select(calls.c.call)
        .filter_by(subject=topic.subject, place=topic.place)
        .where(calls.c.held_on <= as_of)
        .ext(distinct_on(*key))
        .order_by(*key, calls.c.held_on.desc(), calls.c.learned_at.desc())
    )
    return {call.about: call for call in await _load(db, latest)}


async def load_past_votes(db: AsyncConnection, topic: Topic, as_of: date) -> dict[UUID, UUID]:
    """The signals that had a say in a subject's latest calls, each with its source."""
    made, votes = tables.calls, tables.votes
    latest = (
        select(made.c.id, made.c.held_on)
        .filter_by(subject=topic.subject, place=topic.place)
        .where(made.c.held_on <= as_of)
        .order_by(made.c.held_on.desc())
        .limit(_CALLS_REMEMBERED)
        .subquery()
    )
    rows = await db.execute(
        select(votes.c.signal_id, votes.c.source_id)
        .join_from(latest, votes, votes.c.call_id == latest.c.id)
        .order_by(latest.c.held_on.desc(), votes.c.signal_id)
    )
    return dict(islice(dict(rows.all()).items(), _VOTES_REMEMBERED))


async def subjects_within(db: AsyncConnection, topic: Topic) -> list[str]:
    """Its own, and those of its kinds that have calls: "onion" takes in "red onion"."""
    alike = Topic(words=topic.words, subject=topic.subject)
    subjects = await db.scalars(select(tables.calls.c.subject).distinct())
    return [each for each in subjects if covers(alike, BeliefKey(subject=each, measure="price"))]


async def load_history(
    db: AsyncConnection, subjects: Iterable[str] | None, known_at: datetime | None = None
) -> dict[BeliefKey, list[Spell]]:
    """Of these subjects, or of all. It reads no call's document, so thousands are quick."""
    query = select(*_KEY, *calls.c[Entry._fields])
    if subjects is not None:
        query = query.where(calls.c.subject.in_(subjects))
    if known_at:
        query = query.where(calls.c.learned_at <= known_at)
    entries = defaultdict(list)
    for row in await db.execute(query):
        entries[row[: len(_KEY)]].append(Entry(*row[len(_KEY) :]))
    return {
        BeliefKey(subject=subject, measure=measure, place=place, period=period): spells(of_key)
        for (subject, measure, place, period), of_key in entries.items()
    }


async def _load(db: AsyncConnection, query: Select[MarketCall]) -> list[MarketCall]:
    found = list(await db.scalars(query))
    voters = {vote.source_id for call in found for vote in call.votes}
    removed = await removed_sources(db, voters) if voters else set()
    return [less_removed(call, removed) for call in found]
