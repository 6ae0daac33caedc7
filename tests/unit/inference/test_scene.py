import numpy as np
import pytest

from fieldnote.inference.scene import Scene, View


@pytest.mark.parametrize(("median", "shown"), [(0.1, 0.1**0.7), (0.5, 0.5)])
def test_sixteen_bit_values_are_brightened_only_if_most_are_dark(own_model, median, shown):
    plane = np.full((100, 100), 1000 + 4000 * median, np.uint16)
    plane[:10], plane[-10:] = 1000, 5000
    view = View(Scene.of(plane[None], 1, ["red"]), own_model().manifest)
    pixels, _ = view.read(slice(0, 100), slice(0, 100))
    assert pixels[0, [0, 50, 99], 0] == pytest.approx([0, shown, 1], abs=1e-4)
