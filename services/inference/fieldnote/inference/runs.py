"""One run of a model over a picture, from its blocks to its `Output`."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self
from uuid import UUID, uuid4

import numpy as np
from rasterio.windows import Window

from fieldnote.common.contracts.evidence import ModelUse
from fieldnote.common.contracts.runs import Output, Run
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference.engine import Block, Job
from fieldnote.inference.model import Model
from fieldnote.inference.pictures import Bytes, create_maps, holds_data, map_bands, open_picture


class Part(NamedTuple):
    """What one block adds to the output."""

    found: Objects
    bands: Bytes
    """Empty if no maps are wanted."""
    use: ModelUse

    def save(self, path: Path) -> None:
        self.found.save(path, bands=self.bands, use=self.use.model_dump_json())

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            use = ModelUse.model_validate_json(saved["use"].item())
            return cls(Objects.load(path), saved["bands"], use)


class Runner:
    """Every method blocks, and so does entering it."""

    def __init__(self, run: Run, model: Model, store: ObjectStore, inquiry_id: UUID) -> None:
        self._run, self._model, self._store, self._inquiry_id = run, model, store, inquiry_id

    def __enter__(self) -> Self:
        picture = self._run.picture
        with ExitStack() as stack:
            self._scene = stack.enter_context(open_picture(picture, self._store.path(picture.file)))
            self.job = Job(self._model, self._scene)
            self._files = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def blocks_with_data(self) -> dict[int, Block]:
        """By their numbers among the job's blocks."""
        blocks = enumerate(self.job.blocks)
        return {n: block for n, block in blocks if holds_data(self._scene, self.job, block)}

    def part(self, block: Block) -> Part:
        run, model = self._run, self._model
        sight = self.job.look(block, find=run.objects)
        bands = map_bands(sight, self.job.map_count) if run.maps else np.empty(0, np.uint8)
        use = ModelUse(name=run.model.name, hash=model.hash, provider=model.provider)
        return Part(sight.found, bands, use)

    def join(self, parts: Iterable[tuple[Block, Part]]) -> Output:
        """Holds the maps of one part at a time."""
        run, finds, uses = self._run, [], []
        with self._store.scratch() as scratch:
            objects, maps = scratch / f"{uuid4()}.npz", scratch / f"{uuid4()}.tif"
            with ExitStack() as stack:
                file = run.maps and stack.enter_context(create_maps(maps, run.picture, self.job))
                for block, part in parts:
                    finds.append((block, part.found))
                    uses.append(part.use)
                    if file:
                        window = Window.from_slices(block.rows.own, block.columns.own)
                        file.write(part.bands, window=window)
            if run.objects:
                self.job.join(finds).save(objects)
            return Output(
                run=run,
                uses=tuple(dict.fromkeys(uses)),
                objects=self._hand_over(objects) if run.objects else None,
                maps=self._hand_over(maps) if run.maps else None,
            )

    def _hand_over(self, path: Path) -> str:
        return self._store.hand_over(path, self._inquiry_id, path.name)
