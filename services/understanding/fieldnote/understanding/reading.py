"""Reads one turn, with no knowledge of the conversation."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from fieldnote.common.contracts.focus import Wish
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding import amounts
from fieldnote.understanding.classifier import Classifier, Guess
from fieldnote.understanding.covers import LANDCOVER
from fieldnote.understanding.embedder import Embedder
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.mentions import (
    Reference,
    cut_description,
    mark_unknown_places,
    read_reference,
)
from fieldnote.understanding.own_classes import OwnClasses
from fieldnote.understanding.parts import cut_part
from fieldnote.understanding.terms import Term, near, said, split, values
from fieldnote.understanding.things import (
    asks_for_unknown,
    common_nouns,
    counts_known,
    mark_absence,
    mark_ground,
)
from fieldnote.understanding.vocabulary import tag
from fieldnote.understanding.wishes import LONGEST_MENTION, SURE, described_task, read_wish


@dataclass(frozen=True)
class Reading:
    act: str
    """A label of the classifier's `act`, or `preference`, `no_model`, `declined` or `unclear`."""
    wish: Wish
    text: str = ""
    names: tuple[tuple[RegionName, ...], ...] = ()
    """For each name in the text, the regions that bear it."""
    ruled_out: tuple[RegionName, ...] = ()
    unknown: str = ""
    """Words that name a place which is no region."""
    part: str = ""
    """Words for a part of a region, or for ground beside it."""
    reference: Reference | None = None
    description: Wish | None = None
    """The earlier work by which the text describes its place."""
    long_ago: bool = False
    """That work was in another conversation."""
    ordinal: int | None = None
    """The text is no more than "the second" or "2". The last is -1."""
    dismisses: bool = False
    """It waves an open question away: "never mind" or the like."""
    in_passing: bool = False
    """It names a user's class without asking for it, as talk of a plot may name "cotton"."""
    sure: bool = True
    """False if it rests on a weak guess, or passes over words that may matter."""

    @property
    def places(self) -> bool:
        """It names or describes a place."""
        return bool(self.names or self.unknown or self.part or self.description)


class Reader:
    def __init__(self, embedder: Embedder) -> None:
        self._english = embedder.english
        self._classifier = Classifier(embedder)

    def read(
        self, text: str, gazetteer: Gazetteer, today: date, own: OwnClasses | None = None
    ) -> Reading:
        named = gazetteer.mark_names(split(text), self._english)
        terms, part = cut_part(tag(own.mark(named, self._english) if own else named, self._english))
        terms = self._mark_places(mark_absence(mark_ground(terms)), gazetteer)
        places = [term for term in terms if term.has("name")]
        earlier = values(terms, "earlier")
        terms, clause = cut_description(terms)

        guesses = self._classifier.classify(terms)
        wish = read_wish(terms, guesses, today, gazetteer.climates)
        reference = read_reference(terms)
        recalls = clause is not None or (bool(earlier) and reference != Reference("selected"))
        moves = reference and reference.kind not in ("here", "there")
        points = bool(places or part or clause or moves)
        unknown = [said([term]) for term in places if not term.regions and not term.negated]
        return Reading(
            act=_act(terms, guesses["act"], wish, points),
            wish=wish,
            text=text,
            names=tuple(dict.fromkeys(p.regions for p in places if p.regions and not p.negated)),
            ruled_out=tuple(region for p in places if p.negated for region in p.regions),
            unknown=unknown[0][:LONGEST_MENTION] if unknown else "",
            part=part[:LONGEST_MENTION],
            reference=reference,
            description=described_task(clause or []) if recalls else None,
            long_ago=bool(earlier),
            ordinal=_ordinal(terms),
            dismisses=bool(values(terms, "dismissal")),
            in_passing=any(term.has("own") for term in terms)
            and not any(term.has("counting", "seeking") for term in terms),
        )

    def _mark_places(self, terms: Sequence[Term], gazetteer: Gazetteer) -> list[Term]:
        nouns, chances = common_nouns(terms, self._english), self._classifier.place_chances(terms)
        chances = {i: chance for i, chance in chances.items() if terms[i] not in nouns}
        return mark_unknown_places(terms, chances, gazetteer, self._english)


def _act(terms: Sequence[Term], guess: Guess, wish: Wish, points: bool) -> str:
    """The classifier's word stands, unless the vocabulary plainly says otherwise."""
    settles = amounts.bare_units(terms) or (wish.size == "major" and wish.min_patch_ha)
    if values(terms, "lasting") and settles and not points:
        return "preference"
    if asks_for_unknown(terms) and wish.target != LANDCOVER:
        return "no_model"
    if _beyond_imagery(terms, guess, wish, points):
        return "no_model" if values(terms, "counting") and not wish.target else "unsupported"
    if guess.label == "help" and not points:
        return "help"
    telling = ("target", "direction", "unit", "size", "aspect")
    refines = wish.dated or wish.unread or wish.confidence or wish.target == LANDCOVER
    if points or refines or any(values(terms, tag) for tag in telling):
        return "measure"
    puzzles = _asks_otherwise(terms) or (wish == Wish() and _puzzling(terms))
    if guess.confidence < 0.4 or (guess.label == "measure" and puzzles):
        return "unclear"
    return guess.label


def _beyond_imagery(terms: Sequence[Term], guess: Guess, wish: Wish, points: bool) -> bool:
    is_cover = wish.target == LANDCOVER
    beyond = values((t for t in terms if not (is_cover and t.has("cover"))), "beyond")
    if "request" in beyond or (beyond and not wish.direction):
        return True
    if near(terms, 0).key == "who" and guess.label != "help":
        return True
    if "under" in amounts.patch_bounds(terms):
        return True
    if counts_known(terms):
        return False
    stated = values(terms, "target") or (is_cover and values(terms, "cover"))
    if not any(term.strange for term in terms):
        return guess.label == "unsupported" and not (stated or points or wish != Wish())
    if guess.label == "unsupported":
        refines = wish.size or wish.unit or wish.direction or wish.threshold or wish.confidence
        return not (refines and (stated or guess.confidence < SURE))
    counts = wish.analysis == "detect" or (wish.aspect == "count" and not values(terms, "patches"))
    return counts and not (stated or wish.direction)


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


def _ordinal(terms: Sequence[Term]) -> int | None:
    filler = ("plain", "determiner", "mark", "area", "pivot", "preposition")
    words = [term for term in terms if not term.has(*filler)]
    if len(words) == 2 and words[1].key == "one":
        words.pop()
    if len(words) != 1:
        return None
    position = words[0].tags.get("ordinal", words[0].key)
    if words[0].key in ("last", "latter"):
        return -1
    return int(position) if len(position) == 1 and position.isdecimal() else None
