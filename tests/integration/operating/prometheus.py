"""Debian's Prometheus, on loopback, with the configuration that is deployed."""

import math
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx
import yaml

from fieldnote.cli.stack import debian
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import Command, answers, free_port
from tests.integration.servers import blocking
from tests.integration.stack import wait_for

DEPLOY = Path(__file__).parents[3] / "deploy"
CONFIGURATION = DEPLOY / "prometheus/prometheus.yml"


def program(name):
    async def install(prefix):
        await debian.unpack(await debian.mirror(), name, prefix, f"usr/bin/{name}")

    return blocking(Cache(default_folder()).fetched(name, name, install)) / "bin" / name


@contextmanager
def scraping(folder, addresses):
    """Yields a function that asks a query. `addresses` stand in for the answers of DNS."""
    configuration = yaml.safe_load(CONFIGURATION.read_text())
    configuration["global"]["scrape_interval"] = f"{_interval_s(addresses)}s"
    configuration["global"]["scrape_timeout"] = configuration["global"]["scrape_interval"]
    configuration["rule_files"] = [
        str(CONFIGURATION.parent / name) for name in configuration["rule_files"]
    ]
    (job,) = configuration["scrape_configs"]
    del job["dns_sd_configs"]
    job["static_configs"] = [{"targets": addresses, "labels": {"__meta_dns_name": "gateway"}}]
    (folder / "prometheus.yml").write_text(yaml.safe_dump(configuration))

    address = f"127.0.0.1:{free_port()}"
    arguments = [program("prometheus"), f"--web.listen-address={address}"]
    arguments += ["--config.file=prometheus.yml", "--storage.tsdb.path=data"]
    server = subprocess.Popen(arguments, **Command("prometheus", (), folder=folder).options())
    try:
        wait_for(lambda: blocking(answers(f"http://{address}/-/ready")), 300)
        with httpx.Client(base_url=f"http://{address}", trust_env=False, timeout=300) as http:
            yield partial(_ask, http)
    finally:
        server.kill()
        server.wait()


def _interval_s(addresses):
    """A scrape must end within it, however busy the machine."""
    scrapes = (httpx.get(f"http://{at}/metrics", trust_env=False, timeout=300) for at in addresses)
    return 1 + math.ceil(3 * max(scrape.elapsed.total_seconds() for scrape in scrapes))


def _ask(http, query):
    reply = http.post("/api/v1/query", data={"query": query}).json()
    assert reply["status"] == "success", (query, reply)
    return [(each["metric"], float(each["value"][1])) for each in reply["data"]["result"]]
