"""Which kind of analysis a turn asks for."""

from collections.abc import Sequence
from itertools import pairwise

from fieldnote.understanding.classifier import PLAINLY, SURE, Guess
from fieldnote.understanding.dates import looks_back
from fieldnote.understanding.subjects import (
    event_of,
    grades,
    read_direction,
)
from fieldnote.understanding.terms import Term, near, values
from fieldnote.understanding.things import is_thing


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
    if "trend" in stated or _asks_which_time(terms) or _follows_years(terms):
        return "trend"
    if stated and read_direction(terms) in (None, "both"):
        return stated[0]
    if "anything" in values(terms, "changing"):
        return "change"
    if event_of(terms):
        return "state" if _of_one_time(terms) else "change"
    if any(grades(terms, i) for i in range(len(terms))):
        return "change"
    if "word" in values(terms, "comparing"):
        return "compare"
    if values(terms, "changing") and not _varies_the_request(terms):
        return "change"
    if values(terms, "level") and len(values(terms, "year")) == 1 and not values(terms, "role"):
        return "state"  # Just the 2024 value.
    return _guessed(guess, terms)


def _guessed(guess: Guess, terms: Sequence[Term]) -> str | None:
    """A subject and one year, with no word for a change, ask how it was then."""
    if guess.label and _is_borne_out(guess, terms):
        return guess.label
    if guess.label == "change" and values(terms, "target") and len(values(terms, "year")) == 1:
        return "detect" if any(map(is_thing, terms)) else "state"
    return None


def _is_borne_out(guess: Guess, terms: Sequence[Term]) -> bool:
    """A turn that sets no analysis goes on with the last, which a weak guess must not replace."""
    match guess.label:
        case "state" if any(map(is_thing, terms)):
            return any(term.has("vigour", "aspect") or term.key == "how" for term in terms)
        case "change":
            return not _stands_still(terms)
        case "compare":
            return guess.confidence > PLAINLY
        case "trend":
            one_time = any(a.has("which") and b.has("timespan") for a, b in pairwise(terms))
            return guess.confidence > SURE and not (one_time or values(terms, "moment"))
        case "landcover" if "several" in values(terms, "pronoun"):
            return False  # "How much ground do they cover?" is about the last result.
    return guess.label == "state" or guess.confidence > 0.5


def _of_one_time(terms: Sequence[Term]) -> bool:
    """What was flooded "in the 2020 image", or "under water in 2020", needs no second date."""
    one = [term for term in terms if term.key in ("image", "scene", "picture", "photo")]
    lies = all(term.has("lying") for term in terms if term.has("event"))
    spans = any(
        term.has("direction", "changing", "comparing")
        or term.tags.get("role") in ("start", "since", "before")
        for term in terms
    )
    return (len(one) == 1 or lies) and len(values(terms, "year")) == 1 and not spans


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


def _follows_years(terms: Sequence[Term]) -> bool:
    """The forest cover across 2020, 2021 and 2022. A loss across them has two of them as ends."""
    two_sided = any(term.has("direction", "event", "comparison", "counting") for term in terms)
    return len(values(terms, "year")) > 2 and bool(values(terms, "target")) and not two_sided


def _stands_still(terms: Sequence[Term]) -> bool:
    """No word could speak of a change: "how many were there in 2020?", "and the trees?"."""
    if any(term.has("direction", "changing", "degree") for term in terms):
        return False
    if "count" in values(terms, "aspect"):
        return "since" not in values(terms, "role")
    ends = any(
        term.has("role", "role_behind", "moment") and term.key != "baseline" for term in terms
    )
    if len(values(terms, "year")) == 1 and values(terms, "target") and not ends:
        return True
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
