"""What the dialogue knows of a turn, and what it can come to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from fieldnote.common.contracts.farm_focus import FarmFocus, Pending
from fieldnote.common.contracts.farm_talk import AsideReason, FarmQuestion, FarmRequest
from fieldnote.common.contracts.notices import FollowUp, Notice
from fieldnote.common.contracts.plots import Treatment
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.understanding.farm.reading import FarmReading
from fieldnote.understanding.farm.roster import Roster

CONFIRM = FarmQuestion(about="confirm")
UNCLEAR = FarmQuestion(about="intent")


@dataclass(frozen=True)
class FarmTurn:
    reading: FarmReading
    focus: FarmFocus
    roster: Roster
    catalogue: Catalogue
    today: date
    selection: UUID | None = None
    village: str = ""
    """In which the user is enrolled."""
    sprays: Sequence[Treatment] = ()
    """Of the plots that the turn could be about, the last recorded first."""
    due: Sequence[FollowUp] = ()
    """Latest first. Of the user's own plots, unless they ask for all that are due."""
    alerts: Sequence[Notice] = ()
    """That the user has yet to hear."""
    worrying: bool = False
    """The rules made nothing of it, so it may be a call for help, whatever a model says."""


@dataclass(frozen=True)
class Passed:
    """A request that is whole and, if it needed to be, agreed to."""

    request: FarmRequest
    first: FarmRequest | None = None
    pending: Pending | None = None
    """The rest of the turn, which needs a reply of its own."""


@dataclass(frozen=True)
class Aside:
    reason: AsideReason
    pending: Pending | None = None


Step = Passed | Pending | Aside
"""A `Pending` is a question back."""
