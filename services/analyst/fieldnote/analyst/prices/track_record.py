"""Checks past calls against what came after them."""

from datetime import date, timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.beliefs.scope import by_key
from fieldnote.analyst.beliefs.store import load_calls
from fieldnote.analyst.beliefs.voices import hear
from fieldnote.analyst.beliefs.weighing import leaning
from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.prices.scoring import calls_to_score, is_ripe, tally, window_ends
from fieldnote.analyst.prices.series import find_series, is_priced, move_of
from fieldnote.analyst.sources.store import load_stories, matching_citations
from fieldnote.common.contracts.beliefs import BeliefKey, Topic
from fieldnote.common.contracts.prices import (
    KeepTrackRecord,
    PriceMove,
    PriceSeries,
    ScoreCalls,
    ScoredCall,
    TrackRecord,
)
from fieldnote.common.contracts.sources import Citation, Movement
from fieldnote.common.runtime.context import Platform

_MOST_SIGNALS = 300
_REPRINTED_WITHIN = timedelta(days=30)


async def score_calls(asked: ScoreCalls | KeepTrackRecord, platform: Platform) -> TrackRecord:
    """Nothing that is dated after `as_of` is read."""
    today = platform.settings.today()
    as_of = min(asked.as_of or today, today)
    topic = read_topic(asked.topic, as_of) if asked.topic else None
    async with platform.database.connect() as db:
        calls = calls_to_score(await load_calls(db, topic, as_of), as_of)
        keys = {call.about for call in calls if call.about.measure == "price"}
        series = {key: await find_series(db, key.subject, key.place) for key in keys}
    scored = []
    for call in calls:
        async with platform.database.connect() as db:
            scored.append(await _score(db, call, series.get(call.about, []), as_of))
    return tally(scored, asked.topic, as_of)


async def _score(
    db: AsyncConnection, call: ScoredCall, series: list[PriceSeries], as_of: date
) -> ScoredCall:
    ends = window_ends(call.called_on, as_of)
    move = await _later_prices(db, call, series, ends)
    found = move.direction if move else await _later_signals(db, call.about, call.called_on, ends)
    if found is None:
        return call
    verdict = "outcome" if is_ripe(call.called_on, as_of) else "so_far"
    basis = "prices" if move else "signals"
    return call.model_copy(update={verdict: found, "basis": basis, "move": move})


async def _later_prices(
    db: AsyncConnection, call: ScoredCall, series: list[PriceSeries], ends: list[date]
) -> PriceMove | None:
    for end in ends:
        if is_priced(call.about, end) and (move := await move_of(db, series, call.called_on, end)):
            return move
    return None


async def _later_signals(
    db: AsyncConnection, key: BeliefKey, day: date, ends: list[date]
) -> Movement | None:
    """A reprint of what the call rested on does not bear it out."""
    before: list[Citation] | None = None
    for end in ends:
        if not (later := await _signals(db, key, day + timedelta(days=1), end)):
            continue
        if before is None:
            before = await _signals(db, key, day - _REPRINTED_WITHIN, day)
        stories = await load_stories(db, {each.source.id for each in (*before, *later)})
        heard = {voice.source_id for voice in hear([*before, *later], stories)}
        if direction := leaning([each for each in later if each.source.id in heard], stories):
            return direction
    return None


async def _signals(db: AsyncConnection, key: BeliefKey, first: date, last: date) -> list[Citation]:
    topic = Topic(words="", **dict(key))
    found = await matching_citations(db, topic, first, last, _MOST_SIGNALS)
    return by_key(topic, found, standing=[key]).get(key, [])
