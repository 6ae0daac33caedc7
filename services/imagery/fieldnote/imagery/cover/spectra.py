"""What a pixel's own colours say of its cover. Each sign runs from 0, absent, to 1, plain."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float32]

PICTURE_WHITE = 0.275
"""The reflectance that white is taken to be in a finished picture, as it is in EuroSAT."""
_UNCALIBRATED_NDVI = 0.12
"""A camera's NIR has about the gain of its red, which lowers NDVI by this much or more."""


def ramp(values: Plane, zero: float, one: float) -> Plane:
    """0 up to `zero`, 1 from `one`, and a straight line between. `one` may be the lower."""
    return ((values - zero) / (one - zero)).clip(0, 1)


def contrast(high: Plane, low: Plane) -> Plane:
    return (high - low) / (high + low)


@dataclass(frozen=True)
class Spectrum:
    """Reflectance above 0, at the surface or above the atmosphere."""

    red: Plane
    green: Plane
    blue: Plane
    nir: Plane | None = None
    swir16: Plane | None = None
    swir22: Plane | None = None
    calibrated: bool = True

    @property
    def bands(self) -> list[Plane]:
        return [self.red, self.green, self.blue, *([] if self.nir is None else [self.nir])]

    @cached_property
    def ndvi(self) -> Plane | None:
        if self.nir is None:
            return None
        return contrast(self.nir, self.red) + (0 if self.calibrated else _UNCALIBRATED_NDVI)

    @cached_property
    def haze(self) -> Plane:
        """In blue, of which clear land has about half as much as of red."""
        return (self.blue - self.red / 2).clip(min=0)

    @cached_property
    def brightness(self) -> Plane:
        """Of red and green, without haze."""
        return np.asarray((self.red + self.green) / 2 - 0.45 * self.haze)

    @cached_property
    def open_ground(self) -> Plane:
        """A canopy reflects hardly any red, so more is soil that shows through."""
        return ramp(self.red - 0.3 * self.haze, 0.045, 0.07)

    @cached_property
    def leaves(self) -> Plane:
        """Without NIR, only plainly green ones show."""
        if self.ndvi is None:
            return ramp(contrast(self.green, np.maximum(self.red, self.blue)), 0.08, 0.2)
        return ramp(self.ndvi, 0.18, 0.32)

    @cached_property
    def barren(self) -> Plane:
        """Sand is brighter than farmed soil, and burnt ground is dark, most of all in NIR."""
        least_red = 0.28 if self.calibrated else 0.24  # A picture's red ends at its white.
        sand = ramp(self.red - least_red, 0, 0.04) * ramp(self.red / self.blue, 1.1, 1.3)
        if self.nir is None or self.swir22 is None:
            return sand
        burnt = ramp(contrast(self.nir, self.swir22), 0.1, 0) * ramp(self.nir, 0.2, 0.15)
        return np.asarray(np.maximum(sand, burnt))

    @cached_property
    def earthy(self) -> Plane:
        """Brown or yellow, and leafless."""
        warm = ramp(self.red / self.blue, 1.25, 1.4) * ramp(self.red / self.green, 1, 1.05)
        return warm * (1 - self.leaves)

    @cached_property
    def grey(self) -> Plane:
        """As paving is: soil is redder, water darker or bluer, and salt and snow are brighter."""
        colours = self.red, self.green, self.blue
        tint = np.max(colours, axis=0) / np.min(colours, axis=0)
        middling = ramp(self.red, 0.06, 0.08) * ramp(self.red, 0.4, 0.35)
        if self.ndvi is None:  # A silty lake is nearly grey.
            return middling * ramp(tint, 1.11, 1.06)
        return middling * ramp(tint, 1.27, 1.2) * ramp(self.ndvi, 0.18, 0.14)

    @cached_property
    def ndwi(self) -> Plane | None:
        return None if self.nir is None else contrast(self.green, self.nir)

    @cached_property
    def shade(self) -> Plane:
        """It is lit by the sky, so it is blue. Clear water is too, but muddy water is not."""
        return ramp(self.blue / self.red, 0.9, 1.2)

    def wet(self, built: Plane) -> Plane | None:
        """Water absorbs NIR, which land does not.

        Shade and asphalt come close. So where `built` is near 1, it takes a higher index.
        """
        if self.nir is None or (index := self.ndwi) is None:
            return None
        if self.swir16 is not None:
            # Silt and weed brighten water in NIR, but not in SWIR.
            index = np.maximum(index, contrast(self.green, self.swir16) - 0.2)
        doubt = built * (0.05 + 0.2 * self.shade)
        wet = ramp(index - doubt, -0.03, 0.03) * ramp(self.nir, 0.25, 0.18)
        black = ramp(self.nir, 0.03, 0.02) * (1 - built)
        wet = np.maximum(wet, black) * (1 - self.leaves)
        return np.asarray(wet if self.swir16 is None else wet * ramp(self.swir16, 0.16, 0.1))
