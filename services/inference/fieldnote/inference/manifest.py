"""What the engine must know of a model. Shipped models and users' own are described alike."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    StringConstraints,
    ValidationError,
    model_validator,
)

from fieldnote.common.contracts.refusals import Refusal

SHIPPED = Path(__file__).with_name("models")
"""Holds a folder for each model."""
MANIFEST = "manifest.json"

Name = Annotated[str, StringConstraints(min_length=1, max_length=80)]
FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w. -]*$")]


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: Name
    classes: tuple[Name, ...] = Field(min_length=1, max_length=254)
    output: Literal["classes", "footprints", "points", "boxes"]
    activation: Literal["none", "sigmoid", "softmax"] = "none"
    """What turns the graph's maps into probabilities."""

    onnx: FileName = "model.onnx"
    onnx_gpu: FileName | None = None
    """A graph to run in place of `onnx` on a GPU."""
    weights: FileName | None = None
    """The graphs' external data, which the model's hash must cover."""

    bands: tuple[Name, ...] = Field(("red", "green", "blue"), min_length=1)
    optional_bands: tuple[Name, ...] = ()
    """Those of `bands` that are given as zeros when a scene lacks them."""
    scaling: Literal["picture", "reflectance"] = "picture"
    white: PositiveFloat = 1
    """The reflectance that becomes 1, under `reflectance` scaling."""
    mean: tuple[float, ...] = (0,)
    std: tuple[PositiveFloat, ...] = (1,)

    resolution_m: tuple[PositiveFloat, PositiveFloat]
    """A scene with pixels outside this range is resampled to its nearer end."""
    coarsest_m: PositiveFloat
    """A scene with larger pixels is refused."""

    threshold: float = Field(0.5, gt=0, lt=1)
    core_threshold: float = Field(0.5, gt=0, lt=1)
    """A higher one parts more footprints."""
    min_area_m2: NonNegativeFloat = 0
    spacing_m: PositiveFloat = 1
    """The least distance between two points."""
    expected: dict[str, float] = {}
    """Scores on labels that the model did not learn from."""
    synonyms: dict[Name, tuple[Name, ...]] = {}
    """Other words for each class."""

    @property
    def files(self) -> tuple[str, ...]:
        """Those that the model needs, besides the manifest."""
        return tuple(dict.fromkeys(filter(None, (self.onnx, self.onnx_gpu, self.weights))))

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if not self.resolution_m[0] <= self.resolution_m[1] <= self.coarsest_m:
            raise ValueError("resolution_m must go from fine to coarse, up to coarsest_m")
        if not set(self.optional_bands) < set(self.bands):
            raise ValueError("optional_bands must be some of bands, and not all")
        if not {len(self.mean), len(self.std)} <= {1, len(self.bands)}:
            raise ValueError("mean and std need one number, or one for each band")
        if self.output in ("footprints", "points") and len(self.classes) > 1:
            raise ValueError(f"a model of {self.output} has one class")
        return self


def read_manifest(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_text("utf-8-sig", "replace"))
    except OSError as error:
        raise Refusal(f"The model {folder.name} has no {MANIFEST} that can be read.") from error
    except ValidationError as error:
        faults = "; ".join(
            ": ".join([*map(str, fault["loc"]), fault["msg"]]) for fault in error.errors()
        )
        raise Refusal(f"The {MANIFEST} of {folder.name} is wrong. {faults}.") from error
