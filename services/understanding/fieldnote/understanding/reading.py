"""Reads one turn, with no knowledge of the conversation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from fieldnote.common.contracts.focus import Timing, Wish
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding import amounts, vocabulary
from fieldnote.understanding.classifier import Classifier, Guess
from fieldnote.understanding.dates import read_dates
from fieldnote.understanding.embedder import Embedder
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.mentions import (
    Reference,
    cut_description,
    mark_unknown_places,
    read_reference,
)
from fieldnote.understanding.terms import Term, near, said, split, values

SNAPSHOTS = ("state", "detect", "landcover")
"""The analyses of one date."""
_COMMON = ("state", "change")
_SURE = 0.6
_LONGEST_MENTION = 100


@dataclass(frozen=True)
class Reading:
    act: str
    """A label of the classifier's `act`, or `preference`, or `unclear`."""
    wish: Wish
    text: str = ""
    names: tuple[tuple[RegionName, ...], ...] = ()
    """For each name in the text, the regions that bear it."""
    ruled_out: tuple[RegionName, ...] = ()
    unknown: str = ""
    """Words that name a place which is no region."""
    reference: Reference | None = None
    description: Wish | None = None
    """The earlier work by which the text describes its place."""
    long_ago: bool = False
    """That work was in another conversation."""
    ordinal: int | None = None
    """The text is no more than "the second" or "2". The last is -1."""
    dismisses: bool = False
    """It waves an open question away: "never mind" or the like."""


class Reader:
    def __init__(self, models: Path | None) -> None:
        embedder = Embedder(models)
        self._english = embedder.english
        self._classifier = Classifier(embedder)

    def read(self, text: str, gazetteer: Gazetteer, today: date) -> Reading:
        named = gazetteer.mark_names(split(text), self._english)
        terms = vocabulary.tag(named, self._english)
        chances = self._classifier.place_chances(terms)
        terms = mark_unknown_places(terms, chances, gazetteer, self._english)
        places = [term for term in terms if term.has("name")]
        earlier = values(terms, "earlier")
        terms, clause = cut_description(terms)

        guesses = self._classifier.classify(terms)
        wish = _wish(terms, guesses, today)
        reference = read_reference(terms)
        recalls = clause is not None or (bool(earlier) and reference != Reference("selected"))
        points = bool(places or clause or (reference and reference.kind not in ("here", "there")))
        unknown = [said([term]) for term in places if not term.regions and not term.negated]
        return Reading(
            act=_act(terms, guesses["act"], wish, points),
            wish=wish,
            text=text,
            names=tuple(dict.fromkeys(p.regions for p in places if p.regions and not p.negated)),
            ruled_out=tuple(region for p in places if p.negated for region in p.regions),
            unknown=unknown[0][:_LONGEST_MENTION] if unknown else "",
            reference=reference,
            description=_described_task(clause or []) if recalls else None,
            long_ago=bool(earlier),
            ordinal=_ordinal(terms),
            dismisses=bool(values(terms, "dismissal")),
        )


def _act(terms: Sequence[Term], guess: Guess, wish: Wish, points: bool) -> str:
    """The classifier's word stands, unless the vocabulary plainly says otherwise."""
    settles = amounts.bare_units(terms) or (wish.size == "major" and wish.min_patch_ha)
    if values(terms, "lasting") and settles and not points:
        return "preference"
    if _beyond_imagery(terms, guess, wish, points):
        return "unsupported"
    if guess.label == "help" and not points:
        return "help"
    telling = ("target", "direction", "unit", "size", "aspect")
    if points or wish.dated or any(values(terms, tag) for tag in telling):
        return "measure"
    if guess.confidence < 0.4 or (guess.label == "measure" and wish == Wish() and _puzzling(terms)):
        return "unclear"
    return guess.label


def _beyond_imagery(terms: Sequence[Term], guess: Guess, wish: Wish, points: bool) -> bool:
    beyond = values(terms, "beyond")
    if "request" in beyond or (beyond and not wish.direction):
        return True
    if "under" in amounts.patch_bounds(terms):
        return True
    stated = values(terms, "target")
    if not any(term.strange for term in terms):
        return guess.label == "unsupported" and not (stated or points or wish != Wish())
    if guess.label == "unsupported":
        refines = wish.size or wish.unit or wish.direction
        return not (refines and (stated or guess.confidence < _SURE))
    counts = wish.analysis == "detect" or (wish.aspect == "count" and not values(terms, "patches"))
    return counts and not (stated or wish.direction)


def _puzzling(terms: Sequence[Term]) -> bool:
    """It speaks of something unknown, so the last answer must not be given again as its own."""
    named = any(
        term.strange and near(terms, i - 1).has("determiner", "preposition")
        for i, term in enumerate(terms)
    )
    return named or all(term.strange or term.has("mark") for term in terms)


