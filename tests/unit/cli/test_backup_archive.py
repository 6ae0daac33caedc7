import hashlib
import tarfile
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.cli.backup.archive import FORMAT, Backup, Manifest, SavedTable, Writer
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import permanent_key

seeded = settings(derandomize=True, deadline=None, max_examples=200)
# Around the edges of tar's blocks, and zeros that look like its end.
files = st.sets(st.sampled_from([0, 1, 511, 512, 513, 1024]).map(bytes) | st.binary(), max_size=4)


def key_of(content):
    return permanent_key(hashlib.sha256(content).hexdigest())


def written(contents):
    writer = Writer(output := BytesIO())
    checksum = writer.add_table("log.events", BytesIO(b"rows"))
    for content in sorted(contents):
        assert writer.add_file(key_of(content), BytesIO(content))
    manifest = Manifest(
        format=FORMAT,
        fieldnote="1",
        revision="0001",
        taken_at=datetime(2025, 1, 1, tzinfo=UTC),
        tables={"log.events": SavedTable(columns=("id",), rows=1, sha256=checksum)},
        files=writer.files,
    )
    writer.finish(manifest)
    return output.getvalue()


def read(archive):
    with TemporaryFile(buffering=0) as file:
        file.write(archive)
        backup = Backup(Path("backup"), file)
        members = [*backup.tables.values(), *backup.files()]
        return backup.manifest, {member.name: b"".join(member.chunks()) for member in members}


@seeded
@given(files)
def test_it_reads_back_as_tar_reads_it(contents):
    expected = {key_of(each): each for each in contents} | {"tables/log.events.copy.gz": b"rows"}
    archive = written(contents)
    assert read(archive)[1] == expected
    with tarfile.open(fileobj=BytesIO(archive)) as tar:
        assert {name: tar.extractfile(name).read() for name in expected} == expected


@seeded
@given(files, st.data())
def test_wherever_it_is_cut_it_is_refused(contents, data):
    archive = written(contents)
    with pytest.raises(Refusal, match=r"cut short|not a Fieldnote backup"):
        read(archive[: data.draw(st.integers(0, len(archive) - 1))])


def test_a_flipped_bit_is_refused_or_changes_nothing():
    archive = written({b"one", b"two"})
    whole, refusals = read(archive), 0
    for place in range(len(archive)):
        flipped = bytearray(archive)
        flipped[place] ^= 1 << place % 8
        try:
            assert read(flipped) == whole
        except Refusal:
            refusals += 1
    assert refusals > 6 * tarfile.BLOCKSIZE
