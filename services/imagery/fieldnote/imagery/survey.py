"""How much of a region a scene shows, by the rules of a measurement but from a sample."""

from collections.abc import Sequence
from functools import lru_cache

import shapely
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Region, Scene, Sight
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.classifiers import blank, by_index, by_painting
from fieldnote.imagery.doubts import Reading, nothing_to_see
from fieldnote.imagery.kernel import Rule
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.scan import Scan
from fieldnote.imagery.site import Site, find_site
from fieldnote.imagery.views import bands_of, grid_of

_CHIPS = 16
_CHIP_WIDTH = 256
# The pitch and the height of chips. Each lies in one block of a file, and the first kind, for a
# large site, lies at its block's start, where it is quickest to unpack.
_LATTICES = (1024, 64), (256, 256)
_ABOVE_ZERO = Rule(1, 0.0, 0.0, level=0.0)
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def survey(
    scene: Scene, region: Region | None, bands: Sequence[str], has_index: bool, store: ObjectStore
) -> Sight:
    """With no region, the scene is judged over the pixels that it has."""
    classifier = by_index(bands, _ABOVE_ZERO) if has_index else by_painting(bands, blank)
    blind = Sight(scene_id=scene.id, covered=0, clear=0)
    if not bands_of(scene).keys() >= set(bands):
        return blind
    with Layers(store) as layers:
        site = find_site([grid_of(scene, bands, layers)], region, store)
        if isinstance(site, Obstacle):
            return blind
        try:
            tally = Scan([scene], classifier, site, layers).sample(chips_of(site))
        except Obstructed:
            return blind
    if not tally.covered_ha:
        return blind
    covered = tally.covered_ha / tally.region_ha * site.share if region else 1
    refused = nothing_to_see(Reading([scene], tally, site.grid))
    clear = 0 if refused else covered * tally.valid_ha / tally.covered_ha
    mean = tally.index_sums[0] / max(tally.valid_pixels, 1)
    return Sight(
        scene_id=scene.id,
        covered=round(covered, 4),
        clear=round(clear, 4),
        mean=round(mean, 4),
        positive=round(tally.above_ha[0] / (tally.valid_ha or 1), 4),
    )


# Scenes and regions never change, so neither does what a survey of them finds.
cached_survey = lru_cache(maxsize=4096)(survey)


def chips_of(site: Site) -> list[Window]:
    """All of a small site, or chips spread evenly over the region."""
    if site.grid.width * site.grid.height <= _CHIPS * _CHIP_WIDTH**2:
        return [window for row in site.windows() for window in row]
    for pitch, height in _LATTICES:
        rows = [_in_region(site, row, height) for row in site.windows(pitch)]
        if sum(map(len, rows)) >= _CHIPS:
            return _spread(rows)
    return [chip for row in rows for chip in row]


def _in_region(site: Site, cells: list[Window], height: int) -> list[Window]:
    chips = [
        Window(cell.col_off, cell.row_off, min(cell.width, _CHIP_WIDTH), min(cell.height, height))
        for cell in cells
    ]
    if site.shape is None:
        return chips
    shapely.prepare(site.shape)
    return [chip for chip in chips if site.shape.intersects(site.grid.crop(chip).box)]


def _spread(rows: list[list[Window]]) -> list[Window]:
    # Even steps down and golden steps across leave no large gap, and line up with no cloud street.
    row_of_chip = [row for row in rows for _ in row]
    picked = [row_of_chip[int((n + 0.5) / _CHIPS * len(row_of_chip))] for n in range(_CHIPS)]
    return [row[int((n + 0.5) * _GOLDEN_RATIO % 1 * len(row))] for n, row in enumerate(picked)]
