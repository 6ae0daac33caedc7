"""The state of a normalised-difference index on one date, or its change between two."""

import math
from collections.abc import Iterator

from fieldnote.common.contracts.evidence import Evidence, MapClass
from fieldnote.imagery import grades
from fieldnote.imagery.classifiers import by_index, state_rule
from fieldnote.imagery.doubts import NEARLY_ALL, UNLIKE_RESOLUTIONS, cloud_as_change
from fieldnote.imagery.figures import Measures, drawn_measures, index_means
from fieldnote.imagery.kernel import DROPPED, Rule
from fieldnote.imagery.legend import BLUE, GREEN, PRESENT, VERMILION, two_ways
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.offsets import unstated_offset
from fieldnote.imagery.study import Drawing, Study
from fieldnote.imagery.views import grid_of
from fieldnote.imagery.wording import patch_rule

_COLOURS = {"water": BLUE, "moisture": BLUE, "burn": VERMILION, "built_up": VERMILION}
_GRADES = {"water": grades.WATER, "burn": grades.BURN}


def measure(study: Study) -> Evidence:
    if obstacle := unstated_offset(study.scenes, study.site.grid, study.layers):
        raise Obstructed(obstacle)
    rule = _rule(study)
    drawing = _draw(study, rule)
    measures = _measures(drawing, rule)
    if study.analysis.index == "NDVI" and (obstacle := cloud_as_change(drawing.reading, measures)):
        raise Obstructed(obstacle)
    warnings = list(_warnings(study, measures))
    return study.evidence(drawing, measures, list(_method(study)), warnings=warnings)


def _threshold(study: Study) -> float:
    """Where a state's `threshold` is a floor, `min_index` is one too."""
    if study.analysis.dates == 1 and study.analysis.side != "at most":
        return max(study.measurement.threshold, study.measurement.min_index)
    return study.measurement.threshold


def _rule(study: Study) -> Rule:
    analysis = study.analysis
    if analysis.dates == 1:
        return state_rule(analysis, _threshold(study))
    rule = Rule(2, _threshold(study), study.measurement.min_index)
    if analysis.target == "water":
        return rule._replace(level=analysis.level)
    return rule._replace(falls=grades.SEVERITY_FALLS) if analysis.target == "burn" else rule


def _draw(study: Study, rule: Rule) -> Drawing:
    target, least = study.analysis.target, study.measurement.min_patch_ha
    classifier = by_index(study.bands, rule)
    if rule.dates == 2:
        return study.draw(classifier, _GRADES.get(target, two_ways()), least)
    present = MapClass(code=PRESENT, name=target, colour=_COLOURS.get(target, GREEN))
    return study.draw(classifier, [present], least)


def _measures(drawing: Drawing, rule: Rule) -> Measures:
    tally = drawing.reading.tally
    measures = index_means(tally, rule.dates)
    measures["dropped_pixels"] = int(tally.fates[:, DROPPED].sum())
    if not math.isnan(rule.level):
        measures["water_before_ha"], measures["water_after_ha"] = tally.above_ha
    return measures | drawn_measures(drawing.census, drawing.legend, tally.valid_ha)


def _warnings(study: Study, measures: Measures) -> Iterator[str]:
    moved = (measures.get(f"{way}_percent", 0) for way in ("decrease", "increase"))
    if max(moved) >= 100 * NEARLY_ALL:
        yield (
            "Nearly everything changed. Season, harvest, haze or a wrong scale or offset can do "
            "that, so check the picture."
        )
    if any(scene.level == "uncalibrated" for scene in study.scenes):
        yield "Uncalibrated imagery gives a rough index, which drifts from date to date."
    for band in study.bands:
        pixel_m = grid_of(study.scenes[0], [band], study.layers).resolution_m
        if pixel_m > UNLIKE_RESOLUTIONS * study.site.grid.resolution_m:
            yield f"The {band} band has pixels of {pixel_m:.3g} m, so edges are that coarse."


def _method(study: Study) -> Iterator[str]:
    analysis, (low, high) = study.analysis, study.analysis.bands
    index, min_index = analysis.index, study.measurement.min_index
    threshold, is_water = _threshold(study), analysis.target == "water"
    yield f"{index} = ({high} - {low}) / ({high} + {low})."
    if analysis.dates == 1:
        yield f"A pixel counts where {index} is {analysis.side} {threshold:g}."
    else:
        floor = f", and its higher value is at least {min_index:g}" if min_index > -1 else ""
        yield f"A pixel changed where {index} moved by {threshold:g} or more{floor}."
        if is_water:
            yield f"It flooded or dried if {index} also crossed {analysis.level:g}."
        if analysis.target == "burn":
            falls = ", ".join(map(str, grades.SEVERITY_FALLS))
            yield f"The USGS's classes of severity part at falls of {falls}."
    yield (
        f"Pixels with no data, {'green ' * is_water}reflectance of 0 or less, or detected cloud, "
        "shadow or snow on any date are left out."
    )
    yield patch_rule(study.measurement.min_patch_ha)
