"""Which two scenes show a flood. The season matters less than catching the water."""

from collections.abc import Sequence

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.router.candidates import Candidate, falls_in
from fieldnote.router.costs import cheapest, hidden, shortlist, throughout, unlike, years

_FLOODED_SHARE = 0.25
"""So much of the span between the driest scene and the wettest costs 1."""
_WATER_NOISE = 0.01
_MONTHS = 12


def choose_flood(request: ImageryRequest, candidates: Sequence[Candidate]) -> list[Scene]:
    """The wettest scene of the time asked about, or else the latest, and a dry one before it."""
    starts = [c for c in candidates if falls_in(c.scene, request.start)]
    ends = [c for c in candidates if falls_in(c.scene, request.end)]
    if not starts or not ends:
        return []
    oldest, latest = min(c.day for c in starts), max(c.day for c in ends)
    shares = [c.sight.positive for c in (*starts, *ends)]
    unit = _FLOODED_SHARE * max(max(shares) - min(shares), _WATER_NOISE)

    def end_cost(end: Candidate) -> float:
        if request.end:
            return hidden(end) - end.sight.positive / unit + years(end.day, latest) / 10
        # A flood drains, so a month costs what a year does elsewhere.
        return hidden(end) + _MONTHS * years(end.day, latest)

    def start_cost(start: Candidate) -> float:
        # A start that the user named is taken as it was, wet or dry.
        named = request.oldest or (request.start and not throughout(request))
        return hidden(start) + (0 if named else start.sight.positive / unit)

    def pair_cost(start: Candidate, end: Candidate) -> float:
        distance = years(start.day, oldest if request.oldest else end.day)
        return start_cost(start) + end_cost(end) + unlike(start, end) + distance

    return cheapest(shortlist(starts, start_cost), shortlist(ends, end_cost), pair_cost)
