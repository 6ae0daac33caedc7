"""Completes a wish from what was asked and answered before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from fieldnote.common.contracts.focus import Timing, Visit, Wish
from fieldnote.common.contracts.requests import (
    ImageryRequest,
    Interpretation,
    Period,
    RegionName,
    Unit,
)
from fieldnote.common.vocabulary.analyses import find_analysis
from fieldnote.understanding.periods import year_of
from fieldnote.understanding.tasks import Task, basis_of, task_of, within_cover
from fieldnote.understanding.wishes import SNAPSHOTS

_FIRST_IMAGERY = date(1900, 1, 1)


@dataclass(frozen=True)
class Preferences:
    unit: Unit | None = None
    major_ha: float | None = None
    usual_place: RegionName | None = None


@dataclass(frozen=True)
class History:
    visits: Sequence[Visit]
    """Of single results, not of comparisons."""
    answered: Mapping[UUID, Interpretation]
    preferences: Preferences


@dataclass(frozen=True)
class Completion:
    request: ImageryRequest
    stated: ImageryRequest
    """The same, without the dates that came from an answer: they suit no other place."""


def complete(wish: Wish, history: History) -> Completion | None:
    """None if neither the wish nor the conversation says what to measure."""
    visits, answered, preferences = history.visits, history.answered, history.preferences
    wish = within_cover(wish, visits)
    basis = basis_of(wish, visits)
    earlier = basis.request if basis else None
    task = task_of(wish, earlier)
    if task is None:
        return None
    # A least confidence that cannot be applied is answered with how sure the result is.
    unheeded = wish.confidence and task.analysis != "detect"
    stated = ImageryRequest(
        **task._asdict(),
        region=wish.region,
        region_source=wish.region_source,
        unit=wish.unit or preferences.unit or "hectares",
        aspect="certainty" if unheeded else wish.aspect or "summary",
        narrowed_by=wish.narrowed_by,
    )
    same_place = basis is not None and basis.request.region == wish.region
    shown = answered.get(basis.inquiry_id) if basis and same_place else None
    alike = earlier if earlier and _one_date(earlier) == _one_date(stated) else None
    timing = wish.timings[0] if wish.timings else None

    # A new trend wants every date there is, and not only those between the ends of a change.
    starts_trend = earlier and task.analysis == "trend" != earlier.analysis
    periods, pins = _dates(
        timing, stated, None if starts_trend else alike, None if starts_trend else shown
    )
    counted = earlier and (earlier.analysis, earlier.target) == ("detect", task.target)
    if earlier and (counted or (same_place and _one_date(stated))) and not (alike or timing):
        # A count after a change, and "how many are new?" after a count, share the stated end.
        periods = {"end": earlier.end}
    if same_place and not (alike or timing) and (left := _change_left(stated, visits)):
        periods, pins = _dates(None, stated, left.request, answered.get(left.inquiry_id))
    if not (alike or timing) and (ends := _two_looks(stated, history)):
        periods, pins = {"start": ends[0], "end": ends[1]}, {}
    moved = not same_place or timing is not None
    same_task = alike and alike.target == task.target and not (moved and wish.target)
    varied = alike if same_task else None
    threshold = _threshold(wish, task, varied.threshold if varied else None)
    if task.analysis == "detect":
        # What a user calls major is a patch of land, far larger than any roof.
        preferences = replace(preferences, major_ha=None)
    filters = _sizes(wish, varied, moved, preferences) | {"threshold": threshold}
    stated = stated.model_copy(update=periods | filters)
    if stated.aspect == "where" and "scene_ids" not in pins:
        # A new result comes as a summary, which also says where. Detail is for the follow-up.
        stated = stated.model_copy(update={"aspect": "summary"})
    return Completion(stated.model_copy(update=pins), stated)


def _one_date(request: ImageryRequest) -> bool:
    return request.analysis in SNAPSHOTS


def _two_looks(request: ImageryRequest, history: History) -> list[Period]:
    """After one look at each of two dates, a change is between those."""
    here = [visit for visit in history.visits if visit.request.region == request.region]
    looks = [visit for visit in here[-2:] if _one_date(visit.request)]
    times = {_time_of(visit, history) for visit in looks}
    ends = sorted(filter(None, times), key=lambda period: period.first)
    alike = len({(visit.request.analysis, visit.request.target) for visit in looks}) == 1
    apart = len(ends) == 2 and _in_order(*ends)
    return ends if request.analysis == "change" and alike and apart else []


def _time_of(look: Visit, history: History) -> Period | None:
    """The side of a comparison has no answer of its own."""
    shown = history.answered.get(look.inquiry_id)
    return _day(shown.dates[-1]) if shown and shown.dates else look.request.end


def _change_left(request: ImageryRequest, visits: Sequence[Visit]) -> Visit | None:
    """The change that counts in this place have interrupted, unless they moved its end."""
    if request.analysis != "change":
        return None
    ends: set[Period | None] = set()
    for visit in reversed(visits):
        earlier = visit.request
        if earlier.region != request.region:
            break
        if earlier.analysis == "change":
            return visit if ends <= {earlier.end} else None
        ends.add(earlier.end)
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
        known = find_analysis(request.analysis, request.target)
        if shown and reusable and not (known and not known.takes(len(shown.scene_ids))):
            return kept, {"scene_ids": shown.scene_ids}
        return kept, {}
    if timing.earlier:
        return _earlier(days), {}
    if timing.years_later:
        years = [year_of(day.year + timing.years_later) for day in days]
        if years:
            start = None if _one_date(request) or len(years) == 1 else years[0]
            return {"start": start, "end": years[-1]}, {}
        return kept, {}
    if _one_date(request):
        return {"end": timing.during or timing.end or timing.start, "oldest": timing.oldest}, {}
    if len(days) > 1 and timing.replaces in (days[0].year, days[-1].year):
        part = "start" if timing.replaces == days[0].year else "end"
        return _span(Timing.model_validate({part: timing.during}), kept, days)
    if timing.corrects and alike and alike.start:
        # "Sorry, 2021" corrects the only date that was stated, or the one that keeps their order.
        part = "end" if alike.end and _in_order(alike.start, timing.during) else "start"
        return {"start": alike.start, "end": alike.end, part: timing.during}, {}
    if timing.during:
        start = timing.during if request.analysis == "trend" else None
        return {"start": start, "end": timing.during}, {}
    return _span(timing, kept, days)


def _earlier(days: Sequence[date]) -> dict[str, Any]:
    """Before a change is its first date, and before one date is the latest scene that is older."""
    if not days:
        return {"oldest": True}
    if len(days) > 1:
        return {"end": _day(days[0])}
    return {"end": Period(first=_FIRST_IMAGERY, last=days[0] - timedelta(days=1))}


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


def _threshold(wish: Wish, task: Task, kept: float | None) -> float | None:
    """It is a confidence in a count and a value of an index, and means nothing elsewhere."""
    if task.analysis == "detect":
        stated = wish.confidence or (wish.threshold if (wish.threshold or 1) < 1 else None)
        return stated or (None if wish.size == "all" else kept)
    known = find_analysis(task.analysis, task.target)
    return None if known and not known.index else wish.threshold or kept


def _sizes(
    wish: Wish, varied: ImageryRequest | None, moved: bool, preferences: Preferences
) -> dict[str, Any]:
    """Stated figures follow a variation, so that results compare. "Major" belongs to one result."""
    if wish.min_patch_ha:
        return {"min_patch_ha": wish.min_patch_ha}
    if wish.size == "major":
        return {"major_only": True, "min_patch_ha": preferences.major_ha}
    if varied and wish.size is None and not (moved and varied.major_only):
        return {"major_only": varied.major_only, "min_patch_ha": varied.min_patch_ha}
    return {}
