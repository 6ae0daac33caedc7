import numpy as np
import pytest
from affine import Affine

from fieldnote.imagery.survey import survey
from tests.unit.imagery.land import (
    CLOUD,
    HAZY_FOREST,
    MUDDY_WATER,
    ROOF,
    SAND,
    SCORCHED,
    SHADED_FOREST,
    SOIL,
    TEN_METRES,
    WATER,
    billowing,
    ground,
    pixel_box,
    with_patch,
)

VEGETATION, HIGH_CLOUD = 4, 9
BLOCK = np.s_[20:44, 20:44]


def scl(where=np.s_[:0], size=(30, 30)):
    flags = np.full(size, VEGETATION)
    flags[where] = HIGH_CLOUD
    return flags


def sight(land, scene, region=None):
    found = survey(scene, region, ("red", "nir"), True, land.store)
    return found.covered, found.clear


@pytest.mark.parametrize(
    ("scheme", "clear", "hidden", "fill"),
    [
        ("scl", [4, 5, 6], [1, 2, 3, 7, 8, 9, 10, 11], 0),
        ("qa_pixel", [21824, 21952, 5440], [21762, 22280, 23888, 30048, 54596], 1),
        ("pixel_qa", [322, 324, 66], [328, 336, 352, 480], 1),
        ("bqa", [2720, 672], [2800, 2976, 3744, 6816], 1),
        ("fmask", [0, 1], [2, 3, 4], 255),
    ],
)
def test_each_cloud_band_keeps_only_its_clear_codes(land, scheme, clear, hidden, fill):
    flags = np.array([*clear, *hidden, fill]).repeat(10)[None].repeat(10, axis=0)
    scene = land.scene(ground(size=flags.shape), flags=flags, scheme=scheme)
    measures = land.measure(scene).measures
    assert measures["valid_ha"] == pytest.approx(len(clear))
    assert measures["region_ha"] == pytest.approx(len(clear) + len(hidden))


def test_only_pixels_clear_on_both_dates_are_compared(land):
    before = land.scene(ground(), flags=scl(np.s_[:, :3]))
    after = land.scene(with_patch(SOIL), "2021-07-01", flags=scl(np.s_[:7]))
    evidence = land.measure(before, after)
    assert evidence.measures["decrease_ha"] == pytest.approx(0.6)
    assert evidence.measures["unseen_percent"] == pytest.approx(100 * (1 - 27 * 23 / 900))
    assert "The cloud band rules out 23% of the area on 2021-07-01." in evidence.warnings


@pytest.mark.parametrize(
    "veiled",
    [
        {"pixels": ground(HAZY_FOREST), "flags": scl()},
        {"pixels": ground(HAZY_FOREST)},
        {"pixels": ground(CLOUD)},
        {"pixels": ground(CLOUD), "level": "top_of_atmosphere"},
        {"pixels": ground(), "flags": scl(np.s_[3:])},
    ],
    ids=["unflagged haze", "no cloud band", "thick cloud", "level 1", "a small gap"],
)
def test_a_clouded_scene_is_refused_and_surveys_as_not_clear(land, veiled):
    scene = land.scene(day="2021-07-01", **veiled | {"pixels": billowing(veiled["pixels"])})
    for obstacle in (land.measure(scene), land.measure(land.scene(ground()), scene)):
        assert (obstacle.kind, obstacle.scene_ids) == ("cloud", (scene.id,))
    assert sight(land, scene) == (1, 0)


@pytest.mark.parametrize(("cover", "name"), [(HAZY_FOREST, "haze"), (SHADED_FOREST, "shadow")])
@pytest.mark.parametrize(("order", "real"), [(1, "decrease_ha"), (-1, "increase_ha")])
def test_what_the_cloud_band_missed_is_left_out_and_real_change_stays(
    land, cover, name, order, real
):
    pixels = billowing(with_patch(cover, BLOCK))
    pixels[:5, :10] = SOIL
    scenes = [land.scene(ground(), flags=scl()), land.scene(pixels, flags=scl())]

    evidence = land.measure(*scenes[::order])

    assert evidence.measures[real] == pytest.approx(0.5)
    assert evidence.measures["unseen_percent"] > 16
    assert any(f"{name} covers" in warning for warning in evidence.warnings)


def test_the_unflagged_rim_of_a_cloud_is_no_loss(land):
    pixels = with_patch(HAZY_FOREST, np.s_[18:46, 18:46])
    pixels[BLOCK] = CLOUD
    after = land.scene(billowing(pixels), flags=scl(np.s_[10:22, 10:22]))
    assert land.measure(land.scene(ground()), after).measures["decrease_ha"] == 0


