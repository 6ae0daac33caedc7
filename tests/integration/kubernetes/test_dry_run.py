from copy import deepcopy
from pathlib import Path

import pytest

from tests.integration.kubernetes.manifests import OVERLAYS
from tests.integration.stack import wait_for

STRICTLY = ("apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", "-")


@pytest.fixture(scope="module")
def dry_run(cluster, overlays):
    """The namespace is really made, since its labels are what turns Pod Security on."""
    rendered = overlays["cpu"]

    def dry_run(objects):
        return cluster.kubectl(*STRICTLY, objects=objects)

    with cluster.running():
        definition = Path(__file__).with_name("scaled-objects.yaml")
        for made in (
            cluster.kubectl("create", "-f", definition),
            cluster.kubectl("apply", "-f", "-", objects=rendered.of("Namespace").values()),
        ):
            assert made.returncode == 0, made.stderr
        listing = ("get", "--raw", "/apis/keda.sh/v1alpha1/scaledobjects")
        wait_for(lambda: cluster.kubectl(*listing).returncode == 0, 300)
        wait_for(lambda: cluster.kubectl("get", "scaledobjects").returncode == 0, 300)
        yield dry_run


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_api_server_takes_every_object_without_a_warning(dry_run, overlays, overlay):
    objects = overlays[overlay].objects
    applied = dry_run(objects)
    assert (applied.returncode, applied.stderr) == (0, "")
    assert applied.stdout.count("(server dry run)") == len(objects)


POD = "spec template spec"
FAULTS = [
    ("Deployment", "guard", f"{POD} containers 0 livenesProbe", {}, "unknown field"),
    ("Deployment", "guard", "spec selector matchLabels app", "other", "does not match template"),
    ("Deployment", "guard", f"{POD} securityContext runAsNonRoot", False, "PodSecurity"),
    ("CronJob", "backup", f"spec jobTemplate {POD} hostNetwork", True, "PodSecurity"),
    ("ScaledObject", "imagery", "spec triggers 0 metadata lagTreshold", "2", "unknown field"),
    ("ScaledObject", "imagery", "spec minReplicaCount", 99, "minReplicaCount"),
]


@pytest.mark.parametrize(("kind", "name", "path", "value", "complaint"), FAULTS)
def test_a_planted_fault_is_caught(dry_run, manifests, kind, name, path, value, complaint):
    faulty = place = deepcopy(manifests.of(kind)[name])
    *steps, field = path.split()
    for step in steps:
        place = place[int(step) if step.isdigit() else step]
    place[field] = value
    applied = dry_run([faulty])
    assert applied.returncode != 0
    assert complaint in applied.stderr
