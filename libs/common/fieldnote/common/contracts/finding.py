"""Finding scenes in a STAC catalogue, and making one scene of several."""

from datetime import date
from typing import Literal
from uuid import UUID, uuid5

from pydantic import Field

from fieldnote.common.contracts.catalogue import Scene, SceneAdded
from fieldnote.common.contracts.messages import Command, Event, Personal, Value
from fieldnote.common.contracts.requests import Period

FIRST_IMAGERY = date(1982, 7, 16)
"""The launch of Landsat 4, whose bands are the oldest that Fieldnote reads."""
MOST_DATES = 60
CLEAR_ENOUGH = 0.9
"""A scene that shows this share of a region is not worth replacing."""
COMPOSITE_DAYS = 16
"""How far from its own date a scene's gaps may be filled: one Landsat cycle."""
MOST_FILLERS = 3

_JOINED = UUID("3f0b6c52-1d7e-4a39-8c64-95e2a7d0b1f8")


class Shortfall(Value):
    """Why the catalogue gave less than was wanted."""

    kind: Literal["offline", "failed", "too_large", "none", "unsuitable", "cloud"]
    detail: Personal
    """A sentence for the user."""


OFFLINE = Shortfall(
    kind="offline", detail="Fieldnote is offline, so the imagery catalogue was not searched."
)


class ScenesFound(Event, type="scenes.found", owner="imagery"):
    search_id: UUID
    """The same for the same search of the same catalogue."""
    scene_ids: tuple[UUID, ...] = ()
    """Oldest first. Each is stored, and is one day's view of the region."""
    cloudy: tuple[date, ...] = ()
    """Days that were looked at and passed over."""
    shortfall: Shortfall | None = None
    recalled: bool = False
    """It repeats an earlier search, and the catalogue was not asked."""
    region_id: UUID | None = None

    @property
    def key(self) -> UUID:
        return self.search_id


class FindScenes(Command[ScenesFound], type="scenes.find", owner="imagery"):
    """Store the region's window of clear scenes. A catalogue that fails is a `shortfall`."""

    region_id: UUID
    period: Period
    bands: tuple[str, ...] = Field(("red", "nir"), min_length=1)
    most: int = Field(1, ge=1, le=MOST_DATES)
    """Several dates are spread over the period."""
    near: date | None = None
    """The best day for a single date. None: the period's last."""
    with_fillers: bool = False
    """If a single date is partly hidden, also store nearby dates that show its gaps."""
    held: tuple[date, ...] = ()
    """Of several dates, those that the caller has already."""
    coarsest_m: float | None = None
    fresh: bool = False
    """Ask the catalogue even if it answered the same search a short while ago."""


class JoinScenes(Command[SceneAdded], type="scenes.join", owner="imagery"):
    """Each pixel comes from the first of the scenes that shows it clearly."""

    scene_ids: tuple[UUID, ...]
    region_id: UUID | None = None
    """None: all that the scenes show."""

    @property
    def scene_id(self) -> UUID:
        """Of the scene that it makes."""
        return uuid5(_JOINED, self.model_dump_json())


def join_kind(scene: Scene) -> tuple[object, ...]:
    """Scenes can be joined if this is the same for all."""
    mask = scene.cloud_band and scene.cloud_band.scheme
    return scene.sensor, scene.level, mask, scene.eight_bit
