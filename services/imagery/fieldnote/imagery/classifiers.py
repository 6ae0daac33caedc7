"""The two ways in which a window's pixels get their classes."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from fieldnote.common.vocabulary.analyses import Analysis
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.dark_ground import WATER_BANDS, reveal
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import (
    CLEAR,
    NO_DATA,
    Bytes,
    Channel,
    Observation,
    Rule,
    Tally,
    classify,
)
from fieldnote.imagery.legend import BACKGROUND, OUTSIDE, UNSEEN
from fieldnote.imagery.views import View

Classifier = Callable[[Sequence[View], Bytes, Floats], tuple[Bytes, Tally]]
"""Takes each date's view, 1 for each pixel of the region, and the hectares of a pixel by row."""
Painter = Callable[[Sequence[View], Mask], Bytes]
"""Takes each date's view and the region's pixels that are clear on all. Only theirs are kept."""


def state_rule(analysis: Analysis, threshold: float) -> Rule:
    bound = math.nextafter(threshold, math.inf) if analysis.side == "above" else threshold
    return Rule(1, float(bound), -1.0, at_most=analysis.side == "at most")


def by_index(bands: Sequence[str], rule: Rule) -> Classifier:
    def classifier(views: Sequence[View], inside: Bytes, row_ha: Floats) -> tuple[Bytes, Tally]:
        for view in views:
            reveal(view, bands)
        channels = _of_one_type([view.channel(name) for view in views for name in bands])
        # Correction for the air leaves clear water at 0 in NIR, or a little under.
        lows = [low._replace(may_be_black=tuple(bands) == WATER_BANDS) for low in channels[::2]]
        seen = list(map(Observation, lows, channels[1::2], (view.sky for view in views)))
        return classify(seen[0], seen[-1], inside, rule, row_ha)

    return classifier


def by_painting(bands: Sequence[str], paint: Painter) -> Classifier:
    """A pixel is seen where the sky is clear and each of `bands` has data."""

    def classifier(views: Sequence[View], inside: Bytes, row_ha: Floats) -> tuple[Bytes, Tally]:
        region = inside.view(np.bool_)
        fates = np.array([np.where(view.lacks(bands), NO_DATA, view.sky) for view in views])
        worst = fates.max(axis=0)
        covered, valid = region & (worst != NO_DATA), region & (worst == CLEAR)
        classes = np.where(covered, np.uint8(UNSEEN), np.uint8(OUTSIDE))
        if valid.any():
            np.copyto(classes, paint(views, valid), where=valid)

        counts, hidden = np.zeros((2, NO_DATA + 1), np.int64), covered & ~valid
        for date, fate in enumerate(fates):
            counts[date] = np.bincount(fate[hidden], minlength=NO_DATA + 1)
            counts[date, NO_DATA] = np.count_nonzero(region & (fate == NO_DATA))
        region_ha, covered_ha, valid_ha = (
            float(np.count_nonzero(mask, axis=1) @ row_ha[: len(mask)])
            for mask in (region, covered, valid)
        )
        pixels = int(np.count_nonzero(valid))
        return classes, Tally(region_ha, covered_ha, valid_ha, pixels, np.zeros(2), counts)

    return classifier


def blank(views: Sequence[View], valid: Mask) -> Bytes:
    """A painter for finding out only what can be seen."""
    return np.full(valid.shape, BACKGROUND, np.uint8)


def _of_one_type(channels: list[Channel]) -> list[Channel]:
    """The kernel is compiled anew for every mix of types."""
    if all(channel.values.dtype == np.uint16 for channel in channels):
        return channels
    return [c._replace(values=np.asarray(c.values, np.float32)) for c in channels]
