"""What is known of a turn that may be an errand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fieldnote.common.contracts.focus import Focus
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.watches import Watch
from fieldnote.understanding.errands.wording import Wording
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.reading import Reading

Assistant = Literal["imagery", "plots", "markets"]


@dataclass(frozen=True)
class ErrandTurn:
    reading: Reading
    """Imagery's, of the whole text."""
    focus: Focus
    assistant: Assistant | None = None
    """The one that the conversation is with."""
    last: Answer | None = None
    result: Answer | None = None
    """The latest that has a map."""
    watches: Sequence[Watch] = ()
    watches_markets: bool = False

    @cached_property
    def names(self) -> list[str]:
        """Of the regions that the text may name."""
        named = (region for namesakes in self.reading.names for region in namesakes)
        watched = (watch.region for watch in self.watches)
        return [region.name for region in (*named, *self.reading.ruled_out, *watched)]

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.reading.text, self.names)

    @property
    def last_task(self) -> str | None:
        return self.last.interpretation.task if self.last and self.last.interpretation else None

    @property
    def names_region(self) -> bool:
        return bool(self.reading.names or self.wording.names)

    @property
    def is_of_land(self) -> bool:
        """It names a region or what covers one, and no price, crop or spray."""
        return (self.names_region or self.wording.has("land")) and not self.is_anothers

    @property
    def is_anothers(self) -> bool:
        wording = self.wording
        others = wording.in_names | wording.covered("export", "check", "again")
        trades = Cues(wording.without(others)).has("measure", "own.market", "side")
        of_record = wording.has("plots.place") and not wording.has("land", "watch", "stop")
        return trades or ((of_record or wording.has("plots.word")) and not self.names_region)


def subject_of(wording: Wording) -> tuple[str | None, str | None]:
    """The target and the direction that the words give. In "the forest burns" it is the fire."""
    meanings = [meaning.partition(" ") for meaning in wording.meanings("land")]
    meanings.sort(key=lambda meaning: (not meaning[2], meaning[0] == "forest"))
    target, _, implied = meanings[0] if meanings else ("", "", "")
    ways = [way for way in wording.meanings("happens") if way != "either"]
    stated = "both" if len(ways) > 1 else next(iter(ways), None)
    # "If the flood recedes" turns the word's own way round.
    direction = stated if stated and target == "water" else implied or stated
    return target or None, direction
