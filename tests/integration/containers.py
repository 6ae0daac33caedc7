"""The compose file's Postgres and NATS images under testcontainers, where there is an engine."""

import os
import secrets
from pathlib import Path

import yaml
from testcontainers.core.container import DockerContainer
from testcontainers.core.docker_client import get_docker_host
from testcontainers.core.utils import inside_container

from fieldnote.cli.stack import nats, postgres
from fieldnote.cli.stack.processes import LOOPBACK, free_port
from tests.integration.servers import PostgresServer, blocking
from tests.integration.stack import wait_for

_COMPOSE_FILE = Path(__file__).parents[2] / "deploy/compose.yaml"


def uses_containers():
    """Judged without connecting. Only an engine on this machine publishes to our loopback."""
    if chosen := os.environ.get("FIELDNOTE_TEST_SERVERS"):
        assert chosen in ("embedded", "containers"), "FIELDNOTE_TEST_SERVERS=embedded|containers"
        return chosen == "containers"
    scheme, _, socket = (get_docker_host() or "unix:///var/run/docker.sock").partition("://")
    return scheme == "unix" and os.access(socket, os.W_OK) and not inside_container()


class _Container:
    """It keeps its port and its data through a `kill`."""

    def __init__(self, server, service, port, **options):
        self._server = server
        image = yaml.safe_load(_COMPOSE_FILE.read_text())["services"][service]["image"]
        self._container = DockerContainer(image, **options)
        # `with_bind_ports` takes no address, and a port left to the engine changes at each start.
        self._container.ports[f"{port}/tcp"] = (LOOPBACK, server.port)
        self._created = None

    def start(self):
        if self._created:
            self._created.start()
        else:
            self._created = self._container.start().get_wrapped_container()
        wait_for(lambda: blocking(self._server.is_ready()), 300)

    def kill(self):
        self._created.kill()
        self._created.wait()

    def remove(self):
        self._container.stop()
        self._created = None


class PostgresContainer(_Container):
    def __init__(self):
        server = postgres.Postgres(None, None, free_port(), secrets.token_hex())
        super().__init__(server, "postgres", 5432, env={"POSTGRES_PASSWORD": server.password})

    new_database = PostgresServer.new_database


class NatsContainer(_Container):
    def __init__(self):
        server = nats.Nats(None, None, free_port(), secrets.token_hex())
        command = ["nats-server", "--js", "--user=fieldnote", f"--pass={server.password}"]
        super().__init__(server, "nats-1", 4222, command=command)
        self.url = server.url

    lose_store = _Container.remove
