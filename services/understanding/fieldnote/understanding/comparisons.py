"""Reads whether a turn sets things side by side, and which."""

from collections.abc import Sequence
from itertools import pairwise

from fieldnote.understanding.covers import lists_classes
from fieldnote.understanding.halves import ANDS, Pairing, ReadSide, two_periods, two_results
from fieldnote.understanding.rankings import is_superlative
from fieldnote.understanding.terms import EDGE, Term, near, values
from fieldnote.understanding.things import is_thing


def read_pairing(terms: Sequence[Term], read: ReadSide, *, guessed: bool) -> Pairing | None:
    """`guessed`: the classifier takes the turn for a comparison."""
    names = [i for i, term in enumerate(terms) if term.has("name") and not term.negated]
    asked = guessed or "word" in values(terms, "comparing") or bool(values(terms, "overlap"))
    weighs = any(term.has("degree", "rank", "comparison") for term in terms)
    if len({terms[i].regions or terms[i].text for i in names}) > 1:
        sets_apart = any(term.has("ordering", "comparing", "group", "choosing") for term in terms)
        return Pairing("places") if asked or weighs or sets_apart or _lists(terms, names) else None
    if lists_classes(terms):
        return None  # Cropland vs trees vs bare ground.
    if stated := two_results(terms, read, asked) or (
        (asked or weighs) and two_periods(terms, read)
    ):
        return stated
    orders = values(terms, "ordering") and "several" in values(terms, "pronoun")
    among = "at_hand" in values(terms, "group") and "where" in values(terms, "aspect")
    picks = weighs and (among or any(_chooses(terms, i) for i in range(len(terms))))
    chooses = not names and bool(orders or picks)
    if values(terms, "zone"):
        return Pairing("choice") if chooses else None
    if "every" in values(terms, "group") and not names:
        return Pairing("every_place")
    if chooses:
        return _choice(terms)
    return None if _of_dates(terms) else _with_what_came_before(terms, names, asked)


def _with_what_came_before(
    terms: Sequence[Term], names: Sequence[int], asked: bool
) -> Pairing | None:
    points_back = any(
        term.has("comparison") and any(map(_points_back, terms[i:])) for i, term in enumerate(terms)
    )
    if names:
        if asked or points_back or _follows_link(terms, names[0]) or _rivals(terms):
            return Pairing("places")
        return Pairing("more_places") if values(terms, "joining") else None
    apart = "apart" in values(terms, "comparing") and values(terms, "group")
    both = any(_means_both_places(terms, i) for i in range(len(terms)))
    if asked or apart or points_back or both:
        return Pairing("places" if _points_to_a_place(terms) else "results")
    return None


def _points_back(term: Term) -> bool:
    kind_of_place = term.has("feature") and not term.has("target")
    points = term.has("which", "result", "reference", "ordinal") and term.key != "there"
    return points or kind_of_place


def _lists(terms: Sequence[Term], names: Sequence[int]) -> bool:
    """In West Hill and Plot 13. With "or", or a correction between them, only one is meant."""
    between = [term for term in terms[names[0] : names[-1]] if not term.has("name")]
    joins = [term.key in ANDS for term in between]
    only_links = all(t.key in (*ANDS, ",") or t.has("preposition", "postposition") for t in between)
    return any(joins) and only_links


def _chooses(terms: Sequence[Term], i: int) -> bool:
    """As "which one" and "who" do. "Which patch" and "which houses" pick within a result."""
    noun = near(terms, i + 1)
    if terms[i].key in ("where", "who"):
        ends = (t.has("degree", "rank") and not t.has("target", "bound") for t in terms[i:])
        return any(ends) and not (terms[i].key == "where" and any(map(is_superlative, terms)))
    within = noun.has("patches") or (terms[i].key == "which" and is_thing(noun))
    relative = terms[i].key == "which" and near(terms, i - 1).has("patches", "target", "area")
    return terms[i].has("choosing") and not (within or relative)


def _choice(terms: Sequence[Term]) -> Pairing | None:
    noun = next((near(terms, i + 1) for i in range(len(terms)) if _chooses(terms, i)), EDGE)
    of_all = any(map(is_superlative, terms))
    if of_all and not values(terms, "group"):
        if noun.has("timespan"):
            return None  # Only a trend shows every year.
        if noun.key in ("region", "site", "place", "location"):
            return Pairing("every_place")
    return Pairing("choice")


def _of_dates(terms: Sequence[Term]) -> bool:
    """To compare a place with how it was is to look for a change."""
    dated = ("year", "month", "years_ago", "moment", "pictures", "season", "ago")
    past = any(
        term.has("formerly") and near(terms, i + 1).has("mark") for i, term in enumerate(terms)
    )
    past = past and not values(terms, "speaker")  # "What you showed before" is a result.
    of_places = values(terms, "group") and not values(terms, "pictures")
    lone = any(t.has("name") and _follows_link(terms, i) for i, t in enumerate(terms))
    return (past or any(term.has(*dated) for term in terms)) and not (of_places or lone)


def _follows_link(terms: Sequence[Term], i: int) -> bool:
    """Than West Hill, or than in West Hill."""
    before, after = near(terms, i - 1), near(terms, i + 1)
    placed = before.has("preposition") and near(terms, i - 2).has("comparison")
    compares = "word" in values(terms, "comparing") and before.key in ("with", "to")
    behind = after.has("comparison") and not after.has("role")  # In Hindi and Telugu.
    return before.has("comparison") or placed or compares or behind


def _rivals(terms: Sequence[Term]) -> bool:
    """Does West Hill have more? Was it worse here or at West Hill?"""
    if any(a.has("reference", "pronoun") and b.key == "or" for a, b in pairwise(terms)):
        return True
    words = [term for term in terms if not term.has("mark")]
    holds = near(words, len(words) - 2).key in ("have", "has", "lose", "gain", "got", "do")
    return holds and words[-1].has("degree", "rank")


def _points_to_a_place(terms: Sequence[Term]) -> bool:
    return any(
        term.has("area", "feature") and near(terms, i - 1).tags.get("which") in ("previous", "new")
        for i, term in enumerate(terms)
    )


def _means_both_places(terms: Sequence[Term], i: int) -> bool:
    """Count them in both."""
    after = near(terms, i + 1)
    ends = after.has("mark", "area", "postposition", "group", "preposition")
    one_of = near(terms, i - 1).key == "of" and near(terms, i - 2).has("which", "ordinal")
    return (
        terms[i].tags.get("group") == "at_hand"
        and ends
        and not (terms[i].has("choosing") or one_of)
    )
