"""Which cover turned into which between two dates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations

import numpy as np

from fieldnote.common.contracts.evidence import Evidence, MapClass
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.cover.looks import Onlooker
from fieldnote.imagery.cover.shifts import LEAST_NDVI_MOVE, SURE, compare, slack_px
from fieldnote.imagery.figures import Measures
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import Bytes
from fieldnote.imagery.legend import BACKGROUND, FIRST_CLASS, Legend
from fieldnote.imagery.methods.cover import COLOURS
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.offsets import unstated_offset
from fieldnote.imagery.study import Drawing, Study
from fieldnote.imagery.views import View

_WORTH_SAYING = 0.01


@dataclass
class _Ledger:
    """Paints the changes, and keeps count of the areas that the map of them does not show."""

    onlooker: Onlooker
    codes: Bytes
    """By the class before and the class after."""
    before_ha: list[Floats] = field(default_factory=list)
    seasonal_ha: list[float] = field(default_factory=list)
    """An entry for each window, since several threads paint at once."""

    def paint(self, row_ha: Floats, views: Sequence[View], valid: Mask) -> Bytes:
        before, after = map(self.onlooker.look, views)
        shifts = compare(before, after, self.onlooker.pixel_m)
        masks = [*(shifts.before == kind for kind in range(len(self.codes))), shifts.seasonal]
        *before_ha, seasonal_ha = (np.count_nonzero(m & valid, axis=1) @ row_ha for m in masks)
        self.before_ha.append(np.array(before_ha))
        self.seasonal_ha.append(seasonal_ha)
        return self.codes[shifts.before, shifts.after]


def measure(study: Study) -> Evidence:
    study = study.on_coarser_grid()
    onlooker = Onlooker(study)
    if "nir" in onlooker.bands and (
        obstacle := unstated_offset(study.scenes, study.site.grid, study.layers)
    ):
        raise Obstructed(obstacle)
    legend, codes = _pairs(onlooker.classes)
    ledger = _Ledger(onlooker, codes)
    drawing = study.draw(
        onlooker.classifier(lambda row_ha: partial(ledger.paint, row_ha)),
        legend,
        study.measurement.min_patch_ha,
        onlooker.margin + slack_px(onlooker.pixel_m),
    )
    measures = _measures(drawing, ledger)
    warnings = [*_warnings(study, measures, drawing), *onlooker.warnings()]
    return study.evidence(drawing, measures, _method(onlooker), warnings=warnings)


def _pairs(classes: Sequence[str]) -> tuple[Legend, Bytes]:
    """A change has the colour of what the land became."""
    legend, codes = [], np.full((len(classes),) * 2, BACKGROUND, np.uint8)
    for code, (old, new) in enumerate(permutations(classes, 2), FIRST_CLASS):
        codes[classes.index(old), classes.index(new)] = code
        legend.append(MapClass(code=code, name=f"{old}_to_{new}", colour=COLOURS[new]))
    return legend, codes


def _measures(drawing: Drawing, ledger: _Ledger) -> Measures:
    """The later areas follow from the table, so a change too small to count moves neither."""
    table = drawing.census.sector_ha.sum(axis=(1, 2))[ledger.codes]
    before = np.sum(ledger.before_ha, axis=0)
    after = (before - table.sum(axis=1) + table.sum(axis=0)).clip(min=0)
    measures: Measures = {
        "changed_ha": table.sum(),
        "changed_percent": 100 * table.sum() / drawing.reading.tally.valid_ha,
        "changed_patches": sum(kind.patches for kind in drawing.legend),
        "seasonal_ha": sum(ledger.seasonal_ha),
    }
    for name, before_ha, after_ha in zip(ledger.onlooker.classes, before, after, strict=True):
        measures |= {f"{name}_before_ha": before_ha, f"{name}_after_ha": after_ha}
    return measures | {f"{kind.name}_ha": kind.area_ha for kind in drawing.legend}


def _warnings(study: Study, measures: Measures, drawing: Drawing) -> Iterator[str]:
    if (share := measures["seasonal_ha"] / drawing.reading.tally.valid_ha) >= _WORTH_SAYING:
        yield (
            f"On {share:.0%} of the area, fields went from green to bare or back. That was taken "
            "for harvest or season, and is not counted as change."
        )
    if any(scene.level == "uncalibrated" for scene in study.scenes):
        yield "Uncalibrated colours drift from date to date, which can look like change."


def _method(onlooker: Onlooker) -> list[str]:
    least = onlooker.study.measurement.min_patch_ha
    ndvi = f" (NDVI by {LEAST_NDVI_MOVE:g}, if leaves came or went)" * ("nir" in onlooker.bands)
    return [
        *onlooker.method(),
        f"A pixel changed if its classes differ with a probability of {SURE:g} or more, its own "
        f"values moved{ndvi}, and no edge that is slightly out of line explains it.",
        "Any other pixel has one class on both dates, so the areas can differ from those in a "
        "map of either date alone.",
        "Patches are 4-connected, " + (f"of at least {least:g} ha." if least else "of any size."),
    ]
