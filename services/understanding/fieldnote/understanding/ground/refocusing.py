"""Carries a conversation's work over to new ground. It does no I/O."""

from collections.abc import Iterable
from uuid import UUID

from fieldnote.common.contracts.focus import Focus, Visit
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.ground.anchors import lineage_of


def carried_over(
    focus: Focus, region: RegionName, sources: Iterable[RegionName], gazetteer: Gazetteer
) -> Visit | None:
    """The last visit as if it had been to this ground, if both come from one region.

    A part of a result is then measured from the same scenes, and by the same rules.
    """
    last = focus.visits[-1] if focus.visits else None
    if last is None or last.request.region == region:
        return None
    kin = {each.id for source in sources for each in lineage_of(source, gazetteer)}
    related = any(each.id in kin for each in lineage_of(last.request.region, gazetteer))
    return _moved(last, region) if related else None


def with_visit(focus: Focus, visit: Visit | None) -> Focus:
    return focus.model_copy(update={"visits": (*focus.visits, visit)}) if visit else focus


def without_visit(focus: Focus, visit: Visit | None) -> Focus:
    return focus.model_copy(update={"visits": tuple(v for v in focus.visits if v != visit)})


def turned_to(focus: Focus, old: RegionName, new: RegionName, inquiry_id: UUID) -> Focus:
    """After `old` was kept as `new`, the next turn is about that ground, by its new name."""
    visits = [_moved(v, new) if v.request.region == old else v for v in focus.visits]
    if visits and visits[-1].request.region != new:
        visits.append(_moved(visits[-1], new).model_copy(update={"inquiry_id": inquiry_id}))
    places = dict.fromkeys(new if place == old else place for place in focus.places)
    moved = {"visits": tuple(visits), "places": tuple(places), "question": None}
    return focus.model_copy(update=moved | {"mentioned": None if visits else new})


def _moved(visit: Visit, region: RegionName) -> Visit:
    request = visit.request.model_copy(update={"region": region, "by_zone": False, "ranking": None})
    return visit.model_copy(update={"request": request})
