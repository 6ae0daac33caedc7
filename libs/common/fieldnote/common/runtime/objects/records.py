"""What the store needs of the place where its objects are kept."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from fieldnote.common.contracts.refusals import Refusal


class BucketUnavailable(Refusal):
    """An outage of our own, for work that must tell it from that of a server which it reads."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail, "unavailable")


class Listed(NamedTuple):
    key: str
    size: int
    modified: float


class Record(Protocol):
    """Every process sees a change as soon as the call that made it has returned."""

    def check(self) -> None:
        """Refuse unless objects can be stored."""

    def has(self, key: str) -> bool: ...

    def find(self, key: str) -> Path | None:
        """A local file with the object's bytes, under the last part of its key."""

    def add(self, key: str, file: Path) -> None:
        """Store a file, unless the key is taken."""

    def put(self, key: str, file: Path) -> None:
        """Store a file in place of any other."""

    def share(self, key: str, file: Path) -> None:
        """Let other processes find the file of a `scratch/` key."""

    def remove(self, key: str) -> None: ...

    def list(self, folder: str) -> Iterator[Listed]: ...

    def clear(self, folder: str) -> None: ...

    def tidy(self) -> None:
        """Drop the local copies that are of no more use."""

    def make_room(self) -> None:
        """Drop every local copy that nobody is using."""
