"""Classifying a site's pixels, one window at a time."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.imagery.classifiers import Classifier
from fieldnote.imagery.kernel import NO_DATA, Bytes, Tally
from fieldnote.imagery.layers import WORKERS, Layers
from fieldnote.imagery.patches import Strip
from fieldnote.imagery.screening import screen
from fieldnote.imagery.site import Site
from fieldnote.imagery.views import View


@dataclass
class Scan:
    scenes: Sequence[Scene]
    classifier: Classifier
    site: Site
    layers: Layers
    margin: int = 0
    """The classifier also sees this many of the site's pixels around each window."""
    _tallies: list[Tally] = field(default_factory=list)

    @property
    def tally(self) -> Tally:
        """Of the windows done so far."""
        return Tally(*map(sum, zip(*self._tallies, strict=True)))  # type: ignore[arg-type]

    def strips(self) -> Generator[Strip, None, None]:
        """The whole site from the top down, classified on every core."""
        # A window's margin starts where a file's blocks do, so that `read_blocks` can read it.
        left, top = self.site.origin
        rows = replace(self.site, origin=(left - self.margin, top - self.margin)).windows()
        windows = (window for row in rows for window in row)
        # The cores work on the next strip while the caller works on this one.
        with closing(in_parallel(self._classify, windows, WORKERS, len(rows[0]) + WORKERS)) as done:
            for row in rows:
                classes, tallies = zip(*islice(done, len(row)), strict=True)
                self._tallies += tallies
                yield Strip(row[0].row_off, np.hstack(classes))

    def sample(self, windows: Iterable[Window]) -> Tally:
        self._tallies += [tally for _, tally in map(self._classify, windows)]
        return self.tally

    def _classify(self, window: Window) -> tuple[Bytes, Tally]:
        grid = self.site.grid
        inside = self.site.inside(grid.crop(window))
        if not inside.any():
            fates = np.zeros((2, NO_DATA + 1), np.int64)
            return inside, Tally(0, 0, 0, 0, np.zeros(2), fates)
        wide = grid.widen(window, self.margin)
        left, top = window.col_off - wide.col_off, window.row_off - wide.row_off
        core = np.s_[top : top + window.height, left : left + window.width]
        counted = np.zeros((wide.height, wide.width), np.uint8)
        counted[core] = inside
        views = [View(scene, grid.crop(wide), self.layers) for scene in self.scenes]
        screen(views, grid)
        classes, tally = self.classifier(views, counted, grid.row_ha[wide.row_off :])
        return classes[core], tally
