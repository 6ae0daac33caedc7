"""Objects in a folder that every service shares."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fieldnote.common.runtime.objects import disk
from fieldnote.common.runtime.objects.records import Listed, Record


class Folder(Record):
    def __init__(self, root: Path) -> None:
        self._root = root

    def check(self) -> None:
        """A service that stores nothing needs no folder."""

    def has(self, key: str) -> bool:
        return (self._root / key).is_file()

    def find(self, key: str) -> Path | None:
        return self._root / key if self.has(key) else None

    def add(self, key: str, file: Path) -> None:
        (place := self._root / key).parent.mkdir(parents=True, exist_ok=True)
        # The bytes and their name must reach the disk before an event that cites them does.
        disk.sync(file)
        with suppress(FileExistsError):
            place.hardlink_to(file)
        disk.sync(place.parent)

    def put(self, key: str, file: Path) -> None:
        if not key.startswith("work/"):  # These are large, and of use for minutes.
            disk.sync(file)
        disk.link(file, self._root / key, self._root / "scratch")

    def share(self, key: str, file: Path) -> None:
        """It is where every process looks."""

    def remove(self, key: str) -> None:
        with suppress(FileNotFoundError):
            (place := self._root / key).unlink()
            if key.startswith("sha256/"):  # A power cut must not bring an erased file back.
                disk.sync(place.parent)

    def list(self, folder: str) -> Iterator[Listed]:
        for parent, _, names in os.walk(self._root / folder):
            for path in (Path(parent, name) for name in names):
                with suppress(FileNotFoundError):
                    file = path.stat()
                    key = path.relative_to(self._root).as_posix()
                    yield Listed(key, file.st_size, file.st_mtime)

    def clear(self, folder: str) -> None:
        shutil.rmtree(self._root / folder, ignore_errors=True)

    def tidy(self) -> None:
        """There are no copies."""

    def make_room(self) -> None:
        """There are no copies."""
