"""What no API server can know: that the manifests suit this code."""

import os
import re
import stat
from importlib.resources import files
from itertools import product
from pathlib import Path
from unittest.mock import patch

import pytest

from fieldnote.cli.main import main
from fieldnote.cli.stack.hindsight import Hindsight, Installation
from fieldnote.common.runtime.settings import Settings
from tests.integration.kubernetes.manifests import DEPLOY, OVERLAYS, Peer, selects
from tests.services import SERVICES

MANUAL = (DEPLOY.parents[1] / "docs/kubernetes.md").read_text("utf-8")
SETTINGS = {f"FIELDNOTE_{name.upper()}" for name in Settings.model_fields}
OPERATORS = {"backup", "toolbox"}


def services_that_mention(pattern):
    return {
        name
        for name in SERVICES
        for source in files(f"fieldnote.{name}").rglob("*.py")
        if re.search(pattern, source.read_text("utf-8"))
    }


def test_every_variable_is_a_real_setting():
    sources = [path for path in DEPLOY.rglob("*") if path.suffix in (".yaml", ".sh")]
    named = {name for path in sources for name in re.findall(r"FIELDNOTE_\w+", path.read_text())}
    assert "FIELDNOTE_DATABASE_URL" in named
    assert named - SETTINGS == set()


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_has_valid_settings_probes_limits_and_a_budget(manifests, name):
    container = manifests.container(name)
    assert container["args"] == ["serve", name]
    with patch.dict(os.environ, manifests.environment(name), clear=True):
        settings = Settings(objects="given by the image")
    assert settings.nats_replicas == manifests.of("StatefulSet")["nats"]["spec"]["replicas"]
    assert {"startupProbe", "readinessProbe", "livenessProbe"} <= container.keys()
    assert container["resources"]["requests"].keys() >= {"cpu", "memory"}
    assert "memory" in container["resources"]["limits"]
    budgets = (each["spec"] for each in manifests.of("PodDisruptionBudget").values())
    assert sum(selects(each["selector"], manifests.peer(name).pod) for each in budgets) == 1


@pytest.mark.parametrize("pod", ["migration", "backup", "hindsight"])
def test_a_pod_runs_a_real_command(manifests, pod):
    command, *arguments = manifests.container(pod)["args"]
    main.commands[command].make_context(command, arguments)


def test_just_those_that_use_files_get_the_bucket(manifests):
    given = {pod for pod in manifests.pods if "FIELDNOTE_S3_URL" in manifests.environment(pod)}
    assert given == services_that_mention(r"\.store\b|ObjectStore") | OPERATORS


def test_just_the_needed_connections_are_allowed(manifests):
    peers = {pod: manifests.peer(pod) for pod in manifests.pods} | {
        "ingress": Peer(namespace={"fieldnote/ingress": "true"}),
        "prometheus": Peer(namespace={"fieldnote/monitoring": "true"}),
        "keda": Peer(namespace={"kubernetes.io/metadata.name": "keda"}),
        "stranger": Peer(namespace={}),
        "public": Peer(address="203.0.113.9"),
        "private": Peer(address="10.1.2.3"),
        "link-local": Peer(address="169.254.1.1"),
    }
    ports = (80, 443, 4222, 6222, 8222, 8700, 8888, 9700)
    allowed = {
        (source, target, port)
        for source, target, port in product(peers, peers, ports)
        if {source, target} & manifests.pods.keys()
        and manifests.allows(peers[source], peers[target], port)
    }
    # The router and memory only ask whether others may call out.
    online = services_that_mention(r"may_call|language_model|hf_hub") - {"router", "memory"}
    storing = {pod for pod in manifests.pods if "FIELDNOTE_S3_URL" in manifests.environment(pod)}
    assert allowed == {
        ("ingress", "gateway", 8700),
        ("memory", "hindsight", 8888),
        ("nats", "nats", 6222),
        ("keda", "nats", 8222),
        *product(SERVICES, ["nats"], [4222]),
        *product(["prometheus"], SERVICES, [9700]),
        *product(online | {"hindsight"}, ["public"], [80, 443]),
        *product(storing, ["public"], [443]),
    }
    dns = Peer(namespace={"kubernetes.io/metadata.name": "kube-system"})
    for pod in manifests.pods:
        assert manifests.allows(peers[pod], dns, 53)
        assert manifests.allows(peers[pod], peers["private"], 5432) == (pod != "nats")


