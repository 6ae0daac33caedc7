"""Which dates of a series cannot be trusted, and why."""

from statistics import median

import numpy as np

from fieldnote.common.contracts.trends import SkipReason
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.patches import Integers
from fieldnote.imagery.trends.levels import mostly_seen, whole_means
from fieldnote.imagery.trends.stack import HIGH, INDEX, LOW, VEIL, Stack

_NEIGHBOURS = 3
"""On each side. A date must stand out from both sides, or the ground itself has changed."""
_DARK = 0.5
_EVENLY = 1.6
"""Poor light dims both bands alike, whereas water and fire dim one far more."""
_CLOUDY = 0.1
_VEIL_AMONG_CLOUDS, _VEIL_ALONE = 0.01, 0.03


def vet(stack: Stack, times: Integers) -> dict[int, SkipReason]:
    """The dates to skip, by their position."""
    usable = mostly_seen(np.isfinite(stack.samples[INDEX]))
    is_covered = 2 * stack.covered_ha > stack.covered_ha.max()
    skipped: dict[int, SkipReason] = {
        int(at): "cloud" if is_covered[at] else "no_data" for at in np.flatnonzero(~usable)
    }
    kept = np.flatnonzero(usable)
    if len(kept) <= 2:
        return skipped
    low, high, veil = whole_means(stack.samples[[LOW, HIGH, VEIL]][:, kept], times[kept])
    cloudy = stack.valid_ha[kept] <= (1 - _CLOUDY) * stack.covered_ha[kept]
    for place, at in enumerate(kept.tolist()):
        if _is_dark(low, high, place):
            skipped[at] = "dark"
        elif _is_hazy(veil, place, among_clouds=cloudy[place]):
            skipped[at] = "haze"
    return skipped


def _is_dark(low: Floats, high: Floats, at: int) -> bool:
    darker, lighter = sorted(band[at] / min(_around(band, at)) for band in (low, high))
    return bool(lighter < _DARK and lighter < _EVENLY * darker)


def _is_hazy(veil: Floats, at: int, *, among_clouds: bool) -> bool:
    """At either end of a series, new concrete under a clear sky would look the same."""
    around = _around(veil, at)
    if among_clouds:
        return bool(veil[at] > max(around) + _VEIL_AMONG_CLOUDS)
    return len(around) == 2 and bool(veil[at] > max(around) + _VEIL_ALONE)


def _around(values: Floats, at: int) -> list[float]:
    """What is typical just before and just after a date, as far as there are such dates."""
    sides = values[max(0, at - _NEIGHBOURS) : at], values[at + 1 : at + 1 + _NEIGHBOURS]
    return [median(side.tolist()) for side in sides if len(side)]
