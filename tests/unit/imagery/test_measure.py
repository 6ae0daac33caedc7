from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from fieldnote.imagery.intake.calibration import OFFSET_IN_DOUBT
from fieldnote.imagery.legend import DECREASE
from tests.unit.imagery.land import FOREST, SOIL, WATER, Land, ground, with_patch


def test_a_clearing_is_measured_and_placed(land):
    evidence = land.change(ground(), with_patch(SOIL, np.s_[5:15, 45:55]))

    expected = {
        "region_ha": 36,
        "valid_ha": 36,
        "unseen_percent": 0,
        "decrease_ha": 1,
        "decrease_percent": 100 / 36,
        "decrease_patches": 1,
        "decrease_largest_ha": 1,
        "decrease_north_east_ha": 1,
        "decrease_south_west_ha": 0,
        "increase_ha": 0,
        "mean_before": 3750 / 4250,
    }
    assert {name: evidence.measures[name] for name in expected} == pytest.approx(expected)
    (patch,) = evidence.patches
    assert (patch.direction, patch.position) == ("decrease", "north-east")
    assert (patch.longitude, patch.latitude) == pytest.approx((15.00636, 45.15258), abs=1e-5)
    assert "4-connected" in evidence.method


def test_scenes_are_compared_in_the_order_given(land):
    later, earlier = land.scene(with_patch(SOIL), "2021-07-01"), land.scene(ground())
    assert land.measure(later, earlier).measures["increase_ha"] == pytest.approx(1)


def test_a_state_counts_the_pixels_at_or_over_the_threshold(land):
    scene = land.scene(with_patch(SOIL))
    measures = land.measure(scene).measures
    assert (measures["area_ha"], measures["patches"], measures["largest_ha"]) == pytest.approx(
        (35, 1, 35)
    )
    assert land.measure(scene, threshold=0.2).measures["area_percent"] == pytest.approx(100)


def test_a_state_heeds_min_index_too(land):
    measures = land.measure(land.scene(with_patch(SOIL)), threshold=0.2, min_index=0.5).measures
    assert measures["area_ha"] == pytest.approx(35)


@pytest.mark.parametrize("order", [1, -1])
def test_an_unstated_offset_on_one_date_is_refused_rather_than_measured(land, order):
    raised = land.scene(with_patch(SOIL) + 1000, assumptions=[OFFSET_IN_DOUBT])
    obstacle = land.measure(*[land.scene(ground()), raised][::order])
    assert obstacle.scene_ids == (raised.id,)
    assert "offset of -0.1" in obstacle.detail


@pytest.mark.parametrize(
    ("before", "after"), [(FOREST, (700, 1250, 3800)), ((500, 900, 1400), (1100, 1900, 2400))]
)
def test_wilting_plants_and_drying_soil_are_no_offset(land, before, after):
    brighter = land.scene(ground(after), assumptions=[OFFSET_IN_DOUBT])
    assert land.measure(land.scene(ground(before)), brighter).measures["valid_ha"] > 35


@given(
    seed=st.integers(0, 1000),
    offset=st.sampled_from([0, -0.1]),
    threshold=st.floats(0.05, 0.8),
    min_index=st.floats(-1, 0.5),
)
def test_change_equals_the_plain_formula(tmp_path_factory, seed, offset, threshold, min_index):
    land = Land(tmp_path_factory.mktemp("store"))
    stored = np.random.default_rng(seed).integers(0, 60, (2, 23, 37, 2), np.uint16) * 101
    calibration = {"bands": ("red", "nir"), "offset": offset, "nodata": (0, 5050)}
    scenes = [land.scene(pixels, **calibration) for pixels in stored]

    evidence = land.measure(*scenes, threshold=threshold, min_index=min_index)

    red, nir = np.moveaxis(stored * 1e-4 + offset, 3, 0)
    valid = ((red > 0) & (nir > 0) & (stored != 5050).all(axis=3)).all(axis=0)
    before, after = (nir - red) / np.where(valid, nir + red, 1)
    fell = valid & (before - after >= threshold) & (before >= min_index)
    rose = valid & (after - before >= threshold) & (after >= min_index)
    assert np.array_equal(land.classes(evidence) == DECREASE, fell)
    assert evidence.measures["increase_ha"] == pytest.approx(rose.sum() / 100)
    assert evidence.measures["decrease_patches"] == ndimage.label(fell)[1]
    assert evidence.measures["mean_after"] == pytest.approx(after[valid].mean(), abs=1e-7)


def test_each_date_keeps_its_own_offset(land):
    after = land.scene(with_patch(SOIL) + 1000, "2023-07-01", offset=-0.1)
    assert land.measure(land.scene(ground()), after).measures["decrease_ha"] == pytest.approx(1)


def test_water_that_darkens_is_no_loss_of_vegetation(land):
    scenes = land.scene(with_patch((500, 400, 400))), land.scene(with_patch(WATER))
    assert land.measure(*scenes).measures["decrease_ha"] == pytest.approx(1)
    assert land.measure(*scenes, min_index=0.3).measures["decrease_ha"] == 0


