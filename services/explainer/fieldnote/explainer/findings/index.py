"""The state of an index, or its change."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from fieldnote.common.contracts.evidence import Direction
from fieldnote.explainer import figures
from fieldnote.explainer.findings import grades
from fieldnote.explainer.findings.extents import Extent
from fieldnote.explainer.findings.result import Account, Result
from fieldnote.explainer.findings.suggestion import Fact

_NO_SINGLE_TREES = (
    "I cannot follow single trees from date to date, so this is an area of all vegetation. "
    "I can count them on one date."
)
_WORDS = tomllib.loads(files(__package__).joinpath("indices.toml").read_text(encoding="utf-8"))


class _Words(NamedTuple):
    found: str
    none: str
    what: str
    doubt: str = ""


def write(result: Result) -> Account:
    words = _WORDS[result.rules.target]
    told = [(Extent(result, way), _Words(**words[way or "state"])) for way in _ways(result)]
    found = [f"{w.found} {e.tell(grades.tell(e))}" for e, w in told if e.patches]
    paragraphs = [*found[:1], *(f"Meanwhile, {other}" for other in found[1:])]
    if absent := " or ".join(w.none for e, w in told if not e.patches):
        sized = f"patch of {absent}{result.size_rule}" if result.size_rule else absent
        paragraphs.append(f"I found no {sized}{'' if found else f' in {result.seen}'}.")
    if result.request.aspect == "summary":
        paragraphs.append(f"{_water(result)}{_means(result)}")
    certainty = (
        f"The figures follow exactly from a rule on {result.analysis.index}, with no model. "
        "Another threshold or other dates would move them."
    )
    doubts = [w.doubt for e, w in told if e.patches and _is_new(result)]
    notes = [_rule(result), *doubts[:1]]
    facts = [f for e, w in told for f in e.facts(w.what)] + list(_further_facts(result))
    caveat = _NO_SINGLE_TREES if result.request.cover == "trees" else ""
    return Account(paragraphs, certainty, notes, caveat=caveat, facts=facts)


def _ways(result: Result) -> Sequence[Direction | None]:
    """A decrease is told first, but for water, where it is whichever is larger."""
    if not result.is_change:
        return [None]
    if result.rules.target == "water":
        return sorted(result.directions, key=lambda way: -result.measures[f"{way}_ha"])
    return result.directions


def _is_new(result: Result) -> bool:
    """A follow-up on the same scenes need not hear the doubts again."""
    return not result.request.scene_ids or result.rules.target != "vegetation"


def _water(result: Result) -> str:
    if "water_before_ha" not in result.measures:
        return ""
    before, after = (result.area(result.measures[f"water_{w}_ha"]) for w in ("before", "after"))
    return f"Open water covered {before} before and {after} after. "


def _means(result: Result) -> str:
    index, measures = result.analysis.index, result.measures
    if not result.is_change:
        return f"Mean {index} is {measures['mean']:.2f}."
    return f"Mean {index} went from {measures['mean_before']:.2f} to {measures['mean_after']:.2f}."


def _further_facts(result: Result) -> Iterator[Fact]:
    index, measures = result.analysis.index, result.measures
    if not result.is_change:
        yield Fact(f"mean {index}", "index", measures["mean"])
        return
    yield Fact(f"mean {index} on the second date", "index", measures["mean_after"])
    yield Fact(f"mean {index} on the first date", "index", measures["mean_before"])
    yield Fact("its change", "index", abs(measures["mean_after"] - measures["mean_before"]))
    yield from grades.facts(result)


def _rule(result: Result) -> str:
    rules, analysis = result.rules, result.analysis
    threshold = figures.number(rules.threshold)
    if not result.is_change:
        return f"I counted pixels whose {analysis.index} is {analysis.side} {threshold}."
    moved = {"decrease": "fell", "increase": "rose", None: "moved"}[result.request.direction]
    floor = f" and was at least {rules.min_index:g} on the higher date"
    return (
        f"I counted pixels whose {analysis.index} {moved} by {threshold} or more"
        f"{floor if rules.min_index > -1 else ''}."
    )
