"""A scene that could answer a request, with what a survey saw of it."""

from dataclasses import dataclass
from datetime import date

from fieldnote.common.contracts.catalogue import Scene, Sight
from fieldnote.common.contracts.requests import Period


@dataclass(frozen=True)
class Candidate:
    scene: Scene
    sight: Sight

    @property
    def day(self) -> date:
        return self.scene.acquired


def falls_in(scene: Scene, period: Period | None) -> bool:
    """A scene dated only by its year or month may be from any day of it."""
    if period is None:
        return True
    known = {"year": 1, "month": 2, "day": 3}[scene.date_precision]
    first, day, last = (d.timetuple()[:known] for d in (period.first, scene.acquired, period.last))
    return first <= day <= last
