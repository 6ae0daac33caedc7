"""What a model's card leads one to expect of its results."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.runs import Output
from fieldnote.imagery.study import Study

_NOTICEABLY_COARSER = 1.2


class Scores(NamedTuple):
    precision: float
    recall: float

    def count_range(self, found: int) -> tuple[int, int]:
        """From "none was missed" to "none is false", each widened by one standard deviation.

        False and missed objects partly cancel, but how far depends on the place, so neither end
        counts on it. The true among those found are binomial. The missed are negative binomial,
        as if one more had been found, so that finding none does not prove that there is none.
        """
        precision, recall = self
        true = found * precision
        missed = (found + 1) * (1 - recall) / recall
        low = math.floor(true - math.sqrt(true * (1 - precision)))
        return max(low, 0), math.ceil(found + missed + math.sqrt(missed / recall))


def scores_of(card: ModelCard) -> Scores | None:
    scores = Scores(*(card.expected.get(name, 0) for name in Scores._fields))
    return scores if all(0 < score <= 1 for score in scores) else None


def model_warnings(study: Study, card: ModelCard) -> Iterator[str]:
    if not scores_of(card):
        yield f"The {card.name} model states no precision and recall, so its error is unknown."
    for scene in study.scenes:
        yield from _about_picture(study.output(scene, card.name))


def _about_picture(output: Output) -> Iterator[str]:
    """They name no date, so that two like scenes share one sentence."""
    card, picture = output.run.model, output.run.picture
    if card.works_at_m and picture.grid.resolution_m > _NOTICEABLY_COARSER * card.works_at_m:
        yield (
            f"The {card.name} model works best at {card.works_at_m:g} m or finer, so at "
            f"{picture.grid.resolution_m:.2g} m expect more errors, above all among small objects."
        )
    if missing := [band for band in card.optional_bands if band not in picture.bands]:
        yield f"With no {' or '.join(missing)} band, the {card.name} model may make more errors."
