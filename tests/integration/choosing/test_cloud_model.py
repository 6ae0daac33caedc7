import os
import signal

import rasterio
from rasterio.warp import transform_geom
from shapely import box

from tests.integration.product.using import SAMPLE, analyse, ok, upload


def measure(client, *scene_ids, **rules):
    return ok(analyse(client, scene_ids, **rules))["evidence"]


def test_the_model_hides_a_cloud_and_its_shadow_and_is_recorded(analyst, bare):
    evidence = measure(analyst, bare["2018-07-01"], bare["2019-07-16"])
    # Unmasked, they would pass for 25 ha of loss. The whole scene really lost 3.94.
    assert 1 < evidence["measures"]["decrease_ha"] < 3.94
    assert 40 < evidence["measures"]["unseen_percent"] < 60
    assert [use["name"] for use in evidence["inputs"]["models"]] == ["ukis-csmask-4b-l2a"]
    warnings = " ".join(evidence["warnings"])
    assert "The cloud model rules out" in warnings
    assert "2018-07-01 or 2019-07-16, so clouds were checked by a model" in warnings


def test_clear_cuts_are_not_taken_for_cloud(analyst, bare):
    measures = measure(analyst, bare["2018-07-01"], bare["2019-07-01"], min_index=-1)["measures"]
    assert (measures["unseen_percent"], round(measures["decrease_ha"], 1)) == (0, 3.9)


def test_a_scene_with_a_cloud_band_runs_no_model(stack):
    with stack.client() as admin:
        scene_id = ok(upload(admin, "2016-08-05"))["id"]
        assert not measure(admin, scene_id, analysis="state")["inputs"]["models"]
        admin.delete(f"/v1/scenes/{scene_id}").raise_for_status()


def test_a_plot_in_the_shade_of_a_cloud_is_measured_on_another_date(stack, analyst, chat):
    with rasterio.open(SAMPLE / "S2_L2A_2019-07-16.tif") as scene:
        plot = box(*scene.transform @ (3, 50), *scene.transform @ (17, 30))
        geometry = transform_geom(scene.crs, "EPSG:4326", plot)
    region = ok(analyst.post("/v1/regions", json={"name": "West Glade", "geometry": geometry}))
    answer = chat.say("How green was West Glade in 2019?")
    with stack.client() as admin:
        admin.delete(f"/v1/regions/{region['id']}").raise_for_status()
    assert answer["interpretation"]["dates"] == ["2019-07-01"]


def test_vegetation_is_measured_without_the_model_while_inference_hangs(stack, analyst, bare):
    pid = stack.pid("inference")
    os.kill(pid, signal.SIGSTOP)
    try:
        evidence = measure(analyst, bare["2018-07-01"], analysis="state")
    finally:
        os.kill(pid, signal.SIGCONT)
    assert not evidence["inputs"]["models"]
    assert "clouds were checked by their colour alone" in " ".join(evidence["warnings"])