@pytest.mark.parametrize("cover", [SOIL, SAND, WATER, MUDDY_WATER, SCORCHED, ROOF])
def test_real_loss_is_never_taken_for_cloud_or_shadow(land, cover):
    measures = land.change(ground(), billowing(with_patch(cover, BLOCK)), flags=scl()).measures
    assert (measures["decrease_ha"], measures["unseen_percent"]) == pytest.approx((5.76, 0))


@pytest.mark.parametrize("cover", [CLOUD, HAZY_FOREST, SHADED_FOREST])
@pytest.mark.parametrize("noise", [0, 30])
def test_a_flat_or_speckled_colour_is_no_cloud_or_shadow(land, cover, noise):
    pixels = np.random.default_rng(0).normal(with_patch(cover, BLOCK), noise).astype(np.uint16)
    measures = land.change(ground(), pixels, flags=scl()).measures
    assert measures["unseen_percent"] == pytest.approx(0)


def test_a_flat_colour_on_varied_ground_is_no_shadow(land):
    before = billowing(ground())
    after = before.copy()
    after[BLOCK] = SHADED_FOREST
    assert land.change(before, after).measures["decrease_ha"] == pytest.approx(5.76)


def test_white_roofs_in_a_fine_picture_are_no_cloud(land):
    fine = {"transform": TEN_METRES @ Affine.scale(0.1), "resolution_m": 1}
    roofs = billowing(ground(CLOUD)).repeat(10, axis=0).repeat(10, axis=1)
    evidence = land.measure(land.scene(roofs, **fine))
    assert evidence.measures["unseen_percent"] == pytest.approx(0)
    assert any("clouds were not checked" in warning for warning in evidence.warnings)


def test_a_plot_too_small_to_show_haze_is_judged_with_the_land_around_it(land):
    scene = land.scene(billowing(ground(HAZY_FOREST)))
    assert land.measure(scene, region=land.region(pixel_box(30, 30, 34, 34))).kind == "cloud"


def test_with_no_blue_bare_ground_between_clouds_is_real_loss(land):
    bands = "green", "red", "nir"
    after = land.scene(ground(SOIL), bands=bands, flags=scl(np.s_[:12]))
    measures = land.measure(land.scene(ground(), bands=bands), after).measures
    assert measures["decrease_ha"] == pytest.approx(21.6)


def test_with_no_blue_a_cloudy_scene_in_which_all_else_fell_is_refused(land):
    bands = "green", "red", "nir"
    after = land.scene(ground(HAZY_FOREST), bands=bands, flags=scl(np.s_[:12]))
    obstacle = land.measure(land.scene(ground(), bands=bands), after)
    assert (obstacle.kind, obstacle.scene_ids) == ("cloud", (after.id,))


def test_a_survey_of_a_small_scene_agrees_with_its_measurement(land):
    scene = land.scene(billowing(with_patch(HAZY_FOREST, BLOCK)), flags=scl(np.s_[:3]))
    measures, found = (
        land.measure(scene).measures,
        survey(scene, None, ("red", "nir"), True, land.store),
    )
    expected = 1 - measures["unseen_percent"] / 100, measures["mean"]
    assert (found.clear, found.mean) == pytest.approx(expected, abs=1e-4)


def test_a_survey_judges_the_region_alone(land):
    scene = land.scene(ground(), flags=scl(np.s_[:15]))
    for box, expected in [
        ((0, 0, 60, 30), (1, 0)),
        ((0, 30, 60, 60), (1, 1)),
        ((0, 30, 60, 90), (0.5, 0.5)),
        ((0, 70, 60, 90), (0, 0)),
    ]:
        assert sight(land, scene, land.region(pixel_box(*box))) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("cloud", [np.s_[:512], np.s_[:, 512:]])
def test_a_survey_samples_all_parts_of_a_large_scene(land, cloud):
    scene = land.scene(ground(size=(2048, 2048)), flags=scl(cloud, (1024, 1024)))
    region = land.region(pixel_box(0, 0, 2048, 2048))
    assert sight(land, scene, region) == pytest.approx((1, 0.5), abs=0.1)


def test_a_scene_without_the_bands_shows_nothing(land):
    assert sight(land, land.scene(ground(), bands=("blue", "red", "green"))) == (0, 0)
