"""Price series, and how the analyst's calls have fared against them."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value
from fieldnote.common.contracts.sources import Movement


class PriceMove(Value):
    """What the stored series did between two days."""

    first: date
    last: date
    direction: Movement
    percent: float
    markets: int


class ScoredCall(Value):
    call_id: UUID
    about: BeliefKey
    direction: Movement
    confidence: float
    called_on: date
    outcome: Movement | None = None
    """None: nothing later is known yet."""
    basis: Literal["prices", "signals"] | None = None
    move: PriceMove | None = None


class TrackRecord(Value):
    id: UUID
    """A hash of the rest, and its id as Evidence."""
    topic: Personal | None = None
    as_of: date
    horizon_days: int
    scored: int
    """The sample size."""
    right: int
    no_change_right: int
    """How often always saying `flat` would have been right."""
    pending: int
    calls: tuple[ScoredCall, ...]
    """The latest, newest first."""


class TrackRecords(Value):
    items: tuple[TrackRecord, ...]


class ScoreCalls(Query[TrackRecord], type="calls.score", owner="analyst"):
    topic: Personal | None = None
    as_of: date | None = None


class TrackRecordKept(Event, type="track_record.kept", owner="analyst"):
    record: TrackRecord

    @property
    def key(self) -> UUID:
        return self.record.id


class KeepTrackRecord(Command[TrackRecordKept], type="track_record.keep", owner="analyst"):
    """Score the calls and store the result, so that an answer can cite it."""

    topic: Personal | None = None
    as_of: date | None = None


class DescribeTrackRecords(Query[TrackRecords], type="track_records.describe", owner="analyst"):
    """Those that exist."""

    ids: tuple[UUID, ...]
