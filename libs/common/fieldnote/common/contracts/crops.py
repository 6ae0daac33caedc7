"""What satellites show of the crop on a plot."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Event, Personal, Value

LEAST_OWNERS = 3
"""Whose plots are pooled before anything is said of a village's crops."""


class Greenness(Value):
    day: date
    mean: float
    """NDVI over the pixels that were clear."""


class CropReport(Value):
    """Evidence. Of neighbours it holds one mean, since their own evidence shows where they lie."""

    id: UUID
    plot_id: UUID
    evidence_id: UUID
    """Of the plot's own measurement."""
    as_of: date
    latest: Greenness
    earlier: Greenness | None = None
    """Some weeks before in the same season or, after a spray, the last view before it."""
    last_season: Greenness | None = None
    same_age: bool = False
    """Last season's view was matched by the days since sowing, and not by the calendar."""
    last_crop: Personal = ""
    """What stood then, if the record says that it was another crop."""
    before_sowing: bool = False
    """The latest view is older than the crop."""
    village: Greenness | None = None
    neighbours: int = 0
    """Owners in the pool. None are counted if they are too few to hide each other."""
    same_crop: bool = False
    seen: float
    """The share of the plot that the latest view showed."""
    pixels: int
    resolution_m: float
    views: int
    hidden_views: int = 0
    """Scenes that were passed over, as they showed too little."""


Unseen = Literal["no_outline", "no_scenes", "cloud", "too_small", "unusable"]
"""Why there is no report."""


class CropReported(Event, type="crop.reported", owner="router"):
    report: CropReport

    @property
    def key(self) -> UUID:
        return self.report.id
