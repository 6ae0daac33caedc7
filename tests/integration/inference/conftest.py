"""One cluster for all these tests, with two replicas of inference and the cloud model."""

import os
import shutil

import onnx
import pytest

from tests.cloud_model import fetch_cloud_model, without_cloud_band
from tests.integration.inference.cluster import Cluster
from tests.integration.product.using import SAMPLE, Conversation, ok
from tests.integration.servers import NatsServer

FRONT = ["gateway", "understanding", "memory", "router", "imagery", "explainer"]
FAILS_ON_EVERY_TILE = """<ir_version: 9, opset_import: ["": 19]> g (float[n, 4, h, w] x) => (y) {
    shape = Constant<value_ints = [7]>()
    y = Reshape(x, shape)
}"""


def cloud_package(folder):
    """The real one, but for its model of four bands that are not known to be of the surface."""
    shutil.copytree(fetch_cloud_model(), folder, copy_function=os.symlink)
    (graph := folder / "ukis_csmask/model_4b_l1c.onnx").unlink()
    onnx.save(onnx.parser.parse_model(FAILS_ON_EVERY_TILE), graph)
    return str(folder)


@pytest.fixture(scope="package")
def cluster(tmp_path_factory, postgres_server):
    folder, nats = tmp_path_factory.mktemp("cluster"), NatsServer(tmp_path_factory.mktemp("nats"))
    path = filter(None, [cloud_package(folder / "clouds"), os.environ.get("PYTHONPATH")])
    nats.start()
    cluster = Cluster(
        folder, postgres_server.new_database(), nats.url, PYTHONPATH=os.pathsep.join(path)
    )
    try:
        cluster.serve(FRONT, ["inference"], ["inference"])
        yield cluster
    finally:
        cluster.kill()
        nats.kill()


@pytest.fixture(scope="package")
def bare(cluster, tmp_path_factory):
    """The ids, by date, of some of the sample's scenes without their cloud bands."""
    folder, ids = tmp_path_factory.mktemp("bare"), {}
    with cluster.client() as admin:
        for day in ("2018-07-01", "2019-07-01", "2019-07-16"):
            path = without_cloud_band(SAMPLE / f"S2_L2A_{day}.tif", folder)
            added = admin.post("/v1/scenes", files={"file": (path.name, path.read_bytes())})
            ids[day] = ok(added)["id"]
    return ids


@pytest.fixture
def admin(cluster, bare):
    """Leaves no region, and only the `bare` scenes, since a question chooses among them all."""
    with cluster.client() as client:
        yield client
        for kind in ("/v1/scenes", "/v1/regions"):
            for each in ok(client.get(kind))["items"]:
                if each["id"] not in bare.values():
                    client.delete(f"{kind}/{each['id']}").raise_for_status()


@pytest.fixture
def chat(admin):
    return Conversation(admin)
