"""The object store: files by content hash, so that messages carry only keys."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from uuid import UUID, uuid4

from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.refusals import Refusal

_KEY = re.compile(r"(sha256|derived|cache|scratch|work)(/[\w-][\w.-]*)+", re.ASCII)
_CHUNK_BYTES = 2**20


class ObjectStore:
    """`sha256/` is permanent, `derived/` can be made again, and `scratch/` is one job's own.

    `work/` holds what jobs hand each other, for as long as their inquiry lasts, and `cache/` what
    a later inquiry may borrow. Every method blocks, so call it off the event loop.
    """

    def __init__(self, root: Path) -> None:
        self._root = root.absolute()

    def path(self, key: str) -> Path:
        """A local file with the object's bytes, to be read only."""
        path = self._place(key)
        if not path.is_file():
            raise Refusal(f"The file {key} is missing from the object store.", "not_found")
        return path

    def read(self, key: str) -> bytes:
        whole, _, span = key.partition("#")
        if not span:
            return self.path(whole).read_bytes()
        start, stop = map(int, span.split("-"))
        with self.path(whole).open("rb") as file:
            file.seek(start)
            return file.read(stop - start)

    def has(self, key: str) -> bool:
        return self._place(key).is_file()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for work in progress, whose files can be kept without copying."""
        (self._root / "scratch").mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self._root / "scratch") as folder:
            yield Path(folder)

    def clear_scratch(self) -> None:
        """Remove what a crash left behind. No service may be running."""
        shutil.rmtree(self._root / "scratch", ignore_errors=True)

    def stage(self, name: str, content: IO[bytes], scratch: Path) -> Upload:
        """Copy a user's file into a scratch folder, where another service can read it."""
        path = scratch / uuid4().hex
        digest = hashlib.sha256()
        with path.open("wb") as staged:
            while chunk := content.read(_CHUNK_BYTES):
                digest.update(chunk)
                staged.write(chunk)
        key = path.relative_to(self._root).as_posix()
        return Upload(name=name, key=key, sha256=digest.hexdigest())

    def keep(self, path: Path, sha256: str | None = None) -> str:
        """Make a scratch file permanent. Pass its hash if you know it."""
        if sha256 is None:
            with path.open("rb") as content:
                sha256 = hashlib.file_digest(content, "sha256").hexdigest()
        return self._link(path, permanent_key(sha256))

    def keep_all(self, contents: Sequence[bytes]) -> list[str]:
        """Thousands of small objects share one file, and each key names its bytes, for `read`."""
        with self.scratch() as scratch:
            (path := scratch / "all").write_bytes(b"".join(contents))
            key = self.keep(path)
        ends = accumulate(map(len, contents), initial=0)
        return [f"{key}#{start}-{stop}" for start, stop in pairwise(ends)]

    def keep_derived(self, path: Path, name: str) -> str:
        """Cache a scratch file under the key `derived/NAME`."""
        return self._link(path, f"derived/{name}")

    def hand_over(self, path: Path, inquiry_id: UUID, name: str) -> str:
        """Move a scratch file to where the inquiry's other jobs can read it."""
        place = self._place(key := self.work_key(inquiry_id, name))
        place.parent.mkdir(parents=True, exist_ok=True)
        path.replace(place)
        return key

    @staticmethod
    def work_key(inquiry_id: UUID, name: str) -> str:
        return f"work/{inquiry_id}/{name}"

    def inquiries_at_work(self) -> list[UUID]:
        return [UUID(folder.name) for folder in self._root.glob("work/*")]

    def discard_work(self, inquiry_id: UUID) -> None:
        shutil.rmtree(self._root / "work" / str(inquiry_id), ignore_errors=True)

    def cache(self, path: Path) -> str:
        """Gives the file's name, under which it takes the place of any other in the cache."""
        self._place(key := f"cache/{path.name}").unlink(missing_ok=True)
        self._link(path, key)
        return path.name

    def borrow(self, name: str, inquiry_id: UUID) -> str | None:
        """The key of a cached file among an inquiry's work, where no trimming can reach it."""
        with self.scratch() as scratch, suppress(FileNotFoundError):
            (link := scratch / name).hardlink_to(self._place(f"cache/{name}"))
            link.touch()
            return self.hand_over(link, inquiry_id, name)
        return None

    def trim_cache(self, most_bytes: int, most_idle_s: float) -> None:
        """Of the files that fit, those that were used last stay."""
        files = {}
        for path in self._root.glob("cache/*"):
            with suppress(FileNotFoundError):
                files[path] = path.stat()
        for path, file in sorted(files.items(), key=lambda each: -each[1].st_mtime):
            if file.st_size <= most_bytes and time.time() - file.st_mtime <= most_idle_s:
                most_bytes -= file.st_size
            else:
                path.unlink(missing_ok=True)

    def _link(self, path: Path, key: str) -> str:
        place = self._place(key)
        place.parent.mkdir(parents=True, exist_ok=True)
        # The bytes and their name must reach the disk before an event that cites them does.
        _sync(path)
        with suppress(FileExistsError):
            place.hardlink_to(path)
        _sync(place.parent)
        return key

    def _place(self, key: str) -> Path:
        if not _KEY.fullmatch(key):
            raise ValueError(f"not an object key: {key!r}")
        return self._root / key


def permanent_key(sha256: str) -> str:
    return f"sha256/{sha256[:2]}/{sha256}"


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
