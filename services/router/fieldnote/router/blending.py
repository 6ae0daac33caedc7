"""Which scenes to join, so that a chosen one shows the whole region."""

from collections import defaultdict
from collections.abc import Sequence

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.finding import COMPOSITE_DAYS, MOST_FILLERS, join_kind
from fieldnote.common.contracts.requests import Period
from fieldnote.router.candidates import Candidate, falls_in

WHOLE = 0.99
"""A scene with data for this share of a region covers it."""
_MOST_TILES = 64


def pooled(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Each uploaded tile is credited with what a mosaic of its day would show.

    Of one day's windows from the catalogue, which were cut for several regions, the best stays.
    """
    days = defaultdict(list)
    for each in candidates:
        days[each.day].append(each)

    def credited(candidate: Candidate) -> Candidate:
        tiles = [candidate, *mates(candidate, days[candidate.day])]
        covered = sum(tile.sight.covered for tile in tiles)
        if len(tiles) == 1:
            return candidate
        clear = sum(tile.sight.clear for tile in tiles) / max(covered, 1)
        sight = candidate.sight.model_copy(update={"covered": min(covered, 1), "clear": clear})
        return Candidate(candidate.scene, sight)

    def is_outdone(candidate: Candidate) -> bool:
        windows = [c for c in days[candidate.day] if c.scene.origin == "catalogue"]
        best = max(windows, key=lambda c: (c.sight.clear, c.sight.covered), default=candidate)
        return candidate.scene.origin == "catalogue" and candidate is not best

    return [credited(candidate) for candidate in candidates if not is_outdone(candidate)]


def mates(lead: Candidate, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The other tiles of its day, unless one of them covers the region alone."""
    same_day = [c for c in candidates if c.day == lead.day and _goes_with(c, lead)]
    if lead.scene.origin != "upload" or any(c.sight.covered >= WHOLE for c in (lead, *same_day)):
        return []
    # A tile that was added again with a correction comes first, and hides its earlier self.
    tiles = {c.scene.bounds: c for c in reversed(same_day) if c.scene.bounds != lead.scene.bounds}
    return _clearest_first([*tiles.values()])[:_MOST_TILES] if lead.sight.covered else []


def fillers(
    lead: Candidate, candidates: Sequence[Candidate], period: Period | None, chosen: Sequence[Scene]
) -> list[Candidate]:
    """Nearby days of the period, but none that is as near to another chosen date."""
    rivals = [scene.acquired for scene in chosen if scene.acquired != lead.day]

    def may_fill(other: Candidate) -> bool:
        apart = abs(other.day - lead.day)
        return (
            0 < apart.days <= COMPOSITE_DAYS
            and all(apart < abs(other.day - rival) for rival in rivals)
            and {other.scene.date_precision, lead.scene.date_precision} == {"day"}
            and falls_in(other.scene, period)
            and other.sight.clear > 0
            and _goes_with(other, lead)
        )

    nearest = sorted(
        filter(may_fill, candidates), key=lambda c: (abs(c.day - lead.day), c.scene.id)
    )
    days = list(dict.fromkeys(c.day for c in _clearest_first(nearest)))[:MOST_FILLERS]
    return [c for c in nearest if c.day in days][:_MOST_TILES]


def _goes_with(one: Candidate, other: Candidate) -> bool:
    alike = (
        join_kind(one.scene) == join_kind(other.scene) and one.scene.origin == other.scene.origin
    )
    return alike and one.sight.covered > 0 and one.scene.id != other.scene.id


def _clearest_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (-each.sight.clear, each.scene.id))
