"""What understanding keeps of a conversation between its turns."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.errands import Errand
from fieldnote.common.contracts.inquiries import InquiryEvent
from fieldnote.common.contracts.messages import Personal, Value
from fieldnote.common.contracts.requests import (
    Aspect,
    Clarification,
    ImageryRequest,
    Narrowing,
    Period,
    Ranking,
    RegionName,
    Suggestion,
    Unit,
)

Comparing = Literal["results", "overlap", "choice", "again", "places", "every_place", "more_places"]
"""What a turn sets side by side. A `choice` ("which lost most?") is among whatever is at hand, and
`again` and `more_places` vary the last comparison."""


class Timing(Value):
    """The dates of one turn, by the part that its words give them."""

    start: Period | None = None
    end: Period | None = None
    during: Period | None = None
    """A time with no part: "in 2019"."""
    oldest: bool = False
    latest: bool = False
    onwards: bool = False
    """Starts where the earlier result ended: "since then"."""
    years_later: int = 0
    """Than the earlier result: -1 for "the year before"."""
    earlier: bool = False
    """The latest time before that of the earlier result, however long before."""
    corrects: bool = False
    """`during` replaces one of the dates that were stated: "sorry, 2021"."""
    replaces: int | None = None
    """The year that `during` takes the place of: "2021, not 2020"."""


class Wish(Value):
    """What a turn says in so many words. The conversation supplies the rest."""

    analysis: str | None = None
    target: str | None = None
    direction: Literal["decrease", "increase", "both", "opposite"] | None = None
    region: RegionName | None = None
    region_source: Literal["text", "selection", "conversation", "memory"] | None = None
    timings: tuple[Timing, ...] = ()
    """Every way to read the turn's dates. An impossible date has none."""
    dates_said: Personal = ""
    size: Literal["major", "all"] | None = None
    min_patch_ha: float | None = None
    threshold: float | None = None
    aspect: Aspect | None = None
    unit: Unit | None = None
    unread: Personal = ""
    """Words that limit the request in a way that cannot be honoured."""
    cover: str | None = None
    """A class of land cover that it names, whatever its target."""
    confidence: float | None = None
    """The least, from 0 to 1."""
    into: str | None = None
    narrowed_by: Narrowing | None = None
    errand: Errand | None = None
    suggested: Suggestion | None = None
    compares: Comparing | None = None
    sides: tuple["Wish", ...] = ()
    """What tells each side from the others, as far as the turn says."""
    beside: tuple[RegionName, ...] = ()
    """The places that `region` is compared with."""
    ranking: Ranking | None = None
    merit: Literal["best", "worst"] | None = None
    """Which end of the ranking that is depends on what is measured."""
    zones: Literal["asked", "if_any", "none"] | None = None
    """Figures for each zone. "Which fields lost most?" wants them only of a region with zones."""

    @property
    def dated(self) -> bool:
        return bool(self.timings or self.dates_said)

    @property
    def stands_alone(self) -> bool:
        """It sets a whole task, and so is no follow-up."""
        return bool(self.analysis and self.target)


class OpenQuestion(Value):
    """A question that the next turn may answer."""

    clarification: Clarification
    wish: Wish
    """What waits for the reply."""
    choices: tuple[Wish, ...] = ()
    """What each option adds to it."""
    retold: Personal = ""
    """The turn that waits, with a gap for the place in doubt."""


class Visit(Value):
    """A request that was passed on. Its periods are only those that the user stated."""

    inquiry_id: UUID
    request: ImageryRequest


class Focus(Value):
    visits: tuple[Visit, ...] = ()
    """The latest of each recent task, oldest first."""
    places: tuple[RegionName, ...] = ()
    """The conversation's first few, in order of first use."""
    selection: UUID | None = None
    """The selection that has been acted on, so that it is no longer new."""
    unit: Unit | None = None
    question: OpenQuestion | None = None
    mentioned: RegionName | None = None
    """The place of a turn that was declined or questioned since the last visit."""


class FocusMoved(InquiryEvent, type="focus.moved", owner="understanding"):
    focus: Focus
    by_model: bool = False
    """A language model had a say in how the turn was read."""
