import json
import os
import signal
import socket
import stat
from contextlib import suppress

import httpx
import psutil
import pytest

from fieldnote.cli.stack.cache import default_folder
from tests.integration.stack import Stack, wait_for


def descendants(stack):
    return psutil.Process(stack.process.pid).children(recursive=True)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def open_conversation(stack):
    with stack.client() as client:
        response = client.post("/v1/conversations")
    return response.json()["id"] if response.is_success else None


def remembers(stack, conversation):
    with stack.client() as client:
        return client.get(f"/v1/conversations/{conversation}").is_success


def test_every_server_listens_on_loopback_alone(stack):
    listeners = [
        connection.laddr
        for child in psutil.Process(stack.process.pid).children()
        for connection in child.net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert [address.ip for address in listeners] == ["127.0.0.1"] * 4


def test_hindsight_wants_its_key(stack):
    banks = f"{stack.hindsight_url}/v1/default/banks"
    key = {"Authorization": f"Bearer {stack.hindsight_key}"}
    assert httpx.get(banks, trust_env=False).status_code == 401
    assert httpx.get(banks, headers=key, trust_env=False).status_code == 200


def test_no_secret_is_on_a_command_line_or_in_a_log(stack):
    secrets = [*json.loads((stack.home / "secrets.json").read_text()).values()]
    secrets.append((stack.home / "admin.key").read_text().strip())
    public = [log.read_text() for log in [stack.output, *stack.home.glob("logs/*")]]
    public += [" ".join(child.cmdline()) for child in psutil.Process(stack.process.pid).children()]
    assert not [secret for secret in secrets if secret in "".join(public)]
    assert stat.S_IMODE((stack.home / "admin.key").stat().st_mode) == 0o600


@pytest.mark.parametrize("child", ["imagery", "inference"])
def test_heavy_work_runs_at_lower_priority(stack, child):
    assert psutil.Process(stack.pid(child)).nice() > psutil.Process(stack.pid("core")).nice()


def test_a_second_up_on_one_home_is_refused_and_harms_nothing(stack):
    result = stack.run("up", "--port", 0)
    assert result.returncode == 1
    assert "already running" in result.stderr
    assert stack.run("regions", "list").returncode == 0


def test_a_busy_port_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        result = Stack(tmp_path / "home").run("up", "--port", port)
    assert result.returncode == 1
    assert f"port {port}: address already in use" in result.stderr


def test_a_bad_setting_ends_the_start_with_its_name(tmp_path):
    result = Stack(tmp_path / "home", {"FIELDNOTE_POOL_SIZE": "many"}).run("up", "--port", 0)
    assert result.returncode == 1
    assert "FIELDNOTE_POOL_SIZE" in result.stderr


def test_an_outside_server_that_does_not_answer_is_named_without_its_password(
    tmp_path, nats_server
):
    nats_server.kill()
    stack = Stack(tmp_path / "home", {"FIELDNOTE_NATS_URL": nats_server.url})
    result = stack.run("up", "--port", 0)
    assert result.returncode == 1
    assert "FIELDNOTE_NATS_URL" in result.stderr
    assert httpx.URL(nats_server.url).password not in result.stderr


@pytest.mark.parametrize("child", ["postgres", "nats", "core", "imagery"])
def test_a_child_that_dies_is_started_again(own_stack, child):
    conversation = open_conversation(own_stack)
    first = own_stack.pid(child)
    os.kill(first, signal.SIGKILL)
    wait_for(lambda: own_stack.pid(child) != first and own_stack.readiness(), 180)
    wait_for(lambda: open_conversation(own_stack))
    assert remembers(own_stack, conversation)


def test_killing_the_supervisor_leaves_no_orphan_and_loses_nothing(own_stack):
    conversation = open_conversation(own_stack)
    children = descendants(own_stack)
    own_stack.process.kill()
    own_stack.process.wait()
    own_stack.start(httpx.URL(own_stack.url).port)
    assert not list(filter(is_alive, children))
    assert remembers(own_stack, conversation)


def test_a_stale_pid_file_and_scratch_files_do_not_survive_a_start(own_stack):
    children = descendants(own_stack)
    assert own_stack.stop() == 0
    assert not list(filter(is_alive, children))
    (own_stack.home / "postgres/postmaster.pid").write_text("half writ")
    litter = own_stack.home / "objects/scratch/upload"
    litter.mkdir(parents=True)
    own_stack.start()
    assert not litter.exists()


def test_outside_servers_replace_all_three(tmp_path, database_url, nats_server, borrowed_hindsight):
    outside = {"FIELDNOTE_DATABASE_URL": database_url, "FIELDNOTE_NATS_URL": nats_server.url}
    with Stack(tmp_path / "home", outside | borrowed_hindsight) as stack:
        stack.wait_for_hindsight()
        assert open_conversation(stack)
        assert {log.stem for log in stack.home.glob("logs/*")} <= {"core", "imagery", "inference"}
        stack.process.send_signal(signal.SIGINT)
        assert stack.process.wait() == 0


@pytest.mark.usefixtures("stack")
def test_all_else_works_when_hindsight_cannot_be_fetched(tmp_path):
    cache = tmp_path / "cache"
    cache.mkdir()
    for entry in default_folder().iterdir():
        if not entry.name.startswith("hindsight"):
            (cache / entry.name).symlink_to(entry)
    nowhere = {"UV_OFFLINE": "1", "UV_NO_CACHE": "1"}
    with Stack(tmp_path / "home", {"FIELDNOTE_CACHE": str(cache), **nowhere}) as stack:
        wait_for(lambda: "Long-term memory is off" in stack.output.read_text())
        assert open_conversation(stack)
