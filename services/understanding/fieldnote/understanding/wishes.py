"""What a turn asks to have measured: the vocabulary's word first, then the classifier's."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from fieldnote.common.contracts.focus import Timing, Wish
from fieldnote.understanding import amounts
from fieldnote.understanding.classifier import PLAINLY, SURE, Guess
from fieldnote.understanding.comparisons import read_pairing
from fieldnote.understanding.covers import LANDCOVER, lists_classes, with_cover
from fieldnote.understanding.dates import looks_back, read_dates
from fieldnote.understanding.halves import Pairing
from fieldnote.understanding.kinds import analysis_of_side, count_or_state, read_analysis
from fieldnote.understanding.periods import Climate
from fieldnote.understanding.rankings import read_order
from fieldnote.understanding.subjects import (
    event_of,
    read_degree,
    read_direction,
    read_target,
    without_event_time,
)
from fieldnote.understanding.suggestions import read_suggestion
from fieldnote.understanding.terms import Term, near, said, values
from fieldnote.understanding.things import narrowing

SNAPSHOTS = ("state", "detect", "landcover")
"""The analyses of one date."""
_LIKELY = 0.45
LONGEST_MENTION = 100
_AKIN = {"trees": "vegetation", "forest": "vegetation"}
_PRESENTATION = {"aspect", "unit", "size", "min_patch_ha"}


def read_wish(
    terms: Sequence[Term], guesses: Mapping[str, Guess], today: date, climates: Collection[Climate]
) -> Wish:
    def read_side(words: Sequence[Term]) -> Wish:
        return _read(words, None, today, climates)

    several = values(terms, "group") or "several" in values(terms, "pronoun")
    guess = guesses["analysis"]
    guessed = guess.label == "compare" and guess.confidence > (SURE if several else PLAINLY)
    pairing = read_pairing(terms, read_side, guessed=guessed)
    compares = pairing is not None and pairing.kind != "more_places"
    order = read_order(terms, compares=compares)
    side_by_side = compares or order.get("ranking") or values(terms, "zone")
    wish = _read(terms, None if side_by_side else guesses, today, climates)
    wish = wish.model_copy(update=order | {"suggested": read_suggestion(terms, today)})
    # In "we expected 500, is it more than that?", that is the figure.
    if pairing is None or (wish.suggested and pairing == Pairing("results")):
        return wish
    if any(side.timings for side in pairing.sides):
        # The dates tell the sides apart, and so make no change of the whole.
        wish = wish.model_copy(update={"timings": (), "dates_said": ""})
    elif pairing.sides:
        kept = {*_PRESENTATION, "timings", "dates_said", "suggested"}
        wish = Wish(**{name: getattr(wish, name) for name in kept})
    return wish.model_copy(update={"compares": pairing.kind, "sides": pairing.sides})


def _read(
    terms: Sequence[Term],
    guesses: Mapping[str, Guess] | None,
    today: date,
    climates: Collection[Climate],
) -> Wish:
    """With no guesses it reads a side of a comparison, where "greener" is no change."""
    sure = {head: guess.label for head, guess in (guesses or {}).items() if guess.confidence > SURE}
    timings, dates_said = read_dates(without_event_time(terms), today, climates)
    if guesses is None:
        terms = [term for term in terms if not _only_weighs(term)]
        analysis, direction = analysis_of_side(terms), read_direction(terms)
    else:
        analysis = read_analysis(terms, guesses["analysis"])
        if analysis == "compare" or (timings and values(terms, "comparison")):
            analysis, timings = "change", tuple(map(as_baseline, timings))
        direction = _direction(terms, analysis, sure.get("direction"))
    if analysis == "trend" and timings and timings[0].start:
        timings = timings[:1]  # The widest, which takes in any dates between.
    if direction and analysis in (None, *SNAPSHOTS):
        analysis = "change"
    if analysis in (None, "state", "detect"):
        analysis = count_or_state(terms, analysis)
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
    target = read_target(terms, analysis, _guessed_target(terms, guesses))
    if analysis in ("state", "detect") and not (target or timings or _says_how(terms)):
        analysis = None  # A guess with no subject must not turn a change into a look at one date.
    wish = Wish.model_validate(
        {
            "analysis": analysis,
            "target": LANDCOVER if analysis == LANDCOVER else target,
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


def _direction(terms: Sequence[Term], analysis: str | None, guess: str | None) -> str | None:
    if analysis == "state" and event_of(terms):
        return None
    if (stated := read_direction(terms)) or analysis != "change":
        return stated
    # The classifier learnt no directions of things.
    worded = any(term.strange or term.has("target", "degree") for term in terms)
    learnt = worded and "buildings" not in values(terms, "target")
    return read_degree(terms) or (guess if learnt else None)


def _guessed_target(terms: Sequence[Term], guesses: Mapping[str, Guess] | None) -> str | None:
    """A word outside the vocabulary may well be the subject, so a weaker guess will do."""
    least = _LIKELY if any(term.strange for term in terms) else SURE
    return guesses["target"].label if guesses and guesses["target"].confidence > least else None


def _says_how(terms: Sequence[Term]) -> bool:
    return any(
        term.has("analysis", "counting", "level", "vigour", "degree", "rank") for term in terms
    )


def _asks_total(terms: Sequence[Term]) -> bool:
    return bool({"count", "amount"} & {*values(terms, "aspect")})


def _unread(terms: Sequence[Term], analysis: str | None) -> str:
    """A choice of sensor or index, or a second thing to measure."""
    first, several = None, analysis == LANDCOVER or lists_classes(terms)
    for i, term in enumerate(terms):
        if term.has("method") and not term.negated and not terms[0].has("check"):
            return said([term])
        if term.has("target") and not term.has("feature") and not term.negated:
            target = _AKIN.get(term.tags["target"], term.tags["target"])
            first = first or target
            joined = any(word.key in ("and", "&") for word in terms[max(i - 3, 0) : i])
            if target != first and joined and not several:
                return said([term])
    return ""


def _only_weighs(term: Term) -> bool:
    """ "Worse" and "the difference" are between the sides, and within neither."""
    return term.tags.get("comparing") == "apart" or term.key == "worse"


def as_baseline(timing: Timing) -> Timing:
    """What something is compared with is where the change starts."""
    return timing.model_copy(update={"start": timing.start or timing.during, "during": None})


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
    target, direction = next(iter(values(clause, "target")), None), read_direction(clause)
    work = [analysis for analysis in values(clause, "work") if analysis != "any"]
    work += ["detect"] if values(clause, "counting") else []
    if LANDCOVER in work and ("change" in work or direction):
        return Wish(analysis="change", target=LANDCOVER)
    return Wish.model_validate(
        {
            "analysis": "change" if direction and "trend" not in work else next(iter(work), None),
            "target": "forest" if target == "trees" and "detect" not in work else target,
            "direction": direction,
        }
    )
