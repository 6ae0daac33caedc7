"""Where two pictures of one place differ, whatever the cause."""

from collections.abc import Sequence

import numpy as np

from fieldnote.common.contracts.evidence import Evidence, MapClass, Obstacle
from fieldnote.imagery.classifiers import blank, by_painting
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.difference.pairs import Shot, read_shots, sample
from fieldnote.imagery.difference.rule import Comparison, compare
from fieldnote.imagery.figures import class_measures
from fieldnote.imagery.kernel import Bytes
from fieldnote.imagery.legend import BACKGROUND, FIRST_CLASS, VERMILION
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.study import Drawing, Study
from fieldnote.imagery.views import View, bands_of

CHANGED = MapClass(code=FIRST_CLASS, name="changed", colour=VERMILION)

_BANDS = "red", "green", "blue", "nir"
_SIGMA_M = 9
"""About the width of a house."""
_LEAST_SIGMA_PX, _MOST_SIGMA_PX = 2.0, 6.0
_WARNING = (
    "This shows where the pictures differ, not what happened: crops, shadows, water level and "
    "unmasked cloud count too. A change that is the same all over is taken for a change of light."
)


def measure(study: Study) -> Evidence:
    study = study.on_coarser_grid()
    bands = [name for name in _BANDS if all(name in bands_of(scene) for scene in study.scenes)]
    chips = sample(study, bands)
    if not chips:
        study.draw(by_painting(bands, blank), [CHANGED])  # It names what hides the ground.
        raise Obstructed(Obstacle(kind="no_data", detail="Too few pixels have data to compare."))
    sigma = min(max(_SIGMA_M / study.site.grid.resolution_m, _LEAST_SIGMA_PX), _MOST_SIGMA_PX)
    comparison = compare(chips, sigma, study.measurement.threshold)
    drawing = _draw(study, bands, comparison)
    valid_ha = drawing.reading.tally.valid_ha
    measures = class_measures(drawing.census, CHANGED.code, CHANGED.name, valid_ha)
    return study.evidence(drawing, measures, _method(study, bands, comparison), warnings=[_WARNING])


def warm_up() -> None:
    """Compile the kernels, or load them from their cache, so that no question waits for that."""
    shot = Shot([np.ones((2, 2))], np.ones((2, 2), np.bool_), [0], has_gamma=False)
    compare([[shot, shot]], _LEAST_SIGMA_PX)


def _draw(study: Study, bands: Sequence[str], comparison: Comparison) -> Drawing:
    def paint(views: Sequence[View], valid: Mask) -> Bytes:
        window = study.site.grid.window_of(views[0].grid)
        assert window
        changed = comparison.changed(read_shots(views, bands), window.row_off, window.col_off)
        return changed * np.uint8(CHANGED.code - BACKGROUND) + np.uint8(BACKGROUND)

    least_ha = study.measurement.min_patch_ha
    return study.draw(by_painting(bands, paint), [CHANGED], least_ha, comparison.margin)


def _method(study: Study, bands: Sequence[str], comparison: Comparison) -> list[str]:
    least_ha = study.measurement.min_patch_ha
    rows, columns = comparison.shift
    moved = (
        f"The later picture lies {abs(rows)} px {'north' if rows < 0 else 'south'} and "
        f"{abs(columns)} px {'west' if columns < 0 else 'east'} of the earlier, and was moved back."
    )
    return [
        f"The dates' {', '.join(bands)} values were matched in brightness and contrast on ground "
        "that shows the same pattern on both.",
        *([moved] if rows or columns else []),
        f"A pixel changed where the difference in colour, averaged over {comparison.sigma:.2g} px "
        "around it and weighted by how far the pattern and the brightness differ, is over "
        f"{comparison.least:.2g} standard deviations of the picture.",
        "Pixels with no data, or detected cloud, shadow or snow on either date are left out.",
        "Patches are 4-connected, "
        + (f"of at least {least_ha:g} ha." if least_ha else "of any size."),
    ]
