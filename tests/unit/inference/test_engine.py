from dataclasses import replace

import numpy as np
import pytest
import shapely
from scipy import ndimage

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.inference.engine import Job
from fieldnote.inference.scene import Scene


def scene_of(plane, resolution_m=1):
    return Scene.of(plane[None], resolution_m, ["red"])


def ponds(seed, shape=(700, 830)):
    field = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=shape), 9)
    return np.uint8(255) * (field > 0.3 * field.std())


def whole_map(job):
    total = np.full(job.view.shape, np.nan)
    for (rows, columns), (maps, _) in job.each(job.probabilities):
        total[rows.own, columns.own] = maps[0]
    return total


@pytest.mark.parametrize("shape", [(1, 1), (37, 1300), (700, 601)])
@pytest.mark.parametrize("graph", ["n, c, h, w", "1, 1, 128, 160", "3, 1, 256, 256"])
def test_tiles_blend_into_what_one_pass_would_give(own_model, shape, graph):
    plane = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    job = Job(own_model(shape=graph), scene_of(plane), block_px=600)
    assert np.allclose(whole_map(job), plane / 255, atol=1e-5)


@pytest.mark.parametrize("resolution_m", [0.37, 1.9])
def test_resampling_leaves_no_trace_of_the_blocks(own_model, resolution_m):
    model, scene = own_model(), scene_of(ponds(0, (900, 400)), resolution_m)
    assert np.allclose(whole_map(Job(model, scene, 256)), whole_map(Job(model, scene)), atol=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_a_footprint_across_seams_counts_once_and_whole(own_model, seed):
    plane = ponds(seed)
    found = Job(own_model(), scene_of(plane), block_px=256).detect()
    sizes = np.bincount(ndimage.label(plane)[0].ravel())[1:]
    assert sorted(shapely.area(found.outlines)) == sorted(sizes)


def test_a_point_on_a_seam_counts_once(own_model):
    plane = np.zeros((600, 600), np.uint8)
    plane[3::7, 3::7] = 255
    found = Job(own_model(output="points", spacing_m=3), scene_of(plane), block_px=256).detect()
    assert len(found) == np.count_nonzero(plane)


def test_outlines_are_in_the_pixels_of_the_scene(own_model):
    plane = np.zeros((400, 800), np.uint8)
    plane[100:200, 600:720] = 255
    plane[300:308, 8:16] = 255
    found = Job(own_model(min_area_m2=5), scene_of(plane, 0.25)).detect()
    assert shapely.bounds(found.outlines).tolist() == [[600, 100, 720, 200]]


def test_nothing_is_found_or_run_where_there_is_no_data(own_model, monkeypatch):
    plane = np.ma.masked_array(np.full((1400, 1400), 255, np.uint8), True)
    plane.mask[:50, :70] = False
    model, tiles = own_model(), []
    run = model.run
    monkeypatch.setattr(model, "run", lambda given: tiles.extend(given) or run(given))
    assert shapely.bounds(Job(model, scene_of(plane)).detect().outlines).tolist() == [
        [0, 0, 70, 50]
    ]
    assert len(tiles) == 1


@pytest.mark.parametrize("output", ["footprints", "points"])
def test_a_scene_without_data_has_no_objects(own_model, output):
    assert not Job(own_model(output=output), scene_of(np.full((40, 40), np.nan))).detect()


def test_a_huge_scene_is_read_a_block_at_a_time_and_can_be_left(own_model):
    windows = []

    def read(bands, rows, columns):
        windows.append((rows.stop - rows.start, columns.stop - columns.start))
        return np.ma.zeros((1, *windows[-1]), np.uint8)

    job = Job(own_model(), Scene((200_000, 200_000), 0.1, ("red",), read))
    finds = job.each(job.find)
    next(finds)
    finds.close()
    assert len(windows) < 10
    assert np.max(windows) < 4200


def test_a_map_of_classes_gives_objects_of_all_but_the_background(own_model):
    bands = ["red", "green", "blue"]
    pixels = np.zeros((3, 64, 64), np.uint8)
    pixels[0], pixels[1, :8, :8], pixels[2, 20:30, 20:30] = 100, 255, 255
    model = own_model(
        output="classes", classes=["background", "a", "b"], bands=bands, activation="softmax"
    )
    found = Job(model, Scene.of(pixels, 1, bands)).detect()
    assert dict(zip(found.classes, shapely.area(found.outlines), strict=True)) == {1: 64, 2: 100}


def test_a_model_of_boxes_finds_each_once_across_tiles(own_model):
    # Every pixel proposes a box of 10 by 6 around itself, with its brightness as the score.
    body = """
        shape = Constant<value_ints = [1, 1, 4096]>()
        scores = Reshape(x, shape)
        places = Constant<value = float[1, 4, 4096] {PLACES}>()
        y = Concat<axis = 1>(places, scores)
    """
    rows, columns = np.indices((64, 64)).reshape(2, -1) + 0.5
    places = ", ".join(map(str, [*columns, *rows, *[10] * 4096, *[6] * 4096]))
    model = own_model(body.replace("PLACES", places), "1, 1, 64, 64", output="boxes")
    plane = np.zeros((300, 300), np.uint8)
    plane[9::20, 9::20], plane[9::20, 10::20] = 255, 200
    found = Job(model, scene_of(plane), block_px=200).detect()
    centres = shapely.get_coordinates(shapely.centroid(found.outlines))
    assert sorted(centres.tolist()) == (np.argwhere(plane == 255) + 0.5).tolist()


def test_sixteen_bit_values_are_stretched_alike_in_every_block(own_model):
    plane = np.tile(np.linspace(300, 2300, 900).astype(np.uint16), (300, 1))
    shown = whole_map(Job(own_model(), scene_of(plane), block_px=256))[0]
    assert (shown[0], shown[-1]) == pytest.approx((0, 1), abs=1e-5)
    assert (np.diff(shown) > -1e-5).all()


def test_reflectance_is_scaled_as_the_manifest_says(own_model):
    model = own_model(scaling="reflectance", white=0.4, mean=[0.25], std=[0.5])
    assert np.allclose(whole_map(Job(model, scene_of(np.full((8, 8), 0.2)))), 0.5)
    with pytest.raises(Refusal, match="needs the scene's reflectance"):
        Job(model, scene_of(np.full((8, 8), 2000, np.uint16)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"resolution_m": 10}, "has 10 m pixels, and the model ponds needs 2 m or finer"),
        ({"resolution_m": 0.01}, "needs 0.025 m or coarser"),
        ({"bands": ("nir",)}, "needs the scene's red"),
    ],
)
def test_a_scene_that_does_not_suit_the_model_is_refused(own_model, change, cause):
    with pytest.raises(Refusal, match=cause):
        Job(own_model(), replace(scene_of(np.zeros((8, 8), np.uint8)), **change))


def test_an_output_that_the_manifest_does_not_describe_is_refused(own_model):
    model = own_model(output="classes", classes=["a", "b"])
    with pytest.raises(Refusal, match=r"gives \[1, 32, 32\], which is 1 maps, and not 2"):
        Job(model, scene_of(np.zeros((8, 8), np.uint8))).detect()
