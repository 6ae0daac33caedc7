"""Which scenes answer a request best: clear ones, of one season, as near as asked for."""

import heapq
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.analyses import Analysis, is_flood
from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS, YEAR_DAYS, same_leaf
from fieldnote.router.candidates import Candidate, falls_in
from fieldnote.router.costs import cheapest, hidden, shortlist, throughout, unlike, years
from fieldnote.router.floods import choose_flood
from fieldnote.router.series import choose_series, span_of

if TYPE_CHECKING:
    from fieldnote.router.needs import Needs


_GREENNESS_MISSED = 0.5
"""It costs a choice as much as lying a year from the time that was asked for."""


_SHORT_SPAN_COST = 5
_SHORT_SPAN_YEARS = 0.5
_DOUBLED_PIXEL_COST = 3
_LIKE_PIXELS = 1.4

_USABLE_SHARE = 0.75
_LEAN: dict[str | None, int] = {"built_up": -1, "water": 0, "moisture": 0}
"""Which way an index goes with greenness. The wettest start would make any place seem to dry."""
_UNLIKE_LEAF_COST = 20
_CONFIRM_WITHIN_YEARS = 1.2


def is_timely(scene: Scene, request: ImageryRequest, analysis: Analysis) -> bool:
    """Whether `choose` could pick it, so that it is worth surveying."""
    if analysis.analysis == "trend":
        return falls_in(scene, span_of(request))
    if analysis.dates == 1:
        return falls_in(scene, request.end)
    may_confirm = analysis.further_dates and request.end and scene.acquired > request.end.last
    return bool(may_confirm) or falls_in(scene, request.start) or falls_in(scene, request.end)


def choose(request: ImageryRequest, needs: "Needs", candidates: Sequence[Candidate]) -> list[Scene]:
    """Oldest first, and none if too few fit."""
    if needs.analysis.analysis == "trend":
        return choose_series(request, candidates)
    if needs.analysis.dates == 1:
        return choose_one(request, candidates)
    if is_flood(request):
        return choose_flood(request, candidates)
    if needs.analysis.target == "forest":
        pair = choose_pair(request, candidates, _unlike_leaf)
        return pair and [*pair, *confirming(pair[1], candidates)]
    return choose_pair(request, candidates, needs.mismatch)


def choose_one(request: ImageryRequest, candidates: Sequence[Candidate]) -> list[Scene]:
    """Of equals, the first candidate wins, here and for a pair."""
    allowed = [c for c in candidates if falls_in(c.scene, request.end)]
    if not allowed:
        return []
    wanted = (min if request.oldest else max)(c.day for c in allowed)
    return [min(allowed, key=lambda c: hidden(c) + years(c.day, wanted)).scene]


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
    lean = _LEAN.get(request.target, 1)
    greenest = max(lean * c.sight.mean for c in starts)

    def start_cost(start: Candidate) -> float:
        # Out of the growing season there is little vegetation whose loss could show.
        cost = hidden(start) + (greenest - lean * start.sight.mean) / _GREENNESS_MISSED
        if request.oldest:
            return cost + years(start.day, oldest)
        return cost if request.start else cost + years(start.day, latest) / 10

    def end_cost(end: Candidate) -> float:
        return hidden(end) + years(end.day, latest) * (0.1 if request.end else 1)

    def pair_cost(start: Candidate, end: Candidate) -> float:
        span = years(start.day, end.day)
        cost = start_cost(start) + end_cost(end) + unlike(start, end)
        cost += mismatch(start.scene, end.scene)
        if throughout(request):
            return cost - span / years(oldest, latest)
        if span < _SHORT_SPAN_YEARS:
            # Days apart is the same season only in name, and leaves no time for a change.
            return cost + _SHORT_SPAN_COST - 4 * span
        cost += abs(span - round(span)) * YEAR_DAYS / SAME_SEASON_DAYS
        if request.start is None and not request.oldest:
            cost += abs(span - 1) / 2
        return cost

    return cheapest(shortlist(starts, start_cost), shortlist(ends, end_cost), pair_cost)


def confirming(end: Scene, candidates: Sequence[Candidate]) -> list[Scene]:
    """The next clear scene in the same leaf, if there is one."""
    later = [
        c
        for c in usable(candidates)
        if end.acquired < c.day
        and years(c.day, end.acquired) <= _CONFIRM_WITHIN_YEARS
        and same_leaf(c.day, end.acquired)
        and c.scene.level == end.level
    ]
    best = heapq.nsmallest(1, later, key=lambda c: hidden(c) + years(c.day, end.acquired))
    return [c.scene for c in best]


def unlike_pixels(one: Scene, other: Scene) -> float:
    """What one scene resolves and the other blurs looks like change."""
    fine, coarse = sorted((one.resolution_m, other.resolution_m))
    return _DOUBLED_PIXEL_COST * max(0, math.log2(coarse / fine / _LIKE_PIXELS))


def chosen_for(
    request: ImageryRequest, scenes: Sequence[Scene]
) -> Literal["time", "season", "span"]:
    if len(scenes) == 1:
        return "time"
    short = years(scenes[0].acquired, scenes[1].acquired) < _SHORT_SPAN_YEARS
    return "span" if short or throughout(request) else "season"


def usable(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those worth turning to when another has failed."""
    most = max((c.sight.covered for c in candidates), default=0)
    return [c for c in candidates if c.sight.clear > _USABLE_SHARE * most]


def _unlike_leaf(one: Scene, other: Scene) -> float:
    return 0 if same_leaf(one.acquired, other.acquired) else _UNLIKE_LEAF_COST
