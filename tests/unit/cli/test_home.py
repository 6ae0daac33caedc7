import asyncio
import os
import stat

import pytest

from fieldnote.cli.client.api import connect
from fieldnote.cli.home import Addresses, Home
from fieldnote.cli.stack import children, postgres
from fieldnote.cli.stack.cache import Cache
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.files import replacing

ADDRESSES = Addresses("http://127.0.0.1:1", "database", "nats", "hindsight", "key")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def test_a_new_home_and_its_secrets_are_private_and_lasting(home):
    with home.claim():
        assert home.secrets() == home.secrets()
    assert stat.S_IMODE(home.folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((home.folder / "secrets.json").stat().st_mode) == 0o600


def test_new_secrets_never_stand_in_for_those_of_a_database(home):
    home.postgres.mkdir(parents=True)
    with pytest.raises(Refusal, match=r"secrets\.json is missing"):
        home.secrets()


def test_addresses_left_by_a_crash_are_not_believed(home):
    with home.claim():
        home.publish(ADDRESSES)
        assert home.addresses() == ADDRESSES
    home.transient.mkdir()
    home.publish(ADDRESSES)
    assert home.addresses() is None


def test_a_homes_key_is_not_offered_to_another_server(home):
    with home.claim():
        home.publish(ADDRESSES)
        home.admin_key.write_text("secret\n")
        with connect(home) as api:
            assert api.http.headers["Authorization"] == "Bearer secret"
        with pytest.raises(Refusal, match="Set FIELDNOTE_KEY"), connect(home, "http://127.0.0.1:2"):
            pass


@pytest.mark.parametrize("url", ["localhost:8700", "http://127.0.0.1:port", "ftp://127.0.0.1"])
def test_a_mistyped_url_is_refused(home, url):
    with pytest.raises(Refusal, match="not a URL"), connect(home, url, "key"):
        pass


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "events.jsonl"
    path.write_text("old")
    with pytest.raises(UnicodeError), replacing(path) as file:
        file.writelines(["new", "\ud800"])
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_log_keeps_its_newest_output_within_two_files(tmp_path):
    for letter in b"abcdefg":
        children.append_to_log(tmp_path / "core.log", bytes([letter]) * (children.LOG_BYTES // 2))
    kept = {log.name: set(log.read_text()) for log in tmp_path.iterdir()}
    assert kept == {"core.log.1": {"e", "f"}, "core.log": {"g"}}


def test_the_pause_before_a_restart_doubles_up_to_a_limit():
    assert [children.back_off_s(failures) for failures in (1, 2, 3, 5000)] == [0.25, 0.5, 1, 30]


async def test_a_download_is_redone_after_a_failure_and_then_shared(tmp_path):
    attempts = []

    async def install(folder):
        attempts.append(folder)
        folder.mkdir()
        await asyncio.sleep(0.01)
        if len(attempts) == 1:
            raise Refusal("cut off")

    with pytest.raises(Refusal):
        await Cache(tmp_path).fetched("tool", "a tool", install)
    await asyncio.gather(*(Cache(tmp_path).fetched("tool", "a tool", install) for _ in range(3)))
    assert len(attempts) == 2


@pytest.mark.skipif(os.geteuid() != 0, reason="only root hands Postgres to another account")
async def test_root_is_told_when_the_cache_is_closed_to_postgres(tmp_path):
    (tmp_path / "postgres-18").mkdir()
    (tmp_path / "postgres-18/.complete").touch()
    with pytest.raises(Refusal, match="cannot enter"):
        await postgres.fetch(Cache(tmp_path))
