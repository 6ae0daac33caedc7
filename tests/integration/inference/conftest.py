"""The services of an analysis under `fieldnote serve`, with two replicas of inference."""

import subprocess
from contextlib import contextmanager

import httpx
import pytest

from fieldnote.cli.stack.processes import free_port
from tests.integration.product.using import ok
from tests.integration.servers import NatsServer
from tests.integration.stack import FIELDNOTE, isolated_environment, wait_for
from tests.own_models import parts_of, ship_model


class Cluster:
    def __init__(self, folder, database_url, nats_url):
        self.folder, self.database_url = folder, database_url
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        self.processes = []
        self._environment = isolated_environment(
            FIELDNOTE_DATABASE_URL=database_url,
            FIELDNOTE_NATS_URL=nats_url,
            FIELDNOTE_OBJECTS=str(folder / "objects"),
            FIELDNOTE_ADMIN_KEY_FILE=str(folder / "admin.key"),
            FIELDNOTE_PORT=str(port),
            FIELDNOTE_POOL_SIZE="20",
            FIELDNOTE_RETRY_DELAY_S="0.02",
        )

    def serve(self, *groups):
        """A process for each group of services. Returns once they all consume."""
        logs = [self.folder / f"{number}.log" for number in range(len(groups))]
        for services, log in zip(groups, logs, strict=True):
            with log.open("wb") as output:
                options = {"env": self._environment, "stdout": output, "stderr": output}
                self.processes.append(subprocess.Popen([*FIELDNOTE, "serve", *services], **options))

        def all_serve():
            printed = [log.read_text() for log in logs]
            assert all(process.poll() is None for process in self.processes), printed
            return all('"serving"' in each for each in printed)

        wait_for(all_serve, 300)

    @contextmanager
    def client(self):
        wait_for((self.folder / "admin.key").exists)
        headers = {"Authorization": f"Bearer {(self.folder / 'admin.key').read_text().strip()}"}
        transport = httpx.HTTPTransport(retries=5)
        with httpx.Client(
            base_url=self.url, headers=headers, timeout=120, transport=transport, trust_env=False
        ) as client:
            yield client


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres_server):
    nats = NatsServer(tmp_path_factory.mktemp("nats"))
    nats.start()
    cluster = Cluster(tmp_path_factory.mktemp("cluster"), postgres_server.new_database(), nats.url)
    try:
        cluster.serve(["gateway", "router", "imagery", "explainer"], ["inference"], ["inference"])
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()
        nats.kill()


@pytest.fixture(scope="module")
def admin(cluster):
    with cluster.client() as client:
        ships = ship_model(cluster.folder / "ships", "segmentation")
        ok(client.post("/v1/models", files=parts_of(ships)))
        yield client
