"""Which groups are failing against which pests, in which villages, and since when."""

from datetime import date, datetime
from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value
from fieldnote.common.contracts.plots import Viewer


class GroupFailure(Value):
    """One group against one pest in one village, over the last 365 days."""

    village_id: UUID
    village: str
    group: str
    """Such as `IRAC 4A`, or an active that counts alone."""
    pest: str
    actives: tuple[str, ...]
    """The members that failed."""
    failures: int
    """Sprays whose failure nothing explains."""
    plots: int
    owners: int
    worked: int
    """Sprays that worked since the first failure, with no other group in the tank."""
    since: date
    """Of the first of those sprays that failed."""
    latest: date
    widespread_since: date | None = None
    """When it had failed for so many owners that the village is warned."""
    plot_ids: tuple[UUID, ...] = ()
    """Up to a hundred, the latest to fail first."""


class FailureFilter(Value):
    viewer: Viewer
    village_id: UUID | None = None
    village: Personal = ""
    """A name or an alias."""
    pests: tuple[str, ...] = ()
    actives: tuple[str, ...] = ()
    """Only their groups."""


class GroupFailures(Value):
    items: tuple[GroupFailure, ...]


class ListFailures(FailureFilter, Query[GroupFailures], type="failures.list", owner="guard"):
    """The most owners first."""

    known_at: datetime | None = None
    """Leave out sprays that were recorded later."""
    skip: int = 0
    limit: int = 50


class VillageView(Value):
    """Evidence: the worst failures, as the record stood."""

    id: UUID
    day: date
    village: str = ""
    """Blank: all of the viewer's."""
    villages: int
    """How many were looked at."""
    failures: tuple[GroupFailure, ...]
    unlisted: int = 0


class VillageViewKept(Event, type="village_view.kept", owner="guard"):
    view: VillageView

    @property
    def key(self) -> UUID:
        return self.view.id


class KeepVillageView(
    FailureFilter, Command[VillageViewKept], type="village_view.keep", owner="guard"
):
    pass
