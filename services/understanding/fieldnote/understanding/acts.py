"""What kind of turn it is, and whether the reading of it can be trusted."""

from collections.abc import Mapping, Sequence

from fieldnote.common.contracts.focus import Wish
from fieldnote.understanding import amounts
from fieldnote.understanding.classifier import PLAINLY, SURE, Guess
from fieldnote.understanding.covers import LANDCOVER
from fieldnote.understanding.terms import Term, near, values
from fieldnote.understanding.things import asks_for_unknown, counts_known

_AGREEABLE = ("fine", "ok", "okay", "enough", "do", "work")
_WHO = ("kisne", "किसने", "evaru", "ఎవరు")


def read_act(terms: Sequence[Term], guess: Guess, wish: Wish, points: bool) -> str:
    """The classifier's word stands, unless the vocabulary plainly says otherwise."""
    settles = amounts.bare_units(terms) or (wish.size == "major" and wish.min_patch_ha)
    guessed = guess.label == "preference" and guess.confidence > SURE
    lasts = values(terms, "lasting") or (guessed and not values(terms, "pronoun"))
    if (lasts and settles and not points) or _names_the_usual_place(terms):
        return "preference"
    if asks_for_unknown(terms) and wish.target != LANDCOVER:
        return "no_model"
    if _beyond_imagery(terms, guess, wish, points):
        return "no_model" if values(terms, "counting") and not wish.target else "unsupported"
    if guess.label == "help" and not points:
        return "help"
    telling = ("target", "direction", "unit", "size", "aspect")
    narrows = wish.dated or wish.unread or wish.confidence or wish.target == LANDCOVER
    weighs = wish.compares or wish.ranking or wish.suggested or values(terms, "zone")
    points = points or _is_only_a_pointer(terms)
    if points or narrows or weighs or any(values(terms, tag) for tag in telling):
        return "measure"
    puzzles = _asks_otherwise(terms) or (wish == Wish() and _puzzling(terms))
    if guess.confidence < 0.4 or (guess.label == "measure" and puzzles):
        return "unclear"
    return "measure" if guess.label == "preference" else guess.label


def _names_the_usual_place(terms: Sequence[Term]) -> bool:
    """ "Unless I say otherwise, I mean West Hill" names one region, and asks for nothing."""
    names = [term for term in terms if term.has("name")]
    asks = any(term.has("target", "analysis", "direction", "aspect", "year") for term in terms)
    one = len(names) == 1 and len(names[0].regions) == 1 and not names[0].negated
    return one and not asks and bool(values(terms, "assuming"))


def _beyond_imagery(terms: Sequence[Term], guess: Guess, wish: Wish, points: bool) -> bool:
    is_cover = wish.target == LANDCOVER
    # Of two places, "who lost more?" asks for no person.
    heeded = (t for t in terms if not (wish.compares == "places" and t.key in _WHO))
    beyond = values((t for t in heeded if not (is_cover and t.has("cover"))), "beyond")
    if "request" in beyond or (beyond and not wish.direction):
        return True
    if near(terms, 0).key in ("who", "whose") and guess.label != "help" and not wish.compares:
        return True
    if any(_foretells(terms, i) or _asks_for_a_person(terms, i) for i in range(len(terms))):
        return True
    if "under" in amounts.patch_bounds(terms):
        return True
    return not counts_known(terms) and _seems_beyond(terms, guess, wish, points)


def _seems_beyond(terms: Sequence[Term], guess: Guess, wish: Wish, points: bool) -> bool:
    """No known word says so, and the more the turn says of imagery, the surer a guess must be."""
    is_cover = wish.target == LANDCOVER
    if "selected" in values(terms, "reference") and guess.confidence < PLAINLY:
        return False
    stated = values(terms, "target") or (is_cover and values(terms, "cover"))
    if not any(term.strange for term in terms):
        return guess.label == "unsupported" and not (stated or points or wish != Wish())
    if guess.label == "unsupported":
        refines = wish.size or wish.unit or wish.direction or wish.threshold or wish.confidence
        refines = refines or "where" in values(terms, "aspect")
        if wish.compares or wish.suggested or values(terms, "analysis") or wish.zones == "asked":
            return False
        if stated or values(terms, "reference") not in ([], ["here"], ["there"]):
            return not refines and guess.confidence > PLAINLY
        return not (refines and guess.confidence < (PLAINLY if wish.unit else SURE))
    counts = wish.analysis == "detect" or (wish.aspect == "count" and not values(terms, "patches"))
    return counts and not (stated or wish.direction)


def _is_only_a_pointer(terms: Sequence[Term]) -> bool:
    """As "now this" and "ab iska" are, beside a new selection."""
    words = [term for term in terms if not term.has("mark")]
    moves_on = near(words, 0).has("pivot") or near(words, 0).key in ("ab", "अब", "ippudu", "ఇప్పుడు")
    return moves_on and near(words, 1).has("pronoun") and len(words) == 2


def _foretells(terms: Sequence[Term], i: int) -> bool:
    """As "how green it will be" does, but not "will you show me" or "that will do"."""
    before, after = near(terms, i - 1), near(terms, i + 1)
    if terms[i].has("future"):
        return any(term.has("direction", "event") for term in terms[max(i - 2, 0) : i + 1])
    if terms[i].key != "will" or before.has("speaker") or after.has("speaker"):
        return False
    if after.key in ("do", "work", "suffice") or near(terms, i + 2).key in _AGREEABLE:
        return False
    return before.has("mark", "target", "name", "aspect") or (before.key, after.key) == ("it", "be")


def _asks_for_a_person(terms: Sequence[Term], i: int) -> bool:
    """Which contractor? Tell me who."""
    term, after = terms[i], near(terms, i + 1)
    if term.key == "who":
        return near(terms, i - 1).key in ("me", "us", "tell", "know", "find out", "identify")
    if term.key in ("किस", "kis") and near(terms, i + 2).key in ("ने", "ne"):
        return not after.has("area", "feature", "zone")  # Ne marks the doer.
    return term.key == "which" and after.tags.get("plain") == "people"


def _asks_otherwise(terms: Sequence[Term]) -> bool:
    """In "did anybody dump rubble?" no word is known, so the classifier's task is a mere guess."""
    known = values(terms, "changing") or values(terms, "degree")
    return near(terms, 0).has("check") and not known and sum(term.strange for term in terms) > 1


def _puzzling(terms: Sequence[Term]) -> bool:
    """It speaks of something unknown, so the last answer must not be given again as its own."""
    named = any(
        term.strange and near(terms, i - 1).has("determiner", "preposition")
        for i, term in enumerate(terms)
    )
    return named or all(term.strange or term.has("mark") for term in terms)


def is_sure(terms: Sequence[Term], guesses: Mapping[str, Guess], act: str) -> bool:
    """Whether the vocabulary accounts for the turn, or else the classifier has little doubt."""
    strange = sum(term.strange for term in terms)
    if act in ("unclear", "preference"):
        return act == "preference"
    if act != "measure":
        return not strange or (guesses["act"].confidence > PLAINLY and act != "no_model")
    if not any(term.has("target", "cover", "analysis") for term in terms) and strange:
        return False
    return strange < 3 and (not strange or guesses["analysis"].confidence > SURE)
