"""What covers the land on one date."""

from collections.abc import Sequence

from fieldnote.common.contracts.evidence import Evidence, MapClass
from fieldnote.common.vocabulary.covers import WHOLES
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.cover.looks import Onlooker
from fieldnote.imagery.figures import Measures, class_measures
from fieldnote.imagery.kernel import Bytes
from fieldnote.imagery.legend import FIRST_CLASS
from fieldnote.imagery.study import Drawing, Study
from fieldnote.imagery.views import View

COLOURS = {
    "water": (30, 110, 220, 215),
    "trees": (10, 105, 50, 215),
    "vegetation": (50, 160, 70, 215),
    "crops": (240, 195, 60, 215),
    "grass": (160, 215, 110, 215),
    "built": (205, 45, 50, 215),
    "buildings": (205, 45, 50, 215),
    "roads": (85, 85, 100, 215),
    "bare": (205, 170, 140, 215),
}


def measure(study: Study) -> Evidence:
    onlooker, least_ha = Onlooker(study), study.measurement.min_patch_ha
    legend = [
        MapClass(code=code, name=name, colour=COLOURS[name])
        for code, name in enumerate(onlooker.classes, FIRST_CLASS)
    ]

    def paint(views: Sequence[View], valid: Mask) -> Bytes:
        return onlooker.look(views[0]).likeliest + FIRST_CLASS

    drawing = study.draw(onlooker.classifier(lambda _: paint), legend, least_ha, onlooker.margin)
    sieved = f", and those under {least_ha:g} ha count for no class." if least_ha else "."
    method = [
        *onlooker.method(),
        f"Each pixel takes its likeliest class. Patches are 4-connected{sieved}",
    ]
    return study.evidence(drawing, _measures(drawing), method, warnings=list(onlooker.warnings()))


def _measures(drawing: Drawing) -> Measures:
    measures: Measures = {}
    for kind in drawing.legend:
        measures |= class_measures(
            drawing.census, kind.code, kind.name, drawing.reading.tally.valid_ha
        )
    for whole, parts in WHOLES.items():
        for unit in "ha", "percent":
            if f"{whole}_{unit}" not in measures:
                measures[f"{whole}_{unit}"] = sum(measures[f"{part}_{unit}"] for part in parts)
    return measures
