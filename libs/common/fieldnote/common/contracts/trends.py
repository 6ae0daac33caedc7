"""An index over many dates."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Value

SkipReason = Literal["cloud", "haze", "dark", "no_data"]
TrendVerdict = Literal[
    "break", "local_break", "possible_break", "drift", "season", "steady", "irregular", "unknown"
]


class TrendPoint(Value):
    day: date
    scene_id: UUID
    """Of the date's scenes, the one that shows most."""
    mean: float
    """Of the whole area. A hidden pixel stands as it did, against the rest, when nearest seen."""
    area_ha: float
    """Where the index reaches the floor of its `state`, in what was seen."""
    valid_ha: float
    seen_mean: float | None = None
    """Of the clear pixels alone."""
    usual: float | None = None
    """What earlier years showed at this time of year. After a break, the years before it."""


class SkippedDate(Value):
    day: date
    reason: SkipReason


class TrendBreak(Value):
    """A move away from what the season usually brings, which came between two dates."""

    after: date
    by: date
    size: float
    """Of the index: negative for a fall."""
    confirmed: bool
    """False where no date came soon enough to show whether it lasted."""
    area_ha: float | None = None
    """Of the patches that broke then. None where the whole area's mean did."""
    recovered_by: date | None = None


class Trend(Value):
    points: tuple[TrendPoint, ...]
    """Oldest first, less the dates that were skipped."""
    verdict: TrendVerdict = "unknown"
    breaks: tuple[TrendBreak, ...] = ()
    """Those of the mean, oldest first. Failing any, the main ones of patches, largest first."""
    skipped: tuple[SkippedDate, ...] = ()
    unusual: tuple[date, ...] = ()
    """Dates far from the usual, after which the mean soon came back."""
