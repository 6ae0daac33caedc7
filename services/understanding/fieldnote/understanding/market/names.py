"""Finds the words that name a subject or a place."""

from collections.abc import Sequence
from itertools import groupby

from fieldnote.understanding import vocabulary
from fieldnote.understanding.embedder import Vectors
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.market.model import ROLES

LONGEST_NAME = 8
"""Words."""
_FEW_WORDS = 4
_SLIGHT_CHANCE = 0.1
_FAIR_CHANCE = 0.3
_SURE = 0.8
_NO_NAMES = ("month", "determiner", "speaker", "reference")


def find_names(cues: Cues, chances: Vectors) -> tuple[list[range], list[range]]:
    """The positions of the subjects and of the places, each the likeliest first."""
    places = _spans(cues, chances, "place", _FAIR_CHANCE)
    subjects = _spans(cues, chances, "subject", _FAIR_CHANCE)
    if not subjects and len(cues.text.split()) <= _FEW_WORDS:
        # A rare name has little around it to tell by. Missed, the answer is about the last market.
        slight = _spans(cues, chances, "subject", _SLIGHT_CHANCE)
        subjects = [span for span in slight if _is_free(cues, span[0])][:1]
    # "The outlook for Farida" is for a colleague, whose name must reach no search.
    doubted = [place for place in places if chances[place, ROLES.index("place")].max() < _SURE]
    located = [one for one in places if one not in doubted or cues.plain(one.start - 1) != "for"]
    return _framed(cues, subjects, places), located


def _spans(cues: Cues, chances: Vectors, role: str, least: float) -> list[range]:
    """Runs of words in that role, the likeliest first."""
    column = ROLES.index(role)
    fits = [
        row[column] >= max(least, row[1:].max()) and _may_name(cues, at)
        for at, row in enumerate(chances)
    ]
    for at in range(1, len(fits) - 1):
        # "Lithium-ion cells" and "5G chips" are each one name.
        joins = cues.plain(at) in ("-", "/", ".") and " " not in cues.said(at - 1, at + 1)
        fits[at] |= fits[at - 1] and fits[at + 1] and joins
    runs = (list(run) for fit, run in groupby(range(len(fits)), fits.__getitem__) if fit)
    found = [_unowned(cues, range(run[0], run[-1] + 1))[-LONGEST_NAME:] for run in runs]
    if role == "subject":
        found = [_ended(cues, span) for span in found]
    worded = [
        span for span in found if _is_worded(cues, span) or cues.said(span[0], span[-1]) == "US"
    ]

    def strength(span: range) -> float:
        before_a_cue = bool(cues.at(span.stop) & {"measure", "own.market"})
        return float(chances[span, column].max()) + 0.5 * before_a_cue

    return sorted(worded, key=strength, reverse=True)


def _unowned(cues: Cues, span: range) -> range:
    """Whose it is stays on this machine: "Acme's steel" is "steel"."""
    owners = [at for at in span[:-1] if cues.said(at, at).endswith(("'s", "’s"))]
    return range(owners[-1] + 1, span.stop) if owners else span


def _ended(cues: Cues, span: range) -> range:
    """Less the "one" of "the tin one", and with the "robusta" of "Vietnamese robusta exports"."""
    last, following = cues.said(span[-1], span[-1]), span.stop
    if len(span) > 1 and last.islower() and "filler" in cues.at(span[-1]):
        return span[:-1]
    measured = cues.at(following + 1) & {"measure.traded", "measure.general"}
    if measured and _is_free(cues, following) and cues.said(following, following).islower():
        return span if _is_a_remark(cues, following) else range(span.start, following + 1)
    return span


def _is_free(cues: Cues, at: int) -> bool:
    """It has no other part to play."""
    return _may_name(cues, at) and not cues.at(at) - {"premises", "premises.word"}


def _is_a_remark(cues: Cues, at: int) -> bool:
    """After a name, such a word says something of it."""
    return cues.plain(at).endswith(("ing", "ed", "ly"))


def _framed(cues: Cues, subjects: Sequence[range], places: Sequence[range]) -> list[range]:
    """The subjects, the first made whole if it follows words such as "know about".

    The model may miss "building" in "building materials", or a whole name, and the answer would be
    about another market.
    """
    named = {at for subject in subjects for at in subject}
    placed = {at for place in places for at in place} - named

    def fits(at: int) -> bool:
        taken = at in placed or (at - 1 in named and _is_a_remark(cues, at))
        return at in named or (not taken and (_is_free(cues, at) or _is_in_a_code(cues, at)))

    for frame in cues.tagged("frame"):
        start = frame.at[-1] + 1 + (cues.plain(frame.at[-1] + 1) == "the")
        stop = next((at for at in range(start, len(cues.words)) if not fits(at)), len(cues.words))
        within = [subject for subject in subjects if start <= subject.start < stop]
        if within and frame.meaning != "knowing" and "measure" not in cues.at(stop):
            # What follows may be a verb: "was the call on tin correct?"
            stop = max(subject.stop for subject in within)
        name = _unowned(cues, range(start, stop))
        is_main = subjects[0] in within if subjects else frame.meaning == "knowing"
        if is_main and _is_worded(cues, name) and len(name) <= LONGEST_NAME:
            return [name, *(subject for subject in subjects if subject not in within)]
    return list(subjects)


def _is_in_a_code(cues: Cues, at: int) -> bool:
    """As in "grade A", "A36" and "second-hand"."""
    letter = len(cues.plain(at)) == 1 and cues.plain(at).isalpha()
    numbered = cues.plain(at + 1)[:1].isdecimal() and cues.words[at].end == cues.words[at + 1].start
    joins = cues.plain(at) == "-" and cues.words[at - 1].end == cues.words[at].start
    return joins or (letter and (numbered or cues.said(at, at) == "A"))


def _is_worded(cues: Cues, span: range) -> bool:
    return any(cues.plain(at)[:1].isalpha() and "filler" not in cues.at(at) for at in span)


def _may_name(cues: Cues, at: int) -> bool:
    word = cues.plain(at)
    closed = vocabulary.tags_of(word).keys() & _NO_NAMES and cues.said(at, at) != "US"
    return word[:1].isalnum() and not (closed or cues.at(at) & {"measure", "joining", "ago"})
