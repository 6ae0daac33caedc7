"""Finds files and streams them to the server, behind a progress bar."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from io import FileIO
from pathlib import Path

from rich.progress import DownloadColumn

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.common.vocabulary.grouping import is_litter, natural_order


class _Metered(FileIO):
    def __init__(self, path: Path, advance: Callable[[int], None]) -> None:
        super().__init__(path)
        self._advance = advance

    def read(self, size: int | None = -1, /) -> bytes:
        chunk = super().read(size)
        self._advance(len(chunk))
        return chunk


def sendable(name: str) -> str:
    """A name on disk need not be UTF-8."""
    return name.encode(errors="replace").decode()


def upload(
    api: Api, path: str, label: str, files: Mapping[str, Path], fields: Mapping[str, object]
) -> Json:
    """POST `files`, each under the name that the server is to know it by."""
    total = sum(file.stat().st_size for file in files.values())
    with terminal.progress(DownloadColumn()) as bar, ExitStack() as opened:
        # One short, so that it keeps spinning while the server reads what it was sent.
        advance = partial(bar.advance, bar.add_task(terminal.plain(label), total=total + 1))
        parts = [
            ("file", (sendable(name), opened.enter_context(_Metered(file, advance))))
            for name, file in files.items()
        ]
        given = {name: str(value) for name, value in fields.items() if value is not None}
        return api.post(path, files=parts, data=given)


def walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=lambda path: natural_order(path.name)):
        if is_litter(path.name):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
            yield from walk(path)
