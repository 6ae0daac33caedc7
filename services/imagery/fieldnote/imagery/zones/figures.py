"""From sums to each zone's figures, under the names that they have for a whole region."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from fieldnote.common.runtime.shapes import Objects, Shapes
from fieldnote.imagery import finds
from fieldnote.imagery.derivation import Source
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.legend import BACKGROUND, UNSEEN
from fieldnote.imagery.zones.sums import Sums

STATUSES = "measured", "partly_seen", "unseen", "too_small", "outside"
_WHOLLY_SEEN_PERCENT = 99.5


@dataclass(frozen=True)
class ZoneFigures:
    """A figure is NaN where nothing of the zone was seen: no loss would be a false zero."""

    source: Source
    sums: Sums
    zone_ha: Floats
    on_grid: NDArray[np.bool_]
    """Whether the whole zone lies on the grid."""
    class_ha: Floats
    """By zone and code. Objects count with their outlines, whole."""
    counts: Floats | None
    """Of objects, by zone and code."""

    @cached_property
    def valid_ha(self) -> Floats:
        return np.asarray(self.sums.hectares[:, BACKGROUND:].sum(axis=1))

    @cached_property
    def unseen_percent(self) -> Floats:
        return (100 * (1 - self.valid_ha / self.zone_ha)).clip(0, 100)

    @cached_property
    def statuses(self) -> list[str]:
        tests = [
            100 - self.unseen_percent >= _WHOLLY_SEEN_PERCENT,
            self.valid_ha > 0,
            self.sums.hectares[:, UNSEEN] > 0,
            self.on_grid & ~self.sums.hectares.any(axis=1),
        ]
        statuses: list[str] = np.select(tests, STATUSES[:-1], STATUSES[-1]).tolist()
        return statuses

    def columns(self) -> dict[str, Floats]:
        columns = {
            "zone_ha": self.zone_ha,
            "valid_ha": self.valid_ha,
            "unseen_percent": self.unseen_percent,
            "valid_pixels": self.sums.valid_pixels.astype(float),
            **self.means(),
        }
        for name, codes in self._groups().items():
            found = self.of(codes)
            columns |= {f"{name}_ha": found["area_ha"], f"{name}_percent": found["percent"]}
            if "count" in found and name not in ("decrease", "increase"):
                columns["count" if name == "area" else f"{name}_count"] = found["count"]
        if self.sums.shared_ha.any():
            columns["shared_ha"] = self.sums.shared_ha
        return columns

    def means(self) -> dict[str, Floats]:
        means = self.sums.index_sums.T / self._where_seen(self.sums.valid_pixels.astype(float))
        names = ("mean",) if len(means) == 1 else ("mean_before", "mean_after")
        return dict(zip(names, means, strict=False))

    def of(self, codes: list[int]) -> dict[str, Floats]:
        """Some classes together, under the names of a `Standing`."""
        area_ha = self._where_seen(self.class_ha[:, codes].sum(axis=1))
        found = {"area_ha": area_ha, "percent": (100 * area_ha / self.valid_ha).clip(max=100)}
        if self.counts is not None:
            found["count"] = self._where_seen(self.counts[:, codes].sum(axis=1))
        return found

    def _groups(self) -> dict[str, list[int]]:
        analysis, legend = self.source.rules.analysis, self.source.evidence.legend
        groups = defaultdict(list)
        for kind in legend:
            if analysis in ("state", "detect"):
                names = ["area"]
            else:
                # Land cover has 30 kinds of change, most of which happen nowhere.
                own = kind.name if kind.area_ha or "_to_" not in kind.name else None
                names = list(
                    filter(None, ("changed" * (analysis == "change"), kind.direction, own))
                )
            for name in dict.fromkeys(names):
                groups[name.replace(" ", "_")].append(kind.code)
        return groups

    def _where_seen(self, values: Floats) -> Floats:
        return np.where(self.valid_ha > 0, values, np.nan)


def add_objects(
    found: Objects, zones: Shapes, grid: PixelGrid, shape: tuple[int, ...]
) -> tuple[Floats, Floats]:
    """Hectares and counts by zone and code. An object goes with the pixel under its centre."""
    pixels = np.asarray(shapely.points(np.floor(finds.centres(found)) + 0.5))
    zone, inside = shapely.STRtree(pixels).query(zones, "contains")
    hectares, counts = np.zeros(shape), np.zeros(shape)
    np.add.at(hectares, (zone, found.classes[inside]), finds.hectares(found, grid)[inside])
    np.add.at(counts, (zone, found.classes[inside]), 1)
    return hectares, counts
