"""What understanding keeps of a conversation about plots between its turns."""

from uuid import UUID

from fieldnote.common.contracts.agronomy import Language, Target
from fieldnote.common.contracts.farm_talk import FarmQuestion, FarmRequest
from fieldnote.common.contracts.inquiries import InquiryEvent
from fieldnote.common.contracts.messages import Personal, Value
from fieldnote.common.contracts.requests import PlotName


class Agenda(Value):
    """A request in the making, and what goes with it."""

    draft: FarmRequest
    first: FarmRequest | None = None
    """A record that is made together with the draft."""
    then: FarmRequest | None = None
    """What the user asked in the same breath, which waits for the draft to be saved."""
    symptoms: Personal = ""
    """Words that describe a pest in place of its name."""
    of_harvest: bool = False
    """A day that the user gives is that of the harvest."""


class Pending(Value):
    """What the next turn may answer."""

    agenda: Agenda
    question: FarmQuestion
    optional: bool = False
    """It came with an answer, or was only implied, so any other turn moves on."""


class FarmFocus(Value):
    active: bool = False
    """The latest turn was about plots, not imagery."""
    language: Language | None = None
    plot: PlotName | None = None
    selection: UUID | None = None
    """The selection that has been acted on, so that it is no longer new."""
    target: Target | None = None
    """The pest last spoken of on that plot."""
    last: FarmRequest | None = None
    """The latest request that was passed on."""
    pending: Pending | None = None
    greeted: tuple[UUID, ...] = ()
    """The follow-ups that this conversation has put, and that are still open."""


class FarmFocusMoved(InquiryEvent, type="farm_focus.moved", owner="understanding"):
    focus: FarmFocus
    told: tuple[UUID, ...] = ()
    """The notices that this turn passed on."""
    by_model: bool = False
    """A language model had a say in how the turn was read."""
