import signal

import numpy as np
import pytest
import rasterio
from rasterio.warp import transform_geom
from shapely import box

from benchmarks import pictures
from tests.integration.product.using import SAMPLE, analyse, ok, sql, upload


def measure(client, *scene_ids, **rules):
    return ok(analyse(client, scene_ids, **rules))["evidence"]


def test_the_model_hides_a_cloud_and_its_shadow_and_is_recorded(admin, bare):
    evidence = measure(admin, bare["2018-07-01"], bare["2019-07-16"])
    # Unmasked, they would pass for 25 ha of loss. The whole scene really lost 3.94.
    assert 1 < evidence["measures"]["decrease_ha"] < 3.94
    assert 40 < evidence["measures"]["unseen_percent"] < 60
    assert [use["name"] for use in evidence["inputs"]["models"]] == ["ukis-csmask-4b-l2a"]
    warnings = " ".join(evidence["warnings"])
    assert "The cloud model rules out" in warnings
    assert "2018-07-01 or 2019-07-16, so clouds were checked by a model" in warnings


def test_clear_cuts_are_not_taken_for_cloud(admin, bare):
    measures = measure(admin, bare["2018-07-01"], bare["2019-07-01"], min_index=-1)["measures"]
    assert (measures["unseen_percent"], round(measures["decrease_ha"], 1)) == (0, 3.9)


def test_a_scene_with_a_cloud_band_runs_no_model(admin):
    scene_id = ok(upload(admin, "2016-08-05"))["id"]
    assert not measure(admin, scene_id, analysis="state")["inputs"]["models"]


def test_a_plot_in_the_shade_of_a_cloud_is_measured_on_another_date(admin, chat):
    with rasterio.open(SAMPLE / "S2_L2A_2019-07-16.tif") as scene:
        plot = box(*scene.transform @ (3, 50), *scene.transform @ (17, 30))
        geometry = transform_geom(scene.crs, "EPSG:4326", plot)
    ok(admin.post("/v1/regions", json={"name": "West Glade", "geometry": geometry}))
    answer = chat.say("How green was West Glade in 2019?")
    assert answer["interpretation"]["dates"] == ["2019-07-01"]


def test_vegetation_is_measured_without_the_model_while_inference_hangs(cluster, admin, bare):
    replicas = cluster.processes[1:]
    for replica in replicas:
        replica.send_signal(signal.SIGSTOP)
    try:
        evidence = measure(admin, bare["2018-07-01"], analysis="state")
    finally:
        for replica in replicas:
            replica.send_signal(signal.SIGCONT)
    assert not evidence["inputs"]["models"]
    assert "clouds were checked by their colour alone" in " ".join(evidence["warnings"])


@pytest.mark.parametrize(("side", "event"), [(40, "runs.requested"), (2560, "job.split")])
def test_vegetation_is_measured_without_a_model_that_fails(cluster, admin, side, event):
    forest = np.full((4, side, side), np.reshape([250, 450, 250, 4000], (4, 1, 1)), np.uint16)
    scene = pictures.upload(admin, forest, 30, {"compress": "deflate"}, scale="0.0001")
    answer = ok(analyse(admin, [scene.id], "state"))
    assert not answer["evidence"]["inputs"]["models"]
    assert "clouds were not checked" in " ".join(answer["evidence"]["warnings"])
    logged = "SELECT type FROM log.events WHERE correlation_id::text = $1"
    assert (event,) in sql(cluster.database_url, logged, answer["id"])
