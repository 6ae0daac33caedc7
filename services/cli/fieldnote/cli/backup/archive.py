"""A backup's format: one tar file, written and read as a stream. docs/backups.md describes it."""

import hashlib
import os
import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from pydantic import AwareDatetime, BaseModel, ValidationError
from rich import filesize

from fieldnote.cli.terminal import some
from fieldnote.common.contracts.refusals import Refusal

FORMAT = 1
"""Raised whenever an older Fieldnote could misread a backup. Every earlier one must still open."""

_MARK = "fieldnote-backup"
_MANIFEST = "manifest.json"
_SEAL = "manifest.sha256"
_TABLE = re.compile(r"tables/(\w+\.\w+)\.copy\.gz", re.ASCII)
_FILE = re.compile(r"sha256/([0-9a-f]{2})/(\1[0-9a-f]{62})")
_MOST_MANIFEST_BYTES = 2**24
_CHUNK_BYTES = 2**20


class SavedTable(BaseModel):
    columns: tuple[str, ...]
    rows: int
    sha256: str


class SavedFiles(BaseModel):
    """Each file is named by its own checksum, so one more covers them all."""

    count: int
    bytes: int
    sha256_of_names: str


class Manifest(BaseModel):
    format: int
    fieldnote: str
    revision: str
    taken_at: AwareDatetime
    tables: dict[str, SavedTable]
    files: SavedFiles

    def summary(self) -> str:
        events, size = self.tables["log.events"].rows, filesize.decimal(self.files.bytes)
        return f"{some(events, 'event')} and {some(self.files.count, 'file')} ({size})"


class _Tally:
    def __init__(self) -> None:
        self._count = self._bytes = 0
        self._names = hashlib.sha256()

    def add(self, key: str, size: int) -> None:
        self._count += 1
        self._bytes += size
        self._names.update(f"{key}\n".encode())

    def total(self) -> SavedFiles:
        names = self._names.hexdigest()
        return SavedFiles(count=self._count, bytes=self._bytes, sha256_of_names=names)


class Writer:
    def __init__(self, output: BinaryIO) -> None:
        self._output = output
        self._files = _Tally()
        self._add(_MARK, BytesIO(f"{FORMAT}\n".encode()))

    @property
    def files(self) -> SavedFiles:
        return self._files.total()

    def add_table(self, name: str, compressed: BinaryIO) -> str:
        """Returns its checksum."""
        compressed.seek(0)
        checksum = _checksum_of(_chunks_of(compressed))
        self._add(f"tables/{name}.copy.gz", compressed)
        return checksum

    def add_file(self, key: str, content: BinaryIO) -> bool:
        """False if it no longer matches its name: it would have the whole backup refused."""
        if not key.endswith(_checksum_of(_chunks_of(content))):
            return False
        self._files.add(key, self._add(key, content))
        return True

    def finish(self, manifest: Manifest) -> None:
        written = manifest.model_dump_json(indent=2).encode()
        self._add(_MANIFEST, BytesIO(written))
        self._add(_SEAL, BytesIO(_seal_of(written)))
        self._output.write(bytes(2 * tarfile.BLOCKSIZE))

    def _add(self, name: str, content: BinaryIO) -> int:
        # Not through TarFile, which keeps every member's header in memory.
        header = tarfile.TarInfo(name)
        header.size, header.mode = content.seek(0, os.SEEK_END), 0o600
        content.seek(0)
        self._output.write(header.tobuf(tarfile.GNU_FORMAT))
        self._output.writelines(_chunks_of(content))
        self._output.write(bytes(-header.size % tarfile.BLOCKSIZE))
        return header.size


@dataclass(frozen=True)
class Member:
    """Several threads may read members at once."""

    name: str
    size: int
    archive: BinaryIO
    start: int

    def chunks(self) -> Iterator[bytes]:
        end = self.start + self.size
        for offset in range(self.start, end, _CHUNK_BYTES):
            yield os.pread(self.archive.fileno(), min(_CHUNK_BYTES, end - offset), offset)


