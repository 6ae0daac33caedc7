"""Which kind of analysis a turn asks for."""

from collections.abc import Sequence
from itertools import pairwise

from fieldnote.understanding.classifier import SURE, Guess
from fieldnote.understanding.dates import looks_back
from fieldnote.understanding.subjects import (
    event_of,
    grades,
    read_direction,
)
from fieldnote.understanding.terms import Term, near, values
from fieldnote.understanding.things import is_thing

_COMMON = ("state", "change")


def analysis_of_side(terms: Sequence[Term]) -> str | None:
    if stated := values(terms, "analysis"):
        return stated[0]
    if read_direction(terms) or values(terms, "changing"):
        return "change"
    weighed = any(term.has("degree", "rank", "counting") for term in terms)
    if weighed and any(map(is_thing, terms)):
        return "detect"
    asks_how = any(a.key == "how" and b.has("target") for a, b in pairwise(terms))
    return "state" if asks_how or (weighed and values(terms, "target")) else None


def read_analysis(terms: Sequence[Term], guess: Guess) -> str | None:
    """The loss of a kind of land cover is still a change."""
    if "certainty" in values(terms, "aspect") and not values(terms, "target"):
        return None
    stated = values(terms, "analysis")
    if "trend" in stated or _asks_which_time(terms):
        return "trend"
    if stated and read_direction(terms) in (None, "both"):
        return stated[0]
    if "anything" in values(terms, "changing") or event_of(terms):
        return "change"
    if any(grades(terms, i) for i in range(len(terms))):
        return "change"
    if "word" in values(terms, "comparing"):
        return "compare"
    if values(terms, "changing") and not _varies_the_request(terms):
        return "change"
    if guess.label == "change" and _stands_still(terms):
        return None
    if guess.label == "trend" and (values(terms, "moment") or guess.confidence < SURE):
        return None
    return guess.label or None if guess.confidence > 0.5 or guess.label in _COMMON else None


def _varies_the_request(terms: Sequence[Term]) -> bool:
    """As "change it to acres" and "only the major changes" do."""
    orders = near(terms, 0).key in ("change", "shift") and near(terms, 1).has(
        "determiner", "pronoun"
    )
    return orders or any(term.has("size", "which") for term in terms if term.key != "this")


def _asks_which_time(terms: Sequence[Term]) -> bool:
    """Only a trend can say when: "which year was greenest?", "when did it drop?"."""
    which = any(a.has("choosing") and b.has("timespan") for a, b in pairwise(terms))
    moved = any(term.has("rank", "direction", "event") for term in terms)
    return moved and (which or "when" in values(terms, "asking"))


def _stands_still(terms: Sequence[Term]) -> bool:
    """No word could speak of a change: "how many were there in 2020?", "and the trees?"."""
    if any(term.has("direction", "changing", "degree") for term in terms):
        return False
    if "count" in values(terms, "aspect"):
        return "since" not in values(terms, "role")
    if any(term.strange for term in terms):
        return False
    if "amount" in values(terms, "aspect") and values(terms, "target"):
        return not values(terms, "role")
    one_time = len(values(terms, "year")) == 1 and not values(terms, "target")
    subject = one_time or any(map(is_thing, terms))
    return looks_back(terms) or (subject and not values(terms, "role"))


def count_or_state(terms: Sequence[Term], guess: str | None) -> str | None:
    """Things are counted, and a surface is measured unless a user's model finds it."""
    things = [i for i, term in enumerate(terms) if is_thing(term)]
    if not things:
        return "state" if values(terms, "target") and guess == "detect" else guess
    points_back = near(terms, things[0] - 1).key in ("such", "these", "those")
    if points_back and "count" in values(terms, "aspect") and not values(terms, "analysis"):
        return None  # They are those of the last answer, which may have been the new ones.
    return "detect" if values(terms, "counting") and not values(terms, "unit") else guess
