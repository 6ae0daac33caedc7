"""The models that inference can run."""

from typing import Literal
from uuid import UUID, uuid5

from pydantic import Field, field_validator

from fieldnote.common.contracts.catalogue import Scene, Upload
from fieldnote.common.contracts.messages import Command, Event, Query, Value

MANIFEST, DEFAULT_GRAPH = "manifest.json", "model.onnx"
MAX_MODEL_BYTES = 2**30
"""Of all its files together."""
PIXEL_TOLERANCE = 1.05
"""Pixel sizes are rarely round: a 0.6 m product may measure 0.61 m on the ground."""

_MODELS = UUID("0c6f5f0e-7d0b-4f43-9a55-3f1d6b0e8a27")


class HubFolder(Value):
    """Where on a model hub a manifest is."""

    repository: str
    revision: str | None = None
    subfolder: str | None = None


class ModelCard(Value):
    """What other services know of a model. Its digest changes with anything that moves a result."""

    name: str
    digest: str
    origin: Literal["shipped", "added", "installed"]
    """With Fieldnote, by a user, or as an optional package."""
    classes: tuple[str, ...]
    output: Literal["classes", "footprints", "points", "boxes"]
    bands: tuple[str, ...]
    optional_bands: tuple[str, ...] = ()
    scaling: Literal["picture", "reflectance"] = "picture"
    finest_m: float
    coarsest_m: float
    """The sizes of pixel that it accepts."""
    works_at_m: float | None = None
    """The coarsest pixels that it takes as they are. Coarser ones are enlarged."""
    expected: dict[str, float] = Field(default_factory=dict)
    """Scores on labels that it did not learn from."""
    synonyms: dict[str, str] = Field(default_factory=dict)
    """Other words for its classes, each with the class that it means."""
    hub: HubFolder | None = None
    """Where it came from, with a commit as the revision."""

    @field_validator("expected", "synonyms")
    @classmethod
    def _in_order(cls, entries: dict[str, object]) -> dict[str, object]:
        """A card's JSON is part of an evidence id, and Postgres reorders keys."""
        return dict(sorted(entries.items()))

    @property
    def id(self) -> UUID:
        """It stays when a model is replaced by another of its name."""
        return uuid5(_MODELS, f"{self.origin} {self.name.casefold()}")

    @property
    def needed_bands(self) -> tuple[str, ...]:
        return tuple(band for band in self.bands if band not in self.optional_bands)

    def resolves(self, resolution_m: float) -> bool:
        return self.finest_m <= resolution_m <= self.coarsest_m * PIXEL_TOLERANCE

    def reads(self, scene: Scene) -> bool:
        """A sensor's raw counts are neither reflectance nor a finished picture."""
        return self.scaling == "picture" or scene.level != "uncalibrated" or scene.eight_bit


class Models(Value):
    cards: tuple[ModelCard, ...]
    """Users' own come first, the last added before the others."""


class ListModels(Query[Models], type="models.list", owner="inference"):
    pass


class ModelAdded(Event, type="model.added", owner="inference"):
    """It replaces any added model of the same name."""

    card: ModelCard
    files: dict[str, str]
    """Object keys, by file name."""

    @property
    def key(self) -> UUID:
        return self.card.id


class ModelRemoved(Event, type="model.removed", owner="inference"):
    model_id: UUID

    @property
    def key(self) -> UUID:
        return self.model_id


class AddModel(Command[ModelAdded], type="model.add", owner="inference"):
    """From files, or else from a hub."""

    files: tuple[Upload, ...] = ()
    hub: HubFolder | None = None


class RemoveModel(Command[ModelRemoved], type="model.remove", owner="inference"):
    model_id: UUID
