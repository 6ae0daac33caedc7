"""Makes a topic of a sentence's names and measure. No other word reaches the analyst."""

from collections.abc import Sequence

from fieldnote.common.contracts.market_talk import TopicWords
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.market.names import LONGEST_NAME

_LONGEST_PART = 80
"""Characters."""
_LOCATING = ("in", "at", "from", "for", "across", "near", "around", "of")
_OF_A_PLACE = ("an", "ese", "ish")
_OWNING = ("my", "our")


def read_topic(cues: Cues, subjects: Sequence[range], places: Sequence[range]) -> TopicWords:
    places = [place for place in places if not subjects or _locates(cues, place, subjects[0])]
    if places and places[0].stop == (subjects[0].start if subjects else None):
        origin = cues.plain(places[0][-1])
        if origin.endswith(_OF_A_PLACE):  # "Chilean iodine" is not "iodine in Chilean".
            subjects, places = [range(places[0].start, subjects[0].stop)], places[1:]
    return TopicWords(
        subject=_said(cues, subjects[0]) if subjects else "",
        measure=_measure(cues, subjects[0] if subjects else range(1)),
        place=_said(cues, _whole_name(cues, places[0])) if places else "",
    )


def _locates(cues: Cues, place: range, subject: range) -> bool:
    """A name elsewhere in the sentence may be a client's or a colleague's, and is left out."""
    if place.stop == subject.start:
        return True
    if "premises" in cues.at(place.stop):
        return False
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
    return range(place.start, min(stop, place.start + LONGEST_NAME))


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
    return "prices" if hit.meaning == "implied" else " ".join(map(cues.plain, hit.at))


def _said(cues: Cues, span: range) -> str:
    return cues.said(span[0], span[-1]).removesuffix("'s").removesuffix("’s")[:_LONGEST_PART]
