"""What to measure, and what was measured."""

from datetime import date
from typing import Annotated, Literal
from uuid import UUID

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.comparisons import Comparison, Counted
from fieldnote.common.contracts.messages import PERSONAL, Personal, Query, Value
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.trends import Trend

Direction = Literal["decrease", "increase"]
Compass = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west",
    "centre",
]  # fmt: skip


class Measurement(Value):
    """What decides a result. Scenes and regions never change, so its hash is the evidence id."""

    analysis: str
    target: str
    scene_ids: tuple[UUID, ...]
    """Oldest first."""
    region_id: UUID | None = None
    """None: where the scenes overlap."""
    threshold: float
    min_index: float
    min_patch_ha: float
    method_version: int
    models: tuple[ModelCard, ...] = ()
    of: tuple[UUID, ...] = ()
    """The evidence that it compares, or adds up by zone."""
    counted: tuple[Counted, ...] = ()
    """What counts in each of those."""


class Patch(Value):
    """A 4-connected group of pixels, or an object, placed by its centroid."""

    direction: Direction | None = None
    """None in a `state`."""
    area_ha: float
    longitude: Annotated[float, PERSONAL]
    latitude: Annotated[float, PERSONAL]
    position: Compass
    """Within the area that was measured."""
    label: str = ""
    """The name of its class."""
    confidence: float | None = None
    """A model's, from 0 to 1."""


class MapClass(Value):
    """One value of a result's raster."""

    code: int
    name: Personal
    colour: tuple[int, int, int, int]
    """Red, green, blue and opacity, each up to 255."""
    direction: Direction | None = None
    area_ha: float = 0
    patches: int = 0


class ModelUse(Value):
    """What really ran."""

    name: str
    hash: str
    """SHA-256 of its manifest, the graph that ran and its weights."""
    provider: str
    """ONNX Runtime's name for the hardware, such as `CPUExecutionProvider`."""


class Grid(Value):
    """The pixels that were compared."""

    crs: str
    transform: Annotated[tuple[float, float, float, float, float, float], PERSONAL]
    width: int
    height: int
    resolution_m: float


class Inputs(Value):
    measurement: Measurement
    dates: tuple[date, ...]
    grid: Grid
    models: tuple[ModelUse, ...] = ()


class Evidence(Value):
    """An immutable result: the only source of the figures in an answer."""

    id: UUID
    kind: str
    measures: dict[str, int | float]
    method: Personal
    inputs: Inputs
    warnings: tuple[Personal, ...]
    bounds: Annotated[Bounds, PERSONAL]
    patches: tuple[Patch, ...]
    """The largest few of each class, largest first. The outlines hold them all."""
    raster: Personal
    """Object key of the class of every pixel."""
    legend: tuple[MapClass, ...] = ()
    """The classes that were looked for. Codes below theirs mean outside, unseen and neither."""
    objects: Personal | None = None
    """Object key of saved `Objects` on the grid, which then are its features."""
    trend: Trend | None = None
    comparison: Comparison | None = None
    table: Personal | None = None
    """Object key of its figures for each zone."""


class Obstacle(Value):
    """Why nothing could be measured."""

    kind: Literal[
        "cloud", "no_data", "no_overlap", "swapped_axes", "missing_band", "too_large", "resolution",
        "season",
    ]  # fmt: skip
    detail: Personal
    """A sentence for the user."""
    scene_ids: tuple[UUID, ...] = ()
    """The scenes at fault."""


Product = Literal[
    "features.geojson", "features.gpkg", "features.kml", "table.csv", "raster.tif", "picture.png",
    "chart.svg",
]  # fmt: skip


class Rendering(Value):
    key: str


class RenderEvidence(Query[Rendering], type="evidence.render", owner="imagery"):
    evidence_id: UUID
    product: Product


class Tile(Value):
    png: bytes


class DrawTile(Query[Tile], type="tile.draw", owner="imagery"):
    evidence_id: UUID
    z: int
    x: int
    y: int
