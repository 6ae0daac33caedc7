import io

import numpy as np
import pytest
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image
from scipy import ndimage

from fieldnote.imagery.difference.kernels import reach, smooth
from fieldnote.imagery.difference.pairs import Shot, overlay
from fieldnote.imagery.difference.rule import compare
from fieldnote.imagery.difference.shift import MOST_SHIFT_PX, find_shift
from fieldnote.imagery.legend import UNSEEN
from fieldnote.imagery.methods.difference import CHANGED
from fieldnote.imagery.site import Site
from tests.unit.imagery.land import TEN_METRES, pixel_box

RGB = "red", "green", "blue"
ROOF = 230, 120, 100
SITE = np.s_[40:70, 50:90]
SITE_HA = 12


def countryside(size=(160, 160), seed=0):
    """Fields of many colours, with a grain."""
    random = np.random.default_rng(seed)
    fields = random.normal(0, 18, (*size, 1)) + random.normal(0, 7, (*size, 3))
    rows, columns = np.indices(size)
    grain = ndimage.gaussian_filter(random.normal(0, 30, size), 1)[..., None]
    return (90, 110, 80) + fields[rows // 13, (columns + rows // 4) // 17 % size[1]] + grain


LAND = countryside()


def eight_bit(pixels):
    return np.clip(np.round(pixels), 0, 255).astype(np.uint8)


def noisy(pixels, sd=3):
    return pixels + np.random.default_rng(1).normal(0, sd, pixels.shape)


def jpeg(pixels):
    file = io.BytesIO()
    Image.fromarray(eight_bit(pixels)).save(file, "JPEG", quality=50)
    return np.asarray(Image.open(file))


def pasted(pixels, where=SITE, colour=ROOF):
    pixels = pixels.copy()
    pixels[where] = colour
    return pixels


def picture(land, pixels, day, **fields):
    defaults = {"bands": RGB, "level": "uncalibrated", "eight_bit": True, "nodata": ()}
    return land.scene(eight_bit(pixels), day, **defaults | fields)


def change(land, before, after, *, later=None, **rules):
    scenes = picture(land, before, "2020-07-01"), picture(land, after, "2021-07-01", **later or {})
    return land.analyse("change", "any", *scenes, **rules)


def shots_of(*dates):
    return [
        Shot(np.moveaxis(date, 2, 0), np.ones(date.shape[:2], bool), [0] * date.shape[2], False)
        for date in dates
    ]


def shift_between(*dates):
    return find_shift([overlay(shots_of(*dates))])


def changed(before, after):
    shots = shots_of(before, after)
    return compare([shots], 2).changed(shots)


OTHER_CONDITIONS = {
    "the same": lambda pixels: pixels,
    "other light": lambda pixels: pixels * (1.2, 1, 0.8) + 10,
    "burnt out": lambda pixels: pixels * 2,
    "gamma": lambda pixels: 255 * (pixels.clip(0) / 255) ** 0.7,
    "haze": lambda pixels: pixels * 0.6 + 90,
    "uneven haze": lambda pixels: pixels + np.linspace(0, 20, 160)[:, None],
    "noise": lambda pixels: noisy(pixels, 8),
    "JPEG": jpeg,
    "a pixel off": lambda pixels: np.roll(pixels, (1, -1), (0, 1)),
    "half a pixel off": lambda pixels: ndimage.shift(pixels, (0.5, 0.5, 0), mode="nearest"),
}


@pytest.mark.parametrize("condition", OTHER_CONDITIONS)
def test_the_same_ground_under_other_conditions_is_no_change(land, condition):
    evidence = change(land, LAND, OTHER_CONDITIONS[condition](LAND))
    assert evidence.measures["changed_percent"] < 0.1


@pytest.mark.parametrize("condition", ["the same", "other light", "haze", "noise", "a pixel off"])
def test_a_new_rectangle_is_one_patch_of_its_own_area(land, condition):
    evidence = change(land, LAND, OTHER_CONDITIONS[condition](pasted(LAND)))
    assert evidence.measures["changed_ha"] == pytest.approx(SITE_HA, rel=0.05)
    assert evidence.patches[0].area_ha == pytest.approx(SITE_HA, rel=0.05)
    assert evidence.patches[0].label == "changed"
    assert any("not what happened" in warning for warning in evidence.warnings)


def test_a_flood_over_half_the_scene_is_not_taken_for_other_light(land):
    evidence = change(land, LAND, noisy(pasted(LAND, np.s_[:, :80], (130, 105, 70)) * 0.9 + 20))
    assert evidence.measures["changed_percent"] == pytest.approx(50, abs=2)


def test_a_dark_rectangle_on_dark_ground_is_found(land):
    dark = LAND * 0.4
    evidence = change(land, dark, noisy(pasted(dark, colour=(12, 15, 25)), 1))
    assert evidence.measures["changed_ha"] == pytest.approx(SITE_HA, rel=0.1)


def test_haze_over_dark_water_is_no_change(land):
    shore = pasted(LAND, colour=20)
    assert change(land, shore, OTHER_CONDITIONS["haze"](shore)).measures["changed_ha"] == 0


def test_a_flood_over_smooth_fields_is_found_though_it_brings_no_new_pattern(land):
    before, after = (
        noisy(pasted(LAND, np.s_[:, :70], c), 1) for c in ((90, 110, 80), (100, 110, 80))
    )
    assert change(land, before, after).measures["changed_percent"] == pytest.approx(44, abs=3)


def test_a_smooth_dark_field_that_turns_light_is_found_beside_a_busy_town(land):
    random, town = np.random.default_rng(0), np.s_[80:]
    before, after = (pasted(LAND, colour=shade) for shade in (40, 100))
    houses = random.normal(0, 45, (80, 160, 1))
    for date in before, after:
        date[town] = 130 + houses + random.normal(0, 25, houses.shape)
    found = land.classes(change(land, before, after)) == CHANGED.code
    assert found[SITE].mean() > 0.7
    assert found[town].mean() < 0.01


def test_an_offset_in_the_stored_values_does_not_matter(land):
    other = LAND + (countryside(seed=2) - 90) * (countryside(seed=3)[..., :1] > 105)
    found = []
    for added in 0, 5000:
        stored = {"bands": RGB, "offset": -added / 10_000, "level": "top_of_atmosphere"}
        scenes = (
            land.scene(eight_bit(pixels).astype(np.uint16) ** 2 // 20 + 1 + added, day, **stored)
            for pixels, day in ((LAND, "2020-07-01"), (other, "2021-07-01"))
        )
        found.append(land.classes(land.analyse("change", "any", *scenes)) == CHANGED.code)
    assert found[0].any()
    assert (found[0] == found[1]).all()


def test_a_region_inside_a_change_is_judged_by_the_land_around_it(land):
    cleared = LAND.copy()
    cleared[SITE] += 70
    evidence = change(land, LAND, cleared, region=land.region(pixel_box(60, 45, 80, 65)))
    assert evidence.measures["changed_percent"] == 100


def test_a_higher_threshold_keeps_only_stark_changes(land):
    faint = LAND.copy()
    faint[100:130, 100:140] += 20
    found = [change(land, LAND, pasted(faint), threshold=t).measures for t in (0.5, 2)]
    assert [measures["changed_ha"] for measures in found] == pytest.approx([24, 12], rel=0.02)


def test_patches_under_the_least_size_are_left_out(land):
    after = pasted(pasted(LAND), np.s_[120:126, 120:126])
    found = [change(land, LAND, after, min_patch_ha=ha).measures for ha in (0, 1)]
    assert [measures["changed_patches"] for measures in found] == [2, 1]


def test_cloud_is_left_out_and_does_not_bleed_into_its_neighbours(land):
    flags = pasted(np.full((160, 160), 4), colour=9)
    evidence = change(land, LAND, noisy(pasted(LAND, colour=250)), later={"flags": flags})
    assert evidence.measures["changed_ha"] == 0
    assert (land.classes(evidence)[SITE] == UNSEEN).all()


def test_a_gap_in_the_data_does_not_bleed_either(land):
    evidence = change(land, LAND, pasted(LAND, colour=0), later={"nodata": (0,)})
    assert evidence.measures["changed_ha"] == 0
    assert evidence.measures["valid_ha"] == pytest.approx(256 - SITE_HA)


def test_a_scene_under_cloud_is_refused(land):
    assert change(land, LAND, LAND, later={"flags": np.full((160, 160), 9)}).kind == "cloud"


def test_a_little_data_in_a_large_empty_scene_is_found(land):
    empty = np.zeros((1100, 1100, 3))
    after = pasted(empty, np.s_[:60, 1040:], pasted(LAND, np.s_[20:40, 20:40])[:60, :60])
    before = pasted(empty, np.s_[:60, 1040:], LAND[:60, :60])
    evidence = change(land, before, after, later={"nodata": (0,)})
    assert evidence.measures["changed_ha"] == pytest.approx(4, rel=0.02)


def test_only_the_bands_that_both_scenes_have_are_compared(land):
    later = {"bands": ("red", "nir")}
    evidence = change(land, LAND, pasted(LAND)[..., :2], later=later)
    assert evidence.measures["changed_ha"] == pytest.approx(SITE_HA, rel=0.02)
    assert "red values" in evidence.method


@pytest.mark.parametrize("coarse_first", [True, False])
def test_unlike_resolutions_are_compared_at_the_coarser(land, coarse_first):
    days = ["2020-07-01", "2021-07-01"][:: 1 if coarse_first else -1]
    coarse = pasted(LAND, np.s_[40:72, 48:88]).reshape(40, 4, 40, 4, 3).mean((1, 3))
    scenes = (
        picture(land, coarse, days[0], transform=TEN_METRES @ Affine.scale(4), resolution_m=40),
        picture(land, LAND, days[1]),
    )
    evidence = land.analyse("change", "any", *sorted(scenes, key=lambda scene: scene.acquired))
    assert evidence.inputs.grid.resolution_m == pytest.approx(40)
    assert evidence.measures["changed_ha"] == pytest.approx(12.8, rel=0.06)


def test_the_result_does_not_depend_on_the_size_of_windows(land, monkeypatch):
    other = LAND + (countryside(seed=2) - 90) * (countryside(seed=3)[..., :1] > 105)
    after, windows = np.roll(noisy(other, 6), (2, -3), (0, 1)), Site.windows
    whole = land.classes(change(land, LAND, after))
    # Only the scan, which has moved its origin by its margin, gets small windows.
    monkeypatch.setattr(
        Site, "windows", lambda site, side=1024: windows(site, 23 if any(site.origin) else side)
    )
    assert 0.02 < (whole == CHANGED.code).mean() < 0.5
    assert (land.classes(change(land, LAND, after)) == whole).all()


@pytest.mark.parametrize("level", [0, 100])
def test_a_change_on_flat_ground_is_found(land, level):
    flat = np.full((160, 160, 3), level)
    assert change(land, flat, pasted(flat)).measures["changed_ha"] == pytest.approx(12, rel=0.01)


def test_noise_on_flat_ground_is_no_change(land):
    flat = np.full((160, 160, 3), 100)
    assert change(land, flat, noisy(flat)).measures["changed_ha"] == 0


steps = st.integers(-MOST_SHIFT_PX, MOST_SHIFT_PX)
shapes = st.tuples(st.integers(1, 12), st.integers(1, 12), st.integers(1, 4))
small_pictures = shapes.flatmap(lambda shape: arrays(np.uint16, shape))


@given(steps, steps)
def test_a_shift_is_found(rows, columns):
    assert shift_between(LAND, np.roll(LAND, (rows, columns), (0, 1))) == (rows, columns)


@given(st.integers(1, 1000))
def test_unrelated_pictures_are_not_shifted(seed):
    unrelated = np.random.default_rng(seed).normal(100, 20, LAND.shape)
    assert shift_between(LAND, unrelated) == (0, 0)


@given(small_pictures, st.floats(1e-4, 100))
def test_no_picture_differs_from_itself_in_other_units(pixels, gain):
    assert not changed(pixels, pixels * gain).any()


@given(st.integers(1, 1000))
def test_the_order_of_the_dates_does_not_matter(seed):
    before = LAND[:80, :100]
    after = noisy(pasted(before, colour=countryside((30, 40), seed)))
    found = changed(before, after)
    assert found.any()
    assert (found == changed(after, before)).all()


@given(small_pictures, st.floats(1, 3))
def test_smoothing_is_a_gaussian_blur(pixels, sigma):
    planes = pixels.astype(np.float32)
    blurred = ndimage.gaussian_filter(
        planes, sigma, mode="constant", radius=reach(sigma), axes=(1, 2)
    )
    np.testing.assert_allclose(smooth(planes, sigma), blurred, rtol=1e-4)
