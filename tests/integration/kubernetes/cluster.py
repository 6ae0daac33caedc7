"""A real kube-apiserver and its etcd, on loopback. They judge manifests, and run no pod."""

import json
import secrets
import subprocess
from contextlib import contextmanager
from pathlib import Path

import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from fieldnote.cli.stack import conda
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import LOOPBACK, Command, free_port
from tests.integration.servers import blocking
from tests.integration.stack import wait_for

_START_S = 600


@contextmanager
def started(name, arguments, environment, folder):
    """Yields a function that fails, with the log, if the program has ended."""
    log, command = folder / f"{name}.log", Command(name, arguments, environment, folder)
    with log.open("wb") as output:
        process = subprocess.Popen(arguments, stdout=output, stderr=output, **command.options())

    def is_alive():
        assert process.poll() is None, log.read_text()[-4000:]
        return True

    try:
        yield is_alive
    finally:
        process.kill()
        process.wait()


class Cluster:
    def __init__(self, folder: Path):
        cache = Cache(default_folder())
        self._programs = blocking(cache.fetched("kubernetes-1.34", "Kubernetes", _install)) / "bin"
        self._folder, self._port, self._token = folder, free_port(), secrets.token_hex()
        server = {
            "server": f"https://{LOOPBACK}:{self._port}",
            "certificate-authority": str(folder / "apiserver.crt"),
        }
        config = {
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "test", "user": {"token": self._token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        (folder / "kubeconfig").write_text(json.dumps(config))

    def kubectl(self, *arguments, objects=()):
        """It inherits no variable and no home, so it knows of no other cluster."""
        return subprocess.run(
            [self._programs / "kubectl", "--kubeconfig", self._folder / "kubeconfig", *arguments],
            env={"HOME": str(self._folder)},
            input=yaml.safe_dump_all(objects),
            capture_output=True,
            text=True,
        )

    @contextmanager
    def running(self):
        folder = self._folder
        clients, peers = (f"http://{LOOPBACK}:{free_port()}" for _ in range(2))
        key = ec.generate_private_key(ec.SECP256R1()).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.TraditionalOpenSSL,
            serialization.NoEncryption(),
        )
        (folder / "accounts.key").write_bytes(key)
        (folder / "tokens.csv").write_text(f"{self._token},test,test,system:masters\n")
        etcd = {
            "data-dir": "etcd",
            "listen-client-urls": clients,
            "advertise-client-urls": clients,
            "listen-peer-urls": peers,
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
        }
        api = {
            "etcd-servers": clients,
            "bind-address": LOOPBACK,
            "advertise-address": LOOPBACK,
            "secure-port": self._port,
            "endpoint-reconciler-type": "none",
            "cert-dir": ".",
            "token-auth-file": "tokens.csv",
            "authorization-mode": "RBAC",
            "service-account-issuer": "https://cluster.invalid",
            "service-account-key-file": "accounts.key",
            "service-account-signing-key-file": "accounts.key",
            "service-cluster-ip-range": "10.96.0.0/24",
        }
        with self._started("etcd", etcd) as etcd_lives:
            wait_for(lambda: etcd_lives() and self._etcd_answers(clients), _START_S)
            with self._started("kube-apiserver", api) as api_lives:
                wait_for(lambda: api_lives() and self._is_ready(), _START_S)
                yield self

    def _started(self, program, options):
        flags = [f"--{name}={value}" for name, value in options.items()]
        return started(program, [self._programs / program, *flags], {}, self._folder)

    def _etcd_answers(self, url):
        asking = [self._programs / "etcdctl", f"--endpoints={url}", "endpoint", "health"]
        return subprocess.run(asking, env={}, capture_output=True).returncode == 0

    def _is_ready(self):
        return self.kubectl("get", "--raw", "/readyz").returncode == 0


async def _install(prefix):
    await conda.install(prefix, "kubernetes-server 1.34.*", "kubernetes-client 1.34.*", "etcd")
