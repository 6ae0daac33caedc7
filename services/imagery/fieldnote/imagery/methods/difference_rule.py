"""What counts as a change in one pair of pictures, worked out from the ground that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import fft

from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.methods.difference_kernels import Planes, contrast, reach, smooth
from fieldnote.imagery.methods.difference_pairs import Pair, Shift

MOST_SHIFT_PX = 8
_SHIFT_CHIP_PX = 128
_FITTED_PIXELS = 20_000
_TINY = 1e-6

_LEAST_CONTRAST = 0.03
"""Of a band's brightness. It keeps the noise of a flat band from being stretched into a picture."""
_LEAST_DIFFERENCE = 0.25
"""In standard scores. Less is no change, however alike the pictures are elsewhere."""
_SHRINKAGE = 0.3
_COLOUR_ALONE = 0.1
"""The squared weight of a new colour on the same pattern. On a new pattern it is about 1."""
_OUTLINE = 0.5
"""Of the least difference, that the pixels of a changed area must show by themselves."""


class Likeness(NamedTuple):
    """Means over each pixel's usable neighbours."""

    distance: Planes
    unlike: Planes
    energy: Planes


@dataclass(frozen=True)
class Comparison:
    sigma: float
    """Of the neighbourhood, in pixels."""
    shift: Shift
    levels: Planes
    whitening: Planes
    texture: float = _TINY
    """The usual energy of gradients. Far less is too faint to be a pattern."""
    least: float = _LEAST_DIFFERENCE

    @property
    def margin(self) -> int:
        """How many pixels around it decide a pixel's class."""
        return reach(self.sigma) + 1 + max(map(abs, self.shift))

    def changed(self, pair: Pair, threshold: float) -> Mask:
        pair, least = pair.aligned(self.shift), threshold * self.least
        planes = contrast(pair.values, pair.usable, self.levels, self.whitening)
        weight, distance, unlike, energy = smooth(planes, self.sigma)
        with np.errstate(invalid="ignore"):
            pattern = _COLOUR_ALONE + unlike / (energy + self.texture * weight)
            around = distance * np.sqrt(pattern) > least * weight
        # Smoothing spreads a strong change over its neighbours, so the pixels draw the outline.
        differs, usable = _count_around(planes[1] > _OUTLINE * least), _count_around(pair.usable)
        return np.asarray(around & (2 * differs > usable))

    def likeness(self, pairs: Sequence[Pair]) -> Likeness:
        """Of the pixels that `_thin` takes, in pairs that are aligned."""
        planes = (contrast(p.values, p.usable, self.levels, self.whitening) for p in pairs)
        weight, *sums = _thin(pairs, [smooth(each, self.sigma) for each in planes])
        return Likeness(*(total / weight for total in sums))


def compare(sample: Sequence[Pair], sigma: float, *, eight_bit: bool) -> Comparison:
    """Each pair of the sample has a usable pixel."""
    shift = _find_shift(sample)
    pairs = [pair.aligned(shift) for pair in sample]
    values = _thin(pairs, [pair.values for pair in pairs]).astype(np.float64)

    # A pattern outlasts any change of light, so it shows which ground to match the colours on.
    plain = Comparison(sigma, shift, *_match(values, np.ones(values.shape[-1]), eight_bit))
    trust = _trust(plain.likeness(pairs))
    stable = trust
    for slack in (1, 1, 1, 2.5, 2.5):
        misfit = np.linalg.norm(_residuals(values, stable), axis=0)
        stable = trust * (misfit <= slack * _median(misfit, trust))
    matched = Comparison(sigma, shift, *_match(values, stable, eight_bit))

    likeness = matched.likeness(pairs)
    # Chance takes a mean less far above the usual difference, the more pixels it is made of.
    least = (1 + 2 / sigma) * _median(likeness.distance, _trust(likeness))
    return replace(matched, texture=_texture(likeness), least=max(least, _LEAST_DIFFERENCE))


