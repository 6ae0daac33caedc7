"""Things that are new or gone between two dates."""

from collections.abc import Iterator

from fieldnote.common.contracts.evidence import Direction
from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import Extent, area_facts
from fieldnote.explainer.findings.objects import all_alike, track_record
from fieldnote.explainer.findings.result import Account, Result
from fieldnote.explainer.findings.suggestion import Fact

_FATES: dict[Direction, str] = {"increase": "new", "decrease": "gone"}
"""As the measures name them."""
_ADJECTIVES: dict[Direction, str] = {"increase": "new", "decrease": "removed"}


def write(result: Result) -> Account:
    things = result.rules.target
    ways = [way for way in _FATES if way in result.directions]
    found = [_side(result, way, things) for way in ways if _count(result, way)]
    if absent := " or ".join(_ADJECTIVES[way] for way in ways if not _count(result, way)):
        found.append(f"I found no {absent} {things}{result.size_rule} in {result.seen}.")
    certainty = f"Each rests on the model's look at both dates. {track_record(result.card, things)}"
    notes = list(_notes(result, things))
    facts = [fact for way in ways for fact in _facts(result, way, things)]
    return Account(found, certainty, notes, "there may be more", all_alike(result), facts)


def _facts(result: Result, direction: Direction, things: str) -> list[Fact]:
    what = f"of {_ADJECTIVES[direction]} {things}"
    count = Fact(f"the count {what}", "count", _count(result, direction))
    return [count, *area_facts(result, what, Extent(result, direction).hectares)]


def _count(result: Result, direction: Direction) -> float:
    return result.measures[f"{_FATES[direction]}_count"]


def _side(result: Result, direction: Direction, things: str) -> str:
    count, sized, extent = _count(result, direction), result.size_rule, Extent(result, direction)
    if direction == "increase":
        found = f"I found {figures.count(count, things, 'new')}{sized}, covering"
    else:
        are = "is gone. It" if count == 1 else "are gone. They"
        found = f"{figures.count(count, things)}{sized} {are} covered"
    ground = f"{result.size(extent.hectares)} ({figures.percent(extent.percent)} of {result.seen})"
    with_smaller = result.count_with_smaller(f"{_FATES[direction]}_count")
    return f"{found} {ground}.{with_smaller}{extent.where('The largest')}"


def _notes(result: Result, things: str) -> Iterator[str]:
    request, measures = result.request, result.measures
    if result.confidence_rule and (request.threshold or request.aspect == "certainty"):
        yield f"I kept only changes{result.confidence_rule}."
    if request.aspect not in ("summary", "count", "certainty"):
        return
    before, after = measures["count_before"], measures["count_after"]
    at_first = figures.count(before, things)
    yield f"I counted {at_first} on the first date and {after:,.0f} on the second."
    if after - before != _count(result, "increase") - _count(result, "decrease"):
        yield (
            "Counts vary with light and angle, so one is new or gone only if the other date "
            "clearly lacks it."
        )