def _wish(terms: Sequence[Term], guesses: Mapping[str, Guess], today: date) -> Wish:
    sure = {head: guess.label for head, guess in guesses.items() if guess.confidence > _SURE}
    analysis = _analysis(terms, guesses["analysis"])
    timings, dates_said = read_dates(terms, today)
    compares = analysis == "compare" or values(terms, "comparison")
    if compares and timings and len(_names(terms)) < 2:
        analysis, timings = "change", tuple(map(_as_baseline, timings))
    direction = _direction(terms)
    if analysis == "change" and not direction:
        # The classifier learnt directions from vegetation alone.
        learnt = {*values(terms, "target")} <= {"vegetation", "trees"}
        direction = _degree(terms) or (sure.get("direction") if learnt else None)
    if direction and analysis in (None, *SNAPSHOTS):
        analysis = "change"
    # "Now" is a time in "how green is it now", but not in "now count the houses".
    if (
        not (timings or dates_said)
        and analysis in SNAPSHOTS
        and any(t.key == "now" for t in terms[2:])
    ):
        timings = (Timing(latest=True),)
    bounds = amounts.patch_bounds(terms)
    return Wish.model_validate(
        {
            "analysis": analysis,
            "target": _target(terms, analysis, sure.get("target")),
            "direction": direction or None,
            "timings": timings,
            "dates_said": dates_said[:_LONGEST_MENTION],
            "size": amounts.patch_size(terms),
            "min_patch_ha": bounds.get("over"),
            "threshold": amounts.threshold(terms),
            "aspect": _aspect(terms, bounds) or (None if analysis else sure.get("aspect") or None),
            "unit": next(
                iter(amounts.bare_units(terms) or ([] if bounds else values(terms, "unit"))), None
            ),
        }
    )


def _analysis(terms: Sequence[Term], guess: Guess) -> str | None:
    """A loss "over time" is still a change, as is the loss of a kind of land cover."""
    stated = values(terms, "analysis")
    if stated and guess.label != "compare" and _direction(terms) in (None, "both"):
        return stated[0]
    return guess.label or None if guess.confidence > 0.5 or guess.label in _COMMON else None


def _names(terms: Sequence[Term]) -> list[int]:
    return [i for i, term in enumerate(terms) if term.has("name") and not term.negated]


def _as_baseline(timing: Timing) -> Timing:
    """What something is compared with is where the change starts."""
    return timing.model_copy(update={"start": timing.start or timing.during, "during": None})


def _target(terms: Sequence[Term], analysis: str | None, guess: str | None) -> str | None:
    if analysis == "landcover":
        return None
    # In "vegetation around the lake", the lake only says where.
    subjects = [term for term in terms if not term.has("feature")]
    stated = [t for t in values(subjects, "target") or values(terms, "target") if t != "any"]
    if stated:
        # Trees are counted one by one, and otherwise measured as vegetation.
        return "vegetation" if stated[0] == "trees" and analysis != "detect" else stated[0]
    for i in _names(terms):
        # "Did Kondapur Lake shrink?" asks about water.
        implied = vocabulary.tags_of(split(terms[i].text)[-1].key).get("target")
        if implied and analysis and not near(terms, i - 1).has("preposition"):
            return implied
    return guess if guess in ("vegetation", "water", "any") else None


def _direction(terms: Sequence[Term]) -> str | None:
    stated = values(terms, "direction")
    # "New clearings" are a loss: the first word only dates it.
    stated = values([term for term in terms if term.key != "new"], "direction") or stated
    if stated:
        return stated[0] if len(stated) == 1 else "both"
    denied = values(terms, "direction", negated=True)
    return {"decrease": "increase", "increase": "decrease"}.get(denied[0]) if denied else None


def _degree(terms: Sequence[Term]) -> str | None:
    """Greener than before is an increase, but larger than 2 ha is only a size."""
    compares = values(terms, "comparison") and not values(terms, "unit")
    return next(iter(values(terms, "degree")), None) if compares else None


def _aspect(terms: Sequence[Term], bounds: Mapping[str, float]) -> str | None:
    stated = values(terms, "aspect")
    if "percent" in stated:
        return "percent"
    if values(terms, "unit") and not bounds:
        return "amount"
    return stated[0] if stated else None


def _described_task(clause: Sequence[Term]) -> Wish:
    target = next(iter(values(clause, "target")), None)
    work = [analysis for analysis in values(clause, "work") if analysis != "any"]
    return Wish.model_validate(
        {
            "analysis": "change" if _direction(clause) else next(iter(work), None),
            "target": "vegetation" if target == "trees" and "detect" not in work else target,
            "direction": _direction(clause),
        }
    )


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
