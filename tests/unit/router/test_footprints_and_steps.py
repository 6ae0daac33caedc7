from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.vocabulary.bounds import overlap
from fieldnote.router.footprints import scenes_over, shared, show_one_place
from fieldnote.router.steps import round_down

FIJI = (179.5, -17, -179.5, -16)


def scene(*bounds):
    return SimpleNamespace(bounds=bounds, origin="upload")


@pytest.mark.parametrize(
    ("other", "overlaps"),
    [
        ((179.8, -16.5, 179.9, -16.4), True),
        ((-179.9, -16.5, -179.8, -16.4), True),
        ((179, -18, -179, -15), True),
        ((10, -16.5, 11, -16.4), False),
        ((179.8, 5, 179.9, 6), False),
    ],
)
def test_bounds_meet_across_the_antimeridian(other, overlaps):
    assert overlap(FIJI, other) == overlap(other, FIJI) == overlaps
    assert [shared(FIJI, other), shared(other, FIJI)] == pytest.approx([float(overlaps)] * 2)


def test_scenes_over_swapped_axes_count_only_when_none_is_over_the_place():
    here, mirrored = scene(22, 45, 23, 46), scene(45, 22, 46, 23)
    assert scenes_over((22.1, 45.1, 22.2, 45.2), [here, mirrored]) == [here]
    assert scenes_over((22.1, 45.1, 22.2, 45.2), [mirrored]) == [mirrored]


def test_scenes_that_do_not_all_meet_are_not_one_place():
    assert show_one_place([scene(0, 0, 2, 2), scene(1, 1, 3, 3)])
    assert not show_one_place([scene(0, 0, 2, 2), scene(1, 1, 3, 3), scene(5, 5, 6, 6)])


@given(st.floats(1e-7, 1e7))
def test_a_major_size_is_round_and_not_far_below(size):
    rounded = round_down(size)
    assert size / 2.5 <= rounded <= size
    assert f"{rounded:e}"[:8] in ("1.000000", "2.000000", "5.000000")
