"""Beliefs and their changes, as they are read."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.beliefs import tables
from fieldnote.analyst.beliefs.fitting import as_many_as_fit
from fieldnote.analyst.beliefs.history import Moment, Spell, begun_by, entry_of, turns
from fieldnote.analyst.beliefs.scope import MEASURES
from fieldnote.analyst.beliefs.store import load_by_id, load_history, subjects_within
from fieldnote.analyst.beliefs.wording import reason_for_change
from fieldnote.analyst.naming.topics import covers
from fieldnote.analyst.sources.store import load_citations
from fieldnote.common.contracts.beliefs import (
    MOST_BELIEFS,
    Belief,
    BeliefChange,
    BeliefKey,
    ListBeliefChanges,
    ListBeliefs,
    MarketCall,
    Topic,
    Vote,
)
from fieldnote.common.contracts.sources import Citation

_CITED = 3
_BYTES_OF_CITATIONS = 3500
"""Of one belief. A page of changes holds a hundred beliefs, and quotes them again."""


async def list_beliefs(
    db: AsyncConnection, query: ListBeliefs, topic: Topic | None
) -> list[Belief]:
    histories = await _histories(db, topic, query.known_at)
    moments = [
        moment
        for key in sorted(histories, key=lambda key: _rank(key, topic))
        for moment in begun_by(histories[key], query.as_of or date.max)[
            : None if query.history else 1
        ]
    ]
    page = moments[query.skip :][: min(query.limit, MOST_BELIEFS)]
    return list((await _beliefs(db, page)).values())


async def list_changes(
    db: AsyncConnection, query: ListBeliefChanges, topic: Topic | None
) -> list[BeliefChange]:
    first, last = query.first or date.min, query.last or date.max
    histories = await _histories(db, topic, query.known_at)
    found = [turn for history in histories.values() for turn in turns(history, first, last)]
    found.sort(key=lambda turn: turn[1].entry)
    page = found[query.skip :][: min(query.limit, MOST_BELIEFS)]
    beliefs = await _beliefs(db, [moment for turn in page for moment in turn])
    pairs = [(beliefs.get(old.entry.id), beliefs.get(new.entry.id)) for old, new in page]
    return [
        BeliefChange(
            before=old, after=new, reason=reason_for_change(old, new), source_ids=new.source_ids
        )
        for old, new in pairs
        if old and new
    ]


async def describe_beliefs(db: AsyncConnection, ids: Sequence[UUID]) -> list[Belief]:
    """Those that exist, in the order asked for. One that is withdrawn has no sources."""
    made = tables.calls
    rows = (
        await db.execute(select(made.c.call, made.c.learned_at).where(made.c.id.in_(ids)))
    ).all()
    histories = await load_history(db, {row.call.about.subject for row in rows})
    wanted = set(ids)
    moments = [
        spell.after(entry)
        for history in histories.values()
        for spell in history
        for entry in spell.entries
        if entry.id in wanted
    ]
    beliefs = {row.call.id: _withdrawn(row.call, row.learned_at) for row in rows}
    beliefs |= await _beliefs(db, moments)
    return [beliefs[belief_id] for belief_id in ids if belief_id in beliefs]


async def _histories(
    db: AsyncConnection, topic: Topic | None, known_at: datetime | None
) -> dict[BeliefKey, list[Spell]]:
    subjects = await subjects_within(db, topic) if topic else None
    histories = await load_history(db, subjects, known_at)
    return {key: found for key, found in histories.items() if not topic or covers(topic, key)}


def _rank(key: BeliefKey, topic: Topic | None) -> tuple[object, ...]:
    """The topic's own subject, place and period come first, then the main measure."""
    subject, place, period = (topic.subject, topic.place, topic.period) if topic else (None,) * 3
    later_first = [-ord(letter) for letter in key.period or ""]
    own = (key.place != place, key.period != period)
    return (
        key.subject != subject,
        key.subject,
        *own,
        MEASURES.index(key.measure),
        key.place or "",
        later_first,
    )


async def _beliefs(db: AsyncConnection, moments: Sequence[Moment]) -> dict[UUID, Belief]:
    """In their order, less any that was withdrawn this very moment."""
    calls = {call.id: call for call in await load_by_id(db, [m.entry.id for m in moments])}
    cited = {vote.signal_id for call in calls.values() for vote in _backing(call)[:_CITED]}
    citations = {each.id: each for each in await load_citations(db, list(cited))}
    return {
        call.id: _belief(call, moment, citations)
        for moment in moments
        if (call := calls.get(moment.entry.id))
    }


def _belief(call: MarketCall, moment: Moment, citations: Mapping[UUID, Citation]) -> Belief:
    backing = _backing(call)
    cited = [citations[v.signal_id] for v in backing[:_CITED] if v.signal_id in citations]
    return Belief(
        id=call.id,
        run_id=call.run_id,
        about=call.about,
        direction=call.direction,
        confidence=call.confidence,
        held_from=moment.held_from,
        held_until=moment.held_until,
        confirmed_on=max((vote.published_on for vote in backing), default=call.held_on),
        learned_at=moment.entry.learned_at,
        source_ids=tuple(vote.source_id for vote in backing),
        citations=as_many_as_fit(cited, _BYTES_OF_CITATIONS) or tuple(cited[:1]),
    )


def _withdrawn(call: MarketCall, learned_at: datetime) -> Belief:
    """It is as if it had never held."""
    moment = Moment(entry_of(call, learned_at), call.held_on, call.held_on)
    return _belief(call.model_copy(update={"votes": (), "confidence": 0.0}), moment, {})


def _backing(call: MarketCall) -> list[Vote]:
    return [vote for vote in call.votes if vote.direction == call.direction]
