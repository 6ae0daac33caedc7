"""A model over a scene of any size, in bounded memory.

The scene is cut into blocks that need nothing of each other, so threads or machines can share
them out. A block is cut into tiles, whose outputs are blended.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

from fieldnote.common.runtime.cores import CORES
from fieldnote.common.runtime.shapes import Objects
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.common.vocabulary.analyses import BACKGROUND
from fieldnote.inference import kernels, objects, outputs
from fieldnote.inference.kernels import Floats
from fieldnote.inference.manifest import MOST_MAPS
from fieldnote.inference.model import CPU, Model
from fieldnote.inference.scene import Scene, View
from fieldnote.inference.tiling import Span, blend_weights, fitted_size, spans

TILE_OVERLAP_PX = 64
BLOCK_PX, BLOCK_OVERLAP_PX = 1856, 96
"""A side holds two tiles on a CPU, and four on a GPU."""
_MOST_READ_PX = 4096
"""A side of the scene's own pixels. Blocks of a very fine scene are smaller, to keep near it."""
_STRIDE = 32
"""Most networks need sides that they can halve five times."""
_ROOMY_MAPS = 8
"""With more maps than this, blocks are smaller, to take no more memory."""

Result = TypeVar("Result")
Valid = NDArray[np.bool_]


class Block(NamedTuple):
    rows: Span
    columns: Span


class Sight(NamedTuple):
    """What a model saw in one block."""

    found: Objects
    """The objects, and pieces of objects, that reach the block's own pixels. For `Job.join`."""
    maps: Floats
    valid: Valid
    """Both are of the block's own pixels."""


