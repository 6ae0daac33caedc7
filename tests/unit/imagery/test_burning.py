import numpy as np
import shapely
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.imagery.burning import covered


@given(st.integers(0, 10_000), st.integers(0, 30))
def test_a_pixel_is_covered_if_any_outline_holds_its_centre(seed, top):
    random = np.random.default_rng(seed)
    blobs = shapely.convex_hull(shapely.multipoints(random.uniform(-10, 50, (6, 5, 2))))
    with_hole = blobs[0] - blobs[0].centroid.buffer(3)
    outlines = np.array([with_hole, blobs[1].reverse(), blobs[2] ^ blobs[3]])

    rows, columns = np.indices((20, 40)) + 0.5
    expected = shapely.contains_xy(shapely.union_all(outlines), columns, rows + top)
    assert np.array_equal(covered(outlines, top, (20, 40)), expected)
