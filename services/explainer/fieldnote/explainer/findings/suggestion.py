"""Whether the evidence bears out a figure that the user put forward, which is never repeated."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.requests import ImageryRequest, Suggestion
from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.explainer import figures

_RIGHT, _CLOSE = 0.02, 0.1
"""Shares of the true figure."""
_INDEX_ROUNDING = 0.005

Kind = Literal["area", "percent", "count", "index"]
Fit = Literal["right", "close", "too high", "too low"]

_VERDICTS: dict[Fit, str] = {
    "right": "The evidence bears your figure out",
    "close": "Your figure is close, but not exact",
    "too high": "The evidence does not bear your figure out, as it is too high",
    "too low": "The evidence does not bear your figure out, as it is too low",
}
_SHARED: dict[str, tuple[str, Kind]] = {
    "overlap_ha": ("the overlap", "area"),
    "overlap_percent_of_first": ("the overlap's share of the first result", "percent"),
    "overlap_percent_of_second": ("the overlap's share of the second result", "percent"),
    "first_count_within": ("the count that stands on the second result", "count"),
    "second_count_within": ("the count that stands on the first result", "count"),
}


class Fact(NamedTuple):
    name: str
    """It starts a sentence that goes on "is 3 ha"."""
    kind: Kind
    value: float
    """An area is in hectares."""


def check(
    request: ImageryRequest, facts: Sequence[Fact], measures: Mapping[str, float] | None = None
) -> str:
    """The true figure is named, since the user may have meant another."""
    if (suggested := request.suggested) is None:
        return ""
    if not (alike := [fact for fact in facts if fact.kind == _kind(suggested)]):
        return "I cannot check your figure, since this result has none of its kind."
    foremost, *others = alike
    found, truth = fit(suggested, foremost), _tell(foremost, suggested)
    # One of many figures fits by chance, and nearly any bound holds for some, so that is no yes.
    if found != "right" and not suggested.bound:
        for other in others:
            if fit(suggested, other) == "right":
                return f"It depends on what you mean: {truth}, and {_tell(other, suggested)}."
    hidden = _hidden(suggested, foremost, measures or {}) if found == "too high" else ""
    return f"{_VERDICTS[found]}: {truth}.{hidden}"


def fit(suggested: Suggestion, fact: Fact) -> Fit:
    excess = _value(suggested) - fact.value
    if suggested.bound == "over":
        return "right" if excess < 0 else "too high"
    if suggested.bound == "under":
        return "right" if excess > 0 else "too low"
    slack = {"count": 0, "index": _INDEX_ROUNDING}.get(fact.kind, _RIGHT * abs(fact.value))
    if abs(excess) <= slack:
        return "right"
    if abs(excess) <= _CLOSE * abs(fact.value):
        return "close"
    return "too high" if excess > 0 else "too low"


def facts_of(compared: Evidence) -> list[Fact]:
    """Of each side of a comparison, and of their overlap, which leads where they are unlike."""
    assert compared.comparison, "only a comparison has sides"
    measures, facts = compared.measures, []
    shared = [Fact(*fact, measures[name]) for name, fact in _SHARED.items() if name in measures]
    for side in compared.comparison.standings:
        figured: dict[Kind, tuple[str, float | None]] = {
            "area": ("area", side.area_ha),
            "percent": ("share", side.percent),
            "count": ("count", side.count),
            "index": ("mean", side.mean),
        }
        facts += [
            Fact(f"the {noun} for {side.name}", kind, value)
            for kind, (noun, value) in figured.items()
            if value is not None
        ]
    return [*facts, *shared] if compared.comparison.ranked_by else [*shared, *facts]


def _kind(suggested: Suggestion) -> Kind:
    match suggested.unit:
        case "percent" | "count" | "index" as kind:
            return kind
    return "area"


def _value(suggested: Suggestion) -> float:
    match suggested.unit:
        case "percent" | "count" | "index":
            return suggested.value
        case unit:
            return suggested.value * HECTARES_IN[unit]


def _tell(fact: Fact, suggested: Suggestion) -> str:
    match suggested.unit:
        case "percent":
            figure = figures.percent(fact.value)
        case "count":
            figure = f"{fact.value:,.0f}"
        case "index":
            figure = f"{fact.value:.2f}"
        case unit:
            figure = figures.area(fact.value, unit)
    return f"{fact.name} is {figure}"


def _hidden(suggested: Suggestion, fact: Fact, measures: Mapping[str, float]) -> str:
    unseen_ha = measures.get("region_ha", 0) - measures.get("valid_ha", 0)
    if fact.kind == "area" and 0 < _value(suggested) - fact.value <= unseen_ha:
        return " The difference could lie in the ground that I could not see."
    return ""
