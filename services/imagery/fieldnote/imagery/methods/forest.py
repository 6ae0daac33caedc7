"""Where forest stands on one date, or was lost between two. A third date confirms a loss."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.evidence import Evidence, MapClass, Obstacle
from fieldnote.common.vocabulary.seasons import SAME_LEAF_DAYS, same_leaf
from fieldnote.imagery.classifiers import by_index
from fieldnote.imagery.doubts import cloud_as_change
from fieldnote.imagery.figures import drawn_measures, index_means
from fieldnote.imagery.forest.loss import BANDS, LossFinder
from fieldnote.imagery.forest.woods import Woods
from fieldnote.imagery.grades import FOREST_LOSS
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import Bytes, Rule, Tally
from fieldnote.imagery.legend import BACKGROUND, GREEN, PRESENT
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.offsets import unstated_offset
from fieldnote.imagery.study import Study
from fieldnote.imagery.views import View
from fieldnote.imagery.wording import day, patch_rule

_CAMERA_NDVI = 0.2
"""A camera's NDVI is about so much lower."""
_TREES = (
    "Forest is ground with NDVI of at least {:g} that is dark and rough in red and NIR, as crowns "
    "are, or part of a closed canopy some 500 m wide, in stands at least about 40 m across."
)


def measure(study: Study) -> Evidence:
    return _state(study) if study.analysis.dates == 1 else _loss(study)


def _state(study: Study) -> Evidence:
    rules = study.measurement
    least = _least_ndvi(max(rules.threshold, rules.min_index), study.scenes[0])

    def classifier(views: Sequence[View], inside: Bytes, row_ha: Floats) -> tuple[Bytes, Tally]:
        classes, tally = by_index(BANDS, Rule(1, least, -1.0))(views, inside, row_ha)
        classes[(classes == PRESENT) & ~Woods(views, least).standing()] = BACKGROUND
        return classes, tally

    legend = [MapClass(code=PRESENT, name="forest", colour=GREEN)]
    drawing = study.draw(classifier, legend, rules.min_patch_ha)
    tally = drawing.reading.tally
    measures = index_means(tally, 1) | drawn_measures(drawing.census, legend, tally.valid_ha)
    method = [_TREES.format(least), patch_rule(rules.min_patch_ha)]
    return study.evidence(drawing, measures, method, warnings=list(_about_trees(study)))


def _loss(study: Study) -> Evidence:
    (before, after, *later), rules = study.scenes, study.measurement
    for other in (after, *later):
        if obstacle := unstated_offset([before, other], study.site.grid, study.layers):
            raise Obstructed(obstacle)
    further = next((scene for scene in later if not _why_no_witness(scene, after)), None)
    rule = Rule(2, rules.threshold, _least_ndvi(rules.min_index, before))
    finder = LossFinder(rule, study.site.grid, further)
    pair = replace(study, scenes=[before, after])
    drawing = pair.draw(finder, FOREST_LOSS, rules.min_patch_ha)

    tally = drawing.reading.tally
    measures = index_means(tally, 2) | finder.measures()
    measures |= drawn_measures(drawing.census, drawing.legend, tally.valid_ha)
    measures["forest_lost_percent"] = 100 * measures["decrease_ha"] / (measures["forest_ha"] or 1)
    measures["dates_used"] = 3 if further else 2
    if obstacle := cloud_as_change(drawing.reading, measures):
        raise Obstructed(obstacle)
    if measures["decrease_ha"] and not _comparable(before, after):
        raise Obstructed(_out_of_season(before, after))
    warnings = [*_about_trees(study), *(_why_no_witness(scene, after) for scene in later)]
    warnings += further.assumptions if further else ()
    method = list(_method(study, rule, further))
    if measures["obscured_ha"] > measures["provisional_ha"]:
        warnings.append("Water or haze hid forest, so a clear, dry date would say more.")
    return study.evidence(drawing, measures, method, warnings=list(filter(None, warnings)))


def _least_ndvi(asked: float, scene: Scene) -> float:
    return asked - _CAMERA_NDVI if scene.level == "uncalibrated" else asked


def _comparable(one: Scene, other: Scene) -> bool:
    """A date known only to the year gets a warning instead."""
    unknown = "year" in (one.date_precision, other.date_precision)
    return unknown or same_leaf(one.acquired, other.acquired)


def _why_no_witness(scene: Scene, after: Scene) -> str:
    if scene.acquired == after.acquired:
        return f"A second scene of {day(scene)} is no further date, so it confirms nothing."
    if not _comparable(scene, after):
        return f"The scene of {day(scene)} is from another season, so it confirms nothing."
    return ""


def _out_of_season(before: Scene, after: Scene) -> Obstacle:
    detail = (
        f"Forest loss needs two dates within {SAME_LEAF_DAYS} days of the same time of year, and "
        f"these are in {before.acquired:%B} and {after.acquired:%B}: a tree that shed its leaves "
        "would pass for a felled one. A change of vegetation can compare them."
    )
    return Obstacle(kind="season", detail=detail)


def _about_trees(study: Study) -> Iterator[str]:
    if study.scenes[0].level == "uncalibrated":
        yield "In uncalibrated imagery trees are told by their texture alone, which is rough."


def _method(study: Study, rule: Rule, further: Scene | None) -> Iterator[str]:
    yield _TREES.format(rule.min_index)
    yield (
        f"Forest of {day(study.scenes[0])} is lost where NDVI fell by {rule.threshold:g} or more "
        f"by {day(study.scenes[1])}, unless it is the rim of a field, or lies in or among water "
        "or haze."
    )
    if further:
        yield (
            f"A loss is confirmed where it still shows on {day(further)}, dropped where the canopy "
            "is back, and provisional where that date cannot tell."
        )
    else:
        yield "With no further date, every loss is provisional."
    yield patch_rule(study.measurement.min_patch_ha)
