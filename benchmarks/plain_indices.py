"""Water, burn, built-up and moisture figures by plain rasterio and numpy, sharing no code with
Fieldnote. reference_values.py names the scenes' sources."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import rasterio
from numpy.typing import NDArray
from scipy import ndimage

Plane = NDArray[np.float64]

INDICES = {
    "water": ("green", "nir"),
    "burn": ("nir", "swir22"),
    "built_up": ("swir16", "nir"),
    "moisture": ("nir", "swir16"),
}
_SEVERITY = {
    "low": (0, 0.27),
    "moderate_low": (0.27, 0.44),
    "moderate_high": (0.44, 0.66),
    "high": (0.66, np.inf),
}


class Bands(NamedTuple):
    values: dict[str, Plane]
    """As stored, since none of these scenes has an offset. NaN where the set's mask says so."""
    pixel_ha: float

    def index(self, target: str) -> Plane:
        high, low = (self.values[name] for name in INDICES[target])
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.where((high > 0) & (low > 0), (high - low) / (high + low), np.nan)


def harvey(files: Sequence[Path]) -> Bands:
    return Bands({"green": _read(files, "_B3"), "nir": _read(files, "_B8")}, 0.01)


def cold_springs(files: Sequence[Path]) -> Bands:
    clear = _read(files, "pixel_qa").astype(int) & 0b111001 == 0
    numbers = {"green": 3, "nir": 5, "swir16": 6, "swir22": 7}
    bands = {name: _read(files, f"band{number}") for name, number in numbers.items()}
    return Bands({name: np.where(clear, band, np.nan) for name, band in bands.items()}, 0.09)


def migda(files: Sequence[Path]) -> Bands:
    numbers = {"green": 3, "nir": 8, "swir16": 10, "swir22": 11}
    return Bands({name: _read(files, band=number) for name, number in numbers.items()}, 0.01)


def romania(files: Sequence[Path]) -> Bands:
    clear = np.isin(_read(files, band=5), (4, 5, 6))
    green, nir = (np.where(clear, _read(files, band=number), np.nan) for number in (2, 4))
    return Bands({"green": green, "nir": nir}, 0.01)


def state(bands: Bands, target: str) -> dict[str, float]:
    """With a threshold of 0."""
    index = bands.index(target)
    present = {"water": index > 0, "burn": index <= 0}.get(target, index >= 0)
    return {
        "valid_ha": np.isfinite(index).sum() * bands.pixel_ha,
        "mean": float(np.nanmean(index)),
        "area_ha": present.sum() * bands.pixel_ha,
    }


def change(first: Bands, second: Bands, target: str, threshold: float) -> dict[str, float]:
    before, after = first.index(target), second.index(target)
    fall = before - after
    valid, fell, rose = np.isfinite(fall), fall >= threshold, -fall >= threshold
    masks = {"valid": valid, "decrease": fell, "increase": rose}
    if target == "water":
        masks["flooded"] = rose & (before <= 0) & (after > 0)
        masks["water_before"], masks["water_after"] = valid & (before > 0), valid & (after > 0)
    if target == "burn":
        for name, (low, high) in _SEVERITY.items():
            masks[f"{name}_severity"] = fell & (fall >= low) & (fall < high)
    return {
        **{f"{name}_ha": mask.sum() * first.pixel_ha for name, mask in masks.items()},
        "mean_before": before[valid].mean(),
        "mean_after": after[valid].mean(),
        "decrease_patches": ndimage.label(fell)[1],
    }


def _read(files: Sequence[Path], named: str = "", band: int = 1) -> Plane:
    with rasterio.open(next(path for path in files if named in path.name)) as file:
        return np.asarray(file.read(band, masked=True).astype(float).filled(np.nan))
