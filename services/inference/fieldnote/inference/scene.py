"""A scene that is read a window at a time, and how it is shown to a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, floor
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.ma import MaskedArray
from numpy.typing import NDArray
from PIL import Image

from fieldnote.common.contracts.models import PIXEL_TOLERANCE
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.inference.manifest import Manifest
from fieldnote.inference.tiling import spans

MOST_SHRINKING = 40
"""How many times finer than a model's pixels a scene's may be."""
_SAMPLE_PX, _SAMPLES_A_SIDE = 256, 8
_GAMMA = 0.7
"""Brightens the shadows of a sensor's linear values, as the makers of pictures do."""
_DARK_MEDIAN, _LIGHT_MEDIAN = 0.25, 0.33
"""Of stretched values. Lighter ones need no brightening: they may be a picture saved in 16 bits."""

Pixels = MaskedArray[Any, np.dtype[Any]]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Scene:
    shape: tuple[int, int]
    resolution_m: float
    """The side of a pixel, which is square on the ground."""
    bands: tuple[str, ...]
    read: Callable[[Sequence[str], slice, slice], Pixels]
    """Gives these bands of these rows and columns, with whatever is to be skipped masked.

    uint8 is a finished picture, and floats are reflectance. Several threads call it at once.
    """
    filled: Callable[[], list[tuple[slice, slice]]] | None = None
    """Lists the small windows that hold data, if that is known without reading them all."""

    @classmethod
    def of(cls, pixels: NDArray[Any], resolution_m: float, bands: Sequence[str]) -> Self:
        """From an array of bands, rows and columns, which may be masked."""

        def read(names: Sequence[str], rows: slice, columns: slice) -> Pixels:
            return np.ma.asarray(pixels[[bands.index(name) for name in names], rows, columns])

        return cls(pixels.shape[1:], resolution_m, tuple(bands), read)


class Levels(NamedTuple):
    """What each band's values mean."""

    zero: NDArray[np.float32]
    one: NDArray[np.float32]
    gamma: float = 1


