"""Buildings that are new or gone.

Two detections of one unchanged town differ in many objects, so they are never subtracted. Each
building of one date is instead looked for on the other: in the model's map, and in the pixels.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.evidence import Evidence, Measurement
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.runtime.shapes import Objects
from fieldnote.common.vocabulary.analyses import main_models
from fieldnote.imagery import finds
from fieldnote.imagery.classifiers import blank, by_painting
from fieldnote.imagery.expectations import model_warnings
from fieldnote.imagery.figures import Measures, class_measures
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.kernel import CLEAR
from fieldnote.imagery.legend import DECREASE, INCREASE, two_ways
from fieldnote.imagery.likeness import Look, absence, detail, misalignment
from fieldnote.imagery.study import Study
from fieldnote.imagery.views import View

_FINEST_M = 0.5
"""Finer detail, such as tiles and litter, changes while a building stays."""
_MOST_AVERAGED = 3
_MOST_SHIFT_M = 8
_CELL_PX, _MARGIN_PX = 256, 48
"""Dates are aligned cell by cell, each with the land around it."""
_WARNING = (
    "Car parks, courts and yards that changed can pass for buildings. A building that was "
    "extended, or replaced on its own plot, is neither new nor gone."
)


def measure(study: Study) -> Evidence:
    rules, grid = study.measurement, study.site.grid
    (card,), legend = main_models(rules.models), two_ways("gone", "new")
    sight = study.draw(by_painting(study.bands, blank), legend)
    # Each building has the class that it will keep if the other date lacks it.
    found = Objects.gather(
        [
            finds.read_finds(study, study.output(scene, card.name), code)
            for scene, code in zip(study.scenes, (DECREASE, INCREASE), strict=True)
        ]
    )
    found = finds.at_least(finds.in_sight(found, sight), rules.min_patch_ha, grid)
    confidence = (found.confidence * _absences(study, card, found)).round(finds.CONFIDENCE_DECIMALS)
    changed = replace(found, confidence=confidence)[confidence >= rules.threshold]

    drawing, file = finds.draw_finds(changed, sight)
    measures: Measures = {
        "changed_ha": finds.hectares(changed, grid).sum(),
        "count_before": int(np.count_nonzero(found.classes == DECREASE)),
        "count_after": int(np.count_nonzero(found.classes == INCREASE)),
    }
    valid_ha = sight.measures["valid_ha"]
    for kind in drawing.legend:
        measures[f"{kind.name}_count"] = kind.patches
        measures |= class_measures(drawing.census, kind.code, kind.direction, valid_ha)
    return study.evidence(
        drawing,
        measures,
        list(_method(rules, card)),
        warnings=[*model_warnings(study, card), _WARNING],
        patches=finds.largest(changed, grid, legend),
        objects=file,
    )


def _absences(study: Study, card: ModelCard, found: Objects) -> Floats:
    site, absences = study.site.grid, np.full(len(found), np.nan)
    pixel_m = max(_FINEST_M, *(scene.resolution_m for scene in study.scenes))
    grid = site.resize(*(max(round(side / pixel_m), 1) for side in site.size_m))
    for cell, members in _cells(site.carry(finds.centres(found), grid), grid):
        before, after = (_look(study, card, scene, cell, pixel_m) for scene in study.scenes)
        down, across = misalignment(before.detail, after.detail, round(_MOST_SHIFT_M / pixel_m))
        looks = {
            DECREASE: (before, after.moved(-down, -across)),
            INCREASE: (after, before.moved(down, across)),
        }
        outlines = finds.carried(found.outlines[members], site, cell)
        for member, outline in zip(members, outlines, strict=True):
            absences[member] = absence(outline, *looks[found.classes[member]])
        study.report(float(np.isfinite(absences).mean()))
    return absences


def _cells(centres: Floats, grid: PixelGrid) -> Iterator[tuple[PixelGrid, list[int]]]:
    """Those that hold any of the centres, with their margins, and which they hold."""
    members = defaultdict(list)
    for number, (left, top) in enumerate((centres.astype(int) // _CELL_PX * _CELL_PX).tolist()):
        members[top, left].append(number)
    for (top, left), numbers in sorted(members.items()):
        size = (
            min(_CELL_PX, rest) + 2 * _MARGIN_PX for rest in (grid.width - left, grid.height - top)
        )
        yield grid.crop(Window(left - _MARGIN_PX, top - _MARGIN_PX, *size)), numbers


def _look(study: Study, card: ModelCard, scene: Scene, cell: PixelGrid, pixel_m: float) -> Look:
    # Finer pixels are averaged, so that both dates come to the same sharpness.
    step = min(round(pixel_m / scene.resolution_m), _MOST_AVERAGED)
    view = View(scene, cell.resize(cell.width * step, cell.height * step), study.layers)
    blocks = cell.height, step, cell.width, step
    seen = ((view.sky == CLEAR) & ~view.lacks(study.bands)).reshape(blocks).all(axis=(1, 3))
    planes = [
        np.nan_to_num(view.reflectance(band)).reshape(blocks).mean(axis=(1, 3))
        for band in study.bands
    ]
    roofs = study.chances(scene, card.name, study.measurement.target, cell)
    return Look(detail(np.array(planes), seen), roofs, seen)


def _method(rules: Measurement, card: ModelCard) -> Iterator[str]:
    yield (
        f"The {card.name} model outlines the buildings of each date, and those count whose centre "
        "is in the region and was seen on both. Each is looked for on the other date, after "
        f"aligning the two by up to {_MOST_SHIFT_M} m."
    )
    yield (
        "Its confidence as new or gone is the model's, lowered as far as its edge is vague, the "
        "model sees a roof there on the other date, or the pixels there correlate. It must be at "
        f"least {rules.threshold:g}."
    )
    if rules.min_patch_ha:
        yield f"A building must cover at least {rules.min_patch_ha:g} ha."
    yield (
        "count_before and count_after are plain detections, which vary with the light, so they "
        "need not differ by new_count less gone_count."
    )
