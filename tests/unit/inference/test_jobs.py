import subprocess
import sys
from uuid import uuid4

import numpy as np
import pytest
import rasterio
import shapely
from affine import Affine
from scipy import ndimage

from fieldnote.common.contracts.evidence import Grid, Measurement
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.runs import JobClosed, PartQueued, Picture, Run, RunsRequested
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference import jobs
from fieldnote.inference.registry import card_of


@pytest.fixture
def store(tmp_path):
    return ObjectStore(tmp_path / "objects")


@pytest.fixture
def request_for(tmp_path, store):
    """A run of the model that `own_model` last made, over each plane. 0 and NaN are no data."""

    def run_of(plane, resolution_m):
        height, width = plane.shape
        transform = Affine(resolution_m, 0, 500_000, 0, -resolution_m, 5_000_000)
        place = {"crs": "EPSG:32633", "width": width, "height": height}
        values = {"dtype": plane.dtype, "nodata": 0 if plane.dtype == np.uint8 else np.nan}
        values |= {"tiled": True, "sparse_ok": True}
        path = tmp_path / f"{uuid4()}.tif"
        with rasterio.open(path, "w", count=1, transform=transform, **place, **values) as file:
            file.write(plane, 1)
        grid = Grid(**place, transform=transform[:6], resolution_m=resolution_m)
        picture = Picture(scene_id=uuid4(), file=store.keep(path), bands=["red"], grid=grid)
        return Run(picture=picture, model=card_of(tmp_path, "added"), objects=True, maps=True)

    def request(*planes, resolution_m=1):
        rules = dict.fromkeys(["threshold", "min_index", "min_patch_ha", "method_version"], 0)
        return RunsRequested(
            inquiry=Inquiry(id=uuid4(), user_id=uuid4()),
            evidence_id=uuid4(),
            measurement=Measurement(analysis="detect", target="ponds", scene_ids=[], **rules),
            runs=[run_of(plane, resolution_m) for plane in planes],
        )

    return request


@pytest.fixture
def split(monkeypatch, store):
    """The events that start a job, however small it is."""

    def start(request, model):
        with monkeypatch.context() as patch:
            patch.setattr(jobs, "SMALL_JOB_PX", 0)
            return jobs.start(request, [model] * len(request.runs), store, None)

    return start


def ponds(seed, shape=(60, 6000)):
    field = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=shape), 5)
    return np.where(field > 0.3 * field.std(), 250, 10).astype(np.uint8)


def at_once(request, model, store, report=lambda _: None):
    (finished,) = jobs.start(request, [model] * len(request.runs), store, report)
    return finished.outputs


def maps_of(output, store):
    with rasterio.open(store.path(output.maps)) as file:
        return file.read()


def areas_of(output, store):
    return sorted(shapely.area(Objects.load(store.path(output.objects)).outlines))


def test_a_split_job_gives_what_one_worker_does(own_model, request_for, split, store, monkeypatch):
    monkeypatch.setattr(jobs, "QUEUED_PARTS", 3)
    model, planes = own_model(), [ponds(0), ponds(1)]
    request = request_for(*planes)
    started, *queue = split(request, model)
    assert len(queue) == 3
    numbers = []
    while queue:
        numbers.append(queue.pop().number)
        events = jobs.run_part(started.job, numbers[-1], model, store)
        queue += [event for event in events if isinstance(event, PartQueued)]
    assert sorted(numbers) == list(range(8))

    joined = jobs.join(started.job, [model, model], store).outputs
    for plane, parted, whole in zip(planes, joined, at_once(request, model, store), strict=True):
        sizes = np.bincount(ndimage.label(plane > 128)[0].ravel())[1:]
        assert areas_of(parted, store) == areas_of(whole, store) == sorted(sizes)
        assert np.array_equal(maps_of(parted, store), maps_of(whole, store))
        assert np.array_equal(maps_of(parted, store), [plane > 0, plane, plane])


