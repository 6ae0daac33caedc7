import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logit

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.inference import outputs
from fieldnote.inference.engine import Job
from fieldnote.inference.manifest import Manifest
from fieldnote.inference.scene import Scene

TILE = 480, 640


def manifest_of(count, output="boxes", **fields):
    fields.setdefault("classes", [f"kind {number}" for number in range(count)])
    return Manifest(name="test", output=output, resolution_m=1, **fields)


def laid_out(layout, corners, confidence, kinds, count):
    """Each layout as its exporter gives it, for one tile."""
    places = np.hstack([(corners[:, :2] + corners[:, 2:]) / 2, corners[:, 2:] - corners[:, :2]])
    chosen = np.eye(count)[kinds]
    scores = np.maximum(chosen * confidence[:, None], 0.001)
    return {
        "yolov8": np.hstack([places, scores]).T,
        "transposed": np.hstack([places, scores]),
        "shares": np.hstack([places / [640, 480, 640, 480], scores]),
        "yolov5": np.column_stack([places, confidence / 0.99, np.maximum(chosen * 0.99, 0.001)]),
        "end to end": np.column_stack([corners, confidence, kinds]),
    }[layout].astype(np.float32)


@pytest.mark.parametrize("layout", ["yolov8", "transposed", "shares", "yolov5", "end to end"])
@given(st.integers(1, 4), st.integers(0, 1000))
def test_every_layout_gives_the_same_boxes(layout, count, seed):
    random = np.random.default_rng(seed)
    near = random.uniform(0, 400, (30, 2))
    corners = np.hstack([near, near + random.uniform(2, 80, (30, 2))])
    confidence, kinds = random.uniform(0.01, 0.98, 30), random.integers(count, size=30)
    table = laid_out(layout, corners, confidence, kinds, count)
    found, sure = outputs.boxes(table, manifest_of(count), TILE), confidence >= 0.5
    assert np.allclose(shapely.bounds(found.outlines), corners[sure], atol=1e-3)
    assert np.allclose(found.confidence, confidence[sure], atol=1e-6)
    assert (found.classes == kinds[sure]).all()


@pytest.mark.parametrize("rows", [0, 6, 300])
def test_a_table_that_is_empty_or_all_padding_has_no_boxes(rows):
    assert not outputs.boxes(np.zeros((rows, 6), np.float32), manifest_of(2), TILE)


@pytest.mark.parametrize(
    "table",
    [
        np.float32([[100, 50, 40, 2, 0.1, 0.8, np.pi / 4]]).T,
        np.float32([[100, 50, 40, 2, 0.8, 1, np.pi / 4]]),
    ],
)
def test_a_rotated_box_turns_clockwise_on_the_picture(table):
    found = outputs.boxes(table, manifest_of(2, rotated=True), TILE)
    assert (found.classes[0], found.outlines[0].area) == pytest.approx((1, 80))
    assert shapely.contains_xy(found.outlines[0], [110, 110], [60, 40]).tolist() == [True, False]


def test_boxes_of_the_background_are_no_objects():
    table = np.float32([[9, 9, 4, 4, 0.9, 0.1], [30, 9, 4, 4, 0.2, 0.8]]).T
    found = outputs.boxes(table, manifest_of(2, classes=["background", "ship"]), TILE)
    assert found.classes.tolist() == [1]


@pytest.mark.parametrize("activation", ["sigmoid", "softmax"])
def test_one_map_of_logits_serves_a_class_and_its_background(activation):
    manifest = manifest_of(2, "classes", classes=["background", "ship"], activation=activation)
    maps = outputs.maps(np.full(TILE, logit(0.8), np.float32), manifest, TILE)
    assert np.allclose(maps, np.reshape([0.2, 0.8], (2, 1, 1)))


def test_maps_at_a_lower_resolution_are_enlarged_in_place():
    logits = np.zeros((2, 120, 160), np.float32)
    logits[1] = -5
    logits[1, 10:20, 30:50] = 5
    maps = outputs.maps(logits, manifest_of(2, "classes", activation="softmax"), TILE)
    rows, columns = np.nonzero(maps[1] > 0.5)
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (40, 79, 120, 199)


@pytest.mark.parametrize(("threshold", "count"), [(0.3, 3), (0.5, 2), (0.8, 1)])
@pytest.mark.parametrize("classes", [["ship"], ["background", "ship"]])
def test_a_patch_counts_only_if_it_reaches_the_threshold(own_model, classes, threshold, count):
    plane = np.zeros((1, 64, 64), np.uint8)
    plane[0, 8, [8, 24, 40]] = 100, 160, 250
    model = own_model(output="segmentation", classes=classes, threshold=threshold)
    assert len(Job(model, Scene.of(plane, 1, ["red"])).detect()) == count


def test_a_model_of_many_maps_is_run_in_smaller_blocks(own_model):
    model = own_model(output="classes", classes=[f"kind {number}" for number in range(32)])
    job = Job(model, Scene.of(np.zeros((1, 1800, 1800), np.uint8), 1, ["red"]))
    assert max(block.rows.whole.stop - block.rows.whole.start for block in job.blocks) < 950


@pytest.mark.parametrize(
    ("output", "shape", "value", "field"),
    [
        ("boxes", (7, 100), 0.5, "`classes`"),
        ("boxes", (2, *TILE), 0.5, "`output`"),
        ("boxes", (300, 6), 2, "`classes`"),
        ("boxes", (6, 100), -3, "`activation`"),
        ("classes", (3, *TILE), 0.5, "`classes`"),
        ("classes", (6, 8400), 0.5, "`output`"),
        ("classes", (2, 388, 548), 0.5, "`output`"),
        ("classes", (2, *TILE), 7, "`activation`"),
    ],
)
def test_an_output_that_cannot_be_read_names_the_field_to_change(output, shape, value, field):
    read = outputs.boxes if output == "boxes" else outputs.maps
    with pytest.raises(Refusal, match=field):
        read(np.full(shape, value, np.float32), manifest_of(2, output), TILE)
