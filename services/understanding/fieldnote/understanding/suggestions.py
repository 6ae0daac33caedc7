"""Finds a figure that the user puts forward: "it was 40%, wasn't it?"."""

from collections.abc import Sequence
from datetime import date

from fieldnote.common.contracts.requests import Suggestion
from fieldnote.understanding import amounts
from fieldnote.understanding.date_words import join_dates
from fieldnote.understanding.terms import MEASURES, Term, near, values
from fieldnote.understanding.things import is_thing


def read_suggestion(terms: Sequence[Term], today: date) -> Suggestion | None:
    """A figure that sets a limit is none, and nor is either end of a range."""
    limits = (amounts.patch_bounds, amounts.threshold, amounts.confidence, amounts.unread_limit)
    if any(limit(terms) for limit in limits) or values(terms, "lasting"):
        return None
    terms = join_dates(terms, today)
    found = [figure for i in range(len(terms)) if (figure := _figure(terms, i))]
    return found[-1] if found else None


def _figure(terms: Sequence[Term], i: int) -> Suggestion | None:
    term, before, after = terms[i], near(terms, i - 1), near(terms, i + 1)
    if term.has("fraction"):
        value, unit = float(term.tags["fraction"]), "percent" if values(terms, "check") else None
    else:
        number = amounts.number_in(term)
        value, unit = number or 0, None if number is None else _unit(terms, i, number)
    ranges = before.key in ("and", "to") and near(terms, i - 2).has("number")
    if unit is None or ranges or term.negated or after.has("number"):
        return None
    bound = next(iter(values([before, near(terms, i + 2), near(terms, i + 3)], "bound")), None)
    return Suggestion.model_validate({"value": value, "unit": unit, "bound": bound})


def _unit(terms: Sequence[Term], i: int, number: float) -> str | None:
    term, before, after = terms[i], near(terms, i - 1), near(terms, i + 1)
    if after.has("unit"):
        return after.tags["unit"]
    if after.tags.get("aspect") == "percent":
        return "percent"
    ranks = before.has("rank") or after.has("rank", "zone")
    if term.attached and before.key.isalpha():
        return None  # CO2
    if ranks or term.key == "one" or after.has(*MEASURES, "pictures", "result"):
        return None
    checks = values(terms, "check") or values(terms, "speaker")
    if not number.is_integer():
        return "index" if checks and number < 1 else None
    counted = any(is_thing(word) or word.key == "patches" for word in terms[i + 1 : i + 3])
    alone = after.has("mark", "check", "pronoun") and not before.has("role")
    tallied = any(word.key == "counted" for word in terms[max(i - 2, 0) : i])
    return "count" if counted or tallied or (checks and alone) else None
