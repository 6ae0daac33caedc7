"""One process's local copies of a bucket's objects, within a limit of size."""

import math
import threading
import time
import weakref
from collections import OrderedDict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path, PosixPath

from fieldnote.common.runtime.objects import disk

_BLOCK_BYTES = 4096
"""What the smallest file takes."""


class _Lent(PosixPath):
    """A path that can be watched: while anyone holds it, its file is in use."""


@dataclass
class _Copy:
    version: str
    size: int
    used: float = field(default_factory=time.monotonic)
    lent: weakref.ref[_Lent] | None = None

    def holder(self) -> _Lent | None:
        return self.lent() if self.lent else None


class Copies:
    """Those used longest ago go first. One in use stays, even if that passes the limit."""

    def __init__(self, scratch: Path, most_bytes: int) -> None:
        self._scratch, self._most_bytes = scratch, most_bytes
        self._copies: OrderedDict[str, _Copy] = OrderedDict()
        self._bytes = 0
        self._lock = threading.RLock()
        self._folder: Path | None = None

    def lend(self, key: str, version: str) -> Path | None:
        with self._lock:
            copy = self._copies.get(key)
            if not copy or copy.version != version or not self._place(key).is_file():
                return None
            path = copy.holder() or _Lent(self._place(key))
            copy.lent, copy.used = weakref.ref(path), time.monotonic()
            self._copies.move_to_end(key)
            return path

    def adopt(self, key: str, version: str, file: Path) -> Path | None:
        """Take a file on the same disk as the copy of an object, and lend it."""
        size = max(file.stat().st_size, _BLOCK_BYTES)
        with self._lock:
            disk.link(file, self._place(key), self._scratch)
            before = self._copies.get(key, _Copy("", 0))
            self._copies[key] = _Copy(version, size, lent=before.lent)
            self._bytes += size - before.size
            path = self.lend(key, version)
            self.trim()
            return path

    def drop(self, key: str, unless_used_since: float = math.inf) -> None:
        with self._lock:
            if (copy := self._copies.get(key)) and copy.used < unless_used_since:
                del self._copies[key]
                self._bytes -= copy.size
                (place := self._place(key)).unlink(missing_ok=True)
                with suppress(OSError):
                    place.parent.rmdir()

    def trim(self, room_for: int = 0) -> None:
        with self._lock:
            excess, spare = self._bytes + room_for - self._most_bytes, []
            for key, copy in self._copies.items():
                if excess <= 0:
                    break
                if not copy.holder():
                    spare.append(key)
                    excess -= copy.size
            for key in spare:
                self.drop(key)

    def drop_idle(self, seconds: float) -> None:
        with self._lock:
            for key, copy in list(self._copies.items()):
                if not copy.holder() and time.monotonic() - copy.used >= seconds:
                    self.drop(key)

    def held(self) -> list[str]:
        with self._lock:
            return list(self._copies)

    def _place(self, key: str) -> Path:
        if self._folder is None:
            weakref.finalize(self, (claim := ExitStack()).close)
            self._folder = claim.enter_context(disk.claimed(self._scratch))
        return self._folder / key
