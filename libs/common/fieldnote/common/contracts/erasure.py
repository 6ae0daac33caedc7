"""Erasing a person."""

from typing import Annotated
from uuid import UUID

from fieldnote.common.contracts.messages import ANONYMOUS, Command, Event
from fieldnote.common.contracts.plots import AboutPlot, Plot
from fieldnote.common.contracts.register import AboutRegister
from fieldnote.common.contracts.sessions import OfUser


class ErasureBegun(OfUser, Event, type="erasure.begun", owner="gateway"):
    """Of a user, or of an enrolled farmer who never became one."""


class UserErased(OfUser, Event, type="user.erased", owner="gateway"):
    """It is logged again if a write of theirs commits late, once that is erased too."""


class FarmerRemoved(OfUser, Event, type="farmer.removed", owner="plots"):
    pass


class PlotRetired(AboutPlot, Event, type="plot.retired", owner="plots"):
    """Its owner is erased. Only its sprays' outcomes are left, and only the guard counts them."""

    plot: Annotated[Plot, ANONYMOUS]


class EraseUser(OfUser, Command[ErasureBegun], type="user.erase", owner="gateway"):
    pass


class FinishErasure(OfUser, Command[UserErased], type="erasure.finish", owner="gateway"):
    pass


class RemoveFarmer(AboutRegister, Command[FarmerRemoved], type="farmer.remove", owner="plots"):
    """With every plot of theirs, whether or not they are enrolled."""

    user_id: UUID
