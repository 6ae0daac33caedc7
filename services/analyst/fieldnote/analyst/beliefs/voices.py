"""Turns signals into voices: one for each independent story, however often it was printed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import sqrt
from uuid import UUID

from fieldnote.common.contracts.sources import Citation, Movement, SourceCard

Stories = Mapping[UUID, UUID]
"""Each source's story. A source that is left out is a story of its own."""

_HEADLINE = 2
_CLEAR = 2 / 3
_LEAD_CHARACTERS = 500
_FEW_MENTIONS = 2


@dataclass(frozen=True)
class Voice:
    citation: Citation
    """Its opening sentence, if that says it: a headline seldom has the figures."""
    clarity: float
    """The share of the source's own signals that agree with it, by weight."""
    in_passing: bool
    """The source is about something else, or says so only deep in a text that says both."""

    @property
    def strength(self) -> float:
        """The chance that two of its sentences both say so."""
        return self.clarity**2

    @property
    def is_clear(self) -> bool:
        return self.clarity >= _CLEAR

    @property
    def direction(self) -> Movement:
        return self.citation.signal.direction

    @property
    def source_id(self) -> UUID:
        return self.citation.source.id

    @property
    def day(self) -> date:
        return self.citation.source.published_on

    @property
    def publisher(self) -> str:
        return publisher_of(self.citation.source)

    @property
    def is_report(self) -> bool:
        """Whether it says what was happening on a known day."""
        source, signal = self.citation.source, self.citation.signal
        return source.dated and not signal.forecast and not self.in_passing


def publisher_of(source: SourceCard) -> str:
    """A source that names none is taken to be independent."""
    return (source.publisher or str(source.id)).casefold()


def is_headline(citation: Citation) -> bool:
    return citation.signal.quote in citation.source.title


def hear(citations: Iterable[Citation], stories: Stories) -> list[Voice]:
    """Oldest first. Each source's citations must come in the order of its text.

    A story speaks through its first printing, so a later copy does not make it news again. Daily
    reports may be alike but for their verb: one that says something else is not a copy.
    """
    by_source: dict[tuple[date, UUID], list[Citation]] = defaultdict(list)
    for citation in citations:
        by_source[citation.source.published_on, citation.source.id].append(citation)
    voices = []
    directions: dict[UUID, set[Movement]] = defaultdict(set)
    quotes: dict[UUID, set[str]] = defaultdict(set)
    for (_, source_id), said in sorted(by_source.items()):
        story, voice = stories.get(source_id, source_id), _voice_of(said)
        repeats = voice.citation.signal.quote in quotes[story]
        if not repeats and voice.direction not in directions[story]:
            voices.append(voice)
            directions[story].add(voice.direction)
        quotes[story].update(each.signal.quote for each in said)
    return voices


def _voice_of(said: Sequence[Citation]) -> Voice:
    """What a source reports beats what it expects, and news puts what matters first."""
    aside = len(said) <= _FEW_MENTIONS and not any(map(_is_in_lead, said))
    said = [each for each in said if not each.signal.forecast] or said
    totals: dict[Movement, float] = defaultdict(float)
    for rank, each in enumerate(said, 1):
        totals[each.signal.direction] += (_HEADLINE if is_headline(each) else 1) / sqrt(rank)
    direction = max(totals, key=totals.__getitem__)
    agreeing = [each for each in said if each.signal.direction == direction]
    clarity = totals[direction] / sum(totals.values())
    lead = list(filter(_is_in_lead, agreeing))
    opening = next((each for each in lead if not is_headline(each)), agreeing[0])
    return Voice(opening, clarity, in_passing=aside or (clarity < _CLEAR and not lead))


def _is_in_lead(citation: Citation) -> bool:
    return citation.signal.offset <= _LEAD_CHARACTERS
