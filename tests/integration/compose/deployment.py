"""What compose.yaml describes, with a process in place of each container.

Each has a loopback address and a folder of its own. Commands, variables, mounted files and health
checks are the committed ones, with only their hosts, ports and paths replaced.
"""

import os
import re
import ssl
import subprocess
import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from itertools import count
from pathlib import Path

import httpx

from fieldnote.cli.stack import nats, postgres
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import LOOPBACK, Command, answers, free_port, last_lines
from tests.integration.compose.names import NameServer
from tests.integration.compose.project import ROOT, Project
from tests.integration.s3 import weed
from tests.integration.servers import blocking, conda_program
from tests.integration.stack import FIELDNOTE, isolated_environment, wait_for

_SEAWEEDFS_PORTS = (8333, 9333, 9334, 9335, 18333, 19333, 19334, 19335)
_PORTS = (80, 443, 3000, 3443, 4222, 5432, 6222, 8222, 8700, 8888, 9700, *_SEAWEEDFS_PORTS)
_NOT_RUN = ("prometheus", "grafana")
_START_S = 3000
_DOMAIN = "127.0.1.1"


@dataclass
class Container:
    name: str
    address: str
    folder: Path
    process: subprocess.Popen | None = None

    @property
    def log(self):
        return self.folder / "log"

    def kill(self):
        self.process.kill()
        self.process.wait()


