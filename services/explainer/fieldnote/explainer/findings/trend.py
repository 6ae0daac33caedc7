"""An index over many dates: what it did, and whether that is more than the season."""

from collections.abc import Iterator
from datetime import date
from operator import attrgetter

from fieldnote.common.contracts.inquiries import PlannedScene
from fieldnote.common.contracts.trends import Trend, TrendBreak
from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import Extent
from fieldnote.explainer.findings.result import Account, Result
from fieldnote.explainer.findings.suggestion import Fact

_UNUSUAL_NAMED = 3
_SAME_SHARE = 0.001
_CERTAINTY = (
    "A break must lie beyond what earlier years showed at that time of year, and last two months. "
    "That rules out most early or late seasons, but a drought or another crop can pass it."
)
_UNBROKEN = {
    "season": "follows a season that repeats from year to year, with no lasting break",
    "steady": "held steady, with no lasting break",
    "irregular": "went up and down with no regular season, and with no lasting break",
}


def write(result: Result) -> Account:
    trend = result.evidence.trend
    assert trend, "the method always gives one"
    course = " ".join(filter(None, [_course(result, trend), _extent(result, trend)]))
    paragraphs = [" ".join(_verdict(result, trend)), course, " ".join(_patches(result, trend))]
    notes = [f"I used {figures.count(len(trend.points), 'date')}."]
    if trend.breaks:
        notes.append("The imagery shows when it changed, not why.")
    return Account(paragraphs, _CERTAINTY, notes, facts=list(_facts(result, trend)))


def _verdict(result: Result, trend: Trend) -> Iterator[str]:
    what = f"{_subject(result)} ({result.analysis.index})"
    match trend.verdict:
        case "unknown":
            yield f"I cannot tell a break in {what} from the season: {_why_not(trend)}."
        case "drift":
            slope = result.measures["slope_per_year"]
            way = "fell" if slope < 0 else "rose"
            yield f"{what} {way} gradually, by {abs(slope):.3f} a year at the same season."
        case "break" | "local_break" | "possible_break":
            shows = "may show a break" if trend.verdict == "possible_break" else "shows a break"
            part = " in part of the area" if trend.breaks[0].area_ha else ""
            yield f"{what} {shows}{part}, beyond its usual season."
            yield from (_break(result, each) for each in trend.breaks)
        case unbroken:
            yield f"{what} {_UNBROKEN[unbroken]}."
    if trend.unusual:
        days = figures.listing([_day(result, day) for day in trend.unusual[-_UNUSUAL_NAMED:]])
        most = ", most recently" * (len(trend.unusual) > _UNUSUAL_NAMED)
        yield f"It was briefly far from the usual for the time of year{most} on {days}."


def _why_not(trend: Trend) -> str:
    if (trend.points[-1].day - trend.points[0].day).days < 365:
        return "that takes more than a year of imagery"
    return "too few of the dates have one at the same time of an earlier year"


def _break(result: Result, found: TrendBreak) -> str:
    where = f"On {result.area(found.area_ha)} it" if found.area_ha else "Its mean"
    after, by = (_day(result, day) for day in (found.after, found.by))
    when = f"{'mostly ' * bool(found.area_ha)}between {after} and {by}"
    moved = f"{where} {'fell' if found.size < 0 else 'rose'} by {abs(found.size):.2f}, {when}"
    if found.recovered_by:
        return f"{moved}, and was back to the usual by {_day(result, found.recovered_by)}."
    return f"{moved}." if found.confirmed else f"{moved}, but no later date shows that it lasted."


def _course(result: Result, trend: Trend) -> str:
    first, last = trend.points[0], trend.points[-1]
    usual = "" if last.usual is None else f" (usually {last.usual:.2f} at that time of year)"
    ends = (
        f"Mean {result.analysis.index} was {first.mean:.2f} on the first date and "
        f"{last.mean:.2f} on the last{usual}."
    )
    low, high = (pick(trend.points, key=attrgetter("mean")) for pick in (min, max))
    if {low.day, high.day} <= {first.day, last.day}:
        return ends
    return (
        f"{ends} It was highest {_on(result, high.day)} ({high.mean:.2f}) and lowest "
        f"{_on(result, low.day)} ({low.mean:.2f})."
    )


def _extent(result: Result, trend: Trend) -> str:
    """For water above all, the area says more than the mean."""
    analysis, last = result.analysis, trend.points[-1]
    rule = f"{analysis.index} was {analysis.side} {analysis.level:g}"
    first, most = trend.points[0], max(trend.points, key=attrgetter("area_ha"))
    if not most.area_ha:
        return f"On no date was there any ground where {rule}."
    share = figures.percent(100 * last.area_ha / last.valid_ha)
    now = (
        f"{rule} on {result.area(first.area_ha)} on the first date, and on "
        f"{result.area(last.area_ha)} ({share} of what was seen) on the last"
    )
    # Cloud on the last date lowers its area, and not its share.
    as_much = most.area_ha / most.valid_ha < last.area_ha / last.valid_ha + _SAME_SHARE
    if as_much or most is first:
        return f"{now}."
    return f"{now}; the most seen was {result.area(most.area_ha)}, {_on(result, most.day)}."


def _patches(result: Result, trend: Trend) -> Iterator[str]:
    """Scattered pixels are told of only to one who asks how much, or where."""
    is_unknown = trend.verdict == "unknown"
    if not (trend.breaks or result.request.aspect in ("amount", "percent", "where", "count")):
        return
    for direction in result.directions:
        extent, moved = Extent(result, direction), "fell" if direction == "decrease" else "rose"
        if extent.patches and is_unknown:
            yield f"From the first date to the last, season included, it {moved} on {extent.tell()}"
        elif extent.patches:
            yield f"Over the whole time, pixels {moved} lastingly on {extent.tell()}"


def _facts(result: Result, trend: Trend) -> Iterator[Fact]:
    last, index = trend.points[-1], result.analysis.index
    yield Fact(f"mean {index} on the last date", "index", last.mean)
    for direction in result.directions if trend.breaks else ():
        extent = Extent(result, direction)
        yield Fact(f"the area of lasting {direction}", "area", extent.hectares)
        yield Fact(f"the share of lasting {direction}", "percent", extent.percent)
    yield Fact(f"the area of {_subject(result)} on the last date", "area", last.area_ha)


def _day(result: Result, day: date) -> str:
    """No more exactly than its scene is dated."""
    return figures.day(_scene(result, day))


def _on(result: Result, day: date) -> str:
    return figures.when(_scene(result, day))


def _scene(result: Result, day: date) -> PlannedScene:
    return next(scene for scene in result.plan.scenes if scene.acquired == day)


def _subject(result: Result) -> str:
    return {"built_up": "built-up ground", "burn": "the burn ratio"}.get(
        result.rules.target, result.rules.target
    )
