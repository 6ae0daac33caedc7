"""A real S3 server, SeaweedFS, on loopback and behind a key."""

import json
import secrets
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from fieldnote.cli.stack.processes import LOOPBACK, Command, free_port
from tests.integration.servers import conda_program

_PARTS = "master", "volume", "filer", "s3"
_BUCKET = "fieldnote"
_START_S = 300


class S3Server:
    """It keeps its objects and its ports from one `start` to the next.

    It answers within seconds, but holds writes back until it is 15 s old. So start it early.
    """

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self.ports = {
            f"{part}.{kind}": free_port() for part in _PARTS for kind in ("port", "port.grpc")
        }
        self.endpoint = f"http://{LOOPBACK}:{self.ports['s3.port']}"
        self.key_id, self.secret = secrets.token_hex(10), secrets.token_hex(20)
        self.environment = self._environment(_BUCKET)
        identity = {
            "name": "fieldnote",
            "credentials": [{"accessKey": self.key_id, "secretKey": self.secret}],
            "actions": ["Read", "Write", "List"],
        }
        (folder / "identities.json").write_text(json.dumps({"identities": [identity]}))

    def new_prefix(self):
        """The variables of an empty store."""
        return self._environment(f"{_BUCKET}/{secrets.token_hex(6)}")

    def start(self):
        command, log = self._command(), self._folder / "seaweedfs.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                command.arguments, stdout=output, stderr=output, **command.options()
            )
        deadline = time.monotonic() + _START_S
        with httpx.Client(trust_env=False) as client:
            while not self._is_ready(client):
                assert self._process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)

    def stop(self):
        """At once, as a crash would. Asked politely, it takes many seconds."""
        self._process.kill()
        self._process.wait()
        for part in _PARTS:  # No option moves these.
            port = self.ports[f"{part}.port.grpc"]
            Path(f"/tmp/seaweedfs-{part}-grpc-{port}.sock").unlink(missing_ok=True)

    kill = stop

    @property
    def pid(self):
        return self._process.pid

    @contextmanager
    def stalled(self):
        """Connections are accepted, and nothing is answered."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def _environment(self, path):
        return {
            "FIELDNOTE_S3_URL": f"{self.endpoint}/{path}",
            "FIELDNOTE_S3_KEY_ID": self.key_id,
            "FIELDNOTE_S3_SECRET": self.secret,
            "FIELDNOTE_S3_REGION": "us-east-1",
        }

    def _command(self):
        options = self.ports | {
            "dir": ".",
            "ip": LOOPBACK,
            "ip.bind": LOOPBACK,
            "master.peers": "none",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 1024,
            "volume.max": 64,
            "volume.minFreeSpace": "10MiB",
            "filer.localSocket": "filer.sock",
            "s3": "true",
            "s3.config": "identities.json",
            "s3.iam": "false",
            "s3.localSocket": "s3.sock",
            "s3.port.iceberg": 0,
        }
        flags = [f"-{name}={value}" for name, value in options.items()]
        arguments = [weed(), "-logtostderr", "server", *flags]
        # One volume at a time, in place of seven.
        environment = {"HOME": str(self._folder), "WEED_MASTER_VOLUME_GROWTH_COPY_1": "1"}
        return Command("seaweedfs", arguments, environment, self._folder)

    def _is_ready(self, client):
        """A file stored through the filer makes the bucket, and proves that a volume takes it."""
        probe = f"http://{LOOPBACK}:{self.ports['filer.port']}/buckets/{_BUCKET}/ready"
        try:
            return (
                client.get(f"{self.endpoint}/healthz").is_success
                and client.put(probe, content=b"ready").is_success
                and client.delete(probe).is_success
            )
        except httpx.TransportError:
            return False


def weed():
    return conda_program("seaweedfs", "4").with_name("weed")
