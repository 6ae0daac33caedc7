"""Reads whether a turn sets things side by side, and what it says of each side."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fieldnote.common.contracts.focus import Comparing, Timing, Wish
from fieldnote.understanding.rankings import is_superlative
from fieldnote.understanding.terms import EDGE, Term, near, values
from fieldnote.understanding.things import is_thing

ReadSide = Callable[[Sequence[Term]], Wish]

_MOST_LINKS = 8
_ANDS = ("and", "&", "और", "aur", "మరియు", "mariyu")
_WEAK_LINKS = (*_ANDS, "to")
_LINKS = ("with", "or", "beside", "next to", "alongside", "से", "या", "se", "ya", "తో", "tho", "leda")
_PLACINGS = ("where", "on", "in", "inside", "within", "जहाँ", "जहां", "jahan")


class Pairing(NamedTuple):
    kind: Comparing
    sides: tuple[Wish, ...] = ()
    """An empty one stands for a recent result."""


def read_pairing(terms: Sequence[Term], read: ReadSide, *, guessed: bool) -> Pairing | None:
    """`guessed`: the classifier takes the turn for a comparison."""
    names = [i for i, term in enumerate(terms) if term.has("name") and not term.negated]
    asked = guessed or "word" in values(terms, "comparing") or bool(values(terms, "overlap"))
    weighs = any(term.has("degree", "rank", "comparison") for term in terms)
    if len({terms[i].regions or terms[i].text for i in names}) > 1:
        sets_apart = any(term.has("ordering", "comparing", "group", "choosing") for term in terms)
        return Pairing("places") if asked or weighs or sets_apart or _lists(terms, names) else None
    if stated := _two_results(terms, read, asked) or (
        (asked or weighs) and _two_periods(terms, read)
    ):
        return stated
    orders = values(terms, "ordering") and "several" in values(terms, "pronoun")
    picks = weighs and any(_chooses(terms, i) for i in range(len(terms)))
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
    return term.has("which", "result", "reference", "ordinal") and term.key != "there"


def _lists(terms: Sequence[Term], names: Sequence[int]) -> bool:
    """In West Hill and Plot 13. With "or", or a correction between them, only one is meant."""
    between = [term for term in terms[names[0] : names[-1]] if not term.has("name")]
    joins = [term.key in _ANDS for term in between]
    only_links = all(
        t.key in (*_ANDS, ",") or t.has("preposition", "postposition") for t in between
    )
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
    return terms[i].tags.get("group") == "at_hand" and ends and not terms[i].has("choosing")


def _halves(terms: Sequence[Term], links: Sequence[int]) -> Iterator[tuple[Sequence[Term], ...]]:
    return ((terms[:i], terms[i + 1 :]) for i in links[:_MOST_LINKS])


def _links(terms: Sequence[Term]) -> list[int]:
    """Where the sides may part, likeliest first."""
    firm = [i for i, t in enumerate(terms) if t.has("comparison", "overlap") or t.key in _LINKS]
    return firm + [i for i, term in enumerate(terms) if term.key in _WEAK_LINKS]


def _two_results(terms: Sequence[Term], read: ReadSide, asked: bool) -> Pairing | None:
    """Two tasks, or a task and the last result."""
    if overlap := _things_on_changed_ground(terms, read) or _linked(terms, read):
        return overlap
    if not asked or not any(term.has("target", "direction", "analysis") for term in terms):
        return None
    for halves in _halves(terms, _links(terms)):
        first, second = sides = tuple(map(_task_read_by(read), halves))
        both = bool(first.target and second.target) and first.target != second.target
        opposed = {first.direction, second.direction} == {"decrease", "increase"}
        recalls = any(
            side == Wish() and other != Wish() and _recalls(half)
            for side, other, half in zip(sides, sides[::-1], halves, strict=True)
        )
        if both or opposed or recalls:
            return Pairing("overlap" if values(terms, "overlap") else "results", sides)
    return None


def _linked(terms: Sequence[Term], read: ReadSide) -> Pairing | None:
    """Is the lost forest where the houses are?"""
    for halves in _halves(terms, [i for i, term in enumerate(terms) if term.has("linking")]):
        targets = [values(half, "target")[:1] for half in halves]
        if all(targets) and targets.count(["buildings"]) == 1:
            return Pairing("overlap", tuple(map(_task_read_by(read), halves)))
    return None


def _task_read_by(read: ReadSide) -> ReadSide:
    def task(half: Sequence[Term]) -> Wish:
        wish = read(half)
        stated = wish.model_dump(include={"analysis", "target", "direction", "cover", "into"})
        return Wish(**stated) if wish.target or wish.direction else Wish()

    return task


def _recalls(half: Sequence[Term]) -> bool:
    elsewhere = any(term.has("name", "area", "year", "years_ago", "moment") for term in half)
    return not elsewhere and any(term.has("pronoun", "result", "which") for term in half)


def _things_on_changed_ground(terms: Sequence[Term], read: ReadSide) -> Pairing | None:
    """New houses where vegetation was lost, and houses that were flooded."""
    for i, term in enumerate(terms):
        if not (term.has("event") or term.key in _PLACINGS):
            continue
        lead, rest = terms[:i], terms[i if term.has("event") else i + 1 :]
        counted = any(is_thing(word) and word.tags["target"] != "trees" for word in lead)
        picks = "several" in values(lead, "pronoun")
        if not (counted or picks or (term.key == "where" and values(lead, "direction"))):
            continue
        if not any(word.has("direction", "event") for word in rest):
            continue
        things, ground = map(_task_read_by(read), (lead, rest))
        if not ground.target and ground.direction == "decrease" and counted:
            # "On cleared land", unlike "houses in Old Town were lost".
            cleared = any(
                a.has("direction") and b.has("area", "patches") for a, b in pairwise(rest)
            )
            ground = ground.model_copy(update={"target": "vegetation" if cleared else None})
        if ground.target and ground.direction and ground.target != things.target:
            return Pairing("overlap", (things, ground))
    return None


def _two_periods(terms: Sequence[Term], read: ReadSide) -> Pairing | None:
    """Two dates alone are the ends of one change, unless each is asked for its own figure."""
    if not any(term.has("number", "years_ago", "moment") for term in terms):
        return None
    each = any(t.has("counting", "choosing") or t.tags.get("target") == "vehicles" for t in terms)
    moves = any(term.has("direction", "event") and not term.has("degree") for term in terms)
    each = each or bool(moves and values(terms, "degree"))
    for halves in _halves(terms, _links(terms)):
        first, second = (_timing(read(half)) for half in halves)
        if first and second and _is_span(first) and _is_span(second):
            return Pairing("results", (Wish(timings=(first,)), Wish(timings=(second,))))
        if first and second and first.during and second.during and each:
            return Pairing("results", (Wish(timings=(first,)), Wish(timings=(second,))))
        recalled = not first and any(term.has("pronoun", "result") for term in halves[0])
        if recalled and second and (_is_span(second) or second.years_later):
            return Pairing("results", (Wish(), Wish(timings=(second,))))
    return None


def _timing(wish: Wish) -> Timing | None:
    return wish.timings[0] if len(wish.timings) == 1 else None


def _is_span(timing: Timing) -> bool:
    """June to August is one time, and 2023 to 2024 two."""
    if not timing.start:
        return False
    return timing.latest or bool(timing.end and timing.end.first.year > timing.start.first.year)
