import os

import pytest

from tests.cloud_model import fetch_cloud_model, without_cloud_band
from tests.integration.product.using import SAMPLE, Conversation, new_user, ok
from tests.integration.stack import Stack


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    """The only one that has the cloud model."""
    path = os.pathsep.join(filter(None, [str(fetch_cloud_model()), os.environ.get("PYTHONPATH")]))
    with Stack(tmp_path_factory.mktemp("choosing") / "home", {"PYTHONPATH": path}) as stack:
        yield stack


@pytest.fixture(scope="package")
def bare(stack, tmp_path_factory):
    """The ids, by date, of some of the sample's scenes without their cloud bands."""
    folder, ids = tmp_path_factory.mktemp("bare"), {}
    with stack.client() as admin:
        for day in ("2018-07-01", "2019-07-01", "2019-07-16"):
            path = without_cloud_band(SAMPLE / f"S2_L2A_{day}.tif", folder)
            added = admin.post("/v1/scenes", files={"file": (path.name, path.read_bytes())})
            ids[day] = ok(added)["id"]
    return ids


@pytest.fixture
def analyst(stack, bare):
    with new_user(stack) as client:
        yield client


@pytest.fixture
def chat(analyst):
    return Conversation(analyst)
