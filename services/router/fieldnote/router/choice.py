"""Which scenes answer a request best: clear ones, of one season, as near as asked for."""

import heapq
import math
from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.requests import ImageryRequest, Period
from fieldnote.common.vocabulary.analyses import Analysis
from fieldnote.router.candidates import Candidate, falls_in
from fieldnote.router.footprints import shared

if TYPE_CHECKING:
    from fieldnote.router.needs import Needs

_YEAR_DAYS = 365.25
# Each of these costs a choice as much as lying a year from the time that was asked for.
_HIDDEN_SHARE = 0.2
_SEASON_GAP_DAYS = 45
_GREENNESS_MISSED = 0.5

_UNLIKE_SENSORS_COST = 0.5
_SHORT_SPAN_COST = 5
_SHORT_SPAN_YEARS = 0.5
_DOUBLED_PIXEL_COST = 3
_LIKE_PIXELS = 1.4
_SHORTLIST = 200
_USABLE_SHARE = 0.75


def is_timely(scene: Scene, request: ImageryRequest, analysis: Analysis) -> bool:
    """Whether `choose` could pick it, so that it is worth surveying."""
    if analysis.analysis == "trend":
        return falls_in(scene, span_of(request))
    if analysis.dates == 1:
        return falls_in(scene, request.end)
    may_confirm = analysis.further_dates and request.end and scene.acquired > request.end.last
    return bool(may_confirm) or falls_in(scene, request.start) or falls_in(scene, request.end)


def span_of(request: ImageryRequest) -> Period:
    """Of a trend: from its start to its end, or within its end if that is all it names."""
    opening = request.start or request.end
    return Period(
        first=opening.first if opening else date.min,
        last=request.end.last if request.end else date.max,
    )


def choose(request: ImageryRequest, needs: "Needs", candidates: Sequence[Candidate]) -> list[Scene]:
    """Oldest first, and none if too few fit."""
    if needs.analysis.analysis == "trend":
        from fieldnote.router.series import choose_series

        return choose_series(request, candidates)
    if needs.analysis.dates == 1:
        return choose_one(request, candidates)
    return choose_pair(request, candidates, needs.mismatch)


def choose_one(request: ImageryRequest, candidates: Sequence[Candidate]) -> list[Scene]:
    """Of equals, the first candidate wins, here and for a pair."""
    allowed = [c for c in candidates if falls_in(c.scene, request.end)]
    if not allowed:
        return []
    wanted = (min if request.oldest else max)(c.day for c in allowed)
    return [min(allowed, key=lambda c: _hidden(c) + _years(c.day, wanted)).scene]


def choose_pair(
    request: ImageryRequest,
    candidates: Sequence[Candidate],
    mismatch: Callable[[Scene, Scene], float] = lambda *_: 0,
) -> list[Scene]:
    """`mismatch` is what the analysis adds to the cost of a pair."""
    starts = [c for c in candidates if falls_in(c.scene, request.start)]
    ends = [c for c in candidates if falls_in(c.scene, request.end)]
    if not starts or not ends:
        return []
    oldest, latest = min(c.day for c in starts), max(c.day for c in ends)
    greenest = max(c.sight.mean for c in starts)

    def start_cost(start: Candidate) -> float:
        # Out of the growing season there is little vegetation whose loss could show.
        cost = _hidden(start) + (greenest - start.sight.mean) / _GREENNESS_MISSED
        if request.oldest:
            return cost + _years(start.day, oldest)
        return cost if request.start else cost + _years(start.day, latest) / 10

    def end_cost(end: Candidate) -> float:
        return _hidden(end) + _years(end.day, latest) * (0.1 if request.end else 1)

    def pair_cost(start: Candidate, end: Candidate) -> float:
        span = _years(start.day, end.day)
        cost = start_cost(start) + end_cost(end) + _apart(start, end) / _HIDDEN_SHARE
        cost += _UNLIKE_SENSORS_COST * (_kind(start.scene) != _kind(end.scene))
        cost += mismatch(start.scene, end.scene)
        if _throughout(request):
            return cost - span / _years(oldest, latest)
        if span < _SHORT_SPAN_YEARS:
            # Days apart is the same season only in name, and leaves no time for a change.
            return cost + _SHORT_SPAN_COST - 4 * span
        cost += abs(span - round(span)) * _YEAR_DAYS / _SEASON_GAP_DAYS
        if request.start is None and not request.oldest:
            cost += abs(span - 1) / 2
        return cost

    ends = _shortlist(ends, end_cost)
    pairs = [(a, b) for a in _shortlist(starts, start_cost) for b in ends if a.day < b.day]
    return [c.scene for c in min(pairs, key=lambda pair: pair_cost(*pair), default=())]


def unlike_pixels(one: Scene, other: Scene) -> float:
    """What one scene resolves and the other blurs looks like change."""
    fine, coarse = sorted((one.resolution_m, other.resolution_m))
    return _DOUBLED_PIXEL_COST * max(0, math.log2(coarse / fine / _LIKE_PIXELS))


def chosen_for(
    request: ImageryRequest, scenes: Sequence[Scene]
) -> Literal["time", "season", "span"]:
    if len(scenes) == 1:
        return "time"
    short = _years(scenes[0].acquired, scenes[1].acquired) < _SHORT_SPAN_YEARS
    return "span" if short or _throughout(request) else "season"


def usable(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those worth turning to when another has failed."""
    most = max((c.sight.covered for c in candidates), default=0)
    return [c for c in candidates if c.sight.clear > _USABLE_SHARE * most]


def _throughout(request: ImageryRequest) -> bool:
    """A request like "during 2019" names one period twice, and means from its start to its end."""
    return request.start is not None and request.start == request.end


def _shortlist(candidates: list[Candidate], cost: Callable[[Candidate], float]) -> list[Candidate]:
    return heapq.nsmallest(_SHORTLIST, candidates, key=cost)


def _hidden(candidate: Candidate) -> float:
    """A scene that shows next to nothing is the last resort, however well it is dated."""
    clear = candidate.sight.clear
    return (1 - clear) / _HIDDEN_SHARE + (100 if clear < 0.1 * candidate.sight.covered else 0)


def _apart(one: Candidate, other: Candidate) -> float:
    """The share of the region lost because two scenes, such as two tiles, show unlike parts."""
    least, most = sorted((one.sight.covered, other.sight.covered))
    return min(1 - most, least * (1 - shared(one.scene.bounds, other.scene.bounds)))


def _years(one: date, other: date) -> float:
    return abs((one - other).days) / _YEAR_DAYS


def _kind(scene: Scene) -> tuple[str | None, str]:
    return scene.sensor, scene.level
