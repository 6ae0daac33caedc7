"""What a release stored must open in every later one. Mend the code, never a sample."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from fieldnote.cli.stack import postgres
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import LOOPBACK
from tests.integration.backups.keeping import SAMPLES, members_of
from tests.integration.product.farming import add_plot
from tests.integration.product.using import Conversation, ok, sql
from tests.integration.servers import blocking
from tests.integration.stack import Stack, wait_for

each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)


@pytest.fixture
def no_hindsight():
    """A port of ours that refuses connections, since the real one takes long to start."""
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        yield {"FIELDNOTE_HINDSIGHT_URL": f"http://{LOOPBACK}:{closed.getsockname()[1]}"}


def as_it_was(now, then):
    """Less any field that the API has gained since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_it_was(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now


def check_answers(stack, sample):
    recorded = json.loads((sample / "answers.json").read_text())
    with stack.client(recorded["admin_key"]) as client:
        for path, answer in recorded["answers"].items():
            assert as_it_was(ok(client.get(path)), answer) == answer, path
        # A new measurement of the old files, in the unit that was asked for then.
        green = Conversation(client).say("How green was Neem Grove in September 2024?")
        assert green["status"] == "answered"
        assert "acres" in green["text"]


def test_there_is_a_sample():
    assert SAMPLES


@each_sample
def test_a_database_of_an_earlier_release_answers_as_it_did(
    sample, database_url, no_hindsight, tmp_path
):
    psql = blocking(postgres.fetch(Cache(default_folder()))) / "psql"
    loading = [psql, "-X", "-q", "-v", "ON_ERROR_STOP=1", "-f", sample / "database.sql"]
    subprocess.run([*loading, database_url], check=True, stdout=subprocess.DEVNULL)
    for name, content in members_of(sample / "backup.tar").items():
        if name.startswith("sha256/"):
            (path := tmp_path / "home/objects" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    key = json.loads((sample / "answers.json").read_text())["admin_key"]
    (tmp_path / "home/admin.key").write_text(key)
    with Stack(tmp_path / "home", no_hindsight | {"FIELDNOTE_DATABASE_URL": database_url}) as stack:
        check_answers(stack, sample)


@each_sample
def test_a_backup_of_an_earlier_release_answers_as_it_did(sample, site, no_hindsight, tmp_path):
    key = json.loads((sample / "answers.json").read_text())["admin_key"]
    stack = Stack(tmp_path / "home", no_hindsight | {"FIELDNOTE_ADMIN_KEY": key})
    stack.run("restore", sample / "backup.tar").check_returncode()
    with stack, stack.client(key) as client:
        check_answers(stack, sample)
        assert "is running in" in stack.run("restore", sample / "backup.tar").stderr
        acknowledged = back_up_while_plots_are_added(stack, client, tmp_path / "busy.tar")
    site.succeed("restore", tmp_path / "busy.tar")
    plots = {str(id_) for (id_,) in sql(site.database_url, "SELECT id FROM plots.plots")}
    logged = "SELECT count(*) FROM log.events WHERE type = 'plot.added'"
    assert plots >= acknowledged
    assert sql(site.database_url, logged) == [(len(plots),)]


def back_up_while_plots_are_added(stack, client, target):
    """Returns the ids of those that were acknowledged before it began."""
    before = {add_plot(client)["id"] for _ in range(3)}
    with ThreadPoolExecutor(1) as thread:
        backing_up = thread.submit(stack.run, "backup", target)
        numbers = count()
        wait_for(lambda: add_plot(client, name=f"P{next(numbers)}") and backing_up.done(), 600)
    assert backing_up.result().returncode == 0, backing_up.result().stderr
    return before
