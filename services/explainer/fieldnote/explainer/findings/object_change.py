"""Things that are new or gone between two dates."""

from fieldnote.common.contracts.evidence import Direction
from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import Extent
from fieldnote.explainer.findings.objects import track_record
from fieldnote.explainer.findings.result import Account, Result

_FATES: dict[Direction, str] = {"increase": "new", "decrease": "gone"}


def write(result: Result) -> Account:
    things, measures = result.rules.target, result.measures
    first, *others = (_side(result, way, things) for way in _FATES if way in result.directions)
    paragraphs = [first, *(other[0].upper() + other[1:] for other in others)]
    if not any(measures[f"{_FATES[way]}_count"] for way in result.directions):
        fates = " or ".join(_FATES[way] for way in _FATES if way in result.directions)
        none = f"I found no {things}{result.size_rule} that are {fates} in {result.seen}."
        paragraphs = [none]
    notes = [f"I kept only changes{result.confidence_rule}."] if result.confidence_rule else []
    if result.request.aspect in ("summary", "count", "certainty"):
        notes.append(
            f"I counted {figures.count(measures['count_before'], things)} on the first date and "
            f"{measures['count_after']:,.0f} on the second. Counts vary with light and angle, so "
            "I do not subtract them: one is new or gone only if the other date clearly lacks it."
        )
    certainty = f"Each rests on the model's look at both dates. {track_record(result.card, things)}"
    return Account(paragraphs, certainty, notes, "there may be more")


def _side(result: Result, direction: Direction, things: str) -> str:
    fate, extent = _FATES[direction], Extent(result, direction)
    count = result.measures[f"{fate}_count"]
    if not count:
        return f"no {things}{result.size_rule} are {fate}."
    if direction == "increase":
        found = f"I found {figures.count(count, things, 'new')}{result.size_rule}, covering"
    else:
        are = "is gone. It" if count == 1 else "are gone. They"
        found = f"{figures.count(count, things)}{result.size_rule} {are} covered"
    found += f" {result.size(extent.hectares)}"
    found += f" ({figures.percent(extent.percent)} of {result.seen})."
    if result.unfiltered:
        whole = result.unfiltered.measures[f"{fate}_count"]
        found += f" With the smaller ones, the count is {whole:,.0f}."
    return found + extent.where("The largest")
