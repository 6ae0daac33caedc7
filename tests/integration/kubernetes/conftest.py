import os
import shutil
import subprocess

import pytest
import yaml

from tests.integration.kubernetes.cluster import Cluster
from tests.integration.kubernetes.manifests import DEPLOY, OVERLAYS, Manifests

GIVEN = {
    "DATABASE_URL": "postgresql://fieldnote:a%24b@postgres.invalid/fieldnote",
    "HINDSIGHT_DATABASE_URL": "postgresql://hindsight:c@postgres.invalid/hindsight",
    "S3_KEY_ID": "id",
    "S3_SECRET": "with/$igns+`and`=",
}


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Not started: rendering needs no server."""
    return Cluster(tmp_path_factory.mktemp("kubernetes"))


@pytest.fixture(scope="session")
def new_checkout(tmp_path_factory):
    """Copies deploy/k8s, without any real secrets."""

    def copy():
        folder = tmp_path_factory.mktemp("deploy") / "k8s"
        return shutil.copytree(DEPLOY, folder, ignore=shutil.ignore_patterns("*.env"))

    return copy


@pytest.fixture(scope="session")
def write_secrets():
    def write(checkout, **changes):
        environment = {"PATH": os.environ["PATH"], **GIVEN, **changes}
        script = checkout / "site/write-secrets.sh"
        return subprocess.run(script, env=environment, capture_output=True, text=True)

    return write


@pytest.fixture(scope="session")
def overlays(cluster, new_checkout, write_secrets):
    checkout, rendered = new_checkout(), {}
    write_secrets(checkout).check_returncode()
    for name in OVERLAYS:
        built = cluster.kubectl("kustomize", checkout / "overlays" / name)
        assert (built.returncode, built.stderr) == (0, "")
        rendered[name] = Manifests(list(yaml.safe_load_all(built.stdout)))
    return rendered


@pytest.fixture
def manifests(overlays):
    return overlays["cpu"]
