"""A measurement from start to end: whether it can be made, the models it needs, its evidence."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from uuid import UUID

import numpy as np
from affine import Affine

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence, Measurement, Obstacle
from fieldnote.common.contracts.runs import Output, Run
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import analysis_of, needed_bands
from fieldnote.imagery.blocks import add_up_steps
from fieldnote.imagery.fitness import check_scenes, check_size, check_work
from fieldnote.imagery.forest.neighbours import mean_near
from fieldnote.imagery.grid import LONLAT, PixelGrid
from fieldnote.imagery.kernel import Channel, Observation, Rule, classify
from fieldnote.imagery.layers import Layers, look_up, pick
from fieldnote.imagery.learned_clouds import with_learned_clouds
from fieldnote.imagery.legend import two_ways
from fieldnote.imagery.model_runs import prepare_runs
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.patches import Census, Strip, sieve
from fieldnote.imagery.site import find_site
from fieldnote.imagery.study import Study
from fieldnote.imagery.trends.extent import series_grid
from fieldnote.imagery.views import grid_of


@dataclass(frozen=True)
class Task:
    evidence_id: UUID
    measurement: Measurement
    scenes: Sequence[Scene]
    """Oldest first."""
    region: Region | None
    store: ObjectStore
    report: Callable[[float], None]
    """Hears the fraction done."""

    def prepare(self, inquiry_id: UUID) -> list[Run | Output] | Obstacle:
        """The runs to ask for, with their pictures written, and the outputs that are at hand."""
        try:
            with self._study(()) as study:
                return prepare_runs(study, inquiry_id)
        except Obstructed as obstructed:
            return obstructed.obstacle

    def measure(self, outputs: Sequence[Output] = ()) -> Evidence | Obstacle:
        """`outputs` are those that `prepare` gave or asked for, in any order."""
        outputs = sorted(outputs, key=lambda each: self.measurement.models.index(each.run.model))
        try:
            with self._study(outputs) as study:
                method = import_module(f"fieldnote.imagery.methods.{study.analysis.method}")
                evidence: Evidence = method.measure(with_learned_clouds(study))
                return evidence
        except Obstructed as obstructed:
            return obstructed.obstacle

    @contextmanager
    def _study(self, outputs: Sequence[Output]) -> Iterator[Study]:
        analysis = analysis_of(self.measurement.analysis, self.measurement.target)
        bands = needed_bands(analysis, self.measurement.models)
        check_scenes(self.scenes, analysis, self.measurement)
        with Layers(self.store) as layers, self.store.scratch() as scratch:
            grids = [grid_of(scene, bands, layers) for scene in self.scenes]
            if analysis.method == "trend":
                grids = [series_grid(self.scenes, grids, self.region)]
            # A further date adds to what the others show, and takes no ground away.
            site = find_site(grids[: analysis.dates], self.region, self.store)
            if isinstance(site, Obstacle):
                raise Obstructed(site)
            check_size(site.grid)
            check_work(site, self.scenes, self.measurement)
            yield Study(
                **vars(self),
                analysis=analysis,
                bands=bands,
                site=site,
                outputs=outputs,
                layers=layers,
                scratch=scratch,
            )


def warm_up() -> None:
    """Compile the kernels, or load them from their cache, so that no question waits for that."""
    grid = PixelGrid(LONLAT, Affine.scale(1, -1), 1, 1)
    mean_near(np.ones((1, 1), np.float32), np.ones((1, 1), np.bool_), 1)
    for dtype in ("uint8", "uint16"):
        add_up_steps(np.ones((1, 16), dtype))
        look_up(np.ones((1, 1), dtype), np.ones(1, np.uint8))
    for dtype in ("uint8", "float32"):
        pick(np.ones((1, 1), dtype), np.zeros(1, np.intp), np.zeros(1, np.intp))
    for dtype in ("uint16", "float32"):
        channel = Channel(np.ones((1, 1), dtype), 1.0, 0.0, np.zeros(0, np.float32))
        seen = Observation(channel, channel, np.zeros((1, 1), np.uint8))
        classes, _ = classify(seen, seen, np.ones_like(seen.sky), Rule(1, 0.0, 0.0), grid.row_ha)
    list(Census(grid, two_ways()).watch(sieve(lambda: [Strip(0, classes)], grid, 1)))
