"""Evidence that is made from other evidence: a comparison, or a table by zone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from uuid import UUID

import numpy as np

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.comparisons import Counted, Yardstick
from fieldnote.common.contracts.evidence import Evidence, Measurement, Obstacle
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Objects
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.common.vocabulary.covers import EVERY_COVER
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import Bytes
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import CODES, OUTSIDE
from fieldnote.imagery.obstructed import Obstructed

_SAME_CODES = np.array([*range(CODES), OUTSIDE], np.uint8)
_JUDGED_BY_MEAN = ("vegetation", "moisture")
"""Greener and wetter are matters of degree, whereas water or a burn is there or not."""


@dataclass(frozen=True)
class Source:
    """A result, and the part of it that was asked about."""

    evidence: Evidence
    counted: Counted
    scenes: Sequence[Scene]
    region: Region | None

    @property
    def rules(self) -> Measurement:
        return self.evidence.inputs.measurement

    @cached_property
    def grid(self) -> PixelGrid:
        return PixelGrid.of(self.evidence.inputs.grid)

    @property
    def codes(self) -> list[int]:
        return [kind.code for kind in self.evidence.legend if kind.name in self.counted.classes]

    @property
    def yardstick(self) -> Yardstick | None:
        """All the classes of land cover are all the land, of which no place has more."""
        if self.counted.name == EVERY_COVER:
            return None
        if self.rules.analysis == "state" and self.rules.target in _JUDGED_BY_MEAN:
            return "mean"
        return "count" if self.evidence.objects else "area_ha"

    def classes(self, onto: PixelGrid, layers: Layers) -> Bytes:
        return layers.codes(self.evidence.raster, 1, onto, _SAME_CODES)

    def objects(self, store: ObjectStore) -> Objects | None:
        return Objects.load(store.path(self.evidence.objects)) if self.evidence.objects else None


@dataclass(frozen=True)
class Derivation:
    evidence_id: UUID
    measurement: Measurement
    sources: Sequence[Source]
    store: ObjectStore
    report: Callable[[float], None]
    """Hears the fraction done."""

    def derive(self) -> Evidence | Obstacle:
        method = analysis_of(self.measurement.analysis, None).method
        try:
            evidence: Evidence = import_module(f"fieldnote.imagery.methods.{method}").derive(self)
        except Obstructed as obstructed:
            return obstructed.obstacle
        return evidence
