"""Where and when single pixels broke."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from pathlib import Path

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.evidence import MapClass
from fieldnote.common.contracts.trends import TrendBreak
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import Bytes
from fieldnote.imagery.layers import WORKERS
from fieldnote.imagery.legend import (
    BACKGROUND,
    DECREASE,
    INCREASE,
    OUTSIDE,
    Legend,
    two_ways,
)
from fieldnote.imagery.patches import DECIMALS, Integers, Strip
from fieldnote.imagery.results import read_strips
from fieldnote.imagery.site import Site
from fieldnote.imagery.trends.breaks import MAYBE_DECREASE, MAYBE_INCREASE, classify_pixels
from fieldnote.imagery.trends.peers import Calendar, calendar_of
from fieldnote.imagery.trends.stack import UNIT, Stack, Stored

_UNCONFIRMED = (
    MapClass(code=MAYBE_DECREASE, name="unconfirmed_decrease", colour=(245, 176, 65, 235)),
    MapClass(code=MAYBE_INCREASE, name="unconfirmed_increase", colour=(134, 200, 240, 235)),
)


@dataclass
class BreakMap:
    stack: Stack
    kept: Integers
    """The positions of the dates that count."""
    calendar: Calendar
    least: float
    floor: float
    by_season: bool
    """False where no season is known: each pixel's last value is then set against its first."""
    site: Site
    hectares: Floats = field(default_factory=lambda: np.zeros(3))
    """Of the region, of what has data, and of what could be judged, in the strips so far."""
    pixels: int = 0

    @property
    def legend(self) -> Legend:
        return (*two_ways(), *(_UNCONFIRMED if self.by_season else ()))

    def strips(self) -> Generator[Strip, None, None]:
        grid, rows = self.site.grid, self.site.windows()
        windows = (window for row in rows for window in row)
        with (
            closing(in_parallel(self._classify, windows, WORKERS, len(rows[0]))) as done,
            self._notes.open("wb") as file,
        ):
            for row in rows:
                inside, classes, notes = map(np.hstack, zip(*islice(done, len(row)), strict=True))
                masks = inside, classes != OUTSIDE, classes >= BACKGROUND
                counts = np.array([np.count_nonzero(mask, axis=1) for mask in masks])
                self.hectares += counts @ grid.row_ha[row[0].row_off :][: len(classes)]
                self.pixels += int(counts[-1].sum())
                notes.tofile(file)
                yield Strip(row[0].row_off, classes)

    def breaks(self, raster: Path, days: Sequence[date]) -> list[TrendBreak]:
        """One for each class and year of the finished raster, largest first."""
        grid = self.site.grid
        notes = np.memmap(self._notes, np.int16, "r", shape=(grid.height, grid.width, 3))
        years = np.array([day.year for day in days])
        # By class and year: hectares by either date, and their sum of sizes.
        groups: dict[tuple[int, int], Floats] = defaultdict(lambda: np.zeros((3, len(days))))
        for top, classes in read_strips(raster):
            for kind in self.legend:
                rows, columns = np.nonzero(classes == kind.code)
                after, by, size = notes[top + rows, columns].T
                for year in np.unique(years[by]).tolist():
                    weights = grid.row_ha[top + rows] * (years[by] == year)
                    sums = (after, weights), (by, weights), (by, weights * size / UNIT)
                    groups[kind.code, year] += [np.bincount(*each, len(days)) for each in sums]
        found = [_typical(code, sums, days) for (code, _), sums in groups.items()]
        return sorted(found, key=lambda each: -(each.area_ha or 0))

    @property
    def _notes(self) -> Path:
        return self.stack.folder / "breaks"

    def _classify(self, window: Window) -> tuple[Bytes, Bytes, Stored]:
        classes = np.full((window.height, window.width), OUTSIDE, np.uint8)
        notes = np.zeros((*classes.shape, 3), np.int16)
        if (cube := self.stack.read(window)) is None:
            return classes, classes, notes
        rule = self.least, self.floor, self.by_season
        classify_pixels(cube, self.kept, self.calendar, *rule, classes, notes)
        return self.site.inside(self.site.grid.crop(window)), classes, notes


def _typical(code: int, sums: Floats, days: Sequence[date]) -> TrendBreak:
    """Its dates are those between which at least half of the area broke."""
    after, by, sizes = sums
    hectares = by.sum()
    return TrendBreak(
        after=days[after.cumsum().searchsorted(hectares / 4)],
        by=days[by.cumsum().searchsorted(3 * hectares / 4)],
        size=round(sizes.sum() / hectares, DECIMALS),
        confirmed=code in (DECREASE, INCREASE),
        area_ha=round(hectares, DECIMALS),
    )


def warm_up() -> None:
    """Compile the kernels, or load them from their cache."""
    cube = np.zeros((1, 1, 1), np.int16)
    cube.flags.writeable = False
    outputs = np.zeros((1, 1), np.uint8), np.zeros((1, 1, 3), np.int16)
    calendar = calendar_of([date.min])
    classify_pixels(cube, np.zeros(1, np.int64), calendar, 1.0, 0.0, True, *outputs)
