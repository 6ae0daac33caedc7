"""Uploads as a flat list of files, with archives unpacked.

A user's file name is only ever read as text. On disk every file has a random name, so none can
land outside its folder or pose as another's sidecar.
"""

import gzip
import json
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.grouping import natural_order

MAX_FILES = 2000
MAX_NAME_LENGTH = 1000
_GZIP = b"\x1f\x8b"
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    ValueError,
    MemoryError,
    RuntimeError,  # How zipfile reports a password.
)


@dataclass(frozen=True)
class File:
    name: PurePosixPath
    """As the user knows it, under its folders and its archive's name."""
    path: Path
    sha256: str

    def __str__(self) -> str:
        return self.name.name

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    def head(self, size: int = 512) -> bytes:
        with self.path.open("rb") as content:
            return content.read(size)

    def check_size(self, max_bytes: int) -> None:
        if self.path.stat().st_size > max_bytes:
            raise Refusal(f"{self} is larger than the limit of {max_bytes >> 20} MB.", "too_large")

    def read(self, max_bytes: int) -> bytes:
        self.check_size(max_bytes)
        return self.path.read_bytes()

    def text(self, max_bytes: int) -> str:
        return self.read(max_bytes).decode("utf-8-sig", errors="replace").strip()

    def json(self, max_bytes: int) -> Any:
        try:
            # Without a hook in Python, the parser holds the GIL for seconds and heartbeats stop.
            return json.loads(self.read(max_bytes), object_hook=lambda members: members)
        except (ValueError, RecursionError) as error:
            raise Refusal(f"{self} is not valid JSON: {error}.") from error

    def xml(self, max_bytes: int) -> Element:
        """The document, with namespaces dropped from its tags."""
        try:
            root = ElementTree.fromstring(self.read(max_bytes).lstrip())
        except (ParseError, ValueError, LookupError) as error:
            raise Refusal(f"{self} is not plain, valid XML: {error}.") from error
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
        return root


def unpack(
    uploads: Sequence[Upload], store: ObjectStore, scratch: Path, max_bytes: int
) -> list[File]:
    """The files in upload order, and an archive's in name order. `max_bytes` caps expansion."""
    files: list[File] = []
    budget = _Budget(max_bytes)
    for upload in uploads:
        file = File(_name(upload.name), store.path(upload.key), upload.sha256)
        budget.spend(0)
        if not _is_archive(file):
            files.append(file)
            continue
        members = []
        try:
            for name, content in _members(file, budget):
                staged = store.stage(name, content, scratch)
                members.append(File(file.name / _name(name), store.path(staged.key), staged.sha256))
        except _DAMAGE as error:
            raise Refusal(
                f"The archive {file} cannot be unpacked: it is damaged or needs a password."
            ) from error
        files += sorted(members, key=lambda member: natural_order(str(member.name)))
    return [file for file in files if not _is_litter(file.name)]


@dataclass
class _Budget:
    max_bytes: int
    spent_bytes: int = 0
    files: int = 0

    def spend(self, size: int) -> None:
        self.files += 1
        self.spent_bytes += size
        if self.files > MAX_FILES:
            raise Refusal(f"The upload holds more than {MAX_FILES:,} files.", "too_large")
        if self.spent_bytes > self.max_bytes:
            raise Refusal(f"The upload unpacks to over {self.max_bytes >> 20:,} MB.", "too_large")


def _is_archive(file: File) -> bool:
    head = file.head()
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06", _GZIP)) or head[257:262] == b"ustar"


def _members(archive: File, budget: _Budget) -> Iterator[tuple[str, IO[bytes]]]:
    """Regular files only. Both libraries stop reading a member at the size that it declares."""
    return (_zip_members if archive.head(2) == b"PK" else _tar_members)(archive, budget)


def _zip_members(archive: File, budget: _Budget) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(archive.path) as zipped:
        for entry in zipped.infolist():
            budget.spend(entry.file_size)
            if entry.header_offset < 0:
                raise zipfile.BadZipFile("a member starts before the archive does")
            # zipfile inflates its other methods without bound.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(f"{archive} uses a rare compression. Zip it again with Deflate.")
        for entry in zipped.infolist():
            if not entry.is_dir() and not stat.S_ISLNK(entry.external_attr >> 16):
                with zipped.open(entry) as content:
                    yield entry.filename, content


def _tar_members(archive: File, budget: _Budget) -> Iterator[tuple[str, IO[bytes]]]:
    zipped = archive.head(2) == _GZIP
    with (
        _SmallReads(archive.path) if zipped else archive.path.open("rb") as stream,
        tarfile.open(fileobj=stream, mode="r:") as tar,
    ):
        for member in tar:
            budget.spend(abs(member.size))
            if member.isfile() and (content := tar.extractfile(member)):
                yield member.name, content


class _SmallReads(gzip.GzipFile):
    """tarfile reads an extended header in one piece, however long it claims to be."""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= 2**22:
            raise tarfile.ReadError("oversized header")
        return super().read(size)


def _name(text: str) -> PurePosixPath:
    printable = "".join(filter(str.isprintable, text[-MAX_NAME_LENGTH:]))
    return PurePosixPath(printable.replace("\\", "/").lstrip("/") or "upload")


def _is_litter(name: PurePosixPath) -> bool:
    return "__MACOSX" in name.parts or name.name.startswith("._")
