"""Durable context. No field here can hold a measurement."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Target
from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value
from fieldnote.common.contracts.plots import PlotNote
from fieldnote.common.contracts.requests import RegionName, Unit


class Task(Value):
    analysis: str
    target: str | None = None
    direction: Direction | None = None
    region: RegionName


class Note(Value):
    """A task that the user set, or a preference that they stated."""

    id: UUID
    noted_at: datetime
    task: Task | None = None
    followed: Task | None = None
    """The task before this one in its conversation."""
    unit: Unit | None = None
    major_ha: float | None = None


class ContextNoted(Event, type="context.noted", owner="memory"):
    user_id: UUID
    note: Note

    @property
    def key(self) -> UUID:
        return self.user_id


PreferenceName = Literal["unit", "major_ha", "usual_place"]


class Remembered(Value):
    """One thing that is remembered about a user. A place stands for every task there."""

    id: UUID
    kind: Literal["preference", "task", "place"]
    noted_at: datetime | None = None
    unit: Unit | None = None
    major_ha: float | None = None
    task: Task | None = None
    place: RegionName | None = None
    usual_place: RegionName | None = None


class AllRemembered(Value):
    items: tuple[Remembered, ...]
    """Preferences, then places, then tasks, the latest first."""
    total: int


class ListRemembered(Query[AllRemembered], type="remembered.list", owner="memory"):
    user_id: UUID
    skip: int = 0
    limit: int = 500


class AboutUser(Value):
    user_id: UUID

    @property
    def key(self) -> UUID:
        return self.user_id


class ContextForgotten(AboutUser, Event, type="context.forgotten", owner="memory"):
    note_ids: tuple[UUID, ...] = ()
    everything: bool = False
    kept: tuple[Note, ...] = ()
    """Tasks that had followed a forgotten one, now without it."""


class ForgetContext(AboutUser, Command[ContextForgotten], type="context.forget", owner="memory"):
    item_ids: tuple[UUID, ...] = ()
    everything: bool = False


class PreferencesDropped(AboutUser, Event, type="preferences.dropped", owner="understanding"):
    names: tuple[PreferenceName, ...]


class DropPreferences(
    AboutUser, Command[PreferencesDropped], type="preferences.drop", owner="understanding"
):
    names: tuple[PreferenceName, ...]


class Recollection(Value):
    available: bool
    """False when Hindsight did not answer in time."""
    notes: tuple[Note, ...] = ()
    """Best match first, as Postgres holds them. Hindsight only ranks, and drops no poor match."""


class RecallContext(Query[Recollection], type="context.recall", owner="memory"):
    user_id: UUID
    query: Personal
    """In English, with analyses and targets under their canonical names."""


class PlotRecollection(Value):
    available: bool
    notes: tuple[PlotNote, ...] = ()
    """Best match first, as Postgres holds them: the plot's own, and the village's tips."""


class RecallPlotContext(Query[PlotRecollection], type="plot_context.recall", owner="memory"):
    plot_id: UUID
    target: Target


HindsightState = Literal["starting", "up", "down"]


class MemoryHealth(Value):
    hindsight: HindsightState
    pending: int = 0
    """Notes that are not yet retained."""
    lag_s: float = 0
    """How long the oldest of them has waited."""


class CheckMemory(Query[MemoryHealth], type="memory.check", owner="memory"):
    pass
