"""What a web map reads of scenes and results."""

from uuid import UUID

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.messages import Query, Value


class Backdrop(Value):
    """A scene, as a layer of a map."""

    scene_id: UUID
    beside_id: UUID | None = None
    """The scene whose colours and stretch it shares."""
    date: str
    """As far as it is known: a day, a month or a year."""
    bounds: Bounds
    resolution_m: float
    colours: str
    """Such as "True colour"."""


class Backdrops(Value):
    items: tuple[Backdrop, ...]


class LegendEntry(Value):
    label: str
    colour: tuple[int, int, int, int]
    """Red, green, blue and opacity, as in the tiles."""
    area_ha: float | None = None
    count: int | None = None
    """Of objects."""
    percent: float | None = None
    """Only of what was not seen."""


class MapSide(Value):
    """One of the results in a comparison, which has a map of its own."""

    evidence_id: UUID
    name: str
    bounds: Bounds


class EvidenceMap(Value):
    title: str
    place: str | None
    legend: tuple[LegendEntry, ...]
    backdrops: tuple[Backdrop, ...]
    """The latest date of each place that it is about."""
    before: Backdrop | None = None
    """An earlier date to swipe against, if there is only one place."""
    sides: tuple[MapSide, ...] = ()


class MapFeature(Value):
    """A patch, an object or a zone."""

    number: int
    """Its place in the result's exports, counted from 1."""
    label: str
    bounds: Bounds
    geometry: str
    """GeoJSON text. An intricate outline is simplified, and its figures are not."""
    figures: dict[str, int | float]
    note: str = ""
    """Where a patch lies, or how much of a zone was seen."""


class MapFeatures(Value):
    items: tuple[MapFeature, ...]
    total: int


class SceneTile(Value):
    webp: bytes


class DrawSceneTile(Query[SceneTile], type="scene_tile.draw", owner="imagery"):
    scene_id: UUID
    beside_id: UUID | None = None
    z: int
    x: int
    y: int


class DescribeBackdrop(Query[Backdrop], type="backdrop.describe", owner="imagery"):
    scene_id: UUID


class ChooseBackdrop(Query[Backdrops], type="backdrop.choose", owner="imagery"):
    """A recent, clear scene of a box, if any scene meets it. Cloud is judged over the region."""

    bounds: Bounds
    region_id: UUID | None = None


class DescribeMap(Query[EvidenceMap], type="map.describe", owner="imagery"):
    evidence_id: UUID


class FindFeatures(Query[MapFeatures], type="features.find", owner="imagery"):
    """The largest, or a zonal table's first by rank. With `near`, the nearest to its middle."""

    evidence_id: UUID
    near: Bounds | None = None
    limit: int = 20