class Backup:
    """Making one reads and checks every byte. No member's name is ever used as a path."""

    def __init__(self, path: Path, archive: BinaryIO) -> None:
        self._path = path
        self._archive = archive
        self.tables: dict[str, Member] = {}
        self._check_format()
        self.manifest = self._check_contents()

    def files(self) -> Iterator[Member]:
        """Each is named by its key in the object store."""
        return (member for member in self._members() if _FILE.fullmatch(member.name))

    def damaged(self, cause: str) -> Refusal:
        return Refusal(f"{self._path} is damaged: {cause}.")

    def _check_format(self) -> None:
        if os.pread(self._archive.fileno(), len(_MARK) + 1, 0) != f"{_MARK}\0".encode():
            raise Refusal(f"{self._path} is not a Fieldnote backup.")
        version = self._read_small(next(self._members()))
        if not re.fullmatch(rb"[1-9]\d{0,8}\n", version):
            raise self.damaged("its format version cannot be read")
        if int(version) > FORMAT:
            raise Refusal(
                f"{self._path} has format {int(version)}, and this Fieldnote reads up to format"
                f" {FORMAT}. Restore it with a newer Fieldnote."
            )

    def _check_contents(self) -> Manifest:
        files, notes = _Tally(), {}
        for member in self._members():
            if file := _FILE.fullmatch(member.name):
                if _checksum_of(member.chunks()) != file[2]:
                    raise self.damaged(f"{member.name} does not match its checksum")
                files.add(member.name, member.size)
            elif table := _TABLE.fullmatch(member.name):
                self.tables[table[1]] = member
            elif member.name in (_MARK, _MANIFEST, _SEAL):
                notes[member.name] = self._read_small(member)
            else:
                raise self.damaged(f"it holds the path {member.name!r}, which no backup does")
        manifest = self._read_manifest(notes)
        if files.total() != manifest.files or self.tables.keys() != manifest.tables.keys():
            raise self.damaged("its tables and files are not those that its manifest lists")
        for name, member in self.tables.items():
            if _checksum_of(member.chunks()) != manifest.tables[name].sha256:
                raise self.damaged(f"the table {name} does not match its checksum")
        return manifest

    def _read_manifest(self, notes: dict[str, bytes]) -> Manifest:
        if _MANIFEST not in notes or notes.get(_SEAL) != _seal_of(notes[_MANIFEST]):
            raise self.damaged("its manifest is missing, or does not match its checksum")
        try:
            manifest = Manifest.model_validate_json(notes[_MANIFEST])
        except ValidationError as error:
            raise self.damaged("its manifest cannot be read") from error
        if "log.events" not in manifest.tables:
            raise self.damaged("it has no event log")
        return manifest

    def _members(self) -> Iterator[Member]:
        """Not through TarFile, which takes a damaged header for the end."""
        descriptor, offset = self._archive.fileno(), 0
        length = os.fstat(descriptor).st_size
        while offset + 2 * tarfile.BLOCKSIZE <= length:
            block = os.pread(descriptor, tarfile.BLOCKSIZE, offset)
            if not any(block):
                return
            try:
                header = tarfile.TarInfo.frombuf(block, "utf-8", "replace")
            except tarfile.HeaderError as error:
                raise self.damaged(f"the header at byte {offset:,} cannot be read") from error
            if header.type != tarfile.REGTYPE or header.size < 0:
                raise self.damaged(f"{header.name!r} is not a plain file")
            start = offset + tarfile.BLOCKSIZE
            offset = start + header.size + -header.size % tarfile.BLOCKSIZE
            if offset <= length:
                yield Member(header.name, header.size, self._archive, start)
        raise Refusal(f"{self._path} is cut short: it ends after {length:,} bytes.")

    def _read_small(self, member: Member) -> bytes:
        if member.size > _MOST_MANIFEST_BYTES:
            raise self.damaged(f"{member.name} is over {_MOST_MANIFEST_BYTES:,} bytes long")
        return b"".join(member.chunks())


def _checksum_of(chunks: Iterator[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def _chunks_of(content: BinaryIO) -> Iterator[bytes]:
    while chunk := content.read(_CHUNK_BYTES):
        yield chunk


def _seal_of(manifest: bytes) -> bytes:
    """A line for `sha256sum --check`."""
    return f"{hashlib.sha256(manifest).hexdigest()}  {_MANIFEST}\n".encode()