def _find_shift(sample: Sequence[Pair]) -> Shift:
    """The peak of the phase correlation, if it is clearly better than no shift."""
    side = _SHIFT_CHIP_PX
    spectrum = np.zeros((side, side // 2 + 1), np.complex128)
    for pair in sample:
        height, width = pair.usable.shape
        for top in range(0, height, 2 * side):
            for left in range(0, width, 2 * side):
                chip = np.s_[..., top : top + side, left : left + side]
                spectrum += _cross_spectrum(Pair(pair.values[chip], pair.clear[chip]))
    steps = np.arange(-MOST_SHIFT_PX, MOST_SHIFT_PX + 1)
    match = fft.irfft2(spectrum)[np.ix_(steps, steps)]
    row, column = np.unravel_index(match.argmax(), match.shape)
    is_clear = match.max() > max(1.1 * match[MOST_SHIFT_PX, MOST_SHIFT_PX], 6 * match.std())
    shift = int(steps[row]), int(steps[column])
    keeps_pixels = all(pair.aligned(shift).usable.any() for pair in sample[:1])
    return shift if is_clear and keeps_pixels else (0, 0)


def _cross_spectrum(chip: Pair) -> np.ndarray:
    shade = np.where(chip.usable, chip.values, np.nan).sum(axis=1)
    # Slopes have no step at the edge of the chip or of a cloud, which would match with no shift.
    slopes = np.nan_to_num([np.diff(shade, axis=1)[:, :, 1:], np.diff(shade, axis=2)[:, 1:]])
    before, after = fft.rfft2(slopes, (_SHIFT_CHIP_PX,) * 2).swapaxes(0, 1)
    cross = (after * before.conj()).sum(axis=0)
    return np.asarray(cross / (np.abs(cross).mean() + _TINY))


def _thin(pairs: Sequence[Pair], planes: Sequence[Planes]) -> Planes:
    """The values of a bounded number of the usable pixels, evenly spread."""
    usable = [np.flatnonzero(pair.usable) for pair in pairs]
    step = sum(map(len, usable)) // _FITTED_PIXELS | 1
    rows = (each.reshape(*each.shape[:-2], -1) for each in planes)
    return np.concatenate([row[..., at[::step]] for row, at in zip(rows, usable, strict=True)], -1)


def _trust(likeness: Likeness) -> Floats:
    """Near 1 where both dates show one pattern, and near 0 where they differ or show none."""
    shared = (likeness.energy - likeness.unlike) / (likeness.energy + _texture(likeness))
    return np.asarray(shared.clip(0).astype(np.float64) ** 2 + _TINY)


def _texture(likeness: Likeness) -> float:
    return float(np.median(likeness.energy)) + _TINY


def _median(values: Floats | Planes, weights: Floats) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _moments(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """By date and band, the mean and the unit of standard scores."""
    mean = np.average(values, -1, weights, keepdims=True)
    variance = np.average((values - mean) ** 2, -1, weights, keepdims=True)
    return mean, np.sqrt(variance + (_LEAST_CONTRAST * mean) ** 2) + _TINY


def _residuals(values: Floats, weights: Floats) -> Floats:
    mean, unit = _moments(values, weights)
    before, after = (values - mean) / unit
    return np.asarray(after - before)


def _match(values: Floats, weights: Floats, eight_bit: bool) -> tuple[Planes, Planes]:
    """The `levels` and `whitening` under which the weighted pixels agree."""
    mean, unit = _moments(values, weights)
    # Where one picture is burnt out or black, what the other shows beyond that is no difference.
    lowest, highest = (
        (end - mean) / unit for end in ((0, 255) if eight_bit else (-np.inf, np.inf))
    )
    levels = np.concatenate(np.broadcast_arrays(mean, unit, lowest.max(0), highest.min(0)), -1)

    # Shade moves all bands together, so a difference of hue counts for more than one of brightness.
    residuals, bands = _residuals(values, weights), values.shape[1]
    spread = (residuals * weights) @ residuals.T / weights.sum() + _TINY * np.eye(bands)
    spread = spread / np.trace(spread) * bands + _SHRINKAGE * np.eye(bands)
    whitening = np.linalg.inv(np.linalg.cholesky(spread * bands))
    return levels.astype(np.float32), whitening.astype(np.float32, order="C")


def _count_around(mask: Mask) -> np.ndarray:
    """In the three pixels square about each."""
    padded = np.pad(mask.view(np.uint8), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:])
