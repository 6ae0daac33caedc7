from itertools import pairwise

import numpy as np
import pytest
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.legend import BACKGROUND, DECREASE, INCREASE, UNSEEN, two_ways
from fieldnote.imagery.patches import COLUMN_MOMENT, HECTARES, Census, Strip, sieve


@st.composite
def cut_rasters(draw):
    """Random classes, the same in random strips, and a grid on which a pixel is one hectare."""
    height, width = draw(st.integers(1, 40)), draw(st.integers(1, 40))
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    kinds = np.array([UNSEEN, BACKGROUND, DECREASE, INCREASE], np.uint8)
    classes = random.choice(kinds, (height, width), p=random.dirichlet([1, 1, 2, 1]))
    cuts = sorted({0, height} | draw(st.sets(st.integers(0, height))))
    strips = [Strip(top, classes[top:bottom].copy()) for top, bottom in pairwise(cuts)]
    grid = PixelGrid("EPSG:3035", Affine(100, 0, 4e6, 0, -100, 3e6), width, height)
    return classes, strips, grid


@given(cut_rasters())
@settings(max_examples=200)
def test_patches_joined_across_strips_are_those_of_the_whole_raster(raster):
    classes, strips, grid = raster
    census = Census(grid, two_ways())
    list(census.watch(strips))

    for kind in (DECREASE, INCREASE):
        labels, count = ndimage.label(classes == kind)
        sizes = np.bincount(labels.ravel())[1:]
        assert census.counts[kind] == count
        assert census.largest[kind][:, HECTARES].tolist() == sorted(sizes, reverse=True)[:10]
        rows, columns = np.nonzero(labels) + np.array([[0.5], [0.5]])
        extent = [(0, grid.height), (0, grid.width)]
        assert census.sector_ha[kind] == pytest.approx(np.histogram2d(rows, columns, 3, extent)[0])
        if count <= 10:
            assert census.largest[kind][:, COLUMN_MOMENT].sum() == pytest.approx(columns.sum())


@given(cut_rasters(), st.integers(1, 12))
@settings(max_examples=200)
def test_a_sieve_removes_exactly_the_small_patches(raster, min_ha):
    classes, strips, grid = raster
    sieved = np.vstack([strip.classes for strip in sieve(lambda: strips, grid, min_ha)])

    for kind in (DECREASE, INCREASE):
        labels, _ = ndimage.label(classes == kind)
        classes[(labels > 0) & (np.bincount(labels.ravel())[labels] < min_ha)] = BACKGROUND
    assert np.array_equal(sieved, classes)