@pytest.mark.parametrize("nothing", [np.uint8(0), np.float32("nan")])
@pytest.mark.parametrize(("pixel_m", "last"), [(0.6, 2), (1, 3), (1.3, 5)])
def test_only_blocks_with_data_are_parts(own_model, request_for, split, nothing, pixel_m, last):
    model, plane = own_model(), np.full((300, 7000), nothing)
    plane[-1, 0] = plane[0, -1] = 200
    started, *queued = split(request_for(plane, resolution_m=pixel_m), model)
    assert (started.job.runs[0].blocks, len(queued)) == ((0, last), 2)


def test_a_strip_is_stretched_by_all_its_length_and_not_by_one_end(own_model, request_for, store):
    model, plane = own_model(), np.full((2300, 2300), np.nan, np.float32)
    # Of the windows that are spread over the picture, only one meets it.
    plane[:40, :40], plane[300:320] = 0.1, np.linspace(0.1, 0.5, 2300)
    (output,) = at_once(request_for(plane), model, store)
    assert maps_of(output, store)[1, 310, ::766].tolist() == pytest.approx([0, 85, 170, 255], abs=9)


def test_a_picture_without_data_gives_no_objects_and_unseen_maps(own_model, request_for, store):
    model = own_model()
    (output,) = at_once(request_for(np.zeros((40, 9000), np.uint8)), model, store)
    assert (areas_of(output, store), maps_of(output, store).any(), output.uses) == ([], False, ())


def test_maps_cover_the_pictures_ground_at_the_models_resolution(own_model, request_for, store):
    model, plane = own_model(), np.full((40, 80), 200, np.uint8)
    plane[:, 40:] = 0
    (output,) = at_once(request_for(plane, resolution_m=0.5), model, store)
    with rasterio.open(store.path(output.maps)) as file:
        assert (file.shape, file.bounds) == ((20, 40), (500_000, 4_999_980, 500_040, 5_000_000))
        assert file.read()[:, 0, [0, -1]].tolist() == [[1, 0], [200, 0], [200, 0]]


def test_objects_and_maps_take_one_pass(own_model, request_for, store, monkeypatch):
    model, tiles = own_model(), []
    run = model.run
    monkeypatch.setattr(model, "run", lambda given: tiles.extend(given) or run(given))
    (output,) = at_once(request_for(ponds(0, (100, 100))), model, store)
    assert (len(tiles), bool(output.objects), bool(output.maps)) == (1, True, True)


def test_a_small_jobs_progress_covers_all_its_runs(own_model, request_for, store):
    model, heard = own_model(), []
    at_once(request_for(ponds(0), ponds(1)), model, store, heard.append)
    assert sorted(heard) == [part / 8 for part in range(1, 9)]


def test_every_kind_of_hardware_that_ran_a_part_is_named(own_model, request_for, split, store):
    here, there = own_model(), own_model()
    there.provider, there.hash = "OtherExecutionProvider", "0" * 64
    started, *queued = split(request_for(ponds(0)), here)
    for part in queued:
        jobs.run_part(started.job, part.number, there if part.number == 2 else here, store)
    (output,) = jobs.join(started.job, [here], store).outputs
    ran = [(model.provider, model.hash) for model in (here, there)]
    assert [(use.provider, use.hash) for use in output.uses] == ran


def test_a_job_closes_with_its_last_part_or_at_too_many_objects(own_model, request_for, split):
    model = own_model()
    started, *queued = split(request_for(ponds(0)), model)
    assert jobs.close_if_done(started.job, len(queued) - 1, jobs.MOST_OBJECTS) == []
    assert jobs.close_if_done(started.job, len(queued), 0) == [JobClosed(job=started.job)]
    with pytest.raises(Refusal, match="smaller region"):
        jobs.close_if_done(started.job, 1, jobs.MOST_OBJECTS + 1)


def test_warming_up_leaves_the_shipped_models_nothing_to_compile():
    script = """
import numpy as np
from fieldnote.inference import engine, kernels, manifest, model, scene
def compiled():
    return [len(each.signatures) for each in vars(kernels).values() if hasattr(each, "py_func")]
engine.warm_up()
before = compiled()
pixels = np.random.default_rng(0).integers(0, 256, (3, 70, 70), np.uint8)
for name in "buildings", "trees", "landcover-fine":
    picture = scene.Scene.of(pixels, 0.5, ["red", "green", "blue"])
    engine.Job(model.Model(manifest.SHIPPED / name), picture).detect()
assert any(before) and compiled() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)