class Job:
    def __init__(self, model: Model, scene: Scene, block_px: int = BLOCK_PX) -> None:
        """Refuses a scene that lacks the model's bands, or is too coarse for it."""
        self._model, self._manifest = model, model.manifest
        self.classes = model.manifest.classes
        self.map_count = len(self.classes) + (model.manifest.output == "footprints")
        """Of probabilities: one a class, and one of a footprint's cores."""
        self.view = View(scene, model.manifest)
        block_px = min(
            block_px, int(BLOCK_PX * (_ROOMY_MAPS / min(self.map_count, MOST_MAPS)) ** 0.5)
        )
        largest = min(block_px, max(int(_MOST_READ_PX / max(self.view.step)), 256))
        rows, columns = (
            spans(side, fitted_size(side, largest, BLOCK_OVERLAP_PX), BLOCK_OVERLAP_PX)
            for side in self.view.shape
        )
        self.blocks = [Block(*pair) for pair in product(rows, columns)]

    def detect(self) -> Objects:
        """Every object, in the scene's columns and rows."""
        return self.join(self.each(self.find))

    def each(
        self, work: Callable[[Block], Result], blocks: Iterable[Block] | None = None
    ) -> Iterator[tuple[Block, Result]]:
        """In order, with some read and decoded while the model runs another. Close it to cancel."""
        workers = 2 if self._model.provider == CPU else min(CORES, 8)
        blocks = self.blocks if blocks is None else blocks
        return in_parallel(lambda block: (block, work(block)), blocks, workers, ahead=workers - 1)

    def probabilities(self, block: Block) -> tuple[Floats, Valid]:
        """The maps of a block's own pixels, on the view's grid, and where they hold data."""
        sight = self.look(block, find=False)
        return sight.maps, sight.valid

    def find(self, block: Block) -> Objects:
        return self.look(block).found

    def look(self, block: Block, *, find: bool = True) -> Sight:
        """Objects and maps, from one pass of the network."""
        pixels, valid = self.view.read(block.rows.whole, block.columns.whole)
        if self._manifest.output == "boxes":
            found = self._find_boxes(pixels, valid)
            maps = self._paint(found, valid)
        else:
            maps = self._blend(pixels, valid)
            found = self._decode(maps, valid) if find and valid.any() else Objects.gather([])
        found = found.moved((block.columns.whole.start, block.rows.whole.start))
        rows, columns = (
            slice(span.own.start - span.whole.start, span.own.stop - span.whole.start)
            for span in block
        )
        found = found[found.meet(block.rows.own, block.columns.own)]
        return Sight(found, maps[:, rows, columns], valid[rows, columns])

    def join(self, finds: Iterable[tuple[Block, Objects]]) -> Objects:
        """What `find` gave for every block, with each object once, in the scene's pixels."""
        settled, pieces, windows = [], [], []
        for (rows, columns), found in finds:
            alone = found.lie_in(rows.alone, columns.alone)
            settled.append(found[alone])
            pieces.append(found[~alone])
            corners = columns.whole.start, rows.whole.start, columns.whole.stop, rows.whole.stop
            windows += [shapely.box(*corners)] * len(pieces[-1])
        if self._manifest.output == "points":
            joined = objects.distinct(Objects.gather(pieces))
        else:
            joined = objects.stitch(Objects.gather(pieces), np.array(windows, object))
        found = Objects.gather([*settled, joined])
        areas = shapely.area(found.outlines) * self.view.resolution_m**2
        return found[areas >= self._manifest.min_area_m2].moved((0, 0), self.view.step[::-1])

    def _decode(self, maps: Floats, valid: Valid) -> Objects:
        manifest = self._manifest
        if manifest.output == "points":
            spacing_px = manifest.spacing_m / self.view.resolution_m
            maps[0] *= valid
            return objects.points(maps, manifest.threshold, spacing_px)
        if manifest.output == "footprints":
            body = (maps[0] >= manifest.threshold) & valid
            cores = maps[1] * (maps[1] >= manifest.core_threshold) if len(maps) > 1 else body
            return objects.footprints(body, cores, maps[0])
        kinds = np.flatnonzero(np.array(manifest.classes) != BACKGROUND)
        wanted = maps[kinds]
        likeliest, sure = kinds[wanted.argmax(axis=0)], wanted.max(axis=0) >= manifest.threshold
        return Objects.gather(
            [
                objects.footprints(
                    body := (likeliest == kind) & sure & valid, body, maps[kind], kind
                )
                for kind in kinds.tolist()
            ]
        )

    def _find_boxes(self, pixels: Floats, valid: Valid) -> Objects:
        parts, (shape, _) = [], self._cut(valid)
        for row, column, table in self._run_tiles(pixels, valid):
            found = outputs.boxes(table, self._manifest, tuple(shape))
            found = found.moved((column.whole.start, row.whole.start))
            parts.append(found[found.meet(row.own, column.own)])
        found = objects.distinct(Objects.gather(parts))
        x, y = shapely.get_coordinates(shapely.centroid(found.outlines)).astype(int).T
        return found[valid[y.clip(0, valid.shape[0] - 1), x.clip(0, valid.shape[1] - 1)]]

    def _paint(self, boxes: Objects, valid: Valid) -> Floats:
        """A map for each class, which holds the confidence of its boxes."""
        maps = np.zeros((len(self.classes), *valid.shape), np.float32)
        corners = shapely.bounds(boxes.outlines).round().clip(0).astype(int)
        for box in np.argsort(boxes.confidence):
            left, top, right, bottom = corners[box]
            maps[boxes.classes[box], top:bottom, left:right] = boxes.confidence[box]
        return maps

    def _blend(self, pixels: Floats, valid: Valid) -> Floats:
        manifest = self._manifest
        shape, (rows, columns) = self._cut(valid)
        down, across = (
            dict(zip((span.whole.start for span in parts), blend_weights(parts), strict=True))
            for parts in (rows, columns)
        )
        total = np.zeros((len(manifest.classes), *valid.shape), np.float32)
        for row, column, output in self._run_tiles(pixels, valid):
            maps = outputs.maps(output, manifest, tuple(shape))
            if len(total) != len(maps):
                total = np.zeros((len(maps), *valid.shape), np.float32)
            y, x = row.whole.start, column.whole.start
            kernels.add_tile(total, maps, down[y], across[x], y, x)
        return total

    def _cut(self, valid: Valid) -> tuple[list[int], list[list[Span]]]:
        """The shape of a block's tiles, and their rows and columns."""
        shape = [
            fixed or fitted_size(side, self._model.largest_tile_px, TILE_OVERLAP_PX, _STRIDE)
            for side, fixed in zip(valid.shape, self._model.tile_shape, strict=True)
        ]
        return shape, [
            spans(side, size, min(TILE_OVERLAP_PX, size // 4))
            for side, size in zip(valid.shape, shape, strict=True)
        ]

    def _run_tiles(self, pixels: Floats, valid: Valid) -> list[tuple[Span, Span, Floats]]:
        (height, width), cuts = self._cut(valid)
        if height > valid.shape[0] or width > valid.shape[1]:
            short = max(height - valid.shape[0], 0), max(width - valid.shape[1], 0)
            pixels = np.pad(pixels, [(0, 0), (0, short[0]), (0, short[1])], "symmetric")
        places = [(y, x) for y, x in product(*cuts) if valid[y.whole, x.whole].any()]
        corners = [(row.whole.start, column.whole.start) for row, column in places]
        given = self._model.run([pixels[:, y : y + height, x : x + width] for y, x in corners])
        return [(*place, output) for place, output in zip(places, given, strict=True)]


def warm_up() -> None:
    """Compile the kernels, or load them from their cache, so that no question waits for that."""
    maps, weights = np.ones((1, 2, 2), np.float32), np.ones(2, np.float32)
    kernels.add_tile(np.zeros_like(maps), maps, weights, weights, 0, 0)
    objects.footprints(maps[0] > 0, maps[0], maps[0])
    objects.points(maps, 0.5, 1.0)