class Deployment(ExitStack):
    def __init__(self, folder, replicas):
        super().__init__()
        self.ports = {port: free_port() for port in _PORTS}
        project = Project(folder)
        project.configure(_DOMAIN).check_returncode()
        self.variables = project.variables
        services = project.services(
            COMPOSE_PROFILES="cpu,admin", REPLICAS=str(replicas), HTTPS_PORT="443"
        )
        self.services = {name: each for name, each in services.items() if name not in _NOT_RUN}

        fixed = {"front": _DOMAIN, "postgres": LOOPBACK}
        addresses = (f"127.0.2.{number}" for number in count(1))
        self.containers = {
            name: [
                Container(name, fixed.get(name) or next(addresses), folder / f"{name}.{number}")
                for number in range(service.get("scale", 1))
            ]
            for name, service in services.items()
        }
        for name, service in services.items():
            if host := service.get("network_mode", "").removeprefix("service:"):
                self.containers[name][0].address = self.containers[host][0].address
        # It goes on listing a dead replica, as the front end's cache would for a while.
        gateways = [each.address for each in self.containers["gateway"]]
        self._names = self.enter_context(NameServer({"gateway": gateways}))
        self.url = self.setting("gateway", "FIELDNOTE_PUBLIC_URL")

    def up(self):
        """As `docker compose up --wait`."""
        needs = {name: each.get("depends_on", {}) for name, each in self.services.items()}
        del needs["admin"]
        for name in TopologicalSorter(needs).static_order():
            for other, need in needs[name].items():
                [container] = self.containers[other]
                if need["condition"] == "service_healthy":
                    self.wait_until_healthy(container)
                elif need["condition"] == "service_completed_successfully":
                    assert container.process.wait() == 0, container.log.read_text()
            for container in self.containers[name]:
                self.start(container)
        for name, service in self.services.items():
            for container in self.containers[name] if "healthcheck" in service else ():
                self.wait_until_healthy(container)

    def start(self, container):
        container.folder.mkdir(exist_ok=True)
        is_postgres = container.name == "postgres"
        command = self._postgres(container) if is_postgres else self._command(container)
        with container.log.open("ab") as log:
            container.process = subprocess.Popen(
                command.arguments, stdout=log, stderr=log, **command.options()
            )
        self.callback(_stop, container.process, command.orphan_signal)
        if is_postgres:
            self._run_init_script(container)

    def run(self, name, *arguments):
        """As `docker compose run`. It returns what was printed."""
        [container] = self.containers[name]
        container.folder.mkdir(exist_ok=True)
        command = self._command(container)
        done = subprocess.run(
            [*command.arguments, *arguments], capture_output=True, text=True, **command.options()
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def wait_until_healthy(self, container):
        _, program, *arguments = self.services[container.name]["healthcheck"]["test"]
        arguments = [self._local(container, each) for each in arguments]

        def is_healthy():
            time.sleep(0.2)  # A check costs the service more than it costs us.
            assert container.process.poll() is None, last_lines(container.log.read_text())
            if program == "wget":
                return blocking(answers(arguments[-1]))
            return not subprocess.run(
                [_program(program), *arguments], capture_output=True
            ).returncode

        wait_for(is_healthy, _START_S)

    def client(self, key=None, **options):
        """Through the front end, trusting only the authority that it made for itself."""
        root = self.containers["front"][0].folder / "data/caddy/pki/authorities/local/root.crt"
        return httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            verify=ssl.create_default_context(cafile=root),
            timeout=300,
            trust_env=False,
            **options,
        )

    def setting(self, service, name):
        return self._environment(self.containers[service][0])[name]

    def _command(self, container):
        service = self.services[container.name]
        for mount in service["volumes"]:
            self._mount(container, mount)
        words = (service["entrypoint"] or _entrypoint(service)) + (service["command"] or [])
        program, *arguments = (self._local(container, word) for word in words)
        start = FIELDNOTE if program == "fieldnote" else [_program(program)]
        environment = self._environment(container)
        return Command(container.name, [*start, *arguments], environment, container.folder)

    def _environment(self, container):
        service = self.services[container.name]
        is_ours = service["image"].startswith("fieldnote:")
        variables = (_image_variables() if is_ours else {}) | service.get("environment", {})
        local = {name: self._local(container, value) for name, value in variables.items()}
        if not is_ours:
            path = f"{_program('weed').parent}{os.pathsep}{os.defpath}"
            return {"HOME": str(container.folder), "PATH": path} | local
        # What is downloaded or compiled once is kept from one run of the tests to the next.
        cache = default_folder()
        return isolated_environment(**local) | {
            "PATH": os.environ["PATH"],
            "FIELDNOTE_CACHE": str(cache),
            "FIELDNOTE_MODELS": str(cache / "models"),
            "NUMBA_CACHE_DIR": str(cache / "numba"),
        }

    def _mount(self, container, mount):
        target = Path(self._local(container, mount["target"]))
        if mount["type"] == "volume":
            target.mkdir(parents=True, exist_ok=True)
            return
        source = Path(mount["source"])
        for file in source.iterdir() if source.is_dir() else [source]:
            copy = target / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            text = self._local(container, file.read_text())
            copy.write_text(
                re.sub("dynamic a .*", rf"\g<0>\nresolvers {self._names.address}", text)
            )

    def _local(self, container, text):
        """`text` as it must read outside the container."""
        mounts = "|".join(re.escape(m["target"]) for m in self.services[container.name]["volumes"])
        hosts, ports = "|".join(self.containers), "|".join(map(str, self.ports))

        def replacement(found):
            if found["host"]:
                return self.containers[found["host"]][0].address
            if found["port"]:
                return str(self.ports[int(found["port"])])
            return f"{container.folder}{found['path']}" if found["path"] else container.address

        # A host needs a whole port after it: `hindsight:` may also be a user, before a password.
        pattern = (
            rf"\b(?P<host>{hosts})(?=:\d{{1,5}}\b)|\b(?P<port>{ports})\b"
            rf"|(?<![\w/])(?P<path>{mounts})\b|\b0\.0\.0\.0\b|\b127\.0\.0\.1\b"
        )
        return re.sub(pattern, replacement, text)

    def _postgres(self, container):
        """In place of the image's entrypoint, which also calls initdb and leaves root."""
        password = self.setting("postgres", "POSTGRES_PASSWORD")
        programs = _program("postgres").parent
        server = postgres.Postgres(programs, container.folder / "data", self.ports[5432], password)
        blocking(server.prepare())
        command = server.command()
        options = self.services["postgres"]["command"][1:]
        return replace(command, arguments=[*command.arguments, *options])

    def _run_init_script(self, container):
        self.wait_until_healthy(container)
        [script] = (
            m["source"] for m in self.services["postgres"]["volumes"] if m["type"] == "bind"
        )
        environment = self._environment(container)
        environment["PGPASSWORD"] = environment["POSTGRES_PASSWORD"]
        url = f"postgresql://postgres@{container.address}:{self.ports[5432]}"
        psql = [_program("psql"), "--quiet", "--set=ON_ERROR_STOP=1", f"--file={script}", url]
        subprocess.run(psql, env=environment, check=True)


def _image_variables():
    """Those that the Dockerfile gives all of our images."""
    base = re.search(
        r" AS base\n.*?^ENV (.*?[^\\])$", (ROOT / "Dockerfile").read_text(), re.S | re.M
    )
    return dict(re.findall(r"(\w+)=(\S+)", base[1]))


def _entrypoint(service):
    """The other images run their command as it stands."""
    repository = service["image"].partition(":")[0]
    return {"fieldnote": ["fieldnote"], "chrislusf/seaweedfs": ["weed"]}.get(repository, [])


def _program(name):
    cache = Cache(default_folder())
    match name:
        case "caddy":
            return conda_program("caddy", "2")
        case "weed":
            return weed()
        case "nats-server":
            return blocking(nats.fetch(cache))
        case "postgres" | "psql" | "pg_isready":
            return blocking(postgres.fetch(cache)) / name
    return name


def _stop(process, signal):
    process.send_signal(signal)
    process.wait()
