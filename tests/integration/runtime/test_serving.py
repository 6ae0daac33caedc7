"""`fieldnote serve` and `migrate`, as an orchestrator meets them."""

import secrets
import subprocess
from urllib.parse import urlsplit

import httpx
import pytest

from fieldnote.cli.stack.processes import free_port
from tests.integration.servers import PostgresServer
from tests.integration.stack import FIELDNOTE, isolated_environment, wait_for


def status(port, path, **options):
    try:
        url = f"http://127.0.0.1:{port}{path}"
        return httpx.get(url, trust_env=False, timeout=30, **options).status_code
    except httpx.TransportError:
        return None


@pytest.fixture
def serve(database_url, nats_server, tmp_path):
    """Starts a process, which then has its `port` and its `probes`."""
    processes = []

    def start(service, **settings):
        port, probes = free_port(), free_port()
        settings = {
            "database_url": database_url,
            "nats_url": f"nats://127.0.0.1:{free_port()}, {nats_server.url}",
            "objects": tmp_path / "objects",
            "port": port,
            "metrics_port": probes,
            **settings,
        }
        variables = {f"FIELDNOTE_{name.upper()}": str(value) for name, value in settings.items()}
        command = [*FIELDNOTE, "serve", service]
        process = subprocess.Popen(command, env=isolated_environment(**variables))
        process.port, process.probes = port, probes
        processes.append(process)
        return process

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_a_service_waits_for_its_servers_and_is_ready_only_with_them(serve, nats_server, tmp_path):
    postgres = PostgresServer(tmp_path)
    postgres.start()
    database_url = postgres.new_database()
    postgres.stop()
    nats_server.kill()

    patient, stopped = (serve("scheduler", database_url=database_url) for _ in range(2))
    for process in (patient, stopped):
        wait_for(lambda process=process: status(process.probes, "/healthz") == 200, 300)
    assert status(patient.probes, "/readyz") == 503
    assert status(patient.probes, "/metrics") == 200
    stopped.terminate()
    assert stopped.wait() == 0

    postgres.start()
    nats_server.start()
    wait_for(lambda: status(patient.probes, "/readyz") == 200, 300)
    postgres.stop()
    assert status(patient.probes, "/readyz") == 503
    assert status(patient.probes, "/healthz") == 200
    patient.terminate()
    assert patient.wait() == 0


def test_migrate_needs_only_the_database_and_does_not_wait_on_a_wrong_password(database_url):
    def migrate(url):
        environment = isolated_environment(FIELDNOTE_DATABASE_URL=url)
        command = [*FIELDNOTE, "migrate"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert "up to date" in migrate(database_url).stderr
    refused = migrate(database_url.replace(urlsplit(database_url).password, "wrong"))
    assert refused.returncode == 1
    assert "Postgres refused the user, password or database" in refused.stderr


def test_a_changed_admin_key_replaces_the_old_one_which_no_restart_brings_back(serve):
    old, new = secrets.token_hex(), secrets.token_hex()

    def opens_after_a_start_with(chosen):
        gateway = serve("gateway", admin_key=chosen)
        wait_for(lambda: status(gateway.port, "/healthz") == 200, 300)
        assert [status(each, "/metrics") for each in (gateway.port, gateway.probes)] == [404, 200]
        headers = ({"Authorization": f"Bearer {key}"} for key in (old, new))
        return [status(gateway.port, "/v1/users", headers=each) == 200 for each in headers]

    assert opens_after_a_start_with(old) == [True, False]
    assert opens_after_a_start_with(new) == [False, True]
    assert opens_after_a_start_with(old) == [False, True]
