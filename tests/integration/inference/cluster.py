"""Services under `fieldnote serve`, which cost less than a whole stack and can have replicas."""

import subprocess

import httpx

from fieldnote.cli.stack.cache import default_folder
from fieldnote.cli.stack.processes import free_port
from tests.integration.stack import FIELDNOTE, isolated_environment, wait_for


class Cluster:
    def __init__(self, folder, database_url, nats_url, **variables):
        self.folder, self.database_url = folder, database_url
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        self.processes = []
        self._environment = isolated_environment(
            FIELDNOTE_DATABASE_URL=database_url,
            FIELDNOTE_NATS_URL=nats_url,
            FIELDNOTE_OBJECTS=str(folder / "objects"),
            FIELDNOTE_MODELS=str(default_folder() / "models"),
            FIELDNOTE_ADMIN_KEY_FILE=str(folder / "admin.key"),
            FIELDNOTE_PORT=str(port),
            FIELDNOTE_POOL_SIZE="20",
            FIELDNOTE_RETRY_DELAY_S="0.02",
            **variables,
        )

    def serve(self, *groups):
        """A process for each group of services. Returns once they all consume."""
        logs = [self.folder / f"{number}.log" for number in range(len(groups))]
        for services, log in zip(groups, logs, strict=True):
            with log.open("wb") as output:
                environment = self._environment.copy()
                if "FIELDNOTE_S3_URL" in environment:  # Then they share no folder.
                    environment["FIELDNOTE_OBJECTS"] += f"-{log.stem}"
                options = {"env": environment, "stdout": output, "stderr": output}
                self.processes.append(subprocess.Popen([*FIELDNOTE, "serve", *services], **options))

        def all_serve():
            printed = [log.read_text() for log in logs]
            assert all(process.poll() is None for process in self.processes), printed
            return all('"serving"' in each for each in printed)

        wait_for(all_serve, 600)
        wait_for((self.folder / "admin.key").exists)

    def client(self):
        """The admin's."""
        headers = {"Authorization": f"Bearer {(self.folder / 'admin.key').read_text().strip()}"}
        transport = httpx.HTTPTransport(retries=5)
        return httpx.Client(
            base_url=self.url, headers=headers, timeout=120, transport=transport, trust_env=False
        )

    def kill(self):
        for process in self.processes:
            process.kill()
            process.wait()
