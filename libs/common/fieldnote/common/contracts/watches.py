"""Regions under watch, and what each new scene of one showed."""

from datetime import date, datetime
from typing import Annotated, Literal
from uuid import UUID

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.messages import PERSONAL, Command, Event, Personal, Query, Value
from fieldnote.common.contracts.requests import ImageryRequest, RegionName

MOST_WATCHES = 100
"""Of one user."""
USUAL_LIMIT_HA = 0.5
USUAL_HOURS = 24

Finding = Literal[
    "within", "passed", "provisional", "confirmed", "withdrawn", "unseen", "no_baseline"
]
"""`provisional` and `confirmed` are for forest what `passed` is for an index."""


class Watch(Value):
    id: UUID
    user_id: UUID
    request: ImageryRequest
    """A change in a region, with no dates."""
    limit_ha: float
    every_hours: int
    """Between searches of the catalogue. A scene that is uploaded is looked at straight away."""
    bounds: Annotated[Bounds, PERSONAL]

    @property
    def region(self) -> RegionName:
        assert self.request.region, "a watch is refused without one"
        return self.request.region


class Glimpse(Value):
    """A stored scene that suits a watch."""

    scene_id: UUID
    day: date
    clear: float
    """The share of the region that it shows, from 0 to 1."""


class ScenePair(Value):
    before: Glimpse
    after: Glimpse


class Unconfirmed(Value):
    """A loss of forest that waits for a second date."""

    pair: ScenePair
    known_ha: float
    """The part of it that was no news."""


class Look(Value):
    """What a watch made of one scene."""

    day: date
    finding: Finding
    baseline_on: date | None = None
    moved_ha: float | None = None
    """All that changed since the baseline, in the way that is watched."""
    known_ha: float = 0
    """The part of it that was told before, or that changed before the watch began."""
    evidence_ids: tuple[UUID, ...] = ()
    """The main one first."""
    unseen_percent: float = 100


class WatchState(Value):
    began_on: date | None = None
    """The day of the latest scene when it began. Only later ones are news."""
    seen_on: date | None = None
    """The day of the latest scene that could be judged."""
    tried: tuple[UUID, ...] = ()
    """The later scenes, which showed too little."""
    known: ScenePair | None = None
    """The pair whose change is no news."""
    unconfirmed: Unconfirmed | None = None
    last: Look | None = None
    told_unseen: bool = False
    unopened: Personal = ""
    """Why the catalogue could not show where the region stood, while that is still to be asked."""


class WatchNews(Value):
    watch: Watch
    look: Look | None = None
    """None: the watch has ended, as its region was removed."""
    seen_on: date | None = None

    @property
    def evidence_ids(self) -> tuple[UUID, ...]:
        return self.look.evidence_ids if self.look else ()


class AboutWatch(Value):
    watch_id: UUID

    @property
    def key(self) -> UUID:
        return self.watch_id


class WatchSet(Event, type="watch.set", owner="scheduler"):
    watch: Watch
    state: WatchState
    due_at: datetime

    @property
    def key(self) -> UUID:
        return self.watch.id


class WatchStopped(AboutWatch, Event, type="watch.stopped", owner="scheduler"):
    pass


class WatchWoken(AboutWatch, Event, type="watch.woken", owner="scheduler"):
    """A scene of its region has been added."""


class WatchFired(AboutWatch, Event, type="watch.fired", owner="scheduler", to=("scheduler",)):
    polls: bool
    """It is time to search the catalogue."""
    next_due_at: datetime
    asked: bool = False
    """Its owner waits for this check, which therefore joins no queue."""


class WatchLooked(AboutWatch, Event, type="watch.looked", owner="scheduler"):
    state: WatchState


class WatchChecked(AboutWatch, Event, type="watch.checked", owner="scheduler"):
    trouble: Personal = ""
    """Why the check was not complete, as a sentence for the user."""
    polled: bool = False


class SetWatch(Command[WatchSet], type="watch.put", owner="scheduler"):
    """A watch of the user's on the same change in the same region takes the new terms."""

    user_id: UUID
    request: ImageryRequest
    limit_ha: float | None = None
    limit_percent: float | None = None
    every_hours: int | None = None


class StopWatch(AboutWatch, Command[WatchStopped], type="watch.stop", owner="scheduler"):
    region_removed: bool = False
    """Its owner is told."""


class FireWatch(AboutWatch, Command[WatchFired], type="watch.fire", owner="scheduler"):
    asked: bool = False
    """Whether or not it is due."""


class CheckWatch(AboutWatch, Command[WatchChecked], type="watch.check", owner="scheduler"):
    pass


class RecordLook(AboutWatch, Command[WatchLooked], type="look.record", owner="scheduler"):
    """Refused unless the watch is still as it `was`, so two checks at once raise one notice."""

    was: WatchState
    state: WatchState
    tell: bool = False
    """Its last look is news."""


class Glimpses(Value):
    items: tuple[Glimpse, ...]


class ListGlimpses(Query[Glimpses], type="glimpses.list", owner="router"):
    request: ImageryRequest


class WatchNewsTold(Event, type="watch_news.told", owner="gateway"):
    """In the answer to a turn."""

    user_id: UUID
    notice_ids: tuple[UUID, ...]

    @property
    def key(self) -> UUID:
        return self.user_id
