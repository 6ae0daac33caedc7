"""Local folders that do not outlast their process, and links that change in one step."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fieldnote.common.runtime.room import watched_folder


@contextmanager
def claimed(parent: Path) -> Iterator[Path]:
    """A new folder, which `sweep` spares for as long as this process lives."""
    parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        with _locked(parent, fcntl.LOCK_SH):
            temporary = TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(temporary))
            stack.enter_context(_locked(folder, fcntl.LOCK_SH))
        yield folder


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A new folder that neither a crash nor a full disk leaves behind."""
    with claimed(parent) as claim, watched_folder(claim) as folder:
        yield folder


def sweep(parent: Path) -> None:
    """Remove the claimed folders of processes that have died."""
    folders = []
    # With the parent locked, no folder is between being made and being claimed.
    with suppress(FileNotFoundError), _locked(parent, fcntl.LOCK_EX):
        folders = list(parent.iterdir())
    for folder in folders:
        # It may be claimed, gone by now, or another account's.
        with suppress(OSError), _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
            shutil.rmtree(folder, ignore_errors=True)


def link(file: Path, place: Path, via: Path) -> None:
    """Give a file a second name, in one step even if that name is taken."""
    place.parent.mkdir(parents=True, exist_ok=True)
    with claimed(via) as folder:
        (folder / "link").hardlink_to(file)
        (folder / "link").replace(place)


def sync(path: Path) -> None:
    with _opened(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[None]:
    with _opened(folder) as descriptor:
        fcntl.flock(descriptor, how)
        yield


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
