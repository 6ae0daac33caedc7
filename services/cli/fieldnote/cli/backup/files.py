"""The object store's half of a backup. Files never change, so they need no snapshot."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from tempfile import TemporaryFile
from typing import BinaryIO, TypeVar

from fieldnote.cli.backup.archive import Backup, Member, Writer
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore

T = TypeVar("T")
R = TypeVar("R")

_AT_ONCE = 8
"""Each small file waits for a round trip to a bucket, or for a disk to sync."""


async def save(store: ObjectStore, writer: Writer) -> AsyncIterator[str]:
    """Adds every permanent file, and yields the keys of those that are damaged."""
    async for key, content in _each(partial(_open, store), store.permanent_keys()):
        if isinstance(content, Refusal):
            # One that is not found has been erased since it was listed.
            if content.kind != "not_found":
                yield key
            continue
        with content:
            if not writer.add_file(key, content):
                yield key


async def missing(store: ObjectStore, keys: Iterable[str]) -> AsyncIterator[str]:
    async for key, is_there in _each(store.has, keys):
        if not is_there:
            yield key


async def load(store: ObjectStore, backup: Backup) -> None:
    """If it fails, the store is left with only the files that it had before."""
    with TemporaryFile("w+") as added:
        async for key in missing(store, (member.name for member in backup.files())):
            added.write(f"{key}\n")
        try:
            async for member, key in _each(partial(_keep, store), backup.files()):
                if key != member.name:
                    raise backup.damaged(f"{member.name} changed while it was read")
        except BaseException:
            added.seek(0)
            for line in added:
                store.remove(line.strip())
            raise


def _open(store: ObjectStore, key: str) -> BinaryIO | Refusal:
    """A fault of one file is returned, since the others are still worth saving."""
    try:
        return store.path(key).open("rb")
    except Refusal as refusal:
        if refusal.kind not in ("not_found", "failed"):
            raise
        return refusal


def _keep(store: ObjectStore, member: Member) -> str:
    with store.scratch() as scratch:
        with (scratch / "file").open("wb") as file:
            file.writelines(member.chunks())
        return store.keep(scratch / "file")


async def _each(work: Callable[[T], R], items: Iterable[T]) -> AsyncIterator[tuple[T, R]]:
    """A few at a time. Only between them can it be cancelled, so no thread outlives it."""
    remaining = iter(items)
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        while batch := list(islice(remaining, _AT_ONCE)):
            for result in zip(batch, list(threads.map(work, batch)), strict=True):
                yield result
            await asyncio.sleep(0)
