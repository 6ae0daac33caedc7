import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import ndimage

from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference.objects import distinct, footprints, points

masks = arrays(bool, (9, 11), fill=None) | arrays(np.uint8, (9, 11)).map(lambda a: a % 3 > 0)


@given(masks, masks)
def test_outlines_are_valid_and_cover_the_body_exactly_once(body, cores):
    found = footprints(body, cores, np.ones(body.shape, np.float32))
    y, x = np.indices(body.shape) + 0.5
    assert shapely.is_valid(found.outlines).all()
    assert (shapely.contains_xy(found.outlines[:, None, None], x, y).sum(axis=0) == body).all()
    assert len(found) >= max(ndimage.label(body)[1], ndimage.label(body & cores)[1])


def test_touching_roofs_are_split_midway_between_their_cores():
    body, cores = np.ones((6, 20), bool), np.zeros((6, 20), bool)
    cores[:, 1:6] = cores[:, 10:19] = True
    found = footprints(body, cores, np.full(body.shape, 0.75, np.float32))
    assert shapely.bounds(found.outlines).tolist() == [[0, 0, 8, 6], [8, 0, 20, 6]]
    assert found.confidence.tolist() == [0.75, 0.75]


@pytest.mark.parametrize(
    ("confidence", "column", "bounds"),
    [(0.6, 12, [[0, 13], [13, 30]]), (0.8, 12, [[0, 30]]), (0.6, 3, [[0, 30]])],
)
def test_only_a_deep_valley_between_large_parts_splits_a_core(confidence, column, bounds):
    cores = np.full((8, 30), 0.95, np.float32)
    cores[:, column] = confidence
    found = footprints(cores > 0, cores, cores)
    assert shapely.bounds(found.outlines)[:, ::2].tolist() == bounds


@given(st.integers(0, 1000))
def test_parts_of_cores_are_valid_and_cover_the_body_exactly_once(seed):
    field = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(40, 50)), 2)
    cores = (0.7 + 2 * field).clip(0, 1).astype(np.float32)
    found = footprints(body := cores > 0.4, cores * (cores > 0.5), cores)
    y, x = np.indices(body.shape) + 0.5
    assert shapely.is_valid(found.outlines).all()
    assert (shapely.contains_xy(found.outlines[:, None, None], x, y).sum(axis=0) == body).all()


def test_a_flat_peak_is_one_point():
    heat = np.zeros((1, 30, 30), np.float32)
    heat[0, 5:20, 5:20] = 0.9
    assert len(points(heat, 0.5, 3)) == 1


def test_a_box_that_was_dropped_drops_no_other():
    row = Objects.of([shapely.box(x, 0, x + 10, 10) for x in (8, 4, 0)], [0.7, 0.8, 0.9])
    assert distinct(row).confidence.tolist() == [0.9, 0.7]


def test_boxes_of_different_classes_may_overlap():
    assert len(distinct(Objects.of([shapely.box(0, 0, 5, 5)] * 2, [0.9, 0.8], [0, 1]))) == 2
