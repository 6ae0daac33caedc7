"""Files that are whole or absent, never half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import TextIO


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A name to write under. The draft becomes `path` if the block succeeds."""
    draft = path.with_name(f".{token_hex(8)}.partial")
    try:
        yield draft
        with draft.open("rb") as written:
            os.fsync(written)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write a text file that only its owner can read."""
    with drafted(path) as draft:
        draft.touch(mode=0o600, exist_ok=False)
        with draft.open("w", encoding="utf-8") as file:
            yield file
