"""Reads one turn about a market, with no knowledge of the conversation."""

from dataclasses import dataclass
from datetime import date

from fieldnote.common.contracts.market_talk import TopicWords
from fieldnote.common.contracts.research import Side
from fieldnote.common.contracts.schedules import MOST_HOURS
from fieldnote.understanding.embedder import Embedder
from fieldnote.understanding.market import topics
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.market.model import MarketModel, embed
from fieldnote.understanding.market.names import find_names
from fieldnote.understanding.market.times import When, read_whens


@dataclass(frozen=True)
class MarketReading:
    cues: Cues
    intent: str
    """One of the model's `INTENTS`."""
    confidence: float
    topic: TopicWords
    subject: range
    """The positions of the subject's words."""
    rivals: tuple[str, ...] = ()
    """The subjects among which to choose, if it names several."""
    whens: tuple[When, ...] = ()

    @property
    def side(self) -> Side | None:
        """None for "buy or sell?" too."""
        buys, sells = self.cues.has("side.buyer"), self.cues.has("side.seller")
        return None if buys == sells else "buyer" if buys else "seller"

    @property
    def every_hours(self) -> int | None:
        for hit in self.cues.tagged("every"):
            numbers = (word for word in map(self.cues.plain, hit.at) if word.isdecimal())
            # One past the limit, the scheduler refuses it and says why.
            return min(int(hit.meaning) * int(next(numbers, "1")[:6]), MOST_HOURS + 1)
        return None


class MarketReader:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder, self._model = embedder, MarketModel()
        self.english = embedder.english

    def read(self, cues: Cues, today: date) -> MarketReading:
        if not cues.words:
            return MarketReading(cues, "none", 1, TopicWords(), range(0))
        vectors = embed(cues, self._embedder)
        subjects, places = find_names(cues, self._model.roles(cues, vectors))
        subject = subjects[0] if subjects else range(0)
        intent, confidence = self._model.intent(cues, vectors, subject)
        return MarketReading(
            cues=cues,
            intent=intent,
            confidence=confidence,
            topic=topics.read_topic(cues, subjects, places),
            subject=subject,
            rivals=topics.rivals(cues, subjects),
            whens=read_whens(cues, subject, self.english, today),
        )
