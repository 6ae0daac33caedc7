"""Reads whether a turn sets things side by side, and what it says of each side."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fieldnote.common.contracts.focus import Comparing, Timing, Wish
from fieldnote.understanding.rankings import is_superlative
from fieldnote.understanding.terms import Term, near, values
from fieldnote.understanding.things import is_thing

ReadSide = Callable[[Sequence[Term]], Wish]

_MOST_LINKS = 8
_WEAK_LINKS = ("and", "to", "&", "और", "aur", "మరియు")
_LINKS = ("with", "or", "beside", "next to", "alongside", "से", "या", "se", "ya", "తో", "tho", "leda")
_PLACINGS = ("where", "on", "in", "inside", "within", "जहाँ", "जहां", "jahan")


class Pairing(NamedTuple):
    kind: Comparing
    sides: tuple[Wish, ...] = ()
    """An empty one stands for a recent result."""


def read_pairing(terms: Sequence[Term], read: ReadSide, *, guessed: bool) -> Pairing | None:
    """`guessed`: the classifier takes the turn for a comparison."""
    names = [i for i, term in enumerate(terms) if term.has("name") and not term.negated]
    asked = "word" in values(terms, "comparing") or bool(values(terms, "overlap"))
    weighs = bool(values(terms, "degree") or values(terms, "rank"))
    chooses = weighs and any(_chooses(terms, i) for i in range(len(terms)))
    than = bool(values(terms, "comparison"))
    if len({terms[i].regions or terms[i].text for i in names}) > 1:
        listed = all(term.has("mark", "pivot", "preposition") for term in _between(terms, names))
        ranks = values(terms, "ordering") or values(terms, "comparing") or values(terms, "group")
        joined = listed and any(term.key in _WEAK_LINKS for term in terms[names[0] : names[-1]])
        return Pairing("places") if weighs or than or ranks or guessed or joined else None
    if sides := _two_results(terms, read, asked or guessed):
        return sides
    if (asked or than or chooses or weighs) and (sides := _two_periods(terms, read)):
        return sides
    if values(terms, "zone"):
        return Pairing("choice") if chooses and not names else None
    if "every" in values(terms, "group") and not names:
        return Pairing("every_place")
    if chooses and not names:
        return _choice(terms)
    if _of_dates(terms):
        return None
    back = than and any(term.has("which", "result", "reference", "area") for term in terms)
    if names and (asked or back or guessed or _follows_link(terms, names[0]) or _rivals(terms)):
        return Pairing("places")
    apart = "apart" in values(terms, "comparing") and values(terms, "group")
    if asked or apart or (weighs and back) or (guessed and not values(terms, "unit")):
        return Pairing("places" if _points_to_a_place(terms) else "results")
    if any(_means_both_places(terms, i) for i in range(len(terms))) and not names:
        return Pairing("results")
    return Pairing("more_places") if names and values(terms, "joining") else None


def _between(terms: Sequence[Term], names: Sequence[int]) -> Iterator[Term]:
    return (term for term in terms[names[0] : names[-1]] if not term.has("name"))


def _chooses(terms: Sequence[Term], i: int) -> bool:
    """As "which one" and "who" do. "Which patch" and "which houses" pick within a result."""
    noun = near(terms, i + 1)
    within = noun.has("patches") or (terms[i].key == "which" and is_thing(noun))
    relative = terms[i].key == "which" and near(terms, i - 1).has("patches", "target", "area")
    return terms[i].has("choosing") and not (within or relative)


def _choice(terms: Sequence[Term]) -> Pairing | None:
    noun = next(near(terms, i + 1) for i in range(len(terms)) if _chooses(terms, i))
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
    """Does West Hill have more?"""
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
    term, after = terms[i], near(terms, i + 1)
    placed = near(terms, i - 1).has("preposition") or after.has("postposition", "area", "group")
    return term.tags.get("group") == "at_hand" and (
        placed and after.has("mark", "area", "postposition", "group") and term.key != "of them"
    )


def _halves(terms: Sequence[Term], links: Sequence[int]) -> Iterator[tuple[Sequence[Term], ...]]:
    return ((terms[:i], terms[i + 1 :]) for i in links[:_MOST_LINKS])


def _links(terms: Sequence[Term]) -> list[int]:
    """Where the sides may part, likeliest first."""
    firm = [i for i, t in enumerate(terms) if t.has("comparison", "overlap") or t.key in _LINKS]
    return firm + [i for i, term in enumerate(terms) if term.key in _WEAK_LINKS]


def _two_results(terms: Sequence[Term], read: ReadSide, asked: bool) -> Pairing | None:
    """Two tasks, or a task and the last result."""
    if overlap := _things_on_changed_ground(terms, read):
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
                a.has("direction") and b.has("area") for a, b in zip(rest, rest[1:], strict=False)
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
    for halves in _halves(terms, _links(terms)):
        first, second = (_timing(read(half)) for half in halves)
        link = terms[len(halves[0])]
        if first and second and _is_span(first) and _is_span(second):
            return Pairing("results", (Wish(timings=(first,)), Wish(timings=(second,))))
        ranged = link.key in _WEAK_LINKS and any(t.key in ("between", "from") for t in halves[0])
        apart = each or (moves and not ranged and (values(terms, "degree") or link.key != "to"))
        if first and second and first.during and second.during and apart:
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
