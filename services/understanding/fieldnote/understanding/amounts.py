"""Reads sizes, units and thresholds. No other figure in a turn is kept."""

from collections.abc import Sequence

from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.understanding.terms import Term, near, values

_HECTARES_IN: dict[str, float] = {str(unit): size for unit, size in HECTARES_IN.items()}


def patch_size(terms: Sequence[Term]) -> str | None:
    stated, denied = values(terms, "size"), values(terms, "size", negated=True)
    if ("major" in stated and "all" not in stated) or "all" in denied:
        return "major"
    return "all" if stated or denied else None


def patch_bounds(terms: Sequence[Term]) -> dict[str, float]:
    """Sizes of patch in hectares, `over` or `under`. "Was it over 40 ha?" only asks for a total."""
    if values(terms, "check") and not (values(terms, "patches") or values(terms, "size")):
        return {}
    found = {}
    for i, term in enumerate(terms):
        amount = _amount(near(terms, i - 1))
        if not term.has("unit") or not amount:
            continue
        beside = [near(terms, j) for j in (i - 2, i + 1, i + 2)]
        side = next(iter(values(beside, "bound")), "over" if values(terms, "size") else None)
        if side == "under" and any(word.has("negation") for word in terms[:i]):
            side = "over"
        if side:
            found[side] = amount * _HECTARES_IN[term.tags["unit"]]
    return found


def bare_units(terms: Sequence[Term]) -> list[str]:
    """Those that are asked for, rather than part of a figure."""
    return values((t for i, t in enumerate(terms) if not _amount(near(terms, i - 1))), "unit")


def threshold(terms: Sequence[Term]) -> float | None:
    if not values(terms, "threshold"):
        return None
    numbers = (_number(term) for i, term in enumerate(terms) if not near(terms, i + 1).has("unit"))
    return next((number for number in numbers if number and number <= 2), None)


def _amount(term: Term) -> float | None:
    return 1.0 if term.key in ("a", "an") else _number(term)


def _number(term: Term) -> float | None:
    """A comma before exactly three digits parts thousands, and is otherwise a decimal point."""
    whole, *groups = term.tags.get("number", "").split(",")
    digits = ("" if all(len(group) >= 3 for group in groups[-1:]) else ".").join([whole, *groups])
    return float(digits) if digits.replace(".", "", 1).isdecimal() and len(digits) < 16 else None
