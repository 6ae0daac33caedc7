"""One measurement in hand: what every method is given, and the steps that they all share."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence, Inputs, Measurement, Obstacle, Patch
from fieldnote.common.contracts.runs import Output
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import Analysis
from fieldnote.imagery.classifiers import Classifier
from fieldnote.imagery.doubts import UNLIKE_RESOLUTIONS, Reading, nothing_to_see, warnings_of
from fieldnote.imagery.figures import Measures, place, rounded, sight_measures
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import Legend
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.patches import Census, Strip
from fieldnote.imagery.recording import Record, record
from fieldnote.imagery.scan import Scan
from fieldnote.imagery.site import Site, find_site
from fieldnote.imagery.views import grid_of
from fieldnote.imagery.wording import day

_FIRST_MAP = 2
"""Band 1 of a model's maps holds the likeliest class."""
_REPORT_EVERY_S = 0.25


@dataclass(frozen=True)
class Drawing:
    """A raster of classes, with its figures."""

    raster: Path
    census: Census
    legend: Legend
    """Those three are a `Record`."""
    reading: Reading
    measures: Measures
    """How much was seen."""


@dataclass(frozen=True)
class Study:
    evidence_id: UUID
    measurement: Measurement
    analysis: Analysis
    scenes: Sequence[Scene]
    """Oldest first."""
    bands: Sequence[str]
    """Those that the analysis and its models need."""
    region: Region | None
    site: Site
    outputs: Sequence[Output]
    layers: Layers
    store: ObjectStore
    scratch: Path
    report: Callable[[float], None]
    """Hears the fraction done."""
    grid_date: int = 0
    """Which of the scenes gives the site its grid."""

    def output(self, scene: Scene, model: str) -> Output:
        runs = {(each.run.picture.scene_id, each.run.model.name): each for each in self.outputs}
        return runs[scene.id, model]

    def chances(self, scene: Scene, model: str, name: str, onto: PixelGrid) -> NDArray[np.float32]:
        """A model's probability of one class at each pixel, and 0 where it saw nothing."""
        output = self.output(scene, model)
        assert output.maps, "the analysis asks for maps"
        band = _FIRST_MAP + output.run.model.classes.index(name)
        stored = self.layers.values(output.maps, band, onto)
        return np.asarray(np.fmax(stored, 0, dtype=np.float32) / 255)

    def on_coarser_grid(self) -> "Study":
        """On the finer of two, all the detail that only it shows would be a difference."""
        before, after = (grid_of(scene, self.bands, self.layers) for scene in self.scenes)
        if after.resolution_m <= UNLIKE_RESOLUTIONS * before.resolution_m:
            return self
        site = find_site([after, before], self.region, self.store)
        if isinstance(site, Obstacle):
            raise Obstructed(site)
        return replace(self, site=site, grid_date=1)

    def draw(
        self,
        classifier: Classifier,
        legend: Legend,
        min_patch_ha: float = 0,
        margin: int = 0,
    ) -> Drawing:
        """Classify the whole site. Raises `Obstructed` if too little of it was seen."""
        scan = Scan(self.scenes, classifier, self.site, self.layers, margin)
        with closing(scan.strips()) as scanned:
            record = self.record(self._reporting(scanned), legend, min_patch_ha)
        reading = Reading(self.scenes, scan.tally, self.site.grid)
        if obstacle := nothing_to_see(reading):
            raise Obstructed(obstacle)
        return Drawing(*record, reading, sight_measures(reading.tally, self.region_ha(reading)))

    def record(self, strips: Iterable[Strip], legend: Legend, min_patch_ha: float) -> Record:
        return record(strips, self.scratch, self.site.grid, legend, min_patch_ha)

    def evidence(
        self,
        drawing: Drawing,
        measures: Measures,
        method: Sequence[str],
        *,
        warnings: Sequence[str] = (),
        patches: Sequence[Patch] | None = None,
        objects: Path | None = None,
    ) -> Evidence:
        """Adds what holds for every method. With no `patches`, the drawing's largest are given."""
        grid = self.site.grid
        if patches is None:
            largest = np.vstack(list(drawing.census.largest.values()))
            patches = place(largest, grid, drawing.census.filled_legend())
        outline = [self.region.description] if self.region and self.region.description else []
        doubts = warnings_of(drawing.reading, drawing.measures["region_ha"], warnings)
        on_grid = (
            f"The grid is that of {day(self.scenes[self.grid_date])} ({grid.crs_name}, "
            f"{grid.resolution_m:.3g} m), and bands on any other are resampled to it by nearest "
            "neighbour. A region selects pixels by their centre. Areas are on the ground."
        )
        return Evidence(
            id=self.evidence_id,
            kind=self.measurement.analysis,
            measures=rounded(drawing.measures | measures),
            method=" ".join([*method, on_grid]),
            inputs=Inputs(
                measurement=self.measurement,
                dates=tuple(scene.acquired for scene in self.scenes),
                grid=grid.describe(),
                models=tuple(dict.fromkeys(use for each in self.outputs for use in each.uses)),
            ),
            warnings=(*outline, *doubts),
            bounds=grid.bounds,
            patches=tuple(sorted(patches, key=lambda patch: -patch.area_ha)),
            raster=self.store.keep(drawing.raster),
            legend=tuple(drawing.legend),
            objects=objects and self.store.keep(objects),
        )

    def region_ha(self, reading: Reading) -> float:
        if self.region is None:
            return reading.tally.covered_ha
        return max(reading.tally.region_ha, self.region.area_ha if self.site.share < 1 else 0)

    def _reporting(self, strips: Iterable[Strip]) -> Iterator[Strip]:
        due = 0.0
        for strip in strips:
            if time.monotonic() >= due:
                self.report((strip.top + len(strip.classes)) / self.site.grid.height)
                due = time.monotonic() + _REPORT_EVERY_S
            yield strip
