"""An index over many dates."""

from datetime import date
from uuid import UUID

from fieldnote.common.contracts.messages import Value


class TrendPoint(Value):
    day: date
    scene_id: UUID
    mean: float
    area_ha: float
    """Where the index reaches the threshold."""
    valid_ha: float


class Trend(Value):
    points: tuple[TrendPoint, ...]
    """Oldest first, less the dates on which too little was seen."""
