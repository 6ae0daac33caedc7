"""Reads sizes, units and thresholds, and notices the limits that cannot be honoured."""

from collections.abc import Sequence

from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.understanding.terms import MEASURES, Term, near, said, values

_HECTARES_IN: dict[str, float] = {str(unit): size for unit, size in HECTARES_IN.items()}
_CONFIDENT = 0.8


def patch_size(terms: Sequence[Term]) -> str | None:
    if near(terms, 0).key in ("is", "was") and near(terms, 1).has("pronoun"):
        return None  # "Is that significant?" sets no filter.
    stated, denied = values(terms, "size"), values(terms, "size", negated=True)
    if ("major" in stated and "all" not in stated) or "all" in denied:
        return "major"
    return "all" if stated or denied else None


def patch_bounds(terms: Sequence[Term]) -> dict[str, float]:
    """Sizes of patch in hectares, `over` or `under`. "Was it over 40 ha?" only asks for a total."""
    if _checks_a_figure(terms):
        return {}
    found = {}
    for i, term in enumerate(terms):
        amount = _amount(near(terms, i - 1))
        if not term.has("unit") or not amount:
            continue
        beside = [near(terms, j) for j in (i - 2, i + 1, i + 2)]
        side = next(iter(values(beside, "bound")), "over" if values(terms, "size") else None)
        if near(terms, i - 3).has("number") and near(terms, i - 2).key in ("and", "to"):
            side = "under"  # Between 1 and 5 ha.
        elif side == "under" and (
            values(terms[:i], "negation") or "previous" in values(terms, "negation")
        ):
            side = "over"
        if side:
            found[side] = amount * _HECTARES_IN[term.tags["unit"]]
    return found


def _checks_a_figure(terms: Sequence[Term]) -> bool:
    return bool(values(terms, "check")) and not (values(terms, "patches") or values(terms, "size"))


def bare_units(terms: Sequence[Term]) -> list[str]:
    """Those that are asked for, rather than part of a figure."""
    return values((t for i, t in enumerate(terms) if not _amount(near(terms, i - 1))), "unit")


def threshold(terms: Sequence[Term]) -> float | None:
    """A value of the index: "threshold 0.3", "fell by 0.3", "NDVI above 0.6"."""
    if confidence(terms):
        return None
    stated, moves = values(terms, "threshold"), values(terms, "direction")
    for i, term in enumerate(terms):
        number, before = number_in(term), near(terms, i - 1)
        if not number or number > 2 or near(terms, i + 1).has(*MEASURES):
            continue
        exceeds = before.tags.get("bound") == "over" or (moves and before.key in ("by", "of"))
        # In a change, "NDVI was above 0.5" is a level, and no movement.
        level = near(terms, i - 2).key in ("was", "were") and near(terms, i + 1).has("role")
        if stated or (exceeds and number < 1 and not level):
            return number
    return None


def confidence(terms: Sequence[Term]) -> float | None:
    """The least that is wanted, from 0 to 1: "above 80% confidence", "the confident ones"."""
    if not values(terms, "number"):
        # A "sure" that opens a turn only agrees.
        picks = any(term.key in ("ones", "only") for term in terms)
        asks = any(term.key.startswith(("how", "are you")) for term in terms)
        return _CONFIDENT if picks and not asks and values(terms[1:], "confidence") else None
    for i, term in enumerate(terms):
        number, after = number_in(term), near(terms, i + 1)
        around = terms[max(i - 4, 0) : i + 4]
        if not number or number > 100 or after.has("unit", "span", "month"):
            continue
        # "Are you 100% sure?" sets no limit, and a greatest confidence cannot be honoured.
        asks = any(word.key == "you" for word in terms[:2])
        under = "under" in values(around, "bound") and not values(terms[:i], "negation")
        if any(word.has("confidence") for word in around) and not (asks or under):
            return number / 100 if number > 1 or after.has("aspect") else number
    return None


def unread_limit(terms: Sequence[Term]) -> str:
    """The words of a limit or unit that was not read: "over 2 bigha", "a stricter threshold"."""
    if confidence(terms):
        return ""
    read = threshold(terms)
    filters = not _checks_a_figure(terms) and any(t.has("patches", "target") for t in terms)
    for i, term in enumerate(terms):
        before, second, third = near(terms, i - 1), near(terms, i + 1), near(terms, i + 2)
        if term.has("other_unit") and before.has("number", "preposition", "aspect"):
            return said([before, term] if before.has("number") else [term])
        if term.tags.get("threshold") == "noun" and not read:
            around = terms[max(i - 2, 0) : i + 3]
            if any(word.has("number", "adjustment") for word in around):
                return said(around)
        limits = term.has("bound") and number_in(second) not in (None, read)
        taken = second.has("year") or third.has("unit", "other_unit", "span", "month", "patches")
        if filters and limits and not taken:
            return said([term, second, third] if third.has(*MEASURES) else [term, second])
    return ""


def _amount(term: Term) -> float | None:
    return 1.0 if term.key in ("a", "an") else number_in(term)


def number_in(term: Term) -> float | None:
    """A comma before exactly three digits parts thousands, and is otherwise a decimal point."""
    whole, *groups = term.tags.get("number", "").split(",")
    digits = ("" if all(len(group) >= 3 for group in groups[-1:]) else ".").join([whole, *groups])
    return float(digits) if digits.replace(".", "", 1).isdecimal() and len(digits) < 16 else None
