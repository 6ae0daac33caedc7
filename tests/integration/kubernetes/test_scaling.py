"""The workers and three NATS servers run as the manifests say, and are asked what KEDA asks."""

import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx

from fieldnote.cli.stack import nats
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import LOOPBACK, free_port
from fieldnote.common.contracts.messages import Event, Message
from fieldnote.common.runtime.bus import delivery_subject
from tests.integration.kubernetes.cluster import started
from tests.integration.servers import blocking
from tests.integration.stack import FIELDNOTE, isolated_environment, wait_for
from tests.services import SERVICES

NODES = range(3)
HTTP = httpx.Client(trust_env=False, timeout=60, headers={"Connection": "close"})


def get(port, path):
    try:
        response = HTTP.get(f"http://{LOOPBACK}:{port}{path}")
    except httpx.TransportError:
        return None
    return response if response.is_success else None


def probed(container, port):
    probes = ("startupProbe", "readinessProbe", "livenessProbe")
    return all(get(port, container[probe]["httpGet"]["path"]) for probe in probes)


def start_nats(manifests, ports, moved, folder, exits):
    program = blocking(nats.fetch(Cache(default_folder())))
    [volume] = manifests.pods["nats"]["spec"]["volumes"]
    config = manifests.data(volume["configMap"]["name"])["nats.conf"]
    for node in NODES:
        own = moved(config.replace("0.0.0.0", f"nats-{node}.nats"))
        (path := folder / f"{node}.conf").write_text(own.replace("/data", f"{folder}/{node}"))
        variables = {name: moved(v) for name, v in manifests.environment("nats", node).items()}
        exits.enter_context(started(f"nats-{node}", [program, "-c", path], variables, folder))
    container = manifests.container("nats")
    wait_for(lambda: all(probed(container, ports[node, 8222]) for node in NODES), 300)


def start_workers(manifests, names, moved, database_url, folder, exits):
    wanted = manifests.environment("imagery")
    variables = isolated_environment(
        FIELDNOTE_DATABASE_URL=database_url,
        FIELDNOTE_NATS_URL=moved(wanted["FIELDNOTE_NATS_URL"]),
        FIELDNOTE_NATS_REPLICAS=wanted["FIELDNOTE_NATS_REPLICAS"],
        FIELDNOTE_OBJECTS=str(folder / "objects"),
        FIELDNOTE_METRICS_PORT=str(port := free_port()),
    )
    lives = exits.enter_context(
        started("workers", [*FIELDNOTE, "serve", *names], variables, folder)
    )
    wait_for(lambda: lives() and probed(manifests.container("imagery"), port), 600)


def queue_as_its_leader_sees_it(trigger, ports):
    for node in NODES:
        report = get(ports[node, 8222], f"/jsz?acc={trigger['account']}&consumers=true&config=true")
        for account in report.json().get("account_details", ()):
            for stream in account.get("stream_detail", ()):
                for queue in stream.get("consumer_detail", ()):
                    found = account["name"], stream["name"], queue["name"]
                    meant = trigger["account"], trigger["stream"], trigger["consumer"]
                    if found == meant and queue["cluster"].get("leader") == f"nats-{node}":
                        return queue
    return None


def test_each_queue_of_a_workers_jobs_has_a_trigger(manifests, database_url, tmp_path):
    ports = {(node, port): free_port() for node in NODES for port in (4222, 6222, 8222)}

    def moved(text):
        def to_loopback(address):
            return f"{LOOPBACK}:{ports[int(address[1]), int(address[2])]}"

        return re.sub(r"nats-(\d)\.nats:(\d+)", to_loopback, text)

    scaled = {name: each["spec"] for name, each in manifests.of("ScaledObject").items()}
    assert scaled.keys() == {"imagery", "inference", "analyst"}
    with ExitStack() as exits:
        start_nats(manifests, ports, moved, tmp_path, exits)
        start_workers(manifests, scaled, moved, database_url, tmp_path, exits)
        for name, spec in scaled.items():
            service, triggers = SERVICES[name], [each["metadata"] for each in spec["triggers"]]
            queues = [wait_for(lambda t=t: queue_as_its_leader_sees_it(t, ports)) for t in triggers]
            jobs = [kind for kind in service.jobs if issubclass(Message.registry[kind], Event)]
            assert sorted(queue["config"]["filter_subject"] for queue in queues) == sorted(
                delivery_subject(name, kind) for kind in jobs
            )
            assert {trigger["lagThreshold"] for trigger in triggers} == {str(service.job_workers)}
            assert spec["scaleTargetRef"]["name"] == name
            assert "replicas" not in manifests.of("Deployment")[name]["spec"]
            endpoint = urlsplit(f"//{triggers[0]['natsServerMonitoringEndpoint']}")
            assert (endpoint.hostname, endpoint.port) == ("nats.fieldnote.svc", 8222)

        # With no addresses advertised, KEDA reaches each server by its name in the routes.
        server = get(ports[0, 8222], "/varz").json()
        assert "connect_urls" not in server
        assert len(server["cluster"]["urls"]) == len(NODES)
        assert server["auth_required"]
