"""What a turn asks to have measured: the vocabulary's word first, then the classifier's."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from fieldnote.common.contracts.focus import Timing, Wish
from fieldnote.understanding import amounts, vocabulary
from fieldnote.understanding.classifier import Guess
from fieldnote.understanding.covers import LANDCOVER, lists_classes, with_cover
from fieldnote.understanding.dates import looks_back, read_dates
from fieldnote.understanding.periods import Climate
from fieldnote.understanding.terms import Term, near, said, split, values
from fieldnote.understanding.things import is_thing, narrowing

SNAPSHOTS = ("state", "detect", "landcover")
"""The analyses of one date."""
SURE = 0.6
LONGEST_MENTION = 100
_COMMON = ("state", "change")


def read_wish(
    terms: Sequence[Term], guesses: Mapping[str, Guess], today: date, climates: Collection[Climate]
) -> Wish:
    sure = {head: guess.label for head, guess in guesses.items() if guess.confidence > SURE}
    analysis = _analysis(terms, guesses["analysis"])
    timings, dates_said = read_dates(terms, today, climates)
    if analysis == "trend" and timings and timings[0].start:
        timings = timings[:1]  # The widest, which takes in any dates between.
    compares = analysis == "compare" or values(terms, "comparison")
    if compares and timings and len(_names(terms)) < 2:
        analysis, timings = "change", tuple(map(as_baseline, timings))
    direction = _direction(terms)
    if analysis == "change" and not direction:
        # The classifier learnt directions from vegetation alone.
        learnt = {*values(terms, "target")} <= {"vegetation", "trees"}
        direction = _degree(terms) or (sure.get("direction") if learnt else None)
    if direction and analysis in (None, *SNAPSHOTS):
        analysis = "change"
    if analysis in (None, "state", "detect"):
        analysis = _count_or_state(terms, analysis)
    # "Now" is a time in "how green is it now" and "how many now", but not in "now count them".
    bare = analysis is None and near(terms, 0).has("aspect")
    now = any(term.key == "now" for term in terms[1 if bare else 2 :])
    if now and (bare or analysis in SNAPSHOTS) and not (timings or dates_said):
        timings = (Timing(latest=True),)
    if analysis in (None, *SNAPSHOTS) and not (timings or dates_said) and looks_back(terms):
        # After a change, "how many were there before?" asks about its first date alone.
        timings = (Timing(earlier=True),)
        analysis = analysis or ("state" if _asks_total(terms) else None)
    bounds = amounts.patch_bounds(terms)
    units = amounts.bare_units(terms) or ([] if bounds else values(terms, "unit"))
    unread = amounts.unread_limit(terms) or _unread(terms, analysis)
    confidence = amounts.confidence(terms)
    guessed = None if analysis else sure.get("aspect")
    wish = Wish.model_validate(
        {
            "analysis": analysis,
            "target": _target(terms, analysis, sure.get("target")),
            "direction": direction or None,
            "timings": timings,
            "dates_said": dates_said[:LONGEST_MENTION],
            "size": amounts.patch_size(terms),
            "min_patch_ha": bounds.get("over"),
            "threshold": amounts.threshold(terms),
            "confidence": confidence,
            "aspect": None if confidence else _aspect(terms, bounds) or guessed or None,
            "unit": units[0] if units else None,
            "unread": unread[:LONGEST_MENTION],
            "narrowed_by": narrowing(terms),
        }
    )
    return with_cover(wish, terms)


def _asks_total(terms: Sequence[Term]) -> bool:
    return bool({"count", "amount"} & {*values(terms, "aspect")})


def _unread(terms: Sequence[Term], analysis: str | None) -> str:
    """A choice of sensor or index, or a second thing to measure."""
    first, several = None, analysis in ("compare", LANDCOVER) or lists_classes(terms)
    for i, term in enumerate(terms):
        if term.has("method") and not term.negated and not terms[0].has("check"):
            return said([term])
        if term.has("target") and not term.has("feature") and not term.negated:
            target = term.tags["target"].replace("trees", "vegetation")
            first = first or target
            joined = any(word.key in ("and", "&") for word in terms[max(i - 3, 0) : i])
            if target != first and joined and not several:
                return said([term])
    return ""


def _analysis(terms: Sequence[Term], guess: Guess) -> str | None:
    """A loss "over time" is still a change, as is the loss of a kind of land cover."""
    if values(terms, "comparing") and len(_names(terms)) > 1:
        return "compare"
    if "certainty" in values(terms, "aspect") and not values(terms, "target"):
        return None
    stated = values(terms, "analysis")
    if stated and guess.label != "compare" and _direction(terms) in (None, "both"):
        return stated[0]
    if "anything" in values(terms, "changing") and guess.label != "compare":
        return "change"
    if guess.label == "change" and _stands_still(terms):
        return None
    return guess.label or None if guess.confidence > 0.5 or guess.label in _COMMON else None


def _stands_still(terms: Sequence[Term]) -> bool:
    """No word could speak of a change: "how many were there in 2020?", "and the trees?"."""
    if any(term.has("direction", "changing", "degree") for term in terms):
        return False
    if "count" in values(terms, "aspect"):
        return "since" not in values(terms, "role")
    if any(term.strange for term in terms):
        return False
    one_time = len(values(terms, "year")) == 1 and not values(terms, "target")
    subject = one_time or any(map(is_thing, terms))
    return looks_back(terms) or (subject and not values(terms, "role"))


def _count_or_state(terms: Sequence[Term], guess: str | None) -> str | None:
    """Things are counted, and a surface is measured unless a user's model finds it."""
    things = [i for i, term in enumerate(terms) if is_thing(term)]
    if not things:
        return "state" if values(terms, "target") and guess == "detect" else guess
    points_back = near(terms, things[0] - 1).key in ("such", "these", "those")
    if points_back and "count" in values(terms, "aspect") and not values(terms, "analysis"):
        return None  # They are those of the last answer, which may have been the new ones.
    return "detect" if values(terms, "counting") and not values(terms, "unit") else guess


