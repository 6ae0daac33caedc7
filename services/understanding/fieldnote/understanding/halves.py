"""Parts a turn that states both sides of a comparison: two tasks, or two periods."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fieldnote.common.contracts.focus import Comparing, Timing, Wish
from fieldnote.understanding.terms import Term, near, values
from fieldnote.understanding.things import is_thing

ReadSide = Callable[[Sequence[Term]], Wish]

_MOST_LINKS = 8
ANDS = ("and", "&", "और", "aur", "మరియు", "mariyu")
_WEAK_LINKS = (*ANDS, "to")
_LINKS = ("with", "or", "beside", "next to", "alongside", "से", "या", "se", "ya", "తో", "tho", "leda")
_BETWEEN = ("बीच", "beech", "bich", "तक", "tak", "మధ్య", "madhya", "వరకు", "varaku")
_PLACINGS = ("where", "on", "in", "inside", "within", "जहाँ", "जहां", "jahan")


class Pairing(NamedTuple):
    kind: Comparing
    sides: tuple[Wish, ...] = ()
    """An empty one stands for a recent result."""


def _halves(terms: Sequence[Term], links: Sequence[int]) -> Iterator[tuple[Sequence[Term], ...]]:
    return ((terms[:i], terms[i + 1 :]) for i in links[:_MOST_LINKS])


def _links(terms: Sequence[Term]) -> list[int]:
    """Where the sides may part, likeliest first."""
    firm = [i for i, t in enumerate(terms) if t.has("comparison", "overlap") or t.key in _LINKS]
    return firm + [i for i, term in enumerate(terms) if term.key in _WEAK_LINKS]


def two_results(terms: Sequence[Term], read: ReadSide, asked: bool) -> Pairing | None:
    """Two tasks, or a task and the last result."""
    if overlap := _things_on_changed_ground(terms, read) or _linked(terms, read):
        return overlap
    if not asked or not any(term.has("target", "direction", "analysis") for term in terms):
        return None
    for halves in _halves(terms, _links(terms)):
        first, second = sides = tuple(map(_task_read_by(read), halves))
        if second.target and not first.target and _recalls(halves[0]):
            first, second = sides = Wish(), second  # That loss.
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


def two_periods(terms: Sequence[Term], read: ReadSide) -> Pairing | None:
    """Two dates alone are the ends of one change, unless each is asked for its own figure."""
    if not any(term.has("number", "years_ago", "moment") for term in terms):
        return None
    moves = any(term.has("direction", "event") and not term.has("degree") for term in terms)
    counts = values(terms, "counting") or "vehicles" in values(terms, "target")
    each = bool(values(terms, "degree") if moves else counts)
    each = each or any(_asks_which(terms, i) for i in range(len(terms)))
    if values(terms, "zone") or any(term.key in _BETWEEN for term in terms):
        each = False  # The choice is among zones, or the dates are the ends of one span.
    for halves in _halves(terms, _links(terms)):
        first, second = (_timing(read(half)) for half in halves)
        if first and second and _is_span(first) and _is_span(second):
            return Pairing("results", (Wish(timings=(first,)), Wish(timings=(second,))))
        if first and second and first.during and second.during and each:
            return Pairing("results", (Wish(timings=(first,)), Wish(timings=(second,))))
        recalled = not first and any(term.has("pronoun", "result") for term in halves[0])
        # The dates of a later sentence are not what "than" compares with.
        recalled = recalled and not any(term.key in (".", "?") for term in halves[1][:-1])
        if recalled and second and (_is_span(second) or second.years_later):
            return Pairing("results", (Wish(), Wish(timings=(second,))))
    return None


def _asks_which(terms: Sequence[Term], i: int) -> bool:
    """The "which" of "the area over which it fell" asks nothing."""
    noun = near(terms, i - 1 - near(terms, i - 1).has("preposition"))
    relative = terms[i].key == "which" and noun.has("area", "patches", "target")
    return terms[i].has("choosing") and not relative


def _timing(wish: Wish) -> Timing | None:
    return wish.timings[0] if len(wish.timings) == 1 else None


def _is_span(timing: Timing) -> bool:
    """June to August is one time, and 2023 to 2024 two."""
    if not timing.start:
        return False
    return timing.latest or bool(timing.end and timing.end.first.year > timing.start.first.year)
