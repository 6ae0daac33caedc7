"""Picks the words that name a market out of a sentence. No other word reaches the analyst."""

from collections.abc import Sequence
from itertools import groupby

from fieldnote.common.contracts.market_talk import TopicWords
from fieldnote.understanding import vocabulary
from fieldnote.understanding.embedder import Vectors
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.market.model import ROLES

_FAIR_CHANCE = 0.3
_LONGEST_NAME = 6
"""Words."""
_LONGEST_PART = 80
"""Characters."""
_LOCATING = ("in", "at", "from", "for", "across", "near", "around", "of")
_OWNING = ("my", "our")
_NO_NAMES = ("month", "determiner", "speaker", "reference")


def spans(cues: Cues, chances: Vectors, role: str) -> list[range]:
    """Runs of words in that role, the likeliest first."""
    column = ROLES.index(role)
    # To miss a name is to answer about another market, so a fair chance is enough.
    fits = [
        row[column] >= max(_FAIR_CHANCE, row[1:].max()) and _may_name(cues, at)
        for at, row in enumerate(chances)
    ]
    for at in range(1, len(fits) - 1):
        # "Lithium-ion cells" and "5G chips" are each one name.
        fits[at] |= fits[at - 1] and fits[at + 1] and cues.plain(at) in ("-", "/", ".")
    runs = (list(run) for fit, run in groupby(range(len(fits)), fits.__getitem__) if fit)
    found = [range(run[0], run[-1] + 1)[-_LONGEST_NAME:] for run in runs]
    worded = [span for span in found if any(cues.plain(at)[:1].isalpha() for at in span)]

    def strength(span: range) -> float:
        return float(chances[span, column].max()) + 0.5 * ("measure" in cues.at(span.stop))

    return sorted(worded, key=strength, reverse=True)


def _may_name(cues: Cues, at: int) -> bool:
    word = cues.plain(at)
    closed = vocabulary.tags_of(word).keys() & _NO_NAMES and cues.said(at, at) != "US"
    return word[:1].isalnum() and not (closed or cues.at(at) & {"measure", "joining", "ago"})


def read_topic(cues: Cues, subjects: Sequence[range], places: Sequence[range]) -> TopicWords:
    places = [place for place in places if not subjects or _locates(cues, place, subjects[0])]
    return TopicWords(
        subject=_said(cues, subjects[0]) if subjects else "",
        measure=_measure(cues, subjects[0] if subjects else range(1)),
        place=_said(cues, _whole_name(cues, places[0])) if places else "",
    )


def _locates(cues: Cues, place: range, subject: range) -> bool:
    """A name elsewhere in the sentence may be a client's or a colleague's, and is left out."""
    if place.stop == subject.start:
        return True
    if place.start < subject.start:  # "In Nashik, are onions dearer?"
        return cues.plain(place.start - 1) == "in" and cues.plain(place.start - 2) in (
            ".",
            ",",
            "and",
        )
    between = range(subject.stop, place.start)
    parted = any(cues.words[at].pause or cues.plain(at) in _OWNING for at in between)
    lead = cues.plain(place.start - 1 - (cues.plain(place.start - 1) == "the"))
    led = lead in _LOCATING or not between or "measure" in cues.at(place.start - 1)
    return led and not parted


def _whole_name(cues: Cues, place: range) -> range:
    """ "North Farm" is not "North"."""
    following = (at for at in range(place.stop, len(cues.words)) if not cues.said(at, at).istitle())
    stop = next(following, len(cues.words)) if not cues.text.istitle() else place.stop
    return range(place.start, min(stop, place.start + _LONGEST_NAME))


def rivals(cues: Cues, subjects: Sequence[range]) -> tuple[str, ...]:
    """ "Onion and garlic prices" names two markets, and "oil and gas" may name one."""
    if len(subjects) < 2:
        return ()
    first, second = sorted(subjects[:2], key=lambda span: span.start)
    if second.start - first.stop != 1 or "joining" not in cues.at(first.stop):
        return ()
    return _said(cues, first), _said(cues, second), _said(cues, range(first.start, second.stop))


def words_of(topic: TopicWords) -> str:
    if not topic.subject:
        return ""
    place, period = topic.place and f"in {topic.place}", topic.period and f"for {topic.period}"
    return " ".join(filter(None, (topic.subject, topic.measure, place, period)))


def same_subject(one: str, other: str) -> bool:
    """Whatever their case, and whichever is in the plural."""
    one, other = sorted((one.casefold(), other.casefold()), key=len)
    return other in (one, f"{one}s", f"{one}es", f"{one[:-1]}ies")


def _measure(cues: Cues, subject: range) -> str:
    """Of several, the nearest to the subject."""
    hits = cues.tagged("measure")
    if not hits:
        return ""
    hit = min(hits, key=lambda hit: min(abs(hit.at[0] - subject[-1]), abs(subject[0] - hit.at[-1])))
    return "prices" if hit.meaning == "implied" else cues.said(hit.at[0], hit.at[-1]).lower()


def _said(cues: Cues, span: range) -> str:
    return cues.said(span[0], span[-1]).removesuffix("'s").removesuffix("’s")[:_LONGEST_PART]
