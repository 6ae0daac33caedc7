"""A home in which everything was used goes through a backup, to a folder and through a bucket."""

import asyncio
import hashlib
import os
import stat
from unittest.mock import patch

import pytest

from fieldnote.cli.home import Home
from fieldnote.cli.stack import startup
from tests.integration.backups.keeping import MARKS, Site, rows_of
from tests.integration.product.using import FOREST, Conversation, ok
from tests.integration.s3 import S3Server
from tests.integration.stack import Stack, isolated_environment, wait_for

WORKING = ("log.replies", "scheduler.push_key")


def held_by(home):
    """The rows and files of a stopped home."""

    async def read():
        async with startup.database(Home(home), print) as url:
            return rows_of(url)

    objects = home / "objects"
    files = {
        str(path.relative_to(objects)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in objects.glob("sha256/*/*")
    }
    with patch.dict(os.environ, isolated_environment(), clear=True):
        return asyncio.run(read()), files


@pytest.fixture(scope="module")
def backup(used, tmp_path_factory):
    path = tmp_path_factory.mktemp("backup") / "backup.tar"
    taken = Stack(used.home).run("backup", path)
    assert taken.returncode == 0, taken.stderr
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    return path


@pytest.fixture(scope="module")
def expected(used):
    rows, files = held_by(used.home)
    assert all(rows[name] for name in WORKING)
    assert files
    return rows | {name: [] for name in MARKS}, files


def check_through_http(stack, used):
    with stack.client(used.analyst["key"]) as analyst, stack.client() as admin:
        assert ok(analyst.get(used.turns_path)) == used.turns
        assert ok(admin.get("/v1/users"))["items"]
        question = {"text": f"Vegetation loss in {FOREST} from 2017 to 2020"}
        measured = ok(analyst.post(used.turns_path, json=question, headers={"Prefer": "wait=120"}))
        assert "acres" in measured["text"]
        assert analyst.get(f"/v1/evidence/{measured['evidence'][0]['id']}/raster.tif").is_success


def is_refilled(admin):
    level = ok(admin.get("/v1/memory/rebuild"))
    return not level["emptying"] and level["retained"] == level["notes"] > 0


def test_a_home_is_restored_table_for_table_and_remembers(used, backup, expected, tmp_path):
    # It has been started once, and so has an admin's key that the backup does not know.
    with Stack(tmp_path / "new") as new:
        pass
    restored = new.run("restore", backup)
    assert restored.returncode == 0, restored.stderr
    assert held_by(new.home) == expected

    with new, new.client(used.analyst["key"]) as analyst, new.client() as admin:
        check_through_http(new, used)
        new.wait_for_hindsight()
        wait_for(lambda: is_refilled(admin), 600)
        recalled = Conversation(analyst).say("How green is the place where I saw vegetation loss?")
        assert FOREST in recalled["text"]
        assert "earlier work" in recalled["text"]


def test_it_goes_into_a_bucket_and_out_again(used, backup, expected, postgres_server, tmp_path):
    with S3Server(tmp_path / "s3") as s3:
        first, second = (
            Site(postgres_server.new_database(), tmp_path / name, s3.new_prefix())
            for name in ("first", "second")
        )
        first.succeed("restore", backup)
        # As in another pod, which has no copy of any file.
        elsewhere = Site(first.database_url, tmp_path / "elsewhere", first.variables)
        elsewhere.succeed("backup", tmp_path / "again.tar")
        second.succeed("restore", tmp_path / "again.tar")
        assert (second.rows(), second.files()) == expected

        forgetful = Site(first.database_url, tmp_path / "without the bucket")
        assert forgetful.run("backup", tmp_path / "hollow.tar").exit_code == 3
        with Stack(tmp_path / "home", second.variables) as stack:
            check_through_http(stack, used)
