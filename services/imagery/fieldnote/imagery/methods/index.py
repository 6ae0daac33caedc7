"""The state of a normalised-difference index on one date, or its change between two."""

from collections.abc import Iterator

from fieldnote.common.contracts.evidence import Evidence, MapClass
from fieldnote.imagery.classifiers import by_index
from fieldnote.imagery.doubts import NEARLY_ALL, cloud_as_change
from fieldnote.imagery.figures import Measures, class_measures
from fieldnote.imagery.kernel import DROPPED, Rule
from fieldnote.imagery.legend import GREEN, PRESENT, Legend, two_ways
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.offsets import unstated_offset
from fieldnote.imagery.study import Drawing, Study


def measure(study: Study) -> Evidence:
    if obstacle := unstated_offset(study.scenes, study.site.grid, study.layers):
        raise Obstructed(obstacle)
    analysis, measurement = study.analysis, study.measurement
    rule = Rule(analysis.dates, _threshold(study), measurement.min_index)
    drawing = study.draw(by_index(analysis.bands, rule), _legend(study), measurement.min_patch_ha)
    measures = _measures(drawing, analysis.dates)
    if obstacle := cloud_as_change(drawing.reading, measures):
        raise Obstructed(obstacle)
    warnings = list(_warnings(study, measures))
    return study.evidence(drawing, measures, _method(study), warnings=warnings)


def _threshold(study: Study) -> float:
    """In a state, `threshold` and `min_index` are both floors of the index."""
    if study.analysis.dates == 1:
        return max(study.measurement.threshold, study.measurement.min_index)
    return study.measurement.threshold


def _legend(study: Study) -> Legend:
    if study.analysis.dates == 2:
        return two_ways()
    return [MapClass(code=PRESENT, name=study.measurement.target, colour=GREEN)]


def _measures(drawing: Drawing, dates: int) -> Measures:
    tally = drawing.reading.tally
    means = ("mean",) if dates == 1 else ("mean_before", "mean_after")
    measures: Measures = {
        "dropped_pixels": int(tally.fates[:, DROPPED].sum()),
        **{name: tally.index_sums[date] / tally.valid_pixels for date, name in enumerate(means)},
    }
    for kind in drawing.legend:
        measures |= class_measures(drawing.census, kind.code, kind.direction, tally.valid_ha)
    return measures


def _warnings(study: Study, measures: Measures) -> Iterator[str]:
    moved = (measures.get(f"{way}_percent", 0) for way in ("decrease", "increase"))
    if max(moved) >= 100 * NEARLY_ALL:
        yield (
            "Nearly everything changed. Season, harvest, haze or a wrong scale or offset can do "
            "that, so check the picture."
        )
    if any(scene.level == "uncalibrated" for scene in study.scenes):
        yield "Uncalibrated imagery gives a rough index, which drifts from date to date."


def _method(study: Study) -> list[str]:
    low, high = study.analysis.bands
    index, min_index = study.analysis.index, study.measurement.min_index
    threshold, least = _threshold(study), study.measurement.min_patch_ha
    if study.analysis.dates == 1:
        rule = f"A pixel counts where {index} is at least {threshold:g}."
    else:
        floor = f", and its higher value is at least {min_index:g}" if min_index > -1 else ""
        rule = f"A pixel changed where {index} moved by {threshold:g} or more{floor}."
    return [
        f"{index} = ({high} - {low}) / ({high} + {low}).",
        rule,
        "Pixels with no data, reflectance of 0 or less, or detected cloud, shadow or snow on any "
        "date are left out.",
        "Patches are 4-connected, " + (f"of at least {least:g} ha." if least else "of any size."),
    ]