class View:
    """A scene at a model's resolution, in the model's bands and range of values."""

    def __init__(self, scene: Scene, manifest: Manifest) -> None:
        _check_fit(scene, manifest)
        self._scene, self._manifest = scene, manifest
        self._bands = [band for band in manifest.bands if band in scene.bands]
        finest, coarsest = manifest.resolution_m
        native = finest / PIXEL_TOLERANCE <= scene.resolution_m <= coarsest * PIXEL_TOLERANCE
        self.resolution_m = (
            scene.resolution_m if native else min(max(scene.resolution_m, finest), coarsest)
        )
        height, width = (
            max(round(side * scene.resolution_m / self.resolution_m), 1) for side in scene.shape
        )
        self.shape = height, width
        """It covers the same ground as the scene."""
        self.step = scene.shape[0] / height, scene.shape[1] / width
        """The scene's rows to one row, and its columns to one column."""
        self._levels = self._measure_levels()

    def read(self, rows: slice, columns: slice) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """The model's input, and where it holds data."""
        shape = rows.stop - rows.start, columns.stop - columns.start
        source_rows, top, bottom = self._source(rows, 0)
        source_columns, left, right = self._source(columns, 1)
        pixels, valid = self._read_valid(source_rows, source_columns)

        def resample(plane: NDArray[Any], method: Image.Resampling) -> NDArray[Any]:
            if self.shape == self._scene.shape:
                return plane
            box = left, top, right, bottom
            return np.asarray(Image.fromarray(plane).resize(shape[::-1], method, box))

        shown = np.zeros((len(self._manifest.bands), *shape), np.float32)
        if not valid.any():
            return shown, np.zeros(shape, bool)
        for number, plane in enumerate(pixels):
            if not valid.all():  # A hole of the mean colour looks least like an object.
                plane = np.where(valid, plane, plane[valid].mean().astype(plane.dtype))
            self._normalise(resample(plane, Image.Resampling.BILINEAR), number, shown)
        return shown, resample(valid.view(np.uint8), Image.Resampling.NEAREST) > 0

    def _source(self, part: slice, axis: int) -> tuple[slice, float, float]:
        """What to read for a part, with room for the filter, and the part's ends within that."""
        step, length = self.step[axis], self._scene.shape[axis]
        first, last = part.start * step, min(part.stop * step, length)
        room = 0 if self.shape == self._scene.shape else ceil(step)
        start, stop = max(floor(first) - room, 0), min(ceil(last) + room, length)
        return slice(start, stop), first - start, last - start

    def _read_valid(self, rows: slice, columns: slice) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        window = self._scene.read(self._bands, rows, columns)
        pixels, hidden = np.ma.getdata(window), np.ma.getmaskarray(window)
        if pixels.dtype != np.uint8:
            pixels = pixels.astype(np.float32, copy=False)
            hidden = hidden | ~np.isfinite(pixels)
        return pixels, np.logical_not(hidden.any(axis=0))

    def _normalise(self, plane: NDArray[Any], number: int, shown: NDArray[np.float32]) -> None:
        manifest, (zero, one, gamma) = self._manifest, self._levels
        band = manifest.bands.index(self._bands[number])
        values = np.subtract(plane, zero[number], out=shown[band])
        values /= max(one[number] - zero[number], 1e-6)
        if plane.dtype != np.uint8:
            values.clip(0, 1, out=values)
            values **= gamma
        if (manifest.input_max, manifest.mean, manifest.std) != (1, (0,), (1,)):
            values *= manifest.input_max
            values -= manifest.mean[band % len(manifest.mean)]
            values /= manifest.std[band % len(manifest.std)]

    def _measure_levels(self) -> Levels:
        """Once for the whole scene, so that every block is shown alike."""
        scaling, ones = self._manifest.scaling, np.ones(len(self._bands), np.float32)
        stored = self._scene.read(self._bands, slice(0, 1), slice(0, 1)).dtype
        if stored == np.uint8:
            return Levels(0 * ones, 255 * ones)
        if scaling == "reflectance":
            if stored.kind != "f":
                raise Refusal(f"The model {self._manifest.name} needs the scene's reflectance.")
            return Levels(0 * ones, self._manifest.white * ones)
        sample = self._sample()
        if not sample.size:
            return Levels(0 * ones, ones)
        dark, median, bright = np.percentile(sample, [0.2, 50, 99.8], axis=1).astype(np.float32)
        tone = np.mean((median - dark) / np.maximum(bright - dark, 1e-6))
        gamma = np.interp(tone, (_DARK_MEDIAN, _LIGHT_MEDIAN), (_GAMMA, 1))
        return Levels(dark, bright, float(gamma))

    def _sample(self) -> NDArray[np.float32]:
        """Valid pixels of evenly spread windows, and of more if those mostly miss the data."""
        rows, columns = (
            [span.own for span in spans(side, _SAMPLE_PX, 0)] for side in self._scene.shape
        )
        spread = list(product(_some(rows, _SAMPLES_A_SIDE), _some(columns, _SAMPLES_A_SIDE)))
        samples = [self._valid_pixels(*window) for window in spread]
        hits = sum(bool(sample.size) for sample in samples)
        if hits < _SAMPLES_A_SIDE and len(spread) < len(rows) * len(columns):
            if self._scene.filled:
                filled = self._scene.filled()
            else:
                filled = [w for w in product(rows, columns) if self._valid_pixels(*w).size]
            samples += [self._valid_pixels(*w) for w in _some(filled, _SAMPLES_A_SIDE**2)]
        return np.hstack(samples).astype(np.float32)

    def _valid_pixels(self, rows: slice, columns: slice) -> NDArray[Any]:
        pixels, valid = self._read_valid(rows, columns)
        return pixels.reshape(len(pixels), -1).take(np.flatnonzero(valid)[::3], axis=1)


def _some(items: list[Item], most: int) -> list[Item]:
    return items[:: max(ceil(len(items) / most), 1)]


def _check_fit(scene: Scene, manifest: Manifest) -> None:
    needed = [band for band in manifest.bands if band not in manifest.optional_bands]
    if missing := [band for band in needed if band not in scene.bands]:
        raise Refusal(f"The model {manifest.name} needs the scene's {', '.join(missing)}.")
    pixels = f"This scene has {scene.resolution_m:.3g} m pixels, and the model {manifest.name}"
    if scene.resolution_m > manifest.coarsest_m * PIXEL_TOLERANCE:
        raise Refusal(f"{pixels} needs {manifest.coarsest_m:g} m or finer.")
    if scene.resolution_m < (finest := manifest.resolution_m[0] / MOST_SHRINKING):
        raise Refusal(f"{pixels} needs {finest:g} m or coarser.")
