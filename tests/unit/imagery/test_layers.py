import numpy as np
import pytest
import rasterio
from affine import Affine
from rasterio.windows import Window

from fieldnote.imagery.blocks import add_up_steps, read_blocks
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.layers import Layers
from tests.unit.imagery.land import TEN_METRES, UTM

GRID = PixelGrid(UTM, TEN_METRES, 150, 100)
WINDOWS = (
    Window(0, 0, 150, 100),
    Window(64, 32, 64, 32),
    Window(128, 96, 22, 4),
    Window(64, 0, 9, 8),
    Window(5, 7, 9, 9),
)
BLOCKS = {"blockxsize": 64, "blockysize": 32, "compress": "deflate"}


@pytest.mark.parametrize(
    ("options", "has_short_cut"),
    [
        ({}, True),
        ({"predictor": 2}, True),
        ({"predictor": 2, "bigtiff": "yes"}, True),
        ({"predictor": 2, "endianness": "big"}, False),
        ({"nbits": 15}, False),
        ({"compress": "lzw"}, False),
        ({"sparse_ok": True}, False),
    ],
)
def test_every_layout_reads_as_the_values_that_were_stored(land, options, has_short_cut):
    stored = np.random.default_rng(0).integers(0, 2 ** options.get("nbits", 16), (100, 150), "u2")
    stored[:32, :64] = 0
    key = land.raster(stored, **BLOCKS | options)

    with Layers(land.store) as layers:
        for window in WINDOWS:
            found = layers.values(key, 1, GRID.crop(window))
            assert np.array_equal(found, stored[window.toslices()])
    with rasterio.open(land.store.path(key)) as file:
        assert (read_blocks(file, 1, WINDOWS[0]) is not None) == has_short_cut


@pytest.mark.parametrize("interleave", ["band", "pixel"])
def test_each_band_of_a_stack_reads_as_its_own(land, interleave):
    stored = np.random.default_rng(0).integers(0, 2**16, (100, 150, 3), "u2")
    key = land.raster(stored, **BLOCKS, predictor=2, interleave=interleave)
    with Layers(land.store) as layers:
        assert np.array_equal(np.dstack([layers.values(key, n, GRID) for n in (1, 2, 3)]), stored)


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
@pytest.mark.parametrize("width", [16, 17, 48, 1024])
def test_steps_add_up_as_a_running_sum_that_wraps(dtype, width):
    steps = np.random.default_rng(0).integers(0, np.iinfo(dtype).max, (3, width), dtype)
    expected = steps.cumsum(axis=1, dtype=dtype)
    add_up_steps(steps)
    assert np.array_equal(steps, expected)


def test_a_band_tagged_as_alpha_masks_nothing(land):
    stored = np.full((100, 150, 4), (9, 9, 9, 0), np.uint8)
    key = land.raster(stored, photometric="rgb", alpha="yes")
    with Layers(land.store) as layers:
        assert (layers.values(key, 1, GRID) == 9).all()


def test_a_far_finer_band_is_thinned_without_moving(land):
    columns = np.arange(5000, dtype=np.uint16) // 100
    key = land.raster(np.tile(columns, (5000, 1)), transform=TEN_METRES @ Affine.scale(0.01))
    with Layers(land.store) as layers:
        assert (layers.values(key, 1, GRID.crop(Window(0, 0, 50, 50))) == np.arange(50)).all()
