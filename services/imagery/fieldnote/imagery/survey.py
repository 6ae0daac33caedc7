"""How much of a region a scene shows, by the rules of a measurement but from a sample."""

import shapely
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Region, Scene, Sight
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import ANALYSES
from fieldnote.imagery.doubts import Reading, nothing_to_see
from fieldnote.imagery.kernel import Rule
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.scan import Scan
from fieldnote.imagery.site import Site, find_site
from fieldnote.imagery.views import bands_of, grid_of

# A chip never straddles two blocks of a file, so each costs one block of each band.
_CHIP_PX = 256
_CHIPS = 12
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def survey(scene: Scene, region: Region | None, target: str, store: ObjectStore) -> Sight:
    """With no region, the scene is judged over the pixels that it has."""
    bands = next(analysis.bands for analysis in ANALYSES.values() if analysis.target == target)
    blind = Sight(scene_id=scene.id, covered=0, clear=0)
    if not bands_of(scene).keys() >= set(bands):
        return blind
    with Layers(store) as layers:
        site = find_site([grid_of(scene, bands, layers)], region, store)
        if isinstance(site, Obstacle):
            return blind
        tally = Scan([scene], bands, Rule(1, 0.0, 0.0), site, layers).sample(_chips(site))
    if not tally.covered_ha:
        return blind
    covered = tally.covered_ha / tally.region_ha * site.share if region else 1
    refused = nothing_to_see(Reading([scene], tally, site.grid))
    clear = 0 if refused else covered * tally.valid_ha / tally.covered_ha
    return Sight(scene_id=scene.id, covered=round(covered, 4), clear=round(clear, 4))


def _chips(site: Site) -> list[Window]:
    """All of a small site, or chips spread evenly over the region."""
    grid = site.grid
    if grid.width * grid.height <= _CHIPS * _CHIP_PX**2:
        return [window for row in site.windows() for window in row]
    rows = site.windows(_CHIP_PX)
    if site.shape is not None:
        shapely.prepare(site.shape)
        rows = [
            [chip for chip in row if site.shape.intersects(grid.crop(chip).box)] for row in rows
        ]
    if sum(map(len, rows)) <= _CHIPS:
        return [chip for row in rows for chip in row]
    # Even steps down and golden steps across leave no large gap, and line up with no cloud street.
    row_of_chip = [row for row in rows for _ in row]
    picked = [row_of_chip[int((n + 0.5) / _CHIPS * len(row_of_chip))] for n in range(_CHIPS)]
    return [row[int((n + 0.5) * _GOLDEN_RATIO % 1 * len(row))] for n, row in enumerate(picked)]
