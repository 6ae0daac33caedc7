"""What counts as a change in one pair of pictures, worked out from the ground that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.difference.kernels import Planes, contrast, reach, smooth
from fieldnote.imagery.difference.light import TINY, Light, match, stable_among
from fieldnote.imagery.difference.pairs import Pair, Shift, Shot, overlay
from fieldnote.imagery.difference.shift import find_shift
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.layers import Pixels

_FITTED_PIXELS = 20_000
_LEAST_DIFFERENCE = 0.3
"""In standard scores. Less is no change, however alike the pictures are elsewhere."""
_COLOUR_ALONE = 0.15
"""The squared weight of a new colour on the same pattern. A new pattern adds about 1."""
_STARK, _STARKEST = 0.53, 4
"""Ground over three times as light or as dark adds as much, and starker ground up to 4."""
_NEW_COLOUR, _FLOODED = 3, 0.35
"""A new colour is this many times as distant as stable ground. A flood covers such a share."""
_CAP = 2.5
"""In the usual difference, no pixel counts for more than this many times the stable ground's."""
_ABOVE_USUAL, _CHANCE = 2.0, 1.7
"""Chance takes a mean less far above the usual difference, the more pixels it is made of."""
_OUTLINE = 0.5
"""Of the mean distance around them, that most pixels of a changed area show by themselves."""


class Likeness(NamedTuple):
    """Means over the usable pixels around some places."""

    distance: Planes
    """Between the dates' colours, in standard scores."""
    brightening: Planes
    """The difference of the dates' brightness over its sum."""
    unlike: Planes
    """The squared difference of their gradients."""
    energy: Planes
    """The sum of their squared gradients."""

    @classmethod
    def of(cls, cells: Planes, sigma: float) -> "Likeness":
        sums = smooth(cells, sigma / 2)
        return cls(*(sums[1:] / (sums[0] + np.float32(TINY))))

    @property
    def texture(self) -> float:
        """The usual energy of gradients. Far less is too faint to be a pattern."""
        return float(np.median(self.energy)) + TINY

    @property
    def trust(self) -> Floats:
        """Near 1 where both dates show one pattern, and near 0 where they differ or show none."""
        shared = (self.energy - self.unlike) / (self.energy + self.texture)
        return np.asarray(shared.clip(0).astype(np.float64) ** 4 + TINY)

    def difference(self, texture: float, flooding: float = 0) -> Planes:
        """A new colour is mostly the season, unless it brings a new pattern or is stark.

        Smooth ground has no pattern to go by, so `flooding` stands in for a new one there.
        """
        pattern = (self.unlike + flooding * texture) / (self.energy + texture)
        stark = np.square(np.square(np.square(self.brightening / _STARK))).clip(max=_STARKEST)
        stark *= self.distance > _LEAST_DIFFERENCE  # Haze alone multiplies the darkest ground.
        return np.asarray(self.distance * np.sqrt(_COLOUR_ALONE + pattern + stark))


@dataclass(frozen=True)
class Comparison:
    sigma: float
    """Of the neighbourhood, in pixels."""
    shift: Shift
    """By which the later picture lies off the earlier."""
    light: Light
    texture: float
    flooding: float
    least: float
    """The difference over which a place has changed."""

    @property
    def margin(self) -> int:
        """How many pixels around it decide a pixel's class."""
        vote, own_cell, gradient = 1, 1, 1
        return vote + own_cell + 2 * reach(self.sigma / 2) + gradient + max(map(abs, self.shift))

    def changed(self, shots: Sequence[Shot], row: int = 0, column: int = 0) -> Mask:
        """The window's first `row` and `column` keep its cells in step with other windows'."""
        top, left = row % 2, column % 2
        pair = overlay(shots, self.shift, (top, left))
        distance, cells = contrast(*pair, *self.light)
        around = Likeness.of(cells, self.sigma)
        # Smoothing spreads a strong change over its neighbours, so the pixels draw the outline.
        stands_out = around.difference(self.texture, self.flooding) > self.least
        bar = np.where(stands_out, _OUTLINE * around.distance, np.inf).repeat(2, axis=1)
        found = distance.reshape(len(bar), 2, -1) > bar[:, None]
        height, width = shots[0].clear.shape
        voted = _mostly(found.reshape(distance.shape), pair.usable)
        return voted[top : top + height, left : left + width]


def compare(sample: Sequence[Sequence[Shot]], sigma: float, threshold: float = 1) -> Comparison:
    """Some pixel of the sample must be clear on both dates."""
    shift = find_shift([overlay(shots) for shots in sample])
    pairs = [overlay(shots, shift) for shots in sample]
    step = sum(np.count_nonzero(pair.usable) for pair in pairs) // _FITTED_PIXELS | 1
    places = [np.divmod(np.flatnonzero(p.usable)[::step], p.usable.shape[1]) for p in pairs]
    chips = list(zip(pairs, places, strict=True))
    values = np.concatenate([pair.values[..., *at] for pair, at in chips], -1, dtype=np.float64)
    pictures = all(shot.has_gamma for shot in sample[0])

    def likeness_under(light: Light) -> Likeness:
        return Likeness(*np.hstack([_likeness_at(*chip, light, sigma) for chip in chips]))

    # A pattern outlasts any change of light, so it shows which ground to match the colours on.
    rough = match(values, np.ones(values.shape[-1]), pictures=pictures)
    stable = stable_among(values, likeness_under(rough).trust)
    light = match(values, stable, pictures=pictures)

    likeness = likeness_under(light)
    differences = likeness.difference(likeness.texture)
    usual = np.minimum(differences, _CAP * np.average(differences, weights=stable)).mean()
    least = max((_ABOVE_USUAL + _CHANCE / sigma) * float(usual), _LEAST_DIFFERENCE)
    # A few fields of a new colour are the season, but a third of the land is a flood.
    recoloured = likeness.distance > _NEW_COLOUR * np.average(likeness.distance, weights=stable)
    flooding = (float(recoloured.mean()) / _FLOODED) ** 2
    return Comparison(sigma, shift, light, likeness.texture, flooding, threshold * least)


def _likeness_at(pair: Pair, at: Sequence[Pixels], light: Light, sigma: float) -> list[Planes]:
    _, cells = contrast(*pair, *light)
    rows, columns = at
    return [plane[rows // 2, columns // 2] for plane in Likeness.of(cells, sigma)]


def _mostly(found: Mask, usable: Mask) -> Mask:
    """Where most usable pixels of the three by three around are found."""
    votes = np.pad(2 * found.view(np.int8) - usable.view(np.int8), 1)
    rows = votes[:-2] + votes[1:-1] + votes[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] > 0)
