"""Reads one turn, with no knowledge of the conversation."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from fieldnote.common.contracts.focus import Wish
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.acts import is_sure, read_act
from fieldnote.understanding.background import without_background
from fieldnote.understanding.classifier import Classifier
from fieldnote.understanding.clauses import (
    cut_preference,
    cut_reminder,
    mark_people,
    mark_place_left,
    mark_replaced,
    mark_subject_left,
    recalled_result,
    speaks_of_seen,
)
from fieldnote.understanding.dates import same_dates
from fieldnote.understanding.embedder import Embedder
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.mentions import (
    Reference,
    cut_description,
    mark_named_feature,
    read_reference,
)
from fieldnote.understanding.own_classes import OwnClasses
from fieldnote.understanding.parts import cut_part
from fieldnote.understanding.rankings import mark_groups
from fieldnote.understanding.terms import Term, said, split, values
from fieldnote.understanding.things import common_nouns, mark_absence, mark_ground
from fieldnote.understanding.unknown_places import mark_unknown_places
from fieldnote.understanding.vocabulary import tag
from fieldnote.understanding.winners import cut_winner
from fieldnote.understanding.wishes import LONGEST_MENTION, described_task, read_wish

Names = tuple[tuple[RegionName, ...], ...]


@dataclass(frozen=True)
class Reading:
    act: str
    """A label of the classifier's `act`, or `preference`, `no_model`, `declined` or `unclear`."""
    wish: Wish
    text: str = ""
    names: Names = ()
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
    winner: Wish | None = None
    """The ranking at one end of which its place stands: "in the greener one"."""
    lasting: Wish | None = None
    """A preference that it states before or after its question."""
    ordinal: int | None = None
    """The text is no more than "the second" or "2". The last is -1."""
    dismisses: bool = False
    """It waves an open question away: "never mind" or the like."""
    amends: bool = False
    """It says what the last turn should have said: "I meant the water"."""
    seen: bool = False
    """Its subject is one that an answer has shown: "those new houses"."""
    in_passing: bool = False
    """It names a user's class without asking for it, as talk of a plot may name "cotton"."""
    sure: bool = True
    """False if it rests on a weak guess, or passes over words that may matter."""

    @property
    def places(self) -> bool:
        """It names or describes a place."""
        return bool(self.names or self.unknown or self.part or self.description or self.winner)


class Reader:
    def __init__(self, embedder: Embedder) -> None:
        self.english = embedder.english
        self._classifier = Classifier(embedder)

    def read(
        self, text: str, gazetteer: Gazetteer, today: date, own: OwnClasses | None = None
    ) -> Reading:
        named = gazetteer.mark_names(split(text), self.english)
        terms, part = cut_part(tag(own.mark(named, self.english) if own else named, self.english))
        terms = mark_absence(mark_ground(mark_groups(mark_people(terms, self.english))))
        terms = mark_named_feature(terms, gazetteer)
        terms = mark_place_left(self._mark_places(terms, gazetteer))
        earlier = values(terms, "earlier")
        terms, lasting = cut_preference(terms)
        terms, winner = cut_winner(terms)
        terms, clause = cut_reminder(terms)
        if clause is None:
            terms, clause = cut_description(terms)
        terms = mark_replaced(mark_subject_left(without_background(terms)))
        places = [term for term in (*terms, *(clause or ())) if term.has("name")]

        guesses = self._classifier.classify(terms)
        wish = read_wish(terms, guesses, today, gazetteer.climates)
        if lasting:
            wish = wish.model_copy(update={"unit": wish.unit or lasting.unit})
        if earlier and not wish.dated and (dates := same_dates(terms)):
            wish = wish.model_copy(update={"dates_said": dates})
        if not (clause or places or wish.compares) and (clause := recalled_result(terms)):
            wish = wish.model_copy(update={"analysis": "change" if wish.direction else None})
        reference = read_reference(terms)
        recalls = clause is not None or (bool(earlier) and reference != Reference("selected"))
        moves = reference and reference.kind not in ("here", "there")
        points = bool(places or part or clause or winner or moves)
        unknown = [said([term]) for term in places if not term.regions and not term.negated]
        names = tuple(dict.fromkeys(p.regions for p in places if p.regions and not p.negated))
        if wish.compares == "places":
            wish, names = _set_beside(wish, names, len(unknown))
        foretells = any(int(year) > today.year for year in values(terms, "year"))
        act = "unsupported" if foretells else read_act(terms, guesses["act"], wish, points)
        return Reading(
            act=act,
            wish=wish,
            text=text,
            names=names,
            ruled_out=tuple(region for p in places if p.negated for region in p.regions),
            unknown=unknown[0][:LONGEST_MENTION] if unknown else "",
            part=part[:LONGEST_MENTION],
            reference=reference,
            description=described_task(clause or []) if recalls else None,
            long_ago=bool(earlier),
            winner=winner,
            lasting=lasting,
            ordinal=_ordinal(terms),
            dismisses=bool(values(terms, "dismissal")),
            amends=bool(values(terms, "amending")),
            seen=speaks_of_seen(terms),
            in_passing=any(term.has("own") for term in terms)
            and not any(term.has("counting", "seeking") for term in terms),
            sure=is_sure(terms, guesses, act),
        )

    def _mark_places(self, terms: Sequence[Term], gazetteer: Gazetteer) -> list[Term]:
        nouns, chances = common_nouns(terms, self.english), self._classifier.place_chances(terms)
        chances = {i: chance for i, chance in chances.items() if terms[i] not in nouns}
        return mark_unknown_places(terms, chances, gazetteer, self.english)


def _set_beside(wish: Wish, names: Names, unknown: int) -> tuple[Wish, Names]:
    """One place is left to be resolved as any is: the one in doubt, or else the last."""
    doubtful = tuple(namesakes for namesakes in names if len(namesakes) > 1)
    if len(doubtful) + unknown > 1:
        return wish.model_copy(update={"compares": None}), names
    left = () if unknown else doubtful or names[-1:]
    beside = tuple(namesakes[0] for namesakes in names if namesakes not in left)
    return wish.model_copy(update={"beside": beside}), left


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
