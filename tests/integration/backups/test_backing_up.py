import asyncio
import json
import os
import resource
import stat
import subprocess
from contextlib import aclosing
from uuid import uuid4

import asyncpg

from fieldnote.common.runtime import migrations
from fieldnote.common.runtime.database import Database
from tests.integration.backups.keeping import MARKS, members_of
from tests.integration.product.using import sql
from tests.integration.servers import blocking
from tests.integration.stack import FIELDNOTE, wait_for

LOG = """
    INSERT INTO log.events (id, type, time, key, correlation_id, data)
    VALUES ($1, 'turn.asked', now(), $1, $1, $2)
"""


def backing_up(site, target, **options):
    command = [*FIELDNOTE, "backup", target]
    options |= {"env": site.environment, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **options)


async def held_up(site, target):
    """A backup that has begun, and the transaction for which it waits."""
    writer = await asyncpg.connect(site.database_url)
    await writer.execute("BEGIN; LOCK TABLE log.replies")
    process = backing_up(site, target)
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'log.replies'::regclass"
    await asyncio.to_thread(wait_for, lambda: sql(site.database_url, waiting), 300)
    return process, writer


def test_what_commits_after_it_began_is_in_none_of_its_tables(filled, site, tmp_path):
    async def write_meanwhile():
        process, writer = await held_up(filled, tmp_path / "backup")
        await writer.execute(LOG, event_id := uuid4(), "{}")
        await writer.execute("INSERT INTO log.replies VALUES ($1, '', $1)", event_id)
        await writer.execute("COMMIT")
        await writer.close()
        return process

    before = filled.rows()
    process = asyncio.run(write_meanwhile())
    assert process.communicate() == (None, "")
    assert stat.S_IMODE((tmp_path / "backup").stat().st_mode) == 0o600
    site.succeed("restore", tmp_path / "backup")
    assert site.rows() == before != filled.rows()


def test_one_that_is_stopped_or_runs_out_of_room_leaves_the_last_one_alone(filled, tmp_path):
    async def stop_it():
        process, writer = await held_up(filled, target)
        process.terminate()
        process.communicate()
        await writer.close()
        return process.returncode

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    (target := tmp_path / "backup").write_text("the last one")
    assert asyncio.run(stop_it()) == 130
    assert "File too large" in backing_up(filled, target, preexec_fn=little_room).communicate()[1]
    assert list(tmp_path.iterdir()) == [target]
    assert target.read_text() == "the last one"


def test_missing_and_damaged_files_are_named_and_the_rest_is_saved(filled, site, tmp_path):
    gone, spoilt, *whole = sorted(filled.files())
    filled.store.remove(gone)
    filled.store.path(spoilt).write_bytes(b"rot")
    typed = f"sha256/00/{'0' * 64}"
    sql(
        filled.database_url, LOG, uuid4(), json.dumps({"text": typed, "name": f'"file": "{typed}"'})
    )
    (older := tmp_path / "fieldnote-20200101T000000Z.tar").touch()

    result = filled.run("backup", tmp_path, "--keep", 1)
    assert result.exit_code == 3
    assert f"Missing: {gone}" in result.output
    assert f"Damaged: {spoilt}" in result.output
    assert "lacks 2 files" in result.output
    [written] = set(tmp_path.iterdir()) - {older}
    assert older.exists()
    site.succeed("restore", written)
    assert sorted(site.files()) == whole


def test_a_folder_keeps_its_newest_backups_and_all_that_is_not_ours(filled, tmp_path):
    oldest, older = (f"fieldnote-{year}0101T000000Z.tar" for year in (2020, 2021))
    abandoned, under_way = (f".{digit * 16}.partial" for digit in "ab")
    for name in (oldest, older, abandoned, under_way, "fieldnote-by-hand.tar"):
        (tmp_path / name).touch()
    os.utime(tmp_path / abandoned, (0, 0))
    filled.succeed("backup", tmp_path, "--keep", 2)
    left = {path.name for path in tmp_path.iterdir()}
    [new] = left - {older, under_way, "fieldnote-by-hand.tar"}
    assert len(left) == 4
    assert "is whole" in filled.succeed("restore", "--check", tmp_path / new)


def test_an_older_database_is_saved_as_it_is_and_migrated_when_restored(new_site, tmp_path):
    async def migrate_to(revision):
        async with aclosing(Database(old.database_url)) as database, database.transaction() as db:
            await migrations.upgrade(db, revision)

    old, new = new_site(), new_site()
    assert "never run" in old.run("backup", tmp_path / "backup").output
    newest, *_, first = migrations.revisions()
    blocking(migrate_to(first))
    sql(old.database_url, LOG, event_id := uuid4(), json.dumps({"text": "a\tb\n\\.\n\\N తె"}))
    sql(old.database_url, "INSERT INTO log.deliveries VALUES ($1, 'router', now())", event_id)

    old.succeed("backup", tmp_path / "backup")
    assert json.loads(members_of(tmp_path / "backup")["manifest.json"])["revision"] == first
    assert old.rows()["public.alembic_version"] == [f"({first})"]
    new.succeed("restore", tmp_path / "backup")
    assert new.rows()["public.alembic_version"] == [f"({newest})"]
    assert not any(new.rows()[name] for name in MARKS)
    assert new.rows()["log.events"] == old.rows()["log.events"]
    assert sql(new.database_url, "SELECT event_id FROM log.deliveries") == [(event_id,)]
    sql(new.database_url, LOG, uuid4(), "{}")
    assert sql(new.database_url, "SELECT position FROM log.events ORDER BY 1") == [(1,), (2,)]


def test_a_database_from_a_newer_release_is_neither_migrated_nor_saved(filled, tmp_path):
    sql(filled.database_url, "UPDATE alembic_version SET version_num = '9999'")
    for command in (["events", "export"], ["backup"]):
        result = filled.run(*command, tmp_path / "out")
        assert result.exit_code == 1
        assert "newer Fieldnote" in result.output
    assert not list(tmp_path.iterdir())


def test_half_of_a_replay_is_not_saved(filled, tmp_path):
    sql(filled.database_url, "INSERT INTO log.replay VALUES (1, $1, '', false)", uuid4())
    assert "only part of a log" in filled.run("backup", tmp_path / "backup").output
    assert not list(tmp_path.iterdir())
