import os
import time
from uuid import uuid4

import pytest
import shapely

from fieldnote.imagery import past_runs
from tests.unit.imagery.land import pixel_box
from tests.unit.imagery.town import FINE, HOUSES, aerial, town


@pytest.fixture
def ran(land):
    """The outputs of the runs that were really made. Each is remembered."""
    outputs, output = [], land.output

    def remembered(run):
        outputs.append(output(run))
        past_runs.remember(outputs[-1:], land.store)
        return outputs[-1]

    land.output = remembered
    return outputs


def end_inquiries(land):
    for inquiry_id in land.store.inquiries_at_work():
        land.store.discard_work(inquiry_id)


def cached(land, pattern):
    return list(land.folder.glob(f"cache/{pattern}"))


def test_other_rules_need_no_picture_and_no_run_and_name_what_ran(land, ran):
    first = land.analyse("detect", "buildings", scene := aerial(land))
    end_inquiries(land)
    second = land.analyse("detect", "buildings", scene, min_patch_ha=0.001)
    assert len(ran) == 1
    assert not list(land.folder.glob("work/*/*.tif"))
    assert second.measures["count"] == first.measures["count"] == len(HOUSES)
    assert second.inputs.models == first.inputs.models == ran[0].uses


def test_a_count_serves_a_change_and_land_cover_with_the_same_result(land, ran):
    scenes = aerial(land, town(HOUSES[:3])), aerial(land, day="2021-07-01")

    def analyse():
        both = (
            land.analyse("change", "buildings", *scenes),
            land.analyse("landcover", "", scenes[1]),
        )
        return [(each.measures, each.raster, each.inputs) for each in both]

    land.analyse("detect", "buildings", scenes[1])
    with_reuse = analyse()
    assert [(each.run.picture.scene_id, each.run.model.name) for each in ran[1:]] == [
        (scenes[0].id, "buildings"),
        (scenes[1].id, "landcover-fine"),
    ]
    del land.output
    land.store.trim_cache(0, 0)
    assert analyse() == with_reuse


def test_another_scene_outline_or_version_of_the_model_runs_again(land, ran):
    scene = aerial(land)
    land.analyse("detect", "buildings", scene)
    land.analyse("detect", "buildings", aerial(land))
    # Its picture has the grid of the whole scene, less a corner.
    corners = pixel_box(0, 0, 256, 256, transform=FINE)
    half = land.region(shapely.Polygon(corners.exterior.coords[:3]))
    land.analyse("detect", "buildings", scene, region=half)
    retrained = ran[0].run.model.model_copy(update={"digest": "0" * 64})
    land.analyse("detect", "buildings", scene, models=[retrained])
    assert len(ran) == 4
    assert ran[2].run.picture.grid == ran[0].run.picture.grid


def test_only_a_missing_file_that_is_needed_means_running_again(land, ran):
    land.analyse("detect", "trees", scene := aerial(land))
    (output,) = ran
    assert not past_runs.recall(output.run, ["maps"], land.store, uuid4())
    for pattern in "*.npz", "*.json":
        for file in cached(land, pattern):
            file.unlink()
        land.analyse("detect", "trees", scene)
        land.analyse("detect", "trees", scene)
    assert len(ran) == 3


def test_trimming_keeps_what_was_used_last_and_fits_and_spares_what_is_borrowed(land):
    store = land.store
    files = {"stale": (1, 90), "old": (4, 30), "used": (4, 40), "new": (4, 20), "huge": (20, 10)}
    with store.scratch() as scratch:
        for name, (size, minutes) in files.items():
            (file := scratch / name).write_bytes(bytes(size))
            os.utime(file, (time.time() - 60 * minutes,) * 2)
            store.cache(file)
    borrowed = store.borrow("used", uuid4())
    store.trim_cache(most_bytes=10, most_idle_s=3600)
    assert sorted(file.name for file in cached(land, "*")) == ["new", "used"]
    store.trim_cache(0, 0)
    assert (store.borrow("used", uuid4()), store.path(borrowed).read_bytes()) == (None, bytes(4))
