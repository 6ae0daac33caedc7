"""What to measure, and what was measured."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.messages import Query, Value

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


class Patch(Value):
    """A 4-connected group of pixels, placed by its centroid."""

    direction: Direction | None = None
    """None in a `state`."""
    area_ha: float
    longitude: float
    latitude: float
    position: Compass
    """Within the area that was measured."""


class Grid(Value):
    """The pixels that were compared."""

    crs: str
    transform: tuple[float, float, float, float, float, float]
    width: int
    height: int
    resolution_m: float


class Inputs(Value):
    measurement: Measurement
    dates: tuple[date, ...]
    grid: Grid


class Evidence(Value):
    """An immutable result: the only source of the figures in an answer."""

    id: UUID
    kind: str
    measures: dict[str, int | float]
    method: str
    inputs: Inputs
    warnings: tuple[str, ...]
    bounds: Bounds
    patches: tuple[Patch, ...]
    """The largest few of each direction, largest first. The outlines hold them all."""
    raster: str
    """Object key of the class of every pixel."""


class Obstacle(Value):
    """Why nothing could be measured."""

    kind: Literal["cloud", "no_data", "no_overlap", "swapped_axes", "missing_band", "too_large"]
    detail: str
    """A sentence for the user."""
    scene_ids: tuple[UUID, ...] = ()
    """The scenes at fault."""


Product = Literal["features.geojson", "raster.tif", "picture.png"]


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
