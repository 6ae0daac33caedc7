"""Completes a wish from what was asked and answered before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.contracts.focus import Timing, Visit, Wish
from fieldnote.common.contracts.requests import ImageryRequest, Interpretation, Period, Unit
from fieldnote.understanding.periods import year_of
from fieldnote.understanding.wishes import SNAPSHOTS

_OBJECTS = ("buildings", "vehicles", "trees")
_OPPOSITE: dict[Direction | None, Direction] = {"decrease": "increase", "increase": "decrease"}


@dataclass(frozen=True)
class Preferences:
    unit: Unit | None = None
    major_ha: float | None = None


@dataclass(frozen=True)
class Completion:
    request: ImageryRequest
    stated: ImageryRequest
    """The same, without the dates that came from an answer: they suit no other place."""


def complete(
    wish: Wish,
    visits: Sequence[Visit],
    answered: Mapping[UUID, Interpretation],
    preferences: Preferences,
) -> Completion | None:
    """None if neither the wish nor the conversation says what to measure."""
    basis = _basis(wish, visits)
    earlier = basis.request if basis else None
    task = _task(wish, earlier)
    if task is None:
        return None
    analysis, target = task
    stated = ImageryRequest(
        analysis=analysis,
        target=target,
        direction=_direction(wish, earlier, target) if analysis == "change" else None,
        region=wish.region,
        region_source=wish.region_source,
        unit=wish.unit or preferences.unit or "hectares",
        aspect=wish.aspect or "summary",
    )
    same_place = basis is not None and basis.request.region == wish.region
    shown = answered.get(basis.inquiry_id) if basis and same_place else None
    alike = earlier if earlier and _one_date(earlier) == _one_date(stated) else None
    timing = wish.timings[0] if wish.timings else None

    periods, pins = _dates(timing, stated, alike, shown)
    moved = not same_place or timing is not None
    varied = alike if alike and alike.target == target and not (moved and wish.target) else None
    stated = stated.model_copy(update=periods | _filters(wish, varied, moved, preferences))
    if stated.aspect == "where" and "scene_ids" not in pins:
        # A new result comes as a summary, which also says where. Detail is for the follow-up.
        stated = stated.model_copy(update={"aspect": "summary"})
    return Completion(stated.model_copy(update=pins), stated)


def _basis(wish: Wish, visits: Sequence[Visit]) -> Visit | None:
    """The request that this one varies: the latest, or the one that it returns to."""
    followed = [visit for visit in visits if visit.request.analysis != "compare"]
    if wish.target and followed and followed[-1].request.target != wish.target:
        for visit in reversed(followed):
            if (visit.request.target, visit.request.region) == (wish.target, wish.region):
                return visit
    return followed[-1] if followed else None


def _task(wish: Wish, earlier: ImageryRequest | None) -> tuple[str, str | None] | None:
    analysis = wish.analysis or (earlier.analysis if earlier else None)
    target = wish.target or (earlier.target if earlier else None)
    if analysis == "landcover" and not wish.target:
        return analysis, None
    if analysis == "compare" and (target or earlier or wish.region):
        return analysis, target
    if target is None:
        return ("trend", "vegetation") if analysis == "trend" else None
    timing = wish.timings[0] if wish.timings else Timing()
    spans = timing.onwards or ((timing.start or timing.oldest) and (timing.end or timing.latest))
    new_objects = wish.target in _OBJECTS and not (earlier and earlier.target == target)
    if new_objects and wish.aspect in ("count", "amount") and not wish.analysis:
        return "detect", target
    if analysis in (None, *SNAPSHOTS):
        snapshot = "detect" if target in _OBJECTS else "state"
        analysis = "change" if spans else snapshot
    if target == "any" and analysis != "change":
        return "landcover", None
    return str(analysis), "vegetation" if target == "trees" and analysis != "detect" else target


def _one_date(request: ImageryRequest) -> bool:
    return request.analysis in SNAPSHOTS


def _direction(wish: Wish, earlier: ImageryRequest | None, target: str | None) -> Direction | None:
    carried = earlier.direction if earlier and earlier.target == target else None
    match wish.direction:
        case "decrease" | "increase":
            return wish.direction
        case "opposite":
            return _OPPOSITE.get(carried)
        case None if not (wish.analysis and wish.target):
            return carried
    return None


def _dates(
    timing: Timing | None,
    request: ImageryRequest,
    alike: ImageryRequest | None,
    shown: Interpretation | None,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The periods that the user has stated, and what the earlier answer pins down."""
    kept = {"start": alike.start, "end": alike.end, "oldest": alike.oldest} if alike else {}
    days = shown.dates if shown else ()
    if timing is None:
        reusable = shown and alike and (alike.analysis == "trend") == (request.analysis == "trend")
        return kept, {"scene_ids": shown.scene_ids} if shown and reusable else {}
    if timing.years_later:
        years = [year_of(day.year + timing.years_later) for day in days]
        if years:
            start = None if _one_date(request) or len(years) == 1 else years[0]
            return {"start": start, "end": years[-1]}, {}
        return kept, {}
    if _one_date(request):
        return {"end": timing.during or timing.end or timing.start, "oldest": timing.oldest}, {}
    if timing.during:
        start = timing.during if request.analysis == "trend" else None
        return {"start": start, "end": timing.during}, {}
    return _span(timing, kept, days)


def _span(
    timing: Timing, kept: Mapping[str, Any], days: Sequence[date]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """An end that the turn leaves alone stays where it was, unless the other end passes it."""
    first, last = (_day(days[0]), _day(days[-1])) if days else (None, None)
    if timing.onwards:
        return {"end": timing.end}, {"start": last}
    periods = {"start": timing.start, "end": timing.end, "oldest": timing.oldest}
    moves_start, moves_end = timing.start or timing.oldest, timing.end or timing.latest
    if moves_start and moves_end:
        return periods, {}
    if moves_end:
        if _in_order(first or kept.get("start"), timing.end):
            periods |= {"start": kept.get("start"), "oldest": kept.get("oldest", False)}
            return periods, {"start": first} if first else {}
    elif _in_order(timing.start, last or kept.get("end")):
        return periods | {"end": kept.get("end")}, {"end": last} if last else {}
    elif len(days) == 1:
        # One date is compared with a later one.
        return {"end": timing.start}, {"start": first}
    return periods, {}


def _day(day: date) -> Period:
    return Period(first=day, last=day)


def _in_order(start: Period | None, end: Period | None) -> bool:
    return start is None or end is None or start.last < end.first


def _filters(
    wish: Wish, varied: ImageryRequest | None, moved: bool, preferences: Preferences
) -> dict[str, Any]:
    """Stated figures follow a variation, so that results compare. "Major" belongs to one result."""
    filters: dict[str, Any] = {"threshold": wish.threshold or (varied and varied.threshold)}
    if wish.min_patch_ha:
        return filters | {"min_patch_ha": wish.min_patch_ha}
    if wish.size == "major":
        return filters | {"major_only": True, "min_patch_ha": preferences.major_ha}
    if varied and wish.size is None and not (moved and varied.major_only):
        return filters | {"major_only": varied.major_only, "min_patch_ha": varied.min_patch_ha}
    return filters
