"""Regions that nobody uploads: found by name or coordinates, or made from others."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.catalogue import Region, RegionAdded
from fieldnote.common.contracts.evidence import Compass, Direction
from fieldnote.common.contracts.inquiries import InquiryEvent
from fieldnote.common.contracts.messages import Command, Personal, Query, Value

Share = Literal["half", "third", "quarter"]


class AddOutline(Command[RegionAdded], type="outline.add", owner="imagery"):
    """An unlisted region. The same fields always give the same one."""

    name: Personal
    geometry: str
    """GeoJSON, in longitude and latitude."""
    plot_id: UUID
    """Whoever may not see this plot may not see the region."""


class Candidate(Value):
    """What a name or coordinates may mean. It is no region until a user confirms it."""

    region: Region
    label: str
    """Tells it from its namesakes, and says which ground would be measured."""


class Candidates(Value):
    items: tuple[Candidate, ...] = ()
    too_large: tuple[str, ...] = ()
    """The labels of those that are more than can be measured."""
    attribution: str = ""
    """To be shown with them."""


class SearchPlaces(Query[Candidates], type="places.search", owner="imagery"):
    """It is refused as `unavailable` while the geocoder is off or down."""

    name: Personal


class LocatePoint(Query[Candidates], type="point.locate", owner="imagery"):
    longitude: float
    latitude: float


class ConfirmPlace(Command[RegionAdded], type="place.confirm", owner="imagery"):
    region_id: UUID
    """Of a candidate."""
    name: str | None = None
    """None: the name that was searched for. A point then stays unlisted."""


class Buffer(Value):
    """The ground within a distance of a region."""

    region_id: UUID
    metres: float
    hollow: bool = False
    """Leave out the region itself."""
    inside_id: UUID | None = None
    """Keep only what lies in this region."""


class Part(Value):
    """A share of a region's area, towards one side."""

    region_id: UUID
    side: Compass
    share: Share = "half"


class Patches(Value):
    """What a result found."""

    evidence_id: UUID
    rank: int | None = None
    """Only one of them: 1 is the largest. None: all."""
    direction: Direction | None = None
    label: str | None = None
    """Only of the class with this name."""


class DeriveRegion(Command[RegionAdded], type="region.derive", owner="imagery"):
    """An unlisted region, from exactly one of these."""

    buffer: Buffer | None = None
    part: Part | None = None
    patches: Patches | None = None
    name: str | None = None
    """List it, as `NameRegion` does."""


class NameRegion(Command[RegionAdded], type="region.name", owner="imagery"):
    """List the same ground as a region of its own, unless another has that name."""

    region_id: UUID
    name: str


class RegionKept(InquiryEvent, type="region.kept", owner="understanding", to=("explainer",)):
    """The turn names a region or picks one out, and asks nothing else."""

    region: Region
