"""Keeps a full disk from spoiling files. GDAL closes a raster that was cut short without a word."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fieldnote.common.contracts.refusals import Refusal

RESERVE_BYTES = 64 * 2**20
"""Left to Postgres, which may share the disk, so that records can be kept when files cannot."""
_LOOK_EVERY_S = 0.05


class DiskFull(Refusal):
    def __init__(self) -> None:
        super().__init__("The server's disk is full. Try again later.", "unavailable")


def require_room(path: Path) -> None:
    if _is_full(path):
        raise DiskFull


@contextmanager
def watched_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder that goes as soon as the disk is full, so that none of it can be kept.

    The block then ends in `DiskFull`, whatever else it made of the loss.
    """
    require_room(parent)
    ended, filled = threading.Event(), threading.Event()

    def watch(folder: str) -> None:
        with suppress(FileNotFoundError):  # The block has just ended, and its parent has gone too.
            while not ended.wait(_LOOK_EVERY_S):
                if filled.is_set() or _is_full(parent):
                    filled.set()
                    shutil.rmtree(folder, ignore_errors=True)

    with TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder:
        threading.Thread(target=watch, args=[folder], daemon=True).start()
        try:
            yield Path(folder)
        except Exception as error:
            if filled.is_set() or _is_full(parent):
                raise DiskFull from error
            raise
        finally:
            ended.set()
    if filled.is_set():
        raise DiskFull


def _is_full(path: Path) -> bool:
    return shutil.disk_usage(path).free < RESERVE_BYTES