def _names(terms: Sequence[Term]) -> list[int]:
    return [i for i, term in enumerate(terms) if term.has("name") and not term.negated]


def as_baseline(timing: Timing) -> Timing:
    """What something is compared with is where the change starts."""
    return timing.model_copy(update={"start": timing.start or timing.during, "during": None})


def _target(terms: Sequence[Term], analysis: str | None, guess: str | None) -> str | None:
    if analysis == LANDCOVER:
        return LANDCOVER
    # In "vegetation around the lake", the lake only says where.
    subjects = [term for term in terms if not term.has("feature")]
    if stated := values(subjects, "target") or values(terms, "target"):
        # Trees are counted one by one, and otherwise measured as vegetation.
        counted = analysis in (None, "detect")
        return "vegetation" if stated[0] == "trees" and not counted else stated[0]
    for i in _names(terms):
        # "Did Kondapur Lake shrink?" asks about water.
        implied = vocabulary.tags_of(split(terms[i].text)[-1].key).get("target")
        if implied and analysis and not near(terms, i - 1).has("preposition"):
            return implied
    if "anything" in values(terms, "changing"):
        return "any"
    return guess if guess in ("vegetation", "water", "any") else None


def _direction(terms: Sequence[Term]) -> str | None:
    stated = values(terms, "direction")
    # "New clearings" are a loss: the first word only dates it.
    ways = [i for i, term in enumerate(terms) if term.has("direction")]
    if ways and not any(term.key in ("and", "or", "/") for term in terms[ways[0] : ways[-1]]):
        stated = values([term for term in terms if term.key != "new"], "direction") or stated
    stated = [direction for direction in stated if direction != "opposite"] or stated
    if stated:
        return stated[0] if len(stated) == 1 else "both"
    denied = values(terms, "direction", negated=True)
    if denied and any(
        t.key == "not" and near(terms, i - 1).has("target") for i, t in enumerate(terms)
    ):
        return "both"  # Where vegetation did not fall, it need not have risen.
    return {"decrease": "increase", "increase": "decrease"}.get(denied[0]) if denied else None


def _degree(terms: Sequence[Term]) -> str | None:
    """Greener than before is an increase, but larger than 2 ha is only a size."""
    compares = values(terms, "comparison") and not values(terms, "unit")
    return next(iter(values(terms, "degree")), None) if compares else None


def _aspect(terms: Sequence[Term], bounds: Mapping[str, float]) -> str | None:
    stated = values(terms, "aspect")
    if "certainty" in stated or (stated and values(terms, "confidence")):
        return "certainty"
    if "percent" in stated:
        return "percent"
    if values(terms, "unit") and not bounds:
        return "amount"
    return stated[0] if stated else None


def described_task(clause: Sequence[Term]) -> Wish:
    target = next(iter(values(clause, "target")), None)
    work = [analysis for analysis in values(clause, "work") if analysis != "any"]
    if LANDCOVER in work and ("change" in work or _direction(clause)):
        return Wish(analysis="change", target=LANDCOVER)
    return Wish.model_validate(
        {
            "analysis": "change" if _direction(clause) else next(iter(work), None),
            "target": "vegetation" if target == "trees" and "detect" not in work else target,
            "direction": _direction(clause),
        }
    )
