"""Outputs of earlier runs, so that another question about one picture needs no network.

A record names the files of one run. Files come into the cache whole, under names of their own and
before their record, and any of them may be gone later.
"""

from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from uuid import UUID

from fieldnote.common.contracts.runs import Output, Run
from fieldnote.common.runtime.objects import ObjectStore

MOST_BYTES, MOST_IDLE_S = 4 * 2**30, 7 * 24 * 3600
_KINDS = "objects", "maps"


def remember(outputs: Iterable[Output], store: ObjectStore) -> None:
    for output in outputs:
        files = {kind: store.path(key) for kind in _KINDS if (key := getattr(output, kind))}
        cached = {kind: store.cache(file) for kind, file in files.items()}
        with store.scratch() as scratch:
            record = scratch / _record_name(output.run)
            record.write_text(output.model_copy(update=cached).model_dump_json(), "utf-8")
            store.cache(record)


def recall(run: Run, kinds: Collection[str], store: ObjectStore, inquiry_id: UUID) -> Output | None:
    """With these kinds of file, which stay for as long as the inquiry does."""
    record = store.borrow(_record_name(run), inquiry_id)
    if record is None:
        return None
    past = Output.model_validate_json(store.path(record).read_bytes())
    files = {
        kind: (name := getattr(past, kind)) and store.borrow(name, inquiry_id) for kind in kinds
    }
    return Output(run=run, uses=past.uses, **files) if all(files.values()) else None


def _record_name(run: Run) -> str:
    return f"{PurePosixPath(run.picture.file).stem}-{run.model.digest}.json"
