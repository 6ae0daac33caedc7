"""Derives beliefs from calls: a belief lasts for as long as successive calls agree."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby, pairwise
from typing import NamedTuple
from uuid import UUID

from fieldnote.analyst.beliefs.weighing import assurance
from fieldnote.common.contracts.beliefs import MarketCall
from fieldnote.common.contracts.sources import Movement


class Entry(NamedTuple):
    """As much of a call as places it in history. Entries sort into the order in which they held."""

    held_on: date
    learned_at: datetime
    id: UUID
    direction: Movement
    as_of: date


def entry_of(call: MarketCall, learned_at: datetime) -> Entry:
    return Entry(call.held_on, learned_at, call.id, call.direction, call.as_of)


@dataclass(frozen=True)
class Moment:
    """A belief, as it stood after one of its calls."""

    entry: Entry
    held_from: date
    held_until: date | None


@dataclass(frozen=True)
class Spell:
    entries: Sequence[Entry]
    held_until: date | None

    def after(self, entry: Entry) -> Moment:
        return Moment(entry, self.entries[0].held_on, self.held_until)


def spells(entries: Iterable[Entry]) -> list[Spell]:
    """Of one key, oldest first. Of two calls on one day, the one learned later comes later."""
    series = [list(run) for _, run in groupby(sorted(entries), lambda entry: entry.direction)]
    ends = [later[0].held_on for later in series[1:]]
    return [Spell(run, end) for run, end in zip(series, [*ends, None], strict=False)]


def begun_by(history: Sequence[Spell], day: date) -> list[Moment]:
    """Each belief as it stood on that day, the one that then held first."""
    return [
        spell.after(next(entry for entry in reversed(spell.entries) if entry.held_on <= day))
        for spell in reversed(history)
        if spell.entries[0].held_on <= day
    ]


def turns(history: Sequence[Spell], first: date, last: date) -> Iterator[tuple[Moment, Moment]]:
    """The old belief as it ended, and the new one as it began.

    A turn falls on the day of its news, and also on that of the run that found it: what changed
    since last week includes what was only noticed since.
    """
    for old, new in pairwise(history):
        turn = new.entries[0]
        if first <= turn.held_on <= last or first <= turn.as_of <= last:
            yield old.after(old.entries[-1]), new.after(turn)


def less_removed(call: MarketCall, removed: Collection[UUID]) -> MarketCall:
    """A call without the votes of removed sources, and with the confidence that the rest give."""
    votes = tuple(vote for vote in call.votes if vote.source_id not in removed)
    if len(votes) == len(call.votes):
        return call
    backing = sum(vote.direction == call.direction for vote in votes)
    confidence = call.confidence * assurance(backing) / assurance(len(call.supporting))
    return call.model_copy(update={"votes": votes, "confidence": round(confidence, 3)})
