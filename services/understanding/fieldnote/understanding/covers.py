"""Whether a turn is about land cover, and about which class of it."""

from collections.abc import Sequence
from itertools import pairwise

from fieldnote.common.contracts.focus import Wish
from fieldnote.understanding.subjects import event_of
from fieldnote.understanding.terms import Term, near, values

LANDCOVER = "landcover"
"""In a wish it is a target like any other, whether of one date or of a change."""
SHARES = ("amount", "percent")
_NO_INDEX = ("trees", "crops", "grass", "roads")
"""Only land cover can say how much of these there is."""


def with_cover(wish: Wish, terms: Sequence[Term]) -> Wish:
    """A word such as "forest" or "water" stays another analysis's, unless the turn says so."""
    if event_of(terms):
        return wish  # Flooded farmland is a flood.
    said = [term for term in terms if not term.negated]
    covers = [term for term in said if term.has("cover")]
    # In "cropland around the lake", the lake only says where.
    subject = next((term for term in covers if not term.has("feature")), near(covers, 0))
    cover, direction = subject.tags.get("cover"), wish.direction
    if not any(term.has("direction", "degree") and term.key != "down" for term in said):
        direction = None  # The classifier guessed it, or the land is to be "broken down".
    stated = values(said, "analysis")
    if cover == "built" and wish.analysis == "trend":
        return wish.model_copy(update={"target": "built_up"})  # Land cover has no trend.
    moves = bool(direction or "trend" in stated or values(said, "changing"))
    into = None
    if conversion := _conversion(said):
        source, sink = conversion
        cover, into, moves = source or sink, sink if source else None, True
        direction = "decrease" if source else "increase" if sink else None
    elif not (LANDCOVER in stated or _names_a_class(said, subject, None if moves else wish.aspect)):
        return wish.model_copy(update={"cover": cover})
    elif len(values(covers, "cover")) > 1 and not direction:
        cover = None
    analysis = LANDCOVER if wish.analysis or wish.aspect in SHARES else None
    if moves or (wish.analysis == "change" and any(timing.start for timing in wish.timings)):
        analysis = "change"
    task = {"analysis": analysis, "target": LANDCOVER, "direction": direction}
    return wish.model_copy(update=task | {"cover": cover, "into": into})


def lists_classes(terms: Sequence[Term]) -> bool:
    """Only land cover tells apart "water, crops and bare ground"."""
    return len(values(terms, "cover")) > 2 and not values(terms, "counting")


def _names_a_class(terms: Sequence[Term], subject: Term, aspect: str | None) -> bool:
    """`aspect` is what is asked of one date."""
    if lists_classes(terms):
        return True
    others = [t for t in terms if t.has("target") and not t.has("feature") and t is not subject]
    if not subject.has("cover") or any(t.tags.get("cover") not in _NO_INDEX for t in others):
        return False
    if not subject.has("target", "beyond"):
        return True
    if subject.has("beyond") and not any(t.strange or t.has("counting", "seeking") for t in terms):
        return True  # Roads have an area, but cannot be counted or traced.
    is_share = any(a.has("check") and b is subject for a, b in pairwise(terms))
    if subject.tags.get("target") == "forest" and aspect != "percent" and not is_share:
        return False  # "How much forest is there?" has an analysis of its own.
    # "How many trees" and "how much forest" begin with one word in Hindi.
    shares = ("percent",) if subject.tags.get("target") == "trees" else SHARES
    return subject.tags["cover"] in _NO_INDEX and aspect in shares


def _conversion(terms: Sequence[Term]) -> tuple[str | None, str | None] | None:
    """The class that turned into another, and that other, as far as the turn names them."""
    for i, term in enumerate(terms):
        after = [t for t in terms[i + 1 :] if not t.has("determiner")]
        following = near(after, 0)
        ends = following.has("mark", "role", "preposition")
        if not term.has("conversion") or not (following.has("cover") or ends):
            continue
        before, later = next(iter(values(terms[:i], "cover")), None), following.tags.get("cover")
        return (later, before) if term.tags["conversion"] == "from" else (before, later)
    return None
