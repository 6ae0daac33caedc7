"""What counts as a change in one pair of pictures, worked out from the ground that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.methods.difference_kernels import (
    Planes,
    contrast,
    mostly,
    reach,
    smooth,
    stands_out,
)
from fieldnote.imagery.methods.difference_light import TINY, Light, match, quantile, stable_among
from fieldnote.imagery.methods.difference_pairs import Pair
from fieldnote.imagery.methods.difference_shift import Shift, aligned, find_shift

_FITTED_PIXELS = 20_000
_LEAST_DIFFERENCE = 0.3
"""In standard scores. Less is no change, however alike the pictures are elsewhere."""
_QUIETEST = 0.2
"""This share of the ground is taken not to have changed."""
_COLOUR_ALONE = 0.2
"""The squared weight of a new colour on the same pattern. A new pattern adds about 1."""
_OUTLINE = 0.6
"""Of the least difference, that most pixels of a changed area must show by themselves."""


class Likeness(NamedTuple):
    """For some pixels, the means of `contrast` over their usable neighbours."""

    distance: Planes
    unlike: Planes
    energy: Planes

    @property
    def texture(self) -> float:
        """The usual energy of gradients. Far less is too faint to be a pattern."""
        return float(np.median(self.energy)) + TINY

    @property
    def trust(self) -> Floats:
        """Near 1 where both dates show one pattern, and near 0 where they differ or show none."""
        shared = (self.energy - self.unlike) / (self.energy + self.texture)
        return np.asarray(shared.clip(0).astype(np.float64) ** 4 + TINY)


@dataclass(frozen=True)
class Comparison:
    sigma: float
    """Of the neighbourhood, in pixels."""
    shift: Shift
    light: Light
    texture: float
    colour_alone: float
    least: float
    """The weighted difference over which a pixel has changed."""

    @property
    def margin(self) -> int:
        """How many pixels around it decide a pixel's class."""
        return reach(self.sigma) + 1 + max(map(abs, self.shift))

    def scaled(self, threshold: float) -> "Comparison":
        return replace(self, least=threshold * self.least)

    def changed(self, pair: Pair) -> Mask:
        pair = aligned(pair, self.shift)
        planes = contrast(pair.values, pair.usable, *self.light)
        around = stands_out(smooth(planes, self.sigma), self.texture, self.colour_alone, self.least)
        # Smoothing spreads a strong change over its neighbours, so the pixels draw the outline.
        return around & mostly(planes[1] > _OUTLINE * self.least, pair.usable)


def compare(sample: Sequence[Pair], sigma: float, *, pictures: bool) -> Comparison:
    """Some pixel of the sample must be usable."""
    shift = find_shift(sample)
    pairs = [aligned(pair, shift) for pair in sample]
    values = _thin(pairs, [pair.values for pair in pairs]).astype(np.float64)

    # A pattern outlasts any change of light, so it shows which ground to match the colours on.
    rough = match(values, np.ones(values.shape[-1]), pictures=pictures)
    stable = stable_among(values, _likeness(pairs, rough, sigma).trust)
    light = match(values, stable, pictures=pictures)

    likeness = _likeness(pairs, light, sigma)
    # Chance takes a mean less far above the usual difference, the more pixels it is made of.
    unusual = (1.55 + 1.4 / sigma) * quantile(likeness.distance, 0.5, stable)
    least = max(unusual, float(np.quantile(likeness.distance, _QUIETEST)), _LEAST_DIFFERENCE)
    # A few fields of a new colour are the season. Half the land of a new colour is a flood.
    recoloured = float(np.mean(likeness.distance > 1.25 * least))
    return Comparison(sigma, shift, light, likeness.texture, _COLOUR_ALONE + recoloured**2, least)


def _likeness(pairs: Sequence[Pair], light: Light, sigma: float) -> Likeness:
    planes = [smooth(contrast(pair.values, pair.usable, *light), sigma) for pair in pairs]
    weight, *sums = _thin(pairs, planes)
    return Likeness(*(total / weight for total in sums))


def _thin(pairs: Sequence[Pair], planes: Sequence[Planes]) -> Planes:
    """The values at a bounded number of the usable pixels, evenly spread."""
    usable = [np.flatnonzero(pair.usable) for pair in pairs]
    step = sum(map(len, usable)) // _FITTED_PIXELS | 1
    rows = (each.reshape(*each.shape[:-2], -1) for each in planes)
    thinned = [row.take(at[::step], -1) for row, at in zip(rows, usable, strict=True)]
    return np.concatenate(thinned, -1)
