"""What a turn is about, and which way it is asked to have moved."""

from collections.abc import Sequence
from itertools import pairwise

from fieldnote.understanding import vocabulary
from fieldnote.understanding.terms import Term, near, split, values
from fieldnote.understanding.things import is_thing

_GUESSED = ("vegetation", "forest", "water", "burn", "moisture", "any")
"""Things to count are never guessed, since no model may know them."""
_JOINERS = ("and", "or", "/", "&", "vs", "versus", "और", "या", "aur", "ya", "మరియు")


def event_of(terms: Sequence[Term]) -> Term | None:
    """The flood or fire that is asked about. In "vegetation lost to the fire" it is a cause."""
    for i, term in enumerate(terms):
        if term.has("event") and not term.negated:
            lead = near(terms, i - 2 if near(terms, i - 1).has("determiner") else i - 1)
            others = [t for t in terms if t.has("target") and not t.has("event", "feature")]
            is_cause = lead.has("cause", "role", "conversion") and values(others, "target")
            if not (is_cause and values(terms, "direction")):
                return term
    return None


def without_event_time(terms: Sequence[Term]) -> list[Term]:
    """Asked about a flood, "after the rains" needs no date: the change shows it."""
    if not event_of(terms):
        return list(terms)
    return [
        term
        for i, term in enumerate(terms)
        if term.tags.get("role") not in ("since", "before")
        or any(word.has("number", "month", "season", "years_ago") for word in terms[i : i + 4])
    ]


def read_target(terms: Sequence[Term], analysis: str | None, guess: str | None) -> str | None:
    if event := event_of(terms):
        return event.tags["target"]
    # In "vegetation around the lake", the lake only says where.
    subjects = [
        t for i, t in enumerate(terms) if not (t.has("feature", "event") or _qualifies(terms, i))
    ]
    if stated := values(subjects, "target") or values(terms, "target"):
        return _most_exact(stated, terms, analysis)
    for i, term in enumerate(terms):
        if term.has("name") and not term.negated:
            # "Did Kondapur Lake shrink?" asks about water.
            implied = kind_of(term.text)
            if implied and analysis and _stands_for_its_kind(terms, i, guess):
                return _most_exact([implied], terms, analysis)
    if "anything" in values(terms, "changing"):
        return "any"
    return guess if guess in _GUESSED else None


def _qualifies(terms: Sequence[Term], i: int) -> bool:
    """The first word of "timber lorries" is no subject."""
    return is_thing(near(terms, i + 1)) and not is_thing(terms[i]) and terms[i].key.isascii()


def kind_of(name: str) -> str | None:
    """The target that a name ends in, or the kind of place that it begins with: Lake Tahoe."""
    words = split(name)
    first, last = (vocabulary.tags_of(near(words, i).key) for i in (0, len(words) - 1))
    return (first if "feature" in first and "feature" not in last else last).get("target")


def _stands_for_its_kind(terms: Sequence[Term], i: int, guess: str | None) -> bool:
    """A lake among other places is only a place, as it is in "what changed in the lake?"."""
    alone = sum(term.has("name") and not term.negated for term in terms) == 1
    placed = near(terms, i - 1).has("preposition") or near(terms, i + 1).has("postposition")
    placed = placed and near(terms, i - 1).key != "of"
    return alone and not placed and guess not in ("any", "burn")


def _most_exact(stated: Sequence[str], terms: Sequence[Term], analysis: str | None) -> str:
    """Trees are counted one by one, and otherwise measured as forest or by their greenness."""
    first = stated[0]
    if first in ("vegetation", "forest", "trees") and "moisture" in stated:
        return "moisture"  # How dry is the vegetation?
    if first == "trees" and analysis not in (None, "detect"):
        first = "vegetation" if analysis == "state" else "forest"
    return "vegetation" if first == "forest" and values(terms, "vigour") else first


def read_direction(terms: Sequence[Term]) -> str | None:
    if event := event_of(terms):
        return _of_event(event, terms)
    ways = [i for i, term in enumerate(terms) if term.has("direction") and not term.negated]
    stated = values(terms, "direction")
    stated = [direction for direction in stated if direction != "opposite"] or stated
    if len(stated) > 1:
        if "both" in stated or any(term.key in _JOINERS for term in terms[ways[0] : ways[-1]]):
            return "both"
        # "New clearings" and "a rise in felling" are losses, but "regrowth after felling" is not.
        return "increase" if values(terms, "recovery") else "decrease"
    if stated:
        return stated[0]
    if any(is_thing(a) and b.key == "appear" for a, b in pairwise(terms)):
        return "increase"  # Elsewhere, "appear" is only to seem.
    denied = values(terms, "direction", negated=True)
    if denied and any(
        t.key == "not" and near(terms, i - 1).has("target") for i, t in enumerate(terms)
    ):
        return "both"  # Where vegetation did not fall, it need not have risen.
    return {"decrease": "increase", "increase": "decrease"}.get(denied[0]) if denied else None


def _of_event(event: Term, terms: Sequence[Term]) -> str:
    """A scar heals and a flood recedes. Whatever else is said of them, they happened."""
    if event.tags["event"] == "decrease":
        return "increase" if values(terms, "recovery") else "decrease"
    ebbs = "decrease" in values((term for term in terms if not term.has("harm")), "direction")
    return "decrease" if ebbs else "increase"


def read_degree(terms: Sequence[Term]) -> str | None:
    """Greener than before is an increase, but larger than 2 ha is only a size."""
    compares = values(terms, "comparison") and not values(terms, "unit")
    degrees = (term for i, term in enumerate(terms) if compares or grades(terms, i))
    return next(iter(values(degrees, "degree")), None)


def grades(terms: Sequence[Term], i: int) -> bool:
    """As "wetter" and "more bare ground" do, which speak of a change with no "than"."""
    term = terms[i]
    leads = term.key in ("more", "less", "fewer") and near(terms, i + 1).has("target", "cover")
    return term.has("degree") and (term.has("target") or leads) and not term.negated
