"""What a wish wants measured, given the request that it follows."""

from collections.abc import Sequence
from typing import NamedTuple

from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.contracts.focus import Timing, Visit, Wish
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.analyses import find_analysis
from fieldnote.understanding.covers import LANDCOVER, SHARES
from fieldnote.understanding.subjects import kind_of
from fieldnote.understanding.wishes import SNAPSHOTS

_SURFACES = ("vegetation", "forest", "water", "burn", "built_up", "moisture", "any", LANDCOVER)
"""Every other target is a thing that a model counts."""
_OPPOSITE: dict[Direction | None, Direction] = {"decrease": "increase", "increase": "decrease"}


class Task(NamedTuple):
    analysis: str
    target: str | None
    direction: Direction | None = None
    cover: str | None = None
    into: str | None = None


def within_cover(wish: Wish, visits: Sequence[Visit]) -> Wish:
    """After a map of land cover, "and water?" is about one of its classes."""
    last = visits[-1].request if visits else None
    if not (last and wish.cover and _subject(last) == LANDCOVER and last.region == wish.region):
        return wish
    if wish.target == LANDCOVER or wish.aspect == "count":
        return wish
    share = wish.aspect in (*SHARES, "where") and wish.analysis in (None, "state", last.analysis)
    bare = wish.analysis is None and wish.cover not in ("vegetation", "buildings")
    if not (share or bare):
        return wish
    return wish.model_copy(update={"analysis": None, "target": LANDCOVER})


def basis_of(wish: Wish, visits: Sequence[Visit]) -> Visit | None:
    """The request that this one varies: the latest, or the one that it returns to."""
    if wish.target and visits and _subject(visits[-1].request) != wish.target:
        for visit in reversed(visits):
            if (_subject(visit.request), visit.request.region) == (wish.target, wish.region):
                return visit
    return visits[-1] if visits else None


def identity(request: ImageryRequest) -> tuple[object, ...]:
    """What makes it a result of its own, unlike its filters and how it is shown."""
    task = (request.analysis, request.target, request.direction, request.cover)
    return *task, request.region, request.start, request.end, request.oldest


def is_of(request: ImageryRequest, wish: Wish) -> bool:
    """Whether it is a result of the task, as far as the wish states one."""
    return (
        wish.analysis in (None, request.analysis)
        and wish.target in (None, _subject(request))
        and wish.direction in (None, request.direction)
    )


def task_of(wish: Wish, earlier: ImageryRequest | None) -> Task | None:
    analysis = wish.analysis or (earlier.analysis if earlier else None)
    target = wish.target or (LANDCOVER if wish.analysis == LANDCOVER else _subject(earlier))
    asks = analysis or wish.timings or wish.aspect
    if target is None and asks and wish.region and (wish.direction or analysis != "change"):
        target = kind_of(wish.region.name)  # "Has this shrunk?", of a lake.
    if target is None:
        return _without_subject(wish, analysis)
    of_trees = earlier and (earlier.cover == "trees" or earlier.target == "forest")
    if of_trees and wish.analysis in SNAPSHOTS and not wish.target:
        target = "trees" if wish.aspect == "count" else target  # "How many are left?"
    same = earlier if _subject(earlier) == target else None
    analysis = _analysis(wish, analysis, target, same)
    if analysis == LANDCOVER:
        return Task(analysis, None, cover=_cover(wish, same))
    if analysis == "detect":
        return Task(analysis, target)
    cover = _cover(wish, same) if target == LANDCOVER else None
    if target == "trees" or (target, wish.cover, wish.aspect) == ("forest", "trees", "count"):
        # Trees cannot be followed one by one, and an answer to "how many?" must say so.
        target, cover = ("vegetation", "trees") if wish.aspect == "count" else ("forest", None)
        same = earlier if _subject(earlier) == target else None
    if analysis != "change" or target == "any" or (target == LANDCOVER and cover is None):
        return Task(analysis, target, cover=cover)
    other_class = target == LANDCOVER and same and same.cover != cover
    into = same.into if same and not (wish.target or wish.direction) else wish.into
    direction = _direction(wish, None if other_class else same)
    if target == "forest" and direction == "increase":
        target = "vegetation"  # Only the loss of forest is measured: regrowth is not yet forest.
    return Task(analysis, target, direction, cover, into)


def _without_subject(wish: Wish, analysis: str | None) -> Task | None:
    every_change = analysis is None and wish.size == "all" and wish.region
    if every_change or (analysis == "change" and wish.direction in (None, "both")):
        return Task("change", "any")
    return Task(analysis, "vegetation") if analysis == "trend" else None


def _subject(request: ImageryRequest | None) -> str | None:
    if request is None:
        return None
    return LANDCOVER if request.analysis == LANDCOVER else request.target


def _analysis(wish: Wish, meant: str | None, target: str, same: ImageryRequest | None) -> str:
    """`meant` is the wish's own, or else the earlier request's, which may not suit the target."""
    is_thing = target not in _SURFACES
    if is_thing and not wish.analysis:
        followed = target == "trees" or find_analysis(meant or "", target)
        if not followed or (wish.aspect in ("count", "amount") and not same):
            meant = "detect"
    timing = wish.timings[0] if wish.timings else Timing()
    if meant == "trend" and not wish.analysis and timing.during and wish.aspect in SHARES:
        meant = "state"  # How much was there in 2020?
    if meant and meant not in SNAPSHOTS:
        return "change" if target in ("any", LANDCOVER) else meant
    if timing.onwards or ((timing.start or timing.oldest) and (timing.end or timing.latest)):
        return "change"
    if target in ("any", LANDCOVER):
        return LANDCOVER
    # A user's own model may find a surface, such as water.
    asked_for = wish.analysis == "detect" and wish.target
    goes_on = same and same.analysis == meant == "detect"
    return "detect" if is_thing or asked_for or goes_on else "state"


def _cover(wish: Wish, same: ImageryRequest | None) -> str | None:
    if wish.target or wish.size == "all" or not same:
        return wish.cover
    return wish.cover or same.cover


def _direction(wish: Wish, same: ImageryRequest | None) -> Direction | None:
    carried = same.direction if same else None
    match wish.direction:
        case "decrease" | "increase":
            return wish.direction
        case "opposite":
            return _OPPOSITE.get(carried)
        case None if not (wish.analysis and wish.target):
            return carried
    return None
