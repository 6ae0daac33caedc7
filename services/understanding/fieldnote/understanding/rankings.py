"""Reads an order that is asked for, and whether it is of a region's zones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from fieldnote.common.contracts.focus import Wish
from fieldnote.common.contracts.requests import ImageryRequest, Ranking
from fieldnote.understanding import amounts, vocabulary
from fieldnote.understanding.terms import MEASURES, Term, near, values

_MOST_RANKED = 1000


def mark_groups(terms: Sequence[Term]) -> list[Term]:
    """In "the greenest block" and "each compartment", the last word names no place."""
    return [_as_group(terms, i) if term.has("zone") else term for i, term in enumerate(terms)]


def _as_group(terms: Sequence[Term], i: int) -> Term:
    term, after, lead = terms[i], near(terms, i + 1), terms[max(i - 3, 0) : i]
    while lead and lead[-1].has("number") and not lead[-1].has("year"):
        lead = lead[:-1]
    picks = near(lead, len(lead) - 1).has("each", "choosing", "rank", "ordering", "comparing")
    among = term.plural and any(word.has("choosing", "rank", "ordering") for word in lead)
    # Of the four blocks, which...
    among = among or (term.plural and _opens_with_of(terms, i) and bool(values(terms, "choosing")))
    wise = any(word.key == "wise" or word.has("each") for word in terms[i + 1 : i + 3])
    plainly = term.tags["zone"] == "asked" and not near(terms, i - 1).has("which", "ordinal")
    labelled = after.has("number") and not after.has("year")
    if (picks or among or wise or (plainly and term.key != "zone")) and not labelled:
        return replace(term, tags={"zone": term.tags["zone"]})
    return replace(term, tags={tag: value for tag, value in term.tags.items() if tag != "zone"})


def _opens_with_of(terms: Sequence[Term], i: int) -> bool:
    return i < 5 and near(terms, 0).key in ("of", "among", "amongst", "out")


def read_order(terms: Sequence[Term], *, compares: bool) -> dict[str, Any]:
    """The fields of a wish that say what is ranked, and how."""
    top, ends = _top(terms), values(terms, "rank")
    zones = next(iter(values(terms, "zone")), None)
    within = any(term.has("aspect", "size", "patches", "target", "name") for term in terms)
    bare = any(map(is_superlative, terms)) and not within
    orders = bool(top or bare or values(terms, "ordering"))
    if not (zones or compares):
        zones = "if_any" if orders or _of_each(terms) else "none" if _of_whole(terms) else None
    degrees = values(terms, "degree") if values(terms, "choosing") else []
    if not (orders or ((ends or degrees) and (compares or values(terms, "zone")))):
        return {"zones": zones}
    return {"zones": zones} | ranking_in(terms if ends or degrees else (), top)


def ranking_in(terms: Sequence[Term], top: int | None = None) -> dict[str, Any]:
    ends = values(terms, "rank")
    least = ends[0] == "least" if ends else values(terms, "degree")[:1] == ["decrease"]
    return {
        "ranking": Ranking(order="least" if least else "most", top=top),
        "merit": next((end for end in ends if end in ("best", "worst")), None),
    }


def ranking_of(wish: Wish, request: ImageryRequest) -> Ranking | None:
    """The worst has the most of a loss or a flood, and the least of a state."""
    if wish.ranking is None or wish.merit is None:
        return wish.ranking
    welcome = request.direction == "increase" and request.target not in ("water", "buildings")
    more_is_worse = request.analysis == "change" and not welcome
    order = "most" if (wish.merit == "worst") == more_is_worse else "least"
    return wish.ranking.model_copy(update={"order": order})


def _of_each(terms: Sequence[Term]) -> bool:
    """For each of them, for each one, and in the same table."""
    return any(
        (t.key == "each" and near(terms, i + 1).key in ("of", "one", "", "?"))
        or (t.key == "same" and near(terms, i + 1).key in ("table", "format", "breakdown"))
        for i, t in enumerate(terms)
    )


def _of_whole(terms: Sequence[Term]) -> bool:
    pairs = pairwise(terms)
    entire = any(
        a.key in ("whole", "entire") and b.has("area", "feature", "name") for a, b in pairs
    )
    return entire or bool(values(terms, "whole"))


def is_superlative(term: Term) -> bool:
    return term.has("rank") and not term.has("degree", "direction")


def _top(terms: Sequence[Term]) -> int | None:
    """Top 5, the three worst, the 10 compartments that lost most."""
    for i, term in enumerate(terms):
        before, after = near(terms, i - 1), near(terms, i + 1)
        spelt = vocabulary.tags_of(term.key.removeprefix("the "))
        count = amounts.number_in(replace(term, tags=spelt) if term.has("group") else term)
        if not count or not count.is_integer() or count > _MOST_RANKED or term.key == "one":
            continue
        leads = before.has("rank") or before.key == "first"
        if (leads or after.has("rank", "zone")) and not after.has(*MEASURES, "month", "pictures"):
            return int(count)
    return None
