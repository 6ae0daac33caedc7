"""The state of a normalised-difference index on one date, or its change between two."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from uuid import UUID

import numpy as np
from affine import Affine

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence, Inputs, Measurement, Obstacle
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import ANALYSES, Analysis
from fieldnote.imagery.blocks import add_up_steps
from fieldnote.imagery.doubts import Reading, cloud_as_change, day, nothing_to_see, warnings_of
from fieldnote.imagery.figures import measures_of, place
from fieldnote.imagery.grid import LONLAT, PixelGrid
from fieldnote.imagery.kernel import Channel, Observation, Rule, classify
from fieldnote.imagery.layers import Layers, look_up, pick
from fieldnote.imagery.offsets import unstated_offset
from fieldnote.imagery.patches import Census, Strip, sieve
from fieldnote.imagery.results import read_strips, write_strips
from fieldnote.imagery.scan import Scan
from fieldnote.imagery.site import Site, find_site
from fieldnote.imagery.views import DamagedScene, bands_of, grid_of

MAX_SIDE_PX = 100_000
_REPORT_EVERY_S = 0.25


def measure(
    evidence_id: UUID,
    measurement: Measurement,
    scenes: Sequence[Scene],
    region: Region | None,
    store: ObjectStore,
    report: Callable[[float], None],
) -> Evidence | Obstacle:
    """`scenes` are before and after, in that order. `report` hears the fraction done."""
    analysis = ANALYSES[measurement.analysis, measurement.target]
    if obstacle := _missing_band(scenes, analysis):
        return obstacle
    with Layers(store) as layers, store.scratch() as scratch:
        grids = [grid_of(scene, analysis.bands, layers) for scene in scenes]
        site = find_site(grids, region, store)
        if isinstance(site, Obstacle):
            return site
        if obstacle := _too_large(site.grid):
            return obstacle
        rule = Rule(analysis.dates, _threshold(analysis, measurement), measurement.min_index)
        scan = Scan(scenes, analysis.bands, rule, site, layers)
        raster = scratch / "classes.tif"
        try:
            if obstacle := unstated_offset(scenes, site.grid, layers):
                return obstacle
            with closing(scan.strips()) as strips:
                reported = _reporting(strips, site.grid.height, report)
                census = _write(raster, reported, site.grid, measurement.min_patch_ha)
        except DamagedScene as damaged:
            detail = f"A file of the scene of {day(damaged.scene)} is damaged. Add a fresh copy."
            return Obstacle(kind="no_data", detail=detail, scene_ids=(damaged.scene.id,))

        reading = Reading(scenes, scan.tally, site.grid)
        if obstacle := nothing_to_see(reading):
            return obstacle
        region_ha = _region_ha(reading, site, region)
        measures = measures_of(reading.tally, census, region_ha, analysis.dates)
        if obstacle := cloud_as_change(reading, measures):
            return obstacle
        largest = place(np.vstack(census.largest), site.grid)
        return Evidence(
            id=evidence_id,
            kind=measurement.analysis,
            measures=measures,
            method=_method(analysis, measurement, scenes[0], site.grid),
            inputs=Inputs(
                measurement=measurement,
                dates=tuple(scene.acquired for scene in scenes),
                grid=site.grid.describe(),
            ),
            warnings=warnings_of(reading, measures),
            bounds=site.grid.bounds,
            patches=tuple(sorted(largest, key=lambda patch: -patch.area_ha)),
            raster=store.keep(raster),
        )


def warm_up() -> None:
    """Compile the kernels, or load them from their cache, so that no question waits for that."""
    grid = PixelGrid(LONLAT, Affine.scale(1, -1), 1, 1)
    for dtype in ("uint8", "uint16"):
        add_up_steps(np.ones((1, 16), dtype))
        look_up(np.ones((1, 1), dtype), np.ones(1, np.uint8))
    for dtype in ("uint8", "float32"):
        pick(np.ones((1, 1), dtype), np.zeros(1, np.intp), np.zeros(1, np.intp))
    for dtype in ("uint16", "float32"):
        channel = Channel(np.ones((1, 1), dtype), 1.0, 0.0, np.zeros(0, np.float32))
        seen = Observation(channel, channel, np.zeros((1, 1), np.uint8))
        classes, _ = classify(seen, seen, np.ones_like(seen.sky), Rule(1, 0.0, 0.0), grid.row_ha)
    list(Census(grid).watch(sieve(lambda: [Strip(0, classes)], grid, 1)))


def _threshold(analysis: Analysis, measurement: Measurement) -> float:
    """In a state, `threshold` and `min_index` are both floors of the index."""
    if analysis.dates == 1:
        return max(measurement.threshold, measurement.min_index)
    return measurement.threshold


def _missing_band(scenes: Sequence[Scene], analysis: Analysis) -> Obstacle | None:
    for scene in scenes:
        if missing := [name for name in analysis.bands if name not in bands_of(scene)]:
            detail = (
                f"{analysis.index} needs the {' and '.join(analysis.bands)} bands, and the scene "
                f"of {day(scene)} has no {' or '.join(missing)} band."
            )
            return Obstacle(kind="missing_band", detail=detail, scene_ids=(scene.id,))
    return None


def _too_large(grid: PixelGrid) -> Obstacle | None:
    if max(grid.width, grid.height) <= MAX_SIDE_PX:
        return None
    detail = (
        f"The area is {grid.width:,} by {grid.height:,} pixels, and the limit is "
        f"{MAX_SIDE_PX:,} a side. Choose a smaller region."
    )
    return Obstacle(kind="too_large", detail=detail)


def _reporting(
    strips: Iterable[Strip], height: int, report: Callable[[float], None]
) -> Iterator[Strip]:
    due = 0.0
    for strip in strips:
        if time.monotonic() >= due:
            report((strip.top + len(strip.classes)) / height)
            due = time.monotonic() + _REPORT_EVERY_S
        yield strip


def _write(raster: Path, strips: Iterable[Strip], grid: PixelGrid, min_patch_ha: float) -> Census:
    if min_patch_ha > grid.row_ha.min():
        # A patch's size is known only once its last strip has passed.
        unsieved = raster.with_stem("unsieved")
        write_strips(unsieved, grid, strips)
        strips = sieve(lambda: read_strips(unsieved), grid, min_patch_ha)
    census = Census(grid)
    write_strips(raster, grid, census.watch(strips))
    return census


def _region_ha(reading: Reading, site: Site, region: Region | None) -> float:
    if region is None:
        return reading.tally.covered_ha
    return max(reading.tally.region_ha, region.area_ha if site.share < 1 else 0)


def _method(analysis: Analysis, measurement: Measurement, first: Scene, grid: PixelGrid) -> str:
    low, high = analysis.bands
    index, min_index = analysis.index, measurement.min_index
    threshold = _threshold(analysis, measurement)
    if analysis.dates == 1:
        rule = f"A pixel counts where {index} is at least {threshold:g}."
    else:
        floor = f", and its higher value is at least {min_index:g}" if min_index > -1 else ""
        rule = f"A pixel changed where {index} moved by {threshold:g} or more{floor}."
    least = measurement.min_patch_ha
    return " ".join(
        [
            f"{index} = ({high} - {low}) / ({high} + {low}).",
            rule,
            "Pixels with no data, reflectance of 0 or less, or detected cloud, shadow or snow on "
            "any date are left out.",
            "Patches are 4-connected, "
            + (f"of at least {least:g} ha." if least else "of any size."),
            f"The grid is that of {day(first)} ({grid.crs_name}, {grid.resolution_m:.3g} m), and "
            "bands on any other are resampled to it by nearest neighbour.",
            "A region selects pixels by their centre. Areas are on the ground.",
        ]
    )
