"""Models run over pictures: imagery asks, inference answers, and imagery makes the evidence.

The files named here are work in progress. They are discarded once their inquiry has ended.
"""

from uuid import UUID

from fieldnote.common.contracts.evidence import Grid, Measurement, ModelUse
from fieldnote.common.contracts.inquiries import InquiryEvent
from fieldnote.common.contracts.messages import Value
from fieldnote.common.contracts.models import ModelCard


class Picture(Value):
    """A scene as a model is to see it, in pixels that are square on the ground."""

    scene_id: UUID
    file: str
    """Object key of a GeoTIFF. Its nodata marks what is to be skipped.

    uint8 is a finished picture. float32 is reflectance, or else a sensor's own linear values.
    """
    bands: tuple[str, ...]
    grid: Grid


class Run(Value):
    picture: Picture
    model: ModelCard
    objects: bool = False
    maps: bool = False
    """Which outputs are wanted."""


class Output(Value):
    run: Run
    use: ModelUse
    objects: str | None = None
    """Object key of saved `Objects`, in the picture's columns and rows."""
    maps: str | None = None
    """Object key of a uint8 GeoTIFF of the picture's ground, at the model's resolution.

    Band 1 counts the likeliest map from 1, and is 0 where nothing was seen. Each further band is
    the map of one of the model's classes, in which 255 is certainty. Footprints have one more
    band, of their cores, and the map of boxes holds their confidence.
    """


class RunsRequested(InquiryEvent, type="runs.requested", owner="imagery", to=("inference",)):
    evidence_id: UUID
    measurement: Measurement
    runs: tuple[Run, ...]


class RunsFinished(InquiryEvent, type="runs.finished", owner="inference", to=("imagery",)):
    evidence_id: UUID
    measurement: Measurement
    outputs: tuple[Output, ...]
