"""The lines of an exported log."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import count
from typing import BinaryIO, NamedTuple
from uuid import UUID

from pydantic import ValidationError

from fieldnote.common.contracts.messages import Envelope
from fieldnote.common.contracts.refusals import Refusal

MAX_LINE_BYTES = 8 * 2**20
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Exported(Envelope):
    follows: UUID | None = None
    """On the first line of a log that begins midway: the id of the event before it."""


class Line(NamedTuple):
    number: int
    text: bytes
    end: int
    """How many bytes of the file it and those before it take."""
    digest: bytes
    """Of it and those before it."""

    def envelope(self) -> Exported:
        with self.blamed():
            return Exported.model_validate_json(self.text)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            fault = error.errors()[0]
            place = "".join(f"{part}: " for part in fault["loc"])
            raise self.fault(f"is not a valid event: {place}{fault['msg']}") from error
        except ValueError as error:
            raise self.fault(f"cannot be replayed: {error}") from error

    def fault(self, what: str) -> "BadLine":
        return BadLine(f"Line {self.number} {what.rstrip('.')}.")


class BadLine(Refusal):
    """A replay can go on once it is mended."""


def read_lines(file: BinaryIO) -> Iterator[Line]:
    """Those that are not blank."""
    end, digest = 0, b""
    for number in count(1):
        if not (raw := file.readline(MAX_LINE_BYTES + 1)):
            return
        end += len(raw)
        if len(raw) > MAX_LINE_BYTES:
            raise BadLine(f"Line {number} is over {MAX_LINE_BYTES:,} bytes, which no event is.")
        if text := raw.removeprefix(_BYTE_ORDER_MARK).strip():
            digest = blake2b(digest + text, digest_size=16).digest()
            yield Line(number, text, end, digest)
