"""Drafts a run's calls from its signals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from uuid import UUID, uuid5

from fieldnote.analyst.beliefs.scope import by_key
from fieldnote.analyst.beliefs.voices import Stories, Voice, hear
from fieldnote.analyst.beliefs.weighing import Tally, weigh
from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall, Vote
from fieldnote.common.contracts.research import Brief
from fieldnote.common.contracts.sources import Citation, Movement


def draft_calls(
    run_id: UUID,
    brief: Brief,
    citations: Sequence[Citation],
    stories: Stories,
    standing: Mapping[BeliefKey, MarketCall],
) -> list[MarketCall]:
    """The main one first. What stands only settles an even split."""
    published = [each for each in citations if each.source.published_on <= brief.as_of]
    calls = []
    for key, said in by_key(brief.topic, published, standing).items():
        voices, before = hear(said, stories), standing.get(key)
        tally = weigh(voices, _favoured(voices, before, stories) if before else ())
        if tally and (before or not tally.split):
            calls.append(_call(run_id, brief, key, tally))
    return calls


def _favoured(voices: Sequence[Voice], before: MarketCall, stories: Stories) -> list[Movement]:
    """Within one day, the order in which stories came is the only order that there is."""
    heard = {stories.get(vote.source_id, vote.source_id) for vote in before.votes}
    fresh = Counter(
        voice.direction
        for voice in voices
        if voice.day >= before.held_on
        and stories.get(voice.source_id, voice.source_id) not in heard
    )
    return [*(direction for direction, count in fresh.items() if count > 1), before.direction]


def _call(run_id: UUID, brief: Brief, key: BeliefKey, tally: Tally) -> MarketCall:
    votes = tuple(
        Vote(
            source_id=voice.source_id,
            signal_id=voice.citation.id,
            published_on=voice.day,
            direction=voice.direction,
            weight=weight,
        )
        for weight, voice in tally.votes
    )
    return MarketCall(
        id=uuid5(run_id, key.measure),
        run_id=run_id,
        about=key,
        direction=tally.direction,
        confidence=round(tally.confidence, 3),
        held_on=max(vote.published_on for vote in votes),
        as_of=brief.as_of,
        supporting=tuple(v.signal_id for v in votes if v.direction == tally.direction),
        opposing=tuple(v.signal_id for v in votes if v.direction != tally.direction),
        sector=brief.topic.sector,
        votes=votes,
    )
