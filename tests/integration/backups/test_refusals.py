"""A restore that is refused names the cause, and leaves everything as it was."""

import asyncio
import gzip
import hashlib
import json
import tarfile

import asyncpg
import pytest

from fieldnote.cli.backup import archive, tables
from tests.integration.backups.keeping import Site, members_of, write_members
from tests.integration.stack import Stack

EVENTS = "tables/log.events.copy.gz"


def resealed(members, change):
    """With a manifest that was changed, and has the right checksum."""
    manifest = json.loads(members["manifest.json"])
    change(manifest)
    written = json.dumps(manifest).encode()
    seal = f"{hashlib.sha256(written).hexdigest()}  manifest.json\n".encode()
    return members | {"manifest.json": written, "manifest.sha256": seal}


def with_events(members, content):
    checksum = hashlib.sha256(content).hexdigest()
    return resealed(
        members | {EVENTS: content}, lambda m: m["tables"]["log.events"].update(sha256=checksum)
    )


def a_file(members):
    return next(name for name in members if name.startswith("sha256/"))


def without(members, unwanted):
    return {name: content for name, content in members.items() if name != unwanted}


FAULTS = {
    "is not a Fieldnote backup": lambda m: without(m, "fieldnote-backup"),
    "with a newer Fieldnote": lambda m: m | {"fieldnote-backup": b"%d\n" % (archive.FORMAT + 1)},
    "revision 9999": lambda m: resealed(m, lambda manifest: manifest.update(revision="9999")),
    "manifest is missing": lambda m: without(m, "manifest.json"),
    "manifest cannot be read": lambda m: resealed(m, lambda manifest: manifest.pop("files")),
    "table log.events does not match": lambda m: m | {EVENTS: m[EVENTS][:-1]},
    "does not match its checksum": lambda m: m | {a_file(m): b"other"},
    "not those that its manifest lists": lambda m: without(m, a_file(m)),
    "the path '../escaped'": lambda m: m | {"../escaped": b""},
    "the path 'sha256/../../escaped'": lambda m: m | {"sha256/../../escaped": b""},
    "not those of revision": lambda m: resealed(
        m, lambda manifest: manifest["tables"]["log.events"]["columns"].append('id"; --')
    ),
    "cannot be decompressed": lambda m: with_events(m, b"not gzip"),
    "has not the rows": lambda m: with_events(m, gzip.compress(b"")),
    "invalid input syntax": lambda m: with_events(m, gzip.compress(b"no number\n")),
}


def refused(site, backup):
    before = site.rows(), site.files()
    result = site.run("restore", backup)
    assert result.exit_code == 1
    assert (site.rows(), site.files()) == before
    return result.output


@pytest.fixture(scope="module")
def empty(postgres_server, tmp_path_factory):
    return Site(postgres_server.new_database(), tmp_path_factory.mktemp("empty"))


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_backup(empty, backup, tmp_path, cause):
    faulty = write_members(tmp_path / "faulty", FAULTS[cause](members_of(backup)))
    assert cause in refused(empty, faulty)
    assert not list(empty.folder.rglob("escaped"))


def test_a_link_or_an_absolute_path(empty, backup, tmp_path):
    members = members_of(backup)
    absolute = write_members(tmp_path / "absolute", members | {str(tmp_path / "out"): b""})
    assert "is damaged" in refused(empty, absolute)
    link = tarfile.TarInfo(a_file(members))
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "out")
    with tarfile.open(write_members(tmp_path / "linked", members), "a") as linked:
        linked.addfile(link)
    assert "is not a plain file" in refused(empty, tmp_path / "linked")
    assert not (tmp_path / "out").exists()


def test_a_backup_that_is_cut_short_does_not_even_make_the_home(backup, tmp_path):
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:-2000])
    result = Stack(tmp_path / "home").run("restore", tmp_path / "cut")
    assert (result.returncode, "is cut short" in result.stderr) == (1, True)
    assert not (tmp_path / "home").exists()


def test_a_database_in_use(filled, backup):
    assert "already in use" in refused(filled, backup)


def test_a_database_to_which_a_service_is_connected(empty, backup, monkeypatch):
    monkeypatch.setattr(tables, "_LEAVING_S", 1)
    with asyncio.Runner() as loop:
        service = loop.run(asyncpg.connect(empty.database_url))
        assert "Stop every service" in refused(empty, backup)
        loop.run(service.close())


def test_a_store_that_fails_keeps_only_what_it_had(site, backup):
    members = members_of(backup)
    had, *_, blocked = (name for name in members if name.startswith("sha256/"))
    with site.store.scratch() as scratch:
        (scratch / "had").write_bytes(members[had])
        site.store.keep(scratch / "had")
    obstacle = (site.folder / "objects" / blocked).parent
    obstacle.symlink_to("nowhere")
    assert str(obstacle) in refused(site, backup)
    obstacle.unlink()
    site.succeed("restore", backup)
