"""Scenes and regions: what there is to measure."""

from datetime import date
from typing import Annotated, Literal
from uuid import UUID

from fieldnote.common.contracts.messages import PERSONAL, Command, Event, Personal, Query, Value

Bounds = tuple[float, float, float, float]
"""West, south, east, north in degrees. West exceeds east across the antimeridian."""

DatePrecision = Literal["day", "month", "year"]

REFLECTIVE = (
    *("coastal", "blue", "green", "yellow", "red", "rededge1", "rededge2", "rededge3"),
    *("nir", "nir08", "nir09", "swir16", "swir22"),
)
"""The names that a band may have."""


class Upload(Value):
    """A file that the gateway has staged in the object store."""

    name: str
    key: str
    sha256: str


class Band(Value):
    """Where one band's pixels are. Reflectance = stored value * scale + offset."""

    name: str
    """A STAC common name, such as `red` or `nir`."""
    file: str
    """Object key of a north-up, tiled GeoTIFF. A scene's files may lie on different grids."""
    index: int
    """Counted from 1."""
    scale: float
    offset: float
    nodata: tuple[float, ...] = ()
    """Stored values that are no measurement (fill, saturation). NaN never is one."""


class CloudBand(Value):
    scheme: Literal["scl", "qa_pixel", "pixel_qa", "bqa", "fmask", "learned"]
    """Sentinel-2 SCL; Landsat Collection 2; Collection 1 Level 2 and Level 1; Fmask classes.

    A learned one comes from a cloud model, and lasts for one measurement.
    """
    file: str
    index: int


class Scene(Value):
    """One place on one date. Its id is a hash of its pixels, date, bands and calibration."""

    id: UUID
    name: str
    acquired: date
    date_precision: DatePrecision
    """Where only the month or year is known, `acquired` stands for the middle of it."""
    sensor: str | None = None
    level: Literal["surface", "top_of_atmosphere", "uncalibrated", "unknown"]
    bands: tuple[Band, ...]
    cloud_band: CloudBand | None = None
    bounds: Bounds
    resolution_m: float
    assumptions: tuple[str, ...] = ()
    """A sentence for each guess made in reading it. Evidence repeats them."""
    eight_bit: bool = False
    origin: Literal["upload", "catalogue", "joined"] = "upload"
    """A joined one is a mosaic or a composite of other scenes."""


class Lineage(Value):
    """How Fieldnote made a region."""

    kind: Literal["found", "point", "buffer", "part", "patch", "findings"]
    source_id: UUID | None = None
    """The region that it surrounds, is cut from, or was measured in."""
    side: str = ""
    """Of a part."""
    metres: float = 0
    """Of a buffer."""


class Region(Value):
    id: UUID
    name: Personal
    file: Personal
    """Object key of a valid GeoJSON Polygon or MultiPolygon, in longitude and latitude."""
    bounds: Annotated[Bounds, PERSONAL]
    area_ha: float
    listed: bool = True
    """False for one that nobody should meet by name, such as a plot's outline."""
    zones: str | None = None
    """Object key of its compartments: a GeoPackage in longitude and latitude.

    Each has a `name`, and as `code` the value that the user's file gave it.
    """
    zone_count: int = 0
    parent_id: UUID | None = None
    """The region of which it is a compartment."""
    description: Personal = ""
    """Which ground it is, unless the user drew it. Evidence repeats it."""
    lineage: Lineage | None = None
    core: Personal | None = None
    """Object key of the GeoJSON point or line that it is drawn round. Distances start there."""
    plot_id: UUID | None = None
    """The plot that it outlines or is made from. Only those who may see that plot may see it."""


class SceneAdded(Event, type="scene.added", owner="imagery", to=("scheduler",)):
    scene: Scene

    @property
    def key(self) -> UUID:
        return self.scene.id


class SceneRemoved(Event, type="scene.removed", owner="imagery"):
    scene_id: UUID

    @property
    def key(self) -> UUID:
        return self.scene_id


class RegionAdded(Event, type="region.added", owner="imagery"):
    region: Region
    assumptions: tuple[Personal, ...] = ()
    """A sentence for each guess made in naming its compartments."""

    @property
    def key(self) -> UUID:
        return self.region.id


class CompartmentsAdded(Event, type="compartments.added", owner="imagery"):
    """As many as fit in one message. They commit with their parent, and are removed with it."""

    parent_id: UUID
    compartments: tuple[Region, ...]

    @property
    def key(self) -> UUID:
        return self.parent_id


class RegionRemoved(Event, type="region.removed", owner="imagery"):
    region_id: UUID

    @property
    def key(self) -> UUID:
        return self.region_id


class AddScene(Command[SceneAdded], type="scene.add", owner="imagery"):
    """The optional fields are the user's word, and beat what the files say."""

    files: tuple[Upload, ...]
    acquired: str | None = None
    bands: str | None = None
    scale: float | None = None
    offset: float | None = None


class RemoveScene(Command[SceneRemoved], type="scene.remove", owner="imagery"):
    scene_id: UUID


class AddRegion(Command[RegionAdded], type="region.add", owner="imagery"):
    """A region from files (GeoJSON, KML, KMZ, GeoPackage, a shapefile) or from a box."""

    name: str
    files: tuple[Upload, ...] = ()
    box: Bounds | None = None
    crs: str | None = None
    """The CRS of the box, or of files that do not state theirs."""
    name_column: str | None = None
    """The attribute that names each of several features. None: the likeliest."""
    compartments: bool = True
    """False unites several features, and keeps nothing of each."""


class RemoveRegion(Command[RegionRemoved], type="region.remove", owner="imagery"):
    region_id: UUID


class Sight(Value):
    """How much of a region one scene shows, estimated from a sample of its pixels."""

    scene_id: UUID
    covered: float
    """The share of the region, 0 to 1, for which the scene has data."""
    clear: float
    """The share that is also usable: no cloud, shadow or haze, flagged or not."""
    mean: float = 0
    """Of the index, over the clear pixels."""
    positive: float = 0
    """The share of those whose index is above 0."""


class Survey(Value):
    sights: tuple[Sight, ...]


class SurveyScenes(Query[Survey], type="scenes.survey", owner="imagery"):
    """With no region, each scene is judged over its own extent."""

    scene_ids: tuple[UUID, ...]
    region_id: UUID | None = None
    bands: tuple[str, ...]
    by_index: bool = False
    """The two bands make an index, which needs reflectance above 0."""
