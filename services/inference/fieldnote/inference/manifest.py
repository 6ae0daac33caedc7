"""What the engine must know of a model. Shipped models and users' own are described alike."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails, from_json

from fieldnote.common.contracts.catalogue import REFLECTIVE
from fieldnote.common.contracts.models import DEFAULT_GRAPH, MANIFEST
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.analyses import BACKGROUND
from fieldnote.common.vocabulary.classes import class_name

SHIPPED = Path(__file__).with_name("models")
"""Holds a folder for each model."""
MOST_CLASSES, MOST_MAPS = 250, 64
_FAULTS_SHOWN = 5


def _class(text: str) -> str:
    if not (name := class_name(text)):
        raise ValueError("it needs a letter or a digit")
    return name


def _band(text: str) -> str:
    if text.lower() not in REFLECTIVE:
        raise ValueError(f"it must be one of {', '.join(REFLECTIVE)}")
    return text.lower()


def _graph(name: str) -> str:
    if not name.lower().endswith(".onnx"):
        raise ValueError("only an .onnx file can be run, so export the model to ONNX")
    return name


def _twice_the_coarser(fields: dict[str, Any]) -> float:
    return 2 * float(max(fields.get("resolution_m", [0])))


Name = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^\P{Cc}{1,80}$")]
Class = Annotated[Name, AfterValidator(_class)]
Band = Annotated[Name, AfterValidator(_band)]
FileName = Annotated[str, StringConstraints(max_length=120, pattern=r"^\w[\w.()+ -]*$")]
Graph = Annotated[FileName, AfterValidator(_graph)]
OneOrMore = BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given])


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: Name
    classes: Annotated[tuple[Class, ...], OneOrMore] = Field(min_length=1, max_length=MOST_CLASSES)
    output: Literal["classes", "footprints", "points", "boxes"]
    activation: Literal["none", "sigmoid", "softmax"] = "none"
    """What turns the graph's scores into probabilities."""
    rotated: bool = False
    """Each box ends with an angle, in radians."""

    onnx: Graph = DEFAULT_GRAPH
    onnx_gpu: Graph | None = None
    """A graph to run in place of `onnx` on a GPU."""
    weights: FileName | None = None
    """The graphs' external data, which the model's hash must cover."""

    bands: tuple[Band, ...] = Field(("red", "green", "blue"), min_length=1)
    optional_bands: tuple[Band, ...] = ()
    """Those of `bands` that are given as zeros when a scene lacks them."""
    scaling: Literal["picture", "reflectance"] = "picture"
    white: PositiveFloat = 1
    """The reflectance that becomes 1, under `reflectance` scaling."""
    input_max: PositiveFloat = 1
    """What the graph takes for white, before `mean` and `std`: often 255."""
    mean: Annotated[tuple[float, ...], OneOrMore] = (0,)
    std: Annotated[tuple[PositiveFloat, ...], OneOrMore] = (1,)

    resolution_m: tuple[PositiveFloat, PositiveFloat]
    """A scene with pixels outside this range is resampled to its nearer end."""
    coarsest_m: PositiveFloat = Field(default_factory=_twice_the_coarser)
    """A scene with larger pixels is refused."""

    threshold: float = Field(0.5, gt=0, lt=1)
    core_threshold: float = Field(0.5, gt=0, lt=1)
    """A higher one parts more footprints."""
    min_area_m2: NonNegativeFloat = 0
    spacing_m: PositiveFloat = 1
    """The least distance between two points."""
    expected: dict[Name, float] = {}
    """Scores on labels that the model did not learn from."""
    synonyms: dict[Class, Annotated[tuple[Class, ...], OneOrMore]] = {}
    """Other words for each class."""

    @property
    def files(self) -> dict[str, str]:
        """Those that the model needs besides the manifest, each with the field that names it."""
        named = ((getattr(self, field), field) for field in ("onnx", "onnx_gpu", "weights"))
        return {name: field for name, field in named if name}

    @field_validator("output", mode="before")
    @classmethod
    def _by_its_usual_name(cls, output: Any) -> Any:
        return "classes" if output == "segmentation" else output

    @field_validator("resolution_m", mode="before")
    @classmethod
    def _as_a_range(cls, given: Any) -> Any:
        sizes = given if isinstance(given, list | tuple) else [given]
        return sizes * 2 if len(sizes) == 1 else sizes

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if not self.resolution_m[0] <= self.resolution_m[1] <= self.coarsest_m:
            raise ValueError("resolution_m must go from fine to coarse, up to coarsest_m")
        if not set(self.optional_bands) < set(self.bands):
            raise ValueError("optional_bands must be some of bands, and not all")
        if not {len(self.mean), len(self.std)} <= {1, len(self.bands)}:
            raise ValueError("mean and std need one number, or one for each band")
        if MANIFEST in self.files:
            raise ValueError("weights must name the graph's external data")
        if not all(0 < self.expected.get(score, 1) <= 1 for score in ("precision", "recall")):
            raise ValueError("precision and recall in expected must be above 0, and at most 1")
        return self

    @model_validator(mode="after")
    def _has_usable_classes(self) -> Self:
        named = [name for name in self.classes if name != BACKGROUND]
        if not named:
            raise ValueError(f"classes needs one besides the {BACKGROUND}")
        if twice := sorted({name for name in named if named.count(name) > 1}):
            raise ValueError(f"classes has {', '.join(twice)} twice")
        if strangers := sorted(self.synonyms.keys() - named):
            raise ValueError(f"synonyms has {', '.join(strangers)}, which classes does not")
        if self.output in ("footprints", "points") and len(self.classes) > 1:
            raise ValueError(f"a model of {self.output} has one class")
        if self.output == "classes" and len(self.classes) > MOST_MAPS:
            raise ValueError(f"a model that gives maps may have {MOST_MAPS} classes")
        return self


def read_manifest(folder: Path) -> Manifest:
    try:
        text = (folder / MANIFEST).read_text("utf-8-sig", "replace")
        return Manifest.model_validate(from_json(text))
    except OSError as error:
        raise Refusal(f"The model {folder.name} has no {MANIFEST} that can be read.") from error
    except ValidationError as error:
        faults = [_told(f) for f in error.errors() if f["type"] != "default_factory_not_called"]
        told = "; ".join(list(dict.fromkeys(faults))[:_FAULTS_SHOWN])
        raise Refusal(f"The {MANIFEST} is wrong. {told}.") from error
    except ValueError as error:
        raise Refusal(f"The {MANIFEST} is not JSON in UTF-8: {error}.") from error


def _told(fault: ErrorDetails) -> str:
    unknown = fault["type"] == "extra_forbidden"
    cause = "there is no such field" if unknown else fault["msg"].removeprefix("Value error, ")
    return ": ".join([*map(str, fault["loc"]), cause])