@pytest.mark.parametrize("fill", [0, 9999, -32768, np.nan])
def test_with_no_region_the_area_is_where_both_scenes_have_data(land, fill):
    after = ground().astype(np.float32)
    after[:30] = fill
    measures = land.change(ground(), after, nodata=() if np.isnan(fill) else (fill,)).measures
    assert (measures["region_ha"], measures["unseen_percent"]) == pytest.approx((18, 0))
    assert measures["decrease_ha"] == 0


def test_reflectance_of_zero_or_less_is_dropped_and_counted(land):
    after = ground() + 1000
    after[0, :, 1], after[1, :, 2] = 1000, 900
    evidence = land.change(ground() + 1000, after, offset=-0.1)
    assert evidence.measures["dropped_pixels"] == 120
    assert evidence.measures["valid_pixels"] == 3480
    assert any("0 or less over 3%" in warning for warning in evidence.warnings)


def test_the_least_patch_size_holds_across_windows(land):
    size = 1100, 1100
    after = ground(size=size)
    after[1019:1029, 1019:1029] = SOIL  # 1 ha, a quarter of it in each of four windows
    after[1020:1029, 100:111] = SOIL  # 0.99 ha, in two

    evidence = land.measure(land.scene(ground(size=size)), land.scene(after), min_patch_ha=1)

    measures = evidence.measures
    assert (measures["decrease_ha"], measures["decrease_patches"]) == pytest.approx((1, 1))
    assert (land.classes(evidence) == DECREASE).sum() == 100


def test_evidence_lists_the_ten_largest_patches_of_each_direction(land):
    before, after = ground(), ground()
    for number in range(12):
        before[2 * number, : number + 1] = after[30 + 2 * number, : number + 1] = SOIL
    patches = land.change(before, after).patches
    for direction in ("decrease", "increase"):
        areas = [patch.area_ha for patch in patches if patch.direction == direction]
        assert areas == pytest.approx([pixels / 100 for pixels in range(12, 2, -1)])


def test_jobs_that_run_at_once_give_the_same_bytes(land):
    noise = np.random.default_rng(0).integers(1, 5000, (2, 1100, 1100, 2), np.uint16)
    scenes = [land.scene(pixels, bands=("red", "nir")) for pixels in noise]
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: land.measure(*scenes), range(2))
    assert one.model_dump(exclude={"id"}) == other.model_dump(exclude={"id"})


def test_progress_is_reported_as_a_rising_fraction(land):
    heard = []
    land.measure(land.scene(ground(size=(2100, 8))), report=heard.append)
    assert heard == sorted(heard)
    assert 0 < heard[0] <= heard[-1] <= 1


def test_a_scene_without_nir_is_named(land):
    scene = land.scene(ground(), bands=("blue", "red", "green"))
    obstacle = land.measure(land.scene(ground()), scene)
    assert (obstacle.kind, obstacle.scene_ids) == ("missing_band", (scene.id,))
    assert "no nir band" in obstacle.detail


@pytest.mark.parametrize(
    ("cover", "offset", "cause"), [((0, 0, 0), 0, "has no data"), (FOREST, -0.1, "offset")]
)
def test_no_usable_pixel_is_an_obstacle_and_never_zero_hectares(land, cover, offset, cause):
    scene = land.scene(ground(cover), "2021-07-01", offset=offset)
    obstacle = land.measure(land.scene(ground()), scene)
    assert (obstacle.kind, obstacle.scene_ids) == ("no_data", (scene.id,))
    assert cause in obstacle.detail


def test_an_area_past_the_size_limit_is_refused(land):
    assert land.measure(land.scene(ground(size=(1, 100_001)))).kind == "too_large"


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ({"day": "2020-02-10"}, {"day": "2021-04-25"}, "different seasons (February and April)"),
        ({"date_precision": "year"}, {}, "only to the year"),
        ({"sensor": "Landsat 7"}, {"sensor": "Landsat 8"}, "sensors differ"),
        ({"level": "top_of_atmosphere"}, {}, "levels differ"),
        ({"level": "uncalibrated"}, {"level": "uncalibrated"}, "Uncalibrated"),
        ({"level": "unknown"}, {"level": "unknown"}, "clouds were not checked"),
        ({"resolution_m": 30}, {}, "pixel sizes differ"),
        ({"assumptions": ["A guess."]}, {"assumptions": ["A guess."]}, "A guess."),
        ({}, {"pixels": ground(SOIL)}, "Nearly everything changed"),
    ],
)
def test_each_doubt_is_stated_once(land, before, after, words):
    scenes = (land.scene(**{"pixels": ground()} | fields) for fields in (before, after))
    assert sum(words in warning for warning in land.measure(*scenes).warnings) == 1


def test_a_clear_pair_of_one_season_has_no_warning_even_across_new_year(land):
    clear = np.full((30, 30), 4)
    scenes = (land.scene(ground(), day, flags=clear) for day in ("2019-12-20", "2022-01-10"))
    assert land.measure(*scenes).warnings == ()


def test_a_damaged_file_is_named_by_its_date(land):
    scene = land.scene(ground(SOIL, (600, 600)), "2021-07-01")
    path = land.store.path(scene.bands[0].file)
    path.write_bytes(path.read_bytes()[:500_000])
    obstacle = land.measure(land.scene(ground(size=(600, 600))), scene)
    assert obstacle.scene_ids == (scene.id,)
    assert "2021-07-01 is damaged" in obstacle.detail
