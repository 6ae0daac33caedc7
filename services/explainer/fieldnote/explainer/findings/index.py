"""The state of an index, or its change."""

from collections.abc import Iterator

from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import Extent
from fieldnote.explainer.findings.result import Account, Result

_NO_SINGLE_TREES = (
    "I cannot follow single trees from date to date, so this is an area of all vegetation. "
    "I can count them on one date."
)


def write(result: Result) -> Account:
    ways = result.directions if result.is_change else [None]
    extents = [Extent(result, direction) for direction in ways]
    if found := [_finding(result, extent) for extent in extents if extent.patches]:
        paragraphs = [found[0], *(f"Meanwhile, {other}" for other in found[1:])]
        paragraphs += [f"I found no {e.name}{result.size_rule}." for e in extents if not e.patches]
    else:
        paragraphs = [_nothing(result)]
    if result.request.aspect == "summary":
        paragraphs[-1] += f" {_means(result)}"
    certainty = (
        f"The figures follow exactly from a rule on {result.analysis.index}, with no model. "
        "Another threshold or other dates would move them."
    )
    caveat = _NO_SINGLE_TREES if result.request.cover == "trees" else ""
    return Account(paragraphs, certainty, list(_notes(result)), caveat=caveat)


def _finding(result: Result, extent: Extent) -> str:
    verb = f"{extent.name}d on" if extent.name else "covered"
    return f"{result.rules.target} {verb} {extent.tell()}"


def _nothing(result: Result) -> str:
    what = result.rules.target
    if result.is_change:
        what = f"{what} {result.request.direction or 'change'}"
    if result.size_rule:
        what = f"patch of {what}{result.size_rule}"
    return f"I found no {what} in {result.seen}."


def _means(result: Result) -> str:
    index, measures = result.analysis.index, result.measures
    if not result.is_change:
        return f"Mean {index} is {measures['mean']:.2f}."
    return f"Mean {index} went from {measures['mean_before']:.2f} to {measures['mean_after']:.2f}."


def _notes(result: Result) -> Iterator[str]:
    rules, request, index = result.rules, result.request, result.analysis.index
    threshold = figures.number(rules.threshold)
    if not result.is_change:
        yield f"I counted pixels with {index} of at least {threshold}."
        return
    moved = {"decrease": "fell", "increase": "rose", None: "moved"}[request.direction]
    floor = f" and was at least {rules.min_index:g} on the higher date"
    yield (
        f"I counted pixels whose {index} {moved} by {threshold} or more"
        f"{floor if rules.min_index > -1 else ''}."
    )
    if not request.scene_ids and request.direction != "increase":
        yield "Felling, harvest, fire and drought all look like a decrease."
