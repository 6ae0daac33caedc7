"""What is kept under which key and for how long, wherever the objects are."""

import errno
import hashlib
import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import IO
from uuid import UUID, uuid4

from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.runtime.objects import disk
from fieldnote.common.runtime.objects.folder import Folder
from fieldnote.common.runtime.objects.records import Record
from fieldnote.common.runtime.room import DiskFull, require_room

_KEY = re.compile(r"(sha256|derived|cache|scratch|work)(/[\w-][\w.-]*)+", re.ASCII)
_CHUNK_BYTES = 2**20
_DAY_S = 24 * 3600
_ABANDONED_AFTER_S = {"scratch": _DAY_S, "work": 7 * _DAY_S}


class ObjectStore:
    """`sha256/` is permanent, `derived/` can be made again, and `scratch/` is one job's own.

    `work/` holds what jobs hand each other, for as long as their inquiry lasts, and `cache/` what
    a later inquiry may borrow. Every method blocks, so call it off the event loop.
    """

    def __init__(self, root: Path, record: Record | None = None) -> None:
        self._root = root.absolute()
        self._record = record or Folder(self._root)

    def check(self) -> None:
        """Refuse, with the remedy, if the store is set up wrongly."""
        self._record.check()

    def path(self, key: str) -> Path:
        """A local file with the object's bytes, to be read only.

        It stays for as long as this very path is held or the file is open. Its text holds nothing.
        """
        if not (path := self._find(key)):
            raise Refusal(f"The file {key} is missing from the object store.", "not_found")
        return path

    def read(self, key: str) -> bytes:
        return next(self.read_each([key]))

    def read_each(self, keys: Iterable[str]) -> Iterator[bytes]:
        """A file that several of them share is looked up once."""
        path_of = lru_cache(maxsize=16)(self.path)
        for whole, _, span in (key.partition("#") for key in keys):
            start, stop = map(int, span.split("-")) if span else (0, None)
            with path_of(whole).open("rb") as file:
                file.seek(start)
                content = file.read(None if stop is None else stop - start)
            yield content

    def has(self, key: str) -> bool:
        return self._record.has(_checked(key))

    def remove(self, key: str) -> None:
        """It is no fault if the object is already gone."""
        self._record.remove(_checked(key))

    def keys(self, folder: str) -> Iterator[str]:
        return (each.key for each in self._record.list(folder))

    def permanent_keys(self) -> Iterator[str]:
        return self.keys("sha256")

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A local folder for work in progress, whose files can be kept without copying."""
        with self._on_disk(), disk.scratch(self._root / "scratch") as folder:
            yield folder

    def stage(self, name: str, content: IO[bytes], scratch: Path) -> Upload:
        """Copy a user's file into a scratch folder, where this process finds it by its key."""
        path = scratch / uuid4().hex
        digest = hashlib.sha256()
        with path.open("wb") as staged:
            while chunk := content.read(_CHUNK_BYTES):
                digest.update(chunk)
                staged.write(chunk)
        path = path.rename(f"{path}-{digest.hexdigest()}")
        return Upload(name=name, key=self.scratch_key(path), sha256=digest.hexdigest())

    @contextmanager
    def shared(self, files: Iterable[tuple[str, IO[bytes]]]) -> Iterator[tuple[Upload, ...]]:
        """Stage named files where every service finds them, for the length of a block."""
        with self.scratch() as scratch:
            uploads = []
            try:
                for name, content in files:
                    upload = self.stage(name, content, scratch)
                    self._record.share(upload.key, self._root / upload.key)
                    uploads.append(upload)
                yield tuple(uploads)
            finally:
                with unless_unavailable():  # `tidy` will find them.
                    for upload in uploads:
                        self._record.remove(upload.key)

    def scratch_key(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()

    def keep(self, path: Path, sha256: str | None = None) -> str:
        """Make a scratch file permanent. Pass its hash if you know it."""
        if sha256 is None:
            with path.open("rb") as content:
                sha256 = hashlib.file_digest(content, "sha256").hexdigest()
        return self._store(path, permanent_key(sha256))

    def keep_all(self, contents: Sequence[bytes]) -> list[str]:
        """Thousands of small objects share one file, and each key names its bytes, for `read`."""
        with self.scratch() as scratch:
            (path := scratch / "all").write_bytes(b"".join(contents))
            key = self.keep(path)
        ends = accumulate(map(len, contents), initial=0)
        return [f"{key}#{start}-{stop}" for start, stop in pairwise(ends)]

    def keep_derived(self, path: Path, name: str) -> str:
        """Cache a scratch file under the key `derived/NAME`."""
        return self._store(path, f"derived/{name}")

    def hand_over(self, path: Path, inquiry_id: UUID, name: str) -> str:
        """Move a scratch file to where the inquiry's other jobs can read it."""
        key = self._store(path, self.work_key(inquiry_id, name), replace=True)
        path.unlink()
        return key

    @staticmethod
    def work_key(inquiry_id: UUID, name: str) -> str:
        return f"work/{inquiry_id}/{name}"

    def inquiries_at_work(self) -> list[UUID]:
        return list({UUID(key.split("/")[1]) for key in self.keys("work")})

    def discard_work(self, inquiry_id: UUID) -> None:
        self._record.clear(f"work/{inquiry_id}")

    def cache(self, path: Path) -> str:
        """Gives the file's name, under which it takes the place of any other in the cache."""
        self._store(path, f"cache/{path.name}", replace=True)
        return path.name

    def borrow(self, name: str, inquiry_id: UUID) -> str | None:
        """The key of a cached file among an inquiry's work, where no trimming can reach it."""
        with suppress(FileNotFoundError):
            if path := self._find(f"cache/{name}"):
                os.utime(path)
                return self._store(path, self.work_key(inquiry_id, name), replace=True)
        return None

    def trim_cache(self, most_bytes: int, most_idle_s: float) -> None:
        """Of the files that fit, the latest stay. In a folder, borrowing one renews it."""
        for file in sorted(self._record.list("cache"), key=lambda each: -each.modified):
            if file.size <= most_bytes and time.time() - file.modified <= most_idle_s:
                most_bytes -= file.size
            else:
                self._record.remove(file.key)

    def clear_scratch(self) -> None:
        """Remove the scratch folders of processes that have died."""
        disk.sweep(self._root / "scratch")

    def tidy(self) -> None:
        """Remove what crashes left behind, and local copies of what is gone or not in demand."""
        self.clear_scratch()
        self._record.tidy()
        for kind, patience_s in _ABANDONED_AFTER_S.items():
            latest: dict[str, float] = {}
            for file in self._record.list(kind):
                folder = "/".join(file.key.split("/")[:2])
                latest[folder] = max(file.modified, latest.get(folder, 0))
            for folder, modified in latest.items():
                # A scratch folder on this disk is claimed, and may hold links to old files.
                claimed = kind == "scratch" and (self._root / folder).exists()
                if time.time() - modified > patience_s and not claimed:
                    self._record.clear(folder)

    def _find(self, key: str) -> Path | None:
        if _checked(key).startswith("scratch/") and (self._root / key).is_file():
            return self._root / key
        with self._on_disk():
            return self._record.find(key)

    def _store(self, path: Path, key: str, *, replace: bool = False) -> str:
        with self._on_disk():
            require_room(path)
            (self._record.put if replace else self._record.add)(_checked(key), path)
        return key

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        """On a full disk the copies make way, so that the next try may succeed."""
        try:
            yield
        except (DiskFull, OSError) as error:
            if isinstance(error, OSError) and error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            self._record.make_room()
            raise DiskFull from error


def permanent_key(sha256: str) -> str:
    return f"sha256/{sha256[:2]}/{sha256}"


def _checked(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise ValueError(f"not an object key: {key!r}")
    return key
