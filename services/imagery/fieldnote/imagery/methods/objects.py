"""The objects of one class that a model finds on one date."""

from collections.abc import Iterator

import numpy as np
import shapely

from fieldnote.common.contracts.evidence import Evidence, MapClass, Measurement
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.runtime.shapes import Objects
from fieldnote.common.vocabulary.analyses import main_models
from fieldnote.imagery import finds
from fieldnote.imagery.classifiers import blank, by_painting
from fieldnote.imagery.expectations import model_warnings, scores_of
from fieldnote.imagery.figures import SECTORS, Measures
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.legend import CYAN, PRESENT
from fieldnote.imagery.study import Study

_POINTS_OF_A_BOX = 5


def measure(study: Study) -> Evidence:
    rules, grid = study.measurement, study.site.grid
    (scene,), (card,) = study.scenes, main_models(rules.models)
    legend = [MapClass(code=PRESENT, name=rules.target, colour=CYAN)]
    sight = study.draw(by_painting(study.bands, blank), legend)
    seen = finds.in_sight(finds.read_finds(study, study.output(scene, card.name), PRESENT), sight)
    marks = _are_marks(seen, card)
    sized = seen if marks else finds.at_least(seen, rules.min_patch_ha, grid)
    found = sized[sized.confidence >= rules.threshold]

    measures = _measures(found, grid, sight.measures["valid_ha"])
    if scores := scores_of(card):
        # The card's scores hold at the model's own threshold, and a higher one changes no truth.
        low, high = scores.count_range(len(sized))
        measures |= {"count_low": min(low, len(found)), "count_high": high}
    warnings = list(model_warnings(study, card))
    if marks:
        measures[finds.MARKER] = finds.hectares(seen, grid).mean()
        if rules.min_patch_ha:
            warnings.append(f"The {card.name} model gives no sizes, so none was left out as small.")
    drawing, file = finds.draw_finds(found, sight)
    return study.evidence(
        drawing,
        measures,
        list(_method(rules, card, measures)),
        warnings=warnings,
        # No mark is larger than another, so none can be called major.
        patches=() if marks else finds.largest(found, grid, legend),
        objects=file,
    )


def _are_marks(found: Objects, card: ModelCard) -> bool:
    """A model of points gives boxes if it knows sizes, and else discs."""
    corners = shapely.get_num_coordinates(found.outlines)
    return card.output == "points" and bool((corners > _POINTS_OF_A_BOX).any())


def _measures(found: Objects, grid: PixelGrid, valid_ha: float) -> Measures:
    areas = finds.hectares(found, grid)
    counts = np.bincount(finds.sectors(found, grid), minlength=len(SECTORS))
    return {
        "count": len(found),
        "area_ha": areas.sum(),
        "area_percent": min(100 * areas.sum() / valid_ha, 100.0),
        "largest_ha": areas.max(initial=0),
        **({"mean_confidence": found.confidence.mean()} if found else {}),
        **{
            f"count_{sector.replace('-', '_')}": count
            for sector, count in zip(SECTORS, counts.tolist(), strict=True)
        },
    }


def _method(rules: Measurement, card: ModelCard, measures: Measures) -> Iterator[str]:
    yield (
        f"The {card.name} model finds {rules.target}. An object counts, whole, if its centre is in "
        "the region, has data and is clear of detected cloud."
    )
    if rules.threshold > 0:
        yield f"Its confidence must be at least {rules.threshold:g}."
    if finds.MARKER in measures:
        yield (
            "The model marks points and gives no sizes, so areas are nominal: "
            f"{measures[finds.MARKER] * 10_000:.3g} m² a mark."
        )
    elif rules.min_patch_ha:
        yield f"It must cover at least {rules.min_patch_ha:g} ha."
    if finds.MARKER not in measures and card.output in ("points", "boxes"):
        yield "Areas are those of upright boxes, which are larger than the objects."
    if scores := scores_of(card):
        yield (
            f"By its card, {scores.precision:.0%} of what the model finds is right and it finds "
            f"{scores.recall:.0%} of what is there. count_low supposes that it missed none and "
            "count_high that none is false, each widened by one standard deviation of chance. "
            "On imagery unlike the card's, the true count can lie outside them."
        )