def test_the_ingress_serves_the_public_url_and_leads_only_to_the_api(manifests):
    ingress = manifests.of("Ingress")["fieldnote"]["spec"]
    [rule], [tls] = ingress["rules"], ingress["tls"]
    assert f"https://{rule['host']}" == manifests.environment("gateway")["FIELDNOTE_PUBLIC_URL"]
    assert tls["hosts"] == [rule["host"]]
    [path] = rule["http"]["paths"]
    [port] = manifests.of("Service")[path["backend"]["service"]["name"]]["spec"]["ports"]
    api = {"name": port["targetPort"], "containerPort": Settings.model_fields["port"].default}
    assert api in manifests.container("gateway")["ports"]


def test_only_inference_takes_a_gpu(overlays):
    gpu = overlays["gpu"]
    limits = {pod: gpu.container(pod)["resources"]["limits"] for pod in gpu.pods}
    assert [pod for pod in gpu.pods if "nvidia.com/gpu" in limits[pod]] == ["inference"]
    assert [pod for pod in gpu.pods if gpu.container(pod)["image"].endswith("gpu")] == ["inference"]
    assert not any(gpu.container(pod)["image"].startswith("fieldnote:") for pod in gpu.pods)


def test_nothing_that_would_block_a_restore_runs_when_stopped(overlays):
    deployments = overlays["stopped"].of("Deployment")
    running = {name for name, each in deployments.items() if each["spec"].get("replicas", 1)}
    assert running == {"toolbox", "hindsight"}
    assert not overlays["stopped"].of("Job")
    for scaled in overlays["stopped"].of("ScaledObject").values():
        assert scaled["metadata"]["annotations"] == {"autoscaling.keda.sh/paused-replicas": "0"}


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_postgres_as_the_manual_asks_has_room_for_a_rollout_at_full_scale(overlays, overlay):
    manifests = overlays[overlay]
    hindsight = Hindsight(8888, "", "").command(Installation(Path(), Path()))
    needed = int(hindsight.environment["HINDSIGHT_API_DB_POOL_MAX_SIZE"])
    for name in SERVICES:
        deployment, scaled = (
            manifests.of("Deployment")[name],
            manifests.of("ScaledObject").get(name),
        )
        most = scaled["spec"]["maxReplicaCount"] if scaled else deployment["spec"]["replicas"]
        surge = deployment["spec"]["strategy"]["rollingUpdate"]["maxSurge"]
        needed += (most + surge) * int(manifests.environment(name)["FIELDNOTE_POOL_SIZE"])
    # The rest is for pods that are stopping, jobs, and Postgres's own reserve.
    assert needed <= 0.85 * int(re.search(r"`max_connections` of at least (\d+)", MANUAL)[1])


def test_there_is_no_default_password(cluster, new_checkout, write_secrets):
    first, second = new_checkout(), new_checkout()
    assert "S3_SECRET" in write_secrets(first, S3_SECRET="").stderr
    assert "secrets.env" in cluster.kubectl("kustomize", first / "overlays/cpu").stderr

    def written(checkout):
        return set((checkout / "site/secrets.env").read_text().splitlines())

    for checkout in (first, second):
        write_secrets(checkout, S3_SECRET="a$b`c`\\d").check_returncode()
    before = written(first)
    assert "S3_SECRET=a$b`c`\\d" in before
    generated = dict(line.split("=") for line in before - written(second))
    assert generated.keys() == {"ADMIN_KEY", "HINDSIGHT_KEY", "NATS_PASSWORD"}
    assert len(set(generated.values())) == 3
    assert stat.S_IMODE((first / "site/secrets.env").stat().st_mode) == 0o600
    assert write_secrets(first).returncode == 1
    assert written(first) == before
