"""Turns a wish whose place is known into a request: one result, a table or a comparison."""

from typing import NamedTuple
from uuid import UUID

from fieldnote.common.contracts.focus import Visit, Wish
from fieldnote.common.contracts.requests import ImageryRequest, Ranking
from fieldnote.understanding.places import Surroundings
from fieldnote.understanding.rankings import ranking_of
from fieldnote.understanding.requests import History, complete
from fieldnote.understanding.sides import Sides, comparison_of, greenery

_MOST_SIDES_VISITED = 6


class Settled(NamedTuple):
    request: ImageryRequest
    visits: tuple[Visit, ...]
    """What the conversation keeps of it, in order."""


def settle(wish: Wish, history: History, around: Surroundings, inquiry_id: UUID) -> Settled | None:
    """None if there is no task, or nothing to compare with."""
    settled = (_compare if wish.compares else _measure)(wish, history, around, inquiry_id)
    if settled is None:
        return None
    once = {"suggested": wish.suggested, "errand": wish.errand}
    return settled._replace(request=settled.request.model_copy(update=once))


def _measure(
    wish: Wish, history: History, around: Surroundings, inquiry_id: UUID
) -> Settled | None:
    tabulates = wish.zones == "asked"
    made = complete(wish, history) or (complete(greenery(wish), history) if tabulates else None)
    if made is None:
        return None
    last = history.visits[-1].request if history.visits else None
    carried = last if last and last.by_zone and not (wish.stands_alone or wish.zones) else None
    zoned = wish.region and around.gazetteer.has_zones(wish.region)
    shown: dict[str, object] = {}
    if tabulates or (zoned and (carried or wish.zones == "if_any")):
        shown = {"by_zone": True, "ranking": _ranking(wish, made.request, carried)}
    elif wish.zones == "if_any" and made.request.scene_ids:
        shown = {"aspect": "where"}  # With no zones to rank, the largest patches are listed.
    visit = Visit(inquiry_id=inquiry_id, request=made.stated.model_copy(update=shown))
    return Settled(made.request.model_copy(update=shown), (visit,))


def _compare(
    wish: Wish, history: History, around: Surroundings, inquiry_id: UUID
) -> Settled | None:
    sides = Sides(wish, history, around, inquiry_id).settle()
    if len(sides) < 2:
        return None
    last = around.focus.visits[-1].request if wish.compares == "again" else None
    shown = {
        "aspect": wish.aspect or "summary",
        "unit": wish.unit or history.preferences.unit or "hectares",
        "ranking": _ranking(wish, sides[0].request, last),
    }
    request = comparison_of([side.request for side in sides]).model_copy(update=shown)
    stated = request.model_copy(update={"sides": tuple(side.visit.request for side in sides)})
    visits = [side.visit for side in sides[-_MOST_SIDES_VISITED:]]
    return Settled(request, (*visits, Visit(inquiry_id=inquiry_id, request=stated)))


def _ranking(wish: Wish, request: ImageryRequest, last: ImageryRequest | None) -> Ranking | None:
    if wish.ranking is None:
        return last.ranking if last and wish.size != "all" else None
    return ranking_of(wish, request)
