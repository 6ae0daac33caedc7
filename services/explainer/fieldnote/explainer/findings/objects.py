"""Things counted on one date."""

from fieldnote.common.contracts.evidence import Patch
from fieldnote.common.contracts.models import ModelCard
from fieldnote.explainer import figures
from fieldnote.explainer.findings.result import PATCHES_LISTED, Account, Result


def write(result: Result) -> Account:
    things, least = result.rules.target, result.rules.threshold
    sure = f" with a confidence of at least {figures.percent(100 * least)}" if least else ""
    kept = result.size_rule + sure
    if count := result.measures["count"]:
        found = f"I found {figures.count(count, things)}{kept}{_ground(result)}."
        found += _with_smaller(result) + _expectation(result) + _where(result)
    else:
        found = f"I found no {things}{kept} in {result.seen}."
    notes = []
    if result.request.aspect in ("summary", "certainty"):
        notes.append(_confidence(result))
    return Account([found], track_record(result.card, things), notes, "there may be more")


def track_record(card: ModelCard, things: str) -> str:
    if not card.expected.keys() >= {"precision", "recall"}:
        return f"The {card.name} model came with no scores, so I cannot say how often it errs."
    recall, precision = (figures.rate(card.expected[score]) for score in ("recall", "precision"))
    return (
        f"On imagery that it did not learn from, the model found {recall} of the {things}, and "
        f"{precision} of what it found was right. It may do worse on unlike ground, so check the "
        "map."
    )


def _has_sizes(result: Result) -> bool:
    return result.card.output != "points"


def _ground(result: Result) -> str:
    measures, aspect = result.measures, result.request.aspect
    if not _has_sizes(result):
        unknown = ". I mark each with a point, so I cannot say how much ground they cover"
        return f" in {result.seen}{unknown if aspect == 'percent' else ''}"
    if aspect == "count":
        return ""
    size = result.size(measures["area_ha"])
    share = f"{figures.percent(measures['area_percent'])} of {result.seen}"
    return f", covering {share}: {size}" if aspect == "percent" else f", covering {size} ({share})"


def _with_smaller(result: Result) -> str:
    if not result.unfiltered or not _has_sizes(result):
        return ""
    return f" With the smaller ones, the count is {result.unfiltered.measures['count']:,.0f}."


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
    if result.measures["count"] == 1 and patches:
        return f" It is {_point(patches[0])}."
    sectors = result.sectors("count_{}")
    parts = [f"{count:,.0f} in the {sector}" for count, sector in sectors]
    spread = f" I count {figures.listing(parts)}." if parts else ""
    if aspect == "summary" and sectors:
        spread = f" The {sectors[0][1]} has the most ({sectors[0][0]:,.0f})."
    if _has_sizes(result):
        return spread + result.largest(patches, "The largest")
    listed = "".join(f"\n- {_point(patch)}" for patch in patches[:PATCHES_LISTED])
    return spread + (f" Some of them:{listed}" if listed and aspect == "where" else "")


def _point(patch: Patch) -> str:
    return f"in the {patch.position}, at {figures.point(patch.latitude, patch.longitude)}"


def _confidence(result: Result) -> str:
    mean = result.measures.get("mean_confidence")
    return "" if mean is None else f"The model's mean confidence is {figures.rate(mean)}."
