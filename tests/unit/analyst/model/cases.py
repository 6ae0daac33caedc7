"""A call that garlic prices are rising, with four signals for it and one against."""

from datetime import date
from uuid import uuid4

from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall, Topic
from fieldnote.common.contracts.research import Brief, ResearchRequest
from fieldnote.common.contracts.sources import Citation, Signal, SourceCard

DAY = date(2021, 8, 10)


def signal(quote, direction="up", subject="garlic", measure="price"):
    return Signal(subject=subject, measure=measure, direction=direction, quote=quote)


def _citation(quote, direction="up"):
    source = SourceCard(id=uuid4(), title="Market news", published_on=DAY)
    return Citation(id=uuid4(), signal=signal(quote, direction), source=source)


CITATIONS = [
    _citation("Garlic prices rose 12% in Mandsaur after floods, to Rs 9,400 a quintal."),
    _citation("A stockist claims that garlic prices have doubled."),
    _citation("Garlic is dearer ahead of the festival."),
    _citation("Garlic prices firmed on Monday."),
    _citation("Garlic prices slipped 3% in Kota.", "down"),
]
CALL = MarketCall(
    id=uuid4(),
    run_id=uuid4(),
    about=BeliefKey(subject="garlic", measure="price"),
    direction="up",
    confidence=0.7,
    held_on=DAY,
    as_of=DAY,
    supporting=tuple(each.id for each in CITATIONS[:4]),
    opposing=(CITATIONS[4].id,),
)
BRIEF = Brief(
    request=ResearchRequest(topic="garlic"),
    topic=Topic(words="garlic", subject="garlic"),
    as_of=DAY,
)
