"""What a model found, as inference hands it to imagery."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import NDArray

Shapes = NDArray[np.object_]


@dataclass(frozen=True)
class Objects:
    outlines: Shapes
    """Polygons, in columns and rows from the top left corner."""
    confidence: NDArray[np.floating[Any]]
    classes: NDArray[np.integer[Any]]
    """Positions in the model's list."""

    @classmethod
    def of(cls, outlines: Any, confidence: Any, classes: Any = 0) -> Self:
        outlines = np.asarray(outlines, object)
        return cls(outlines, np.asarray(confidence, float), np.full(len(outlines), classes, int))

    @classmethod
    def gather(cls, parts: Sequence[Self]) -> Self:
        parts = parts or [cls.of([], [])]
        return cls(
            np.concatenate([part.outlines for part in parts]),
            np.concatenate([part.confidence for part in parts]),
            np.concatenate([part.classes for part in parts]),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            outlines = shapely.get_parts(shapely.from_wkb(saved["wkb"].tobytes()))
            return cls(outlines, saved["confidence"], saved["classes"])

    def save(self, path: Path, **extras: Any) -> None:
        wkb = np.frombuffer(shapely.GeometryCollection(list(self.outlines)).wkb, np.uint8)
        with path.open("wb") as file:
            np.savez(file, wkb=wkb, confidence=self.confidence, classes=self.classes, **extras)

    def __len__(self) -> int:
        return len(self.outlines)

    def __getitem__(self, which: NDArray[Any]) -> Self:
        return type(self)(self.outlines[which], self.confidence[which], self.classes[which])

    def moved(self, shift: tuple[float, float], scale: tuple[float, float] = (1, 1)) -> Self:
        outlines = shapely.transform(self.outlines, lambda points: (points + shift) * scale)
        return replace(self, outlines=outlines)

    def meet(self, rows: slice, columns: slice) -> NDArray[np.bool_]:
        """Whether each one's bounds reach into this window."""
        left, top, right, bottom = shapely.bounds(self.outlines).T
        across = (right > columns.start) & (left < columns.stop)
        return np.asarray(across & (bottom > rows.start) & (top < rows.stop))

    def lie_in(self, rows: slice, columns: slice) -> NDArray[np.bool_]:
        left, top, right, bottom = shapely.bounds(self.outlines).T
        across = (left >= columns.start) & (right <= columns.stop)
        return np.asarray(across & (top >= rows.start) & (bottom <= rows.stop))
