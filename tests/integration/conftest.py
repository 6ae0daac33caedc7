import os
import signal
from contextlib import contextmanager

import pytest

from tests.integration.containers import NatsContainer, PostgresContainer, uses_containers
from tests.integration.servers import NatsServer, PostgresServer
from tests.integration.stack import Stack, wait_for


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("postgres")
    server = PostgresContainer() if uses_containers() else PostgresServer(folder)
    server.start()
    yield server
    server.remove()


@pytest.fixture
def database_url(postgres_server):
    return postgres_server.new_database()


@pytest.fixture
def nats_server(tmp_path_factory):
    server = NatsContainer() if uses_containers() else NatsServer(tmp_path_factory.mktemp("nats"))
    server.start()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """Shared by every test that asks for it, with Hindsight up."""
    with Stack(tmp_path_factory.mktemp("stack") / "home") as stack:
        yield stack.wait_for_hindsight()


@pytest.fixture
def paused(stack):
    """Freezes one of the stack's processes for the length of a block."""

    @contextmanager
    def pause(child):
        pid = stack.pid(child)
        os.kill(pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(pid, signal.SIGCONT)
            wait_for(lambda: stack.readiness().get("hindsight") == "up")

    return pause
