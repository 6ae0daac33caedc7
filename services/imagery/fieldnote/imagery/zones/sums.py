"""Adding up a result's pixels for every zone, one window at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.runtime.shapes import Shapes
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.imagery.burning import Edges, Runs
from fieldnote.imagery.derivation import Source
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import Bytes, Channel, compiled
from fieldnote.imagery.layers import WORKERS, Layers
from fieldnote.imagery.legend import BACKGROUND, FIRST_CLASS
from fieldnote.imagery.patches import Integers
from fieldnote.imagery.site import Site
from fieldnote.imagery.views import View, grid_of


class Sums(NamedTuple):
    """Each has a row for every zone."""

    hectares: Floats
    """By the code of the class."""
    valid_pixels: Integers
    shared_ha: Floats
    """That another zone has too."""
    index_sums: Floats
    """By date, over the valid pixels."""


@dataclass(frozen=True)
class Adder:
    source: Source
    scenes: Sequence[Scene]
    """Those whose index is wanted."""
    bands: Sequence[str]
    layers: Layers

    def add_up(self, shapes: Shapes, report: Callable[[float], None]) -> Sums:
        edges, height = Edges.of(shapes), self.source.grid.height
        codes = 1 + max((kind.code for kind in self.source.evidence.legend), default=FIRST_CLASS)
        totals = _zeros(len(shapes), codes, len(self.scenes))

        def add_window(piece: tuple[Window, Integers, Bytes]) -> tuple[Integers, Sums]:
            window, members, classes = piece
            sums = _zeros(len(members), codes, len(self.scenes))
            self._add(edges.runs(members, window), window, np.ascontiguousarray(classes), sums)
            return members, sums

        def pieces() -> Iterator[tuple[Window, Integers, Bytes]]:
            for row in self._windows():
                strip = self._classes(row[0].row_off, row[0].height)
                report(row[0].row_off / height)
                for window in row:
                    if len(members := edges.members(window)):
                        yield window, members, strip[:, window.toslices()[1]]

        for members, sums in in_parallel(add_window, pieces(), WORKERS, WORKERS):
            for total, part in zip(totals, sums, strict=True):
                np.add.at(total, members, part)
        return totals

    def _windows(self) -> list[list[Window]]:
        grid = self.source.grid
        place = self.scenes and grid_of(self.scenes[0], self.bands, self.layers).window_of(grid)
        return Site(grid, (place.col_off, place.row_off) if place else (0, 0), None, 1).windows()

    def _classes(self, top: int, height: int) -> Bytes:
        strip = self.source.grid.crop(Window(0, top, self.source.grid.width, height))
        return self.source.classes(strip, self.layers)

    def _add(self, runs: Runs, window: Window, classes: Bytes, sums: Sums) -> None:
        _add_classes(runs, classes, self.source.grid.row_ha[window.row_off :], *sums[:3])
        part = self.source.grid.crop(window)
        for date, scene in enumerate(self.scenes):
            low, high = map(View(scene, part, self.layers).channel, self.bands)
            _add_index(runs, classes, low, high, sums.index_sums, date)


def warm_up() -> None:
    """Compile the kernels, or load them from their cache, so that no question waits for that."""
    runs, classes, sums = (
        Runs(*np.zeros((4, 1), np.int64)),
        np.zeros((1, 1), np.uint8),
        _zeros(1, 1, 1),
    )
    _add_classes(runs, classes, np.ones(1), *sums[:3])
    channel = Channel(np.ones((1, 1), np.uint16), 1.0, 0.0, np.zeros(0, np.float32))
    _add_index(runs, classes, channel, channel, sums.index_sums, 0)


def _zeros(zones: int, codes: int, dates: int) -> Sums:
    return Sums(
        np.zeros((zones, codes)),
        np.zeros(zones, np.int64),
        np.zeros(zones),
        np.zeros((zones, dates)),
    )


@compiled
def _add_classes(
    runs: Runs, classes: Bytes, row_ha: Floats, hectares: Floats, valid: Integers, shared_ha: Floats
) -> None:
    claims = np.zeros(classes.shape, np.uint8)
    for run in range(len(runs.shapes)):
        claimed = claims[runs.rows[run], runs.starts[run] : runs.stops[run]]
        for x in range(len(claimed)):
            claimed[x] = min(claimed[x] + 1, 2)
    for run in range(len(runs.shapes)):
        zone, y, start, stop = runs.shapes[run], runs.rows[run], runs.starts[run], runs.stops[run]
        found, claimed, own = classes[y, start:stop], claims[y, start:stop], hectares[zone]
        seen = shared = 0
        for x in range(len(found)):
            own[found[x]] += row_ha[y]
            seen += found[x] >= BACKGROUND
            shared += claimed[x] > 1
        valid[zone] += seen
        shared_ha[zone] += shared * row_ha[y]


@compiled
def _add_index(
    runs: Runs, classes: Bytes, low: Channel, high: Channel, sums: Floats, date: int
) -> None:
    for run in range(len(runs.shapes)):
        y, start, stop = runs.rows[run], runs.starts[run], runs.stops[run]
        found, lows, highs = (
            classes[y, start:stop],
            low.values[y, start:stop],
            high.values[y, start:stop],
        )
        total = 0.0
        for x in range(len(found)):
            # Only water is valid with a band under 0, which then counts as 0.
            one = max(lows[x] * low.scale + low.offset, 0.0)
            other = highs[x] * high.scale + high.offset
            total += (other - one) / (other + one) if found[x] >= BACKGROUND else 0.0
        sums[runs.shapes[run], date] += total
