"""Models run over pictures: imagery asks, inference answers, and imagery makes the evidence.

The files named here are work in progress. They are discarded once their inquiry has ended.
"""

from typing import Self
from uuid import UUID

from fieldnote.common.contracts.evidence import Grid, Measurement, ModelUse
from fieldnote.common.contracts.inquiries import Inquiry, InquiryEvent
from fieldnote.common.contracts.messages import Command, Event, Value
from fieldnote.common.contracts.models import ModelCard

READ_AT, RUN_AT = 0.05, 0.9
"""The progress of a measurement once its pictures are written, and once its models have run."""


class Picture(Value):
    """A scene as a model is to see it, in pixels that are square on the ground."""

    scene_id: UUID
    file: str
    """Object key of a GeoTIFF, written only if a model is to run. One name means the same pixels.

    Its nodata marks what is to be skipped.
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
    optional: bool = False
    """If it fails, it has no output and the others go on. Such runs come last."""


class Output(Value):
    run: Run
    uses: tuple[ModelUse, ...]
    """More than one if workers on unlike hardware shared it, and none if it showed nothing."""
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
    reused: tuple[Output, ...] = ()
    """Of the measurement's other runs, from earlier ones. Inference only hands them back."""

    def without_optional(self) -> Self:
        return self.model_copy(update={"runs": tuple(run for run in self.runs if not run.optional)})


class RunsFinished(InquiryEvent, type="runs.finished", owner="inference", to=("imagery",)):
    evidence_id: UUID
    measurement: Measurement
    outputs: tuple[Output, ...]
    reused: tuple[Output, ...] = ()


class SplitRun(Value):
    run: Run
    blocks: tuple[int, ...]
    """The numbers of those that hold data. Each is a part of the job."""


class SplitJob(Value):
    """A request that is too large for one worker."""

    id: UUID
    inquiry: Inquiry
    evidence_id: UUID
    measurement: Measurement
    runs: tuple[SplitRun, ...]
    reused: tuple[Output, ...] = ()

    def without_optional(self) -> Self:
        needed = tuple(split for split in self.runs if not split.run.optional)
        return self.model_copy(update={"runs": needed})

    @property
    def parts(self) -> list[tuple[Run, int]]:
        return [(split.run, block) for split in self.runs for block in split.blocks]


class JobEvent(Event):
    job: SplitJob

    @property
    def key(self) -> UUID:
        return self.job.id

    @property
    def correlation(self) -> UUID:
        return self.job.inquiry.id


class PartEvent(Event):
    job_id: UUID
    number: int

    @property
    def key(self) -> UUID:
        return self.job_id


class JobSplit(JobEvent, type="job.split", owner="inference"):
    pass


class PartQueued(PartEvent, type="part.queued", owner="inference", to=("inference",)):
    pass


class PartFinished(PartEvent, type="part.finished", owner="inference", to=("inference",)):
    objects: int
    """How many it found."""


class JobClosed(JobEvent, type="job.closed", owner="inference", to=("inference",)):
    """No more parts will run: all have finished and are to be joined, or the inquiry has ended."""


class CloseJob(Command[JobClosed], type="job.close", owner="inference"):
    """Its inquiry has ended without it."""

    job_id: UUID

    @property
    def key(self) -> UUID:
        return self.job_id
