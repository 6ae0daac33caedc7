"""The dates of a stack that count, each with the mean of the whole area."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.contracts.trends import SkippedDate
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.patches import Integers
from fieldnote.imagery.trends.levels import whole_means
from fieldnote.imagery.trends.notes import skipped_dates
from fieldnote.imagery.trends.peers import times_of
from fieldnote.imagery.trends.stack import INDEX, Stack
from fieldnote.imagery.trends.vetting import vet


@dataclass(frozen=True)
class Series:
    kept: Integers
    """Positions in the stack."""
    days: Sequence[date]
    scenes: Sequence[Scene]
    means: Floats
    skipped: tuple[SkippedDate, ...]


def series_of(stack: Stack) -> Series:
    """Raises `Obstructed` if fewer than two dates are left."""
    times = times_of(stack.days)
    reasons = vet(stack, times)
    skipped = tuple(SkippedDate(day=stack.days[at], reason=reasons[at]) for at in sorted(reasons))
    kept = np.setdiff1d(np.arange(len(times)), list(reasons))
    if len(kept) < 2:
        raise Obstructed(_too_few(len(kept), skipped))
    # The sample only corrects for what was hidden, so a clear date keeps its exact mean.
    samples = stack.samples[INDEX, kept]
    correction = whole_means(samples[None], times[kept])[0] - np.nanmean(samples, 1, np.float64)
    means = np.clip(stack.seen_mean[kept] + correction, -1, 1)
    scenes = [stack.scenes[at] for at in kept]
    return Series(kept, [scene.acquired for scene in scenes], scenes, means, skipped)


def _too_few(left: int, skipped: Sequence[SkippedDate]) -> Obstacle:
    if not skipped:
        return Obstacle(
            kind="no_data", detail="A trend needs two dates, and these scenes have one."
        )
    detail = f"A trend needs two clear dates, and {'one is' if left else 'none is'} left."
    no_data = all(each.reason == "no_data" for each in skipped)
    return Obstacle(
        kind="no_data" if no_data else "cloud", detail=f"{detail} {skipped_dates(skipped)}"
    )
