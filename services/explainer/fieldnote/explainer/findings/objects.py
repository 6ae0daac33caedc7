"""Things counted on one date."""

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.vocabulary.classes import class_name
from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import area_facts
from fieldnote.explainer.findings.result import Account, Result
from fieldnote.explainer.findings.suggestion import Fact


def write(result: Result) -> Account:
    things, request = result.rules.target, result.request
    kept = (result.size_rule if _has_sizes(result) else "") + result.confidence_rule
    if count := result.measures["count"]:
        found = f"I found {figures.count(count, things)}{kept}{_ground(result)}."
        found += result.count_with_smaller("count") + _expectation(result) + _where(result)
    else:
        found = f"I found no {things}{kept} in {result.seen}."
    notes = []
    if request.aspect in ("summary", "certainty"):
        notes.append(_confidence(result))
    if not _has_sizes(result) and (request.major_only or request.aspect in ("amount", "percent")):
        notes.append("The model marks each with a point, so I know nothing of their size.")
    certainty = track_record(result.card, things)
    return Account(
        [found], certainty, notes, "there may be more", all_alike(result), _facts(result)
    )


def all_alike(result: Result) -> str:
    if result.request.narrowed_by != "kind":
        return ""
    return f"I cannot tell kinds of {result.rules.target} apart, so this covers them all."


def track_record(card: ModelCard, things: str) -> str:
    if not card.expected.keys() >= {"precision", "recall"}:
        return f"The {card.name} model came with no scores, so I cannot say how often it errs."
    recall, precision = (figures.rate(card.expected[score]) for score in ("recall", "precision"))
    return (
        f"On imagery that it did not learn from, the model found {recall} of the {things}, and "
        f"{precision} of what it found was right. It may do worse on unlike ground, so check the "
        "map."
    )


def _facts(result: Result) -> list[Fact]:
    things, measures = class_name(result.rules.target), result.measures
    count = Fact(f"the count of {things}", "count", measures["count"])
    if not _has_sizes(result):
        return [count]
    return [count, *area_facts(result, f"under {things}", measures["area_ha"])]


def _has_sizes(result: Result) -> bool:
    return "marker_ha" not in result.measures


def _ground(result: Result) -> str:
    measures, aspect = result.measures, result.request.aspect
    if not _has_sizes(result):
        return f" in {result.seen}"
    if aspect == "count":
        return ""
    size = result.size(measures["area_ha"])
    share = f"{figures.percent(measures['area_percent'])} of {result.seen}"
    return f", covering {share}: {size}" if aspect == "percent" else f", covering {size} ({share})"


def _expectation(result: Result) -> str:
    """The card's scores hold for all that the model finds, and not for a part of it."""
    low, high = (round(result.measures.get(f"count_{end}", 0)) for end in ("low", "high"))
    filtered = result.rules.threshold or result.rules.min_patch_ha
    if low == high or filtered or result.request.aspect in ("where", "percent"):
        return ""
    return f" Going by the model's tests, the true count is probably {low:,} to {high:,}."


def _where(result: Result) -> str:
    aspect, patches = result.request.aspect, result.evidence.patches
    if aspect not in ("summary", "where"):
        return ""
    sectors = result.sectors("count_{}")
    most, fullest = sectors[0]
    if result.measures["count"] == 1:
        return f" It is {figures.whereabouts(patches[0]) if patches else f'in the {fullest}'}."
    if most == result.measures["count"]:
        spread = f" All are in the {fullest}."
    elif aspect == "where":
        spread = f" I count {figures.listing([f'{n:,.0f} in the {part}' for n, part in sectors])}."
    else:
        spread = f" The {fullest} has the most ({most:,.0f})." if most > sectors[1][0] else ""
    return spread + result.largest(patches, "The largest")


def _confidence(result: Result) -> str:
    mean = result.measures.get("mean_confidence")
    return "" if mean is None else f"The model's mean confidence is {figures.rate(mean)}."
