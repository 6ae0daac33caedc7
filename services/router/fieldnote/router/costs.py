"""What speaks against a scene or a pair. Lying a year from the time asked for costs 1."""

import heapq
from collections.abc import Callable, Sequence
from datetime import date

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.seasons import YEAR_DAYS
from fieldnote.router.candidates import Candidate
from fieldnote.router.footprints import shared

_HIDDEN_SHARE = 0.2
"""So much of the region unseen costs 1."""
_UNLIKE_SENSORS_COST = 0.5
_SHORTLIST = 200


def throughout(request: ImageryRequest) -> bool:
    """A request like "during 2019" names one period twice, and means from its start to its end."""
    return request.start is not None and request.start == request.end


def cheapest(
    starts: Sequence[Candidate],
    ends: Sequence[Candidate],
    cost: Callable[[Candidate, Candidate], float],
) -> list[Scene]:
    pairs = [(start, end) for start in starts for end in ends if start.day < end.day]
    return [c.scene for c in min(pairs, key=lambda pair: cost(*pair), default=())]


def unlike(start: Candidate, end: Candidate) -> float:
    sensors = _UNLIKE_SENSORS_COST * (_kind(start.scene) != _kind(end.scene))
    return sensors + _apart(start, end) / _HIDDEN_SHARE


def shortlist(candidates: list[Candidate], cost: Callable[[Candidate], float]) -> list[Candidate]:
    return heapq.nsmallest(_SHORTLIST, candidates, key=cost)


def hidden(candidate: Candidate) -> float:
    """A scene that shows next to nothing is the last resort, however well it is dated."""
    clear = candidate.sight.clear
    return (1 - clear) / _HIDDEN_SHARE + (100 if clear < 0.1 * candidate.sight.covered else 0)


def _apart(one: Candidate, other: Candidate) -> float:
    """The share of the region lost because two scenes, such as two tiles, show unlike parts."""
    least, most = sorted((one.sight.covered, other.sight.covered))
    return min(1 - most, least * (1 - shared(one.scene.bounds, other.scene.bounds)))


def years(one: date, other: date) -> float:
    return abs((one - other).days) / YEAR_DAYS


def _kind(scene: Scene) -> tuple[str | None, str]:
    return scene.sensor, scene.level
