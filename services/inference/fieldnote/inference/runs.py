"""One run of a model over a picture, from its blocks to its `Output`."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import NamedTuple, Self
from uuid import UUID, uuid4

from rasterio.windows import Window

from fieldnote.common.contracts.evidence import ModelUse
from fieldnote.common.contracts.runs import Output, Run
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference.engine import Block, Job
from fieldnote.inference.model import Model
from fieldnote.inference.pictures import Bytes, create_maps, map_bands, open_picture


class Part(NamedTuple):
    """What one block adds to the output."""

    found: Objects
    bands: Bytes | None


class Runner:
    """Every method blocks, and so does entering it."""

    def __init__(self, run: Run, model: Model, store: ObjectStore, inquiry_id: UUID) -> None:
        self._run, self._model, self._store, self._inquiry_id = run, model, store, inquiry_id
        self.use = ModelUse(name=run.model.name, hash=model.hash, provider=model.provider)

    def __enter__(self) -> Self:
        picture = self._run.picture
        with ExitStack() as stack:
            scene = stack.enter_context(open_picture(picture, self._store.path(picture.file)))
            self.job = Job(self._model, scene)
            self._files = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def whole(self) -> Output:
        return self.join(self.job.each(self.part))

    def part(self, block: Block) -> Part:
        sight = self.job.look(block, find=self._run.objects)
        return Part(sight.found, map_bands(sight, self.job.map_count) if self._run.maps else None)

    def join(self, parts: Iterable[tuple[Block, Part]]) -> Output:
        """Holds the maps of one part at a time."""
        run, finds, files = self._run, [], {}
        with self._store.scratch() as scratch:
            with create_maps(scratch / "maps", run.picture, self.job) as maps:
                for block, (found, bands) in parts:
                    finds.append((block, found))
                    if bands is not None:
                        maps.write(bands, window=Window.from_slices(*(span.own for span in block)))
            if run.objects:
                self.job.join(finds).save(scratch / "objects")
            for name, wanted in ("objects", run.objects), ("maps", run.maps):
                if wanted:
                    unique = f"{uuid4()}.{name}"
                    files[name] = self._store.hand_over(scratch / name, self._inquiry_id, unique)
        return Output(run=run, use=self.use, **files)
