"""A local stand-in for a remote TIFF, which holds only the parts that have been asked for.

GDAL opens that, and so never follows an address, a redirect or a file's reference to another.
"""

import hashlib
import os
import re
import struct
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.finding.together import together
from fieldnote.imagery.finding.web import Web

_PAGE = 2**14
"""A COG's header fits in one."""
_MOST_HEADER_BYTES = 2**24
_MOST_PART_BYTES = 2**27
_MOST_FILE_BYTES = 2**38
_SIZE_BYTES = 8
_VALUE_BYTES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}
"""By TIFF's type of a field. The others take one byte."""


class Span(NamedTuple):
    start: int
    size: int


@dataclass(frozen=True)
class Link:
    """How files are reached, and where their parts are kept."""

    web: Web
    store: ObjectStore
    scratch: Path


class RemoteTiff:
    def __init__(self, url: str, version: str, link: Link) -> None:
        """`version` tells apart the contents that one address has had."""
        self.path = link.scratch / uuid4().hex
        self.path.touch()
        self._url, self._version, self._link = url, version, link
        self._pages: set[int] = set()

    def copy_header(self) -> None:
        """The first image's tags, with the overviews and masks that follow it cut off."""
        order = {b"II": "<", b"MM": ">"}.get(self._read(Span(0, 2)), "")
        (kind,) = self._unpack(f"{order}H", 2)
        if not order or kind not in (42, 43):
            raise Refusal("a file is not a GeoTIFF")
        word, count = ("I", "H") if kind == 42 else ("Q", "Q")
        word_size = struct.calcsize(order + word)
        (at,) = self._unpack(order + word, word_size)
        (fields,) = self._unpack(order + count, at)
        entry = struct.Struct(f"{order}HH{word}{word}")
        table = Span(at + struct.calcsize(order + count), fields * entry.size)
        self._read(Span(table.start, table.size + word_size))
        for _, value_type, values, place in entry.iter_unpack(self._read(table)):
            if (size := values * _VALUE_BYTES.get(value_type, 1)) > word_size:
                self._read(Span(place, size))
        self._write(sum(table), bytes(word_size))

    def copy(self, spans: Iterable[Span]) -> None:
        together(self._copy, [span for span in spans if not self._pages >= set(_pages_of(span))])

    def _unpack(self, layout: str, at: int) -> tuple[int, ...]:
        return struct.unpack(layout, self._read(Span(at, struct.calcsize(layout))))

    def _read(self, span: Span) -> bytes:
        if span.size + len(self._pages) * _PAGE > _MOST_HEADER_BYTES:
            raise Refusal("a file's header is damaged")
        if missing := [page for page in _pages_of(span) if page not in self._pages]:
            self._copy(Span(missing[0] * _PAGE, (missing[-1] + 1 - missing[0]) * _PAGE))
            self._pages.update(missing)
        with self.path.open("rb") as file:
            content = os.pread(file.fileno(), span.size, span.start)
        if len(content) < span.size:
            raise Refusal("a file is cut short")
        return content

    def _copy(self, span: Span) -> None:
        name = hashlib.sha256(f"{self._url} {self._version} {span}".encode()).hexdigest()
        part = self._cached(name) or self._download(span, name)
        os.truncate(self.path, int.from_bytes(part[:_SIZE_BYTES]))
        self._write(span.start, part[_SIZE_BYTES:])

    def _write(self, at: int, content: bytes) -> None:
        with self.path.open("r+b") as file:
            file.seek(at)
            file.write(content)

    def _cached(self, name: str) -> bytes | None:
        with unless("not_found"), suppress(FileNotFoundError):
            return self._link.store.read(f"cache/{name}")
        return None

    def _download(self, span: Span, name: str) -> bytes:
        """The size of the whole file, and then the part."""
        if span.size > _MOST_PART_BYTES:
            raise Refusal("a file is stored in blocks that are too large")
        wanted = {"Range": f"bytes={span.start}-{sum(span) - 1}", "Accept-Encoding": "identity"}
        reply = self._link.web.ask("GET", self._url, span.size, headers=wanted)
        sent = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", reply.headers.get("Content-Range", ""))
        if reply.body is None or not sent:
            raise Refusal("its server does not send parts of files")
        start, total = map(int, sent.groups())
        expected = Span(span.start, min(span.size, total - span.start))
        if Span(start, len(reply.body)) != expected or total > _MOST_FILE_BYTES:
            raise Refusal("its server sent the wrong part of a file")
        part = total.to_bytes(_SIZE_BYTES) + reply.body
        with self._link.store.scratch() as folder:
            (folder / name).write_bytes(part)
            self._link.store.cache(folder / name)
        return part


def _pages_of(span: Span) -> range:
    return range(span.start // _PAGE, (sum(span) - 1) // _PAGE + 1)
